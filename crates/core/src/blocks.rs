//! Characters that divide a cell into parts, each in one of its two colours.
//!
//! A mask has a bit for each part that shows the foreground. The bits go row by row from the top left, two to a row.

/// The quadrant characters, indexed by mask.
const QUADRANTS: [char; 16] =
    [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];

/// The code point of `▀`. The space is the only block character that comes before it.
const FIRST_BLOCK: u32 = 0x2580;

/// Unicode's run of sextants is ordered by mask, but omits four characters that Unicode already had: ` `, `▌`, `▐` and `█`.
const FIRST_SEXTANT: u32 = 0x1fb00;
const LAST_SEXTANT: u32 = 0x1fb3b;
const LEFT_SEXTANTS: u32 = 0b01_01_01;
const RIGHT_SEXTANTS: u32 = 0b10_10_10;
const ALL_SEXTANTS: u32 = 0b11_11_11;

/// Unicode's run of octants is also ordered by mask. It omits the quadrants and the [`OLDER_OCTANTS`].
const FIRST_OCTANT: u32 = 0x1cd00;
const LAST_OCTANT: u32 = 0x1cde5;
const OCTANTS_IN_RUN: usize = (LAST_OCTANT - FIRST_OCTANT + 1) as usize;

/// The octants outside the run that are not quadrants, each with its mask.
const OLDER_OCTANTS: [(u8, char); 10] = [
    (0x01, '\u{1cea8}'),
    (0x02, '\u{1ceab}'),
    (0x03, '\u{1fb82}'),
    (0x14, '\u{1fbe6}'),
    (0x28, '\u{1fbe7}'),
    (0x3f, '\u{1fb85}'),
    (0x40, '\u{1cea3}'),
    (0x80, '\u{1cea0}'),
    (0xc0, '▂'),
    (0xfc, '▆'),
];

const FIRST_BRAILLE: u32 = 0x2800;
/// The bit of a Braille character for each part. Braille numbers its dots down the columns, and the bottom row last.
const BRAILLE_BITS: [u8; 8] = [0, 3, 1, 4, 2, 5, 6, 7];

static OCTANTS: OctantTables = OctantTables::build();

struct OctantTables {
    by_mask: [char; 256],
    /// The mask of each character in Unicode's run.
    masks_of_run: [u8; OCTANTS_IN_RUN],
}

impl OctantTables {
    // A `const fn` cannot have `for` loops.
    const fn build() -> Self {
        const UNSET: char = '\0';
        let mut by_mask = [UNSET; 256];

        let mut index = 0;
        while index < QUADRANTS.len() {
            by_mask[quadrants_as_octants(index as u8) as usize] = QUADRANTS[index];
            index += 1;
        }

        let mut index = 0;
        while index < OLDER_OCTANTS.len() {
            let (mask, character) = OLDER_OCTANTS[index];
            by_mask[mask as usize] = character;
            index += 1;
        }

        // The run has all the remaining masks, in order.
        let mut masks_of_run = [0; OCTANTS_IN_RUN];
        let mut index_in_run = 0;
        let mut mask = 0;
        while mask < by_mask.len() {
            if by_mask[mask] == UNSET {
                by_mask[mask] = char::from_u32(FIRST_OCTANT + index_in_run as u32).unwrap();
                masks_of_run[index_in_run] = mask as u8;
                index_in_run += 1;
            }
            mask += 1;
        }
        Self { by_mask, masks_of_run }
    }
}

/// Turns a mask of 2x2 parts into the mask of 2x4 parts that looks the same, by doubling each row.
const fn quadrants_as_octants(mask: u8) -> u8 {
    let upper = mask & 0b11;
    let lower = mask >> 2;
    upper | (upper << 2) | (lower << 4) | (lower << 6)
}

/// Returns the block character for a `mask` of 2x2 parts.
pub fn quadrant(mask: u8) -> char {
    QUADRANTS[usize::from(mask & 0b11_11)]
}

/// Returns the block character for a `mask` of 2x3 parts.
pub fn sextant(mask: u8) -> char {
    match u32::from(mask) & ALL_SEXTANTS {
        0 => ' ',
        LEFT_SEXTANTS => '▌',
        RIGHT_SEXTANTS => '▐',
        ALL_SEXTANTS => '█',
        mask => {
            // The masks that the run leaves out are 0, 21 and 42.
            let omitted_before = 1 + mask / 21;
            char::from_u32(FIRST_SEXTANT + mask - omitted_before).unwrap_or(' ')
        }
    }
}

/// Returns the block character for a `mask` of 2x4 parts.
#[inline]
pub fn octant(mask: u8) -> char {
    OCTANTS.by_mask[usize::from(mask)]
}

/// Returns the Braille character for a `mask` of 2x4 dots.
pub fn braille(mask: u8) -> char {
    let mut dots = 0;
    for (part, bit) in BRAILLE_BITS.into_iter().enumerate() {
        let dot = (mask >> part) & 1;
        dots |= dot << bit;
    }
    char::from_u32(FIRST_BRAILLE + u32::from(dots)).unwrap_or(' ')
}

/// Takes a block character apart: returns how many rows of parts it has, 3 or 4, and its mask.
///
/// Quadrants and halves count as four rows. Returns `None` for any other character, including Braille.
///
/// ```
/// use runegrid_core::blocks;
///
/// assert_eq!(blocks::parts('▀'), Some((4, 0b00_00_11_11)));
/// assert_eq!(blocks::parts('#'), None);
/// ```
#[inline]
pub fn parts(character: char) -> Option<(u8, u8)> {
    if character == ' ' {
        return Some((4, 0));
    }
    let code = u32::from(character);
    match code {
        ..FIRST_BLOCK => None,
        FIRST_SEXTANT..=LAST_SEXTANT => {
            // The run leaves out a mask at its start, and then one after every 20.
            let index = code - FIRST_SEXTANT;
            let omitted_before = 1 + index / 20;
            Some((3, (index + omitted_before) as u8))
        }
        FIRST_OCTANT..=LAST_OCTANT => Some((4, OCTANTS.masks_of_run[(code - FIRST_OCTANT) as usize])),
        _ => Some((4, mask_outside_run(character)?)),
    }
}

/// The mask of 2x4 parts for a quadrant or one of the older octants.
#[inline]
fn mask_outside_run(character: char) -> Option<u8> {
    if let Some(mask) = QUADRANTS.iter().position(|&known| known == character) {
        return Some(quadrants_as_octants(mask as u8));
    }
    let (mask, _) = OLDER_OCTANTS.iter().find(|(_, known)| *known == character)?;
    Some(*mask)
}
