//! Characters that divide a cell into parts, each in one of its two colours.
//!
//! A mask has a bit for each part, row by row from the top left, two to a row.

const QUADRANTS: [char; 16] =
    [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];
const FIRST_SEXTANT: u32 = 0x1fb00;
const FIRST_OCTANT: u32 = 0x1cd00;
const FIRST_BRAILLE: u32 = 0x2800;
/// Braille numbers its dots down the columns, and the bottom row last.
const DOTS: [u8; 8] = [0, 3, 1, 4, 2, 5, 6, 7];

/// Unicode's run of octants leaves out those that it already had: these, and the quadrants.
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

/// The octants by mask, and the masks of Unicode's run of them.
const OCTANTS: ([char; 256], [u8; 230]) = {
    let (mut characters, mut masks, mut index) = (['\0'; 256], [0; 230], 0);
    while index < 16 {
        let [upper, lower] = [index & 3, index >> 2];
        characters[upper * 0x05 + lower * 0x50] = QUADRANTS[index];
        if index < OLDER_OCTANTS.len() {
            characters[OLDER_OCTANTS[index].0 as usize] = OLDER_OCTANTS[index].1;
        }
        index += 1;
    }
    let (mut mask, mut next) = (0, 0);
    while mask < 256 {
        if characters[mask] == '\0' {
            (characters[mask], masks[next]) =
                (char::from_u32(FIRST_OCTANT + next as u32).unwrap(), mask as u8);
            next += 1;
        }
        mask += 1;
    }
    (characters, masks)
};

/// The character with these of 2x2 parts.
pub fn quadrant(mask: u8) -> char {
    QUADRANTS[usize::from(mask & 15)]
}

/// The character with these of 2x3 parts.
pub fn sextant(mask: u8) -> char {
    match u32::from(mask & 63) {
        0 => ' ',
        21 => '▌',
        42 => '▐',
        63 => '█',
        mask => char::from_u32(FIRST_SEXTANT + mask - 1 - mask / 21).unwrap_or(' '),
    }
}

/// The character with these of 2x4 parts.
#[inline]
pub fn octant(mask: u8) -> char {
    static CHARACTERS: [char; 256] = OCTANTS.0;
    CHARACTERS[usize::from(mask)]
}

/// The character with these of 2x4 dots.
pub fn braille(mask: u8) -> char {
    let dots = DOTS.iter().enumerate().fold(0, |dots, (part, dot)| dots | u32::from(mask >> part & 1) << dot);
    char::from_u32(FIRST_BRAILLE + dots).unwrap_or(' ')
}

/// The number of rows of parts that `character` has, 3 or 4, and its mask. Braille is not a block.
///
/// ```
/// assert_eq!(runegrid_core::blocks::parts('▀'), Some((4, 0b1111)));
/// ```
#[inline]
pub fn parts(character: char) -> Option<(u8, u8)> {
    static MASKS: [u8; 230] = OCTANTS.1;
    match u32::from(character) {
        0x20 => Some((4, 0)),
        code @ FIRST_OCTANT..=0x1cde5 => Some((4, MASKS[(code - FIRST_OCTANT) as usize])),
        code @ FIRST_SEXTANT..=0x1fb3b => {
            Some((3, (code - FIRST_SEXTANT + 1 + (code - FIRST_SEXTANT) / 20) as u8))
        }
        ..0x2580 => None,
        _ => match QUADRANTS.iter().position(|&known| known == character) {
            Some(index) => Some((4, (index as u8 & 3) * 0x05 + (index as u8 >> 2) * 0x50)),
            None => OLDER_OCTANTS.iter().find(|(_, known)| *known == character).map(|&(mask, _)| (4, mask)),
        },
    }
}
