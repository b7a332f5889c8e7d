//! What a module would cost to load, read from its headers.
//!
//! xmrs takes a module's lengths on trust, and writes out every repeat of its loops, so a file of a few hundred bytes could take
//! gigabytes. A field that is past the end of the file counts as 0 here, and is left for xmrs to refuse.

use crate::format::SoundFormat;

/// The most samples in all of a module's instruments.
const MAX_SAMPLES: u64 = 1 << 27;
/// The most cells in all of its patterns. xmrs takes about 200 bytes for each.
const MAX_CELLS: u64 = 1 << 21;
/// The most cells that its song plays, if all the loops of a pattern were inside each other.
const MAX_PLAYED_CELLS: u64 = 1 << 22;

const MAX_CHANNELS: usize = 128;
/// The rows of a pattern of a MOD or an S3M.
const FIXED_ROWS: usize = 64;
/// The effect whose parameter can be a loop, with the high half of that parameter: `E6x` in a MOD or an XM, and `SBx` otherwise.
const PROTRACKER_LOOP: [u8; 2] = [0x0e, 0x6];
const SCREAM_TRACKER_LOOP: [u8; 2] = [19, 0xb];

pub(super) fn check(format: SoundFormat, bytes: &[u8]) -> Result<(), String> {
    let file = File(bytes);
    let mut cost = Cost::default();
    let orders = match format {
        SoundFormat::Xm => survey_xm(file, &mut cost)?,
        SoundFormat::S3m => survey_s3m(file, &mut cost)?,
        SoundFormat::It => survey_it(file, &mut cost)?,
        _ => survey_mod(file, &mut cost)?,
    };
    if cost.samples > MAX_SAMPLES {
        return Err(format!(
            "its instruments claim {} samples, and the limit is {MAX_SAMPLES}",
            cost.samples
        ));
    }
    let played = orders.iter().filter_map(|&pattern| cost.played_cells.get(usize::from(pattern)));
    if played.fold(0_u64, |sum, &cells| sum.saturating_add(cells)) > MAX_PLAYED_CELLS {
        return Err(format!(
            "with its loops it plays more than {MAX_PLAYED_CELLS} cells, which is the limit"
        ));
    }
    Ok(())
}

#[derive(Default)]
struct Cost {
    samples: u64,
    cells: u64,
    /// The most cells that each pattern plays.
    played_cells: Vec<u64>,
}

impl Cost {
    fn add_pattern(&mut self, rows: usize, channels: usize, loops: &Loops) -> Result<(), String> {
        let cells = rows as u64 * channels as u64;
        self.cells += cells;
        if self.cells > MAX_CELLS {
            return Err(format!("its patterns have more than {MAX_CELLS} cells, which is the limit"));
        }
        let played =
            loops.repeats.iter().fold(cells, |cells, &repeats| cells.saturating_mul(1 + u64::from(repeats)));
        self.played_cells.push(played);
        Ok(())
    }
}

/// The loops of one pattern.
struct Loops {
    loop_effect: [u8; 2],
    /// The most repeats that each channel asks for.
    repeats: [u8; MAX_CHANNELS],
}

impl Loops {
    fn new(loop_effect: [u8; 2]) -> Self {
        Self { loop_effect, repeats: [0; MAX_CHANNELS] }
    }

    fn note_effect(&mut self, channel: usize, effect: u8, parameter: u8) {
        if [effect, parameter >> 4] == self.loop_effect {
            let repeats = &mut self.repeats[channel % MAX_CHANNELS];
            *repeats = (*repeats).max(parameter & 0x0f);
        }
    }
}

#[derive(Clone, Copy)]
struct File<'a>(&'a [u8]);

impl<'a> File<'a> {
    /// Up to `length` bytes from `offset`.
    fn part(self, offset: usize, length: usize) -> &'a [u8] {
        let rest = self.0.get(offset..).unwrap_or_default();
        &rest[..rest.len().min(length)]
    }

    /// The rest of the file from `offset`.
    fn at(self, offset: usize) -> Self {
        Self(self.part(offset, usize::MAX))
    }

    /// The little-endian number in `width` bytes from `offset`.
    fn number(self, offset: usize, width: usize) -> usize {
        self.part(offset, width).iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte))
    }
}

/// Returns the patterns that the song plays, as the other surveys do.
fn survey_mod<'a>(file: File<'a>, cost: &mut Cost) -> Result<&'a [u8], String> {
    let signature = file.part(1080, 4);
    let has_signature = signature.len() == 4 && signature.iter().all(u8::is_ascii_graphic);
    // The oldest modules have no signature, and 15 instruments in place of 31.
    let (song, patterns) =
        if has_signature { (file.at(950), file.at(1084)) } else { (file.at(470), file.at(600)) };
    let digits: String =
        signature.iter().filter(|byte| byte.is_ascii_digit()).map(|&byte| char::from(byte)).collect();
    let channels = match digits.parse() {
        Ok(count @ 1..=99) if has_signature => count,
        _ => 4,
    };
    let orders = song.part(2, song.number(0, 1));
    let pattern_count = orders.iter().max().map_or(0, |&last| usize::from(last) + 1);
    for pattern in patterns.0.chunks(FIXED_ROWS * channels * 4).take(pattern_count) {
        let mut loops = Loops::new(PROTRACKER_LOOP);
        for (index, cell) in pattern.chunks_exact(4).enumerate() {
            loops.note_effect(index % channels, cell[2] & 0x0f, cell[3]);
        }
        cost.add_pattern(FIXED_ROWS, channels, &loops)?;
    }
    Ok(orders)
}

fn survey_xm<'a>(file: File<'a>, cost: &mut Cost) -> Result<&'a [u8], String> {
    const ALL_FIELDS: u8 = 0x1f;
    const IS_PACKED: u8 = 0x80;

    let channels = file.number(68, 2).max(1);
    let mut pattern = file.at(60).at(file.number(60, 4));
    for _ in 0..file.number(70, 2) {
        let cells = pattern.at(pattern.number(0, 4));
        let length = pattern.number(7, 2);
        let mut bytes = cells.part(0, length).iter().copied().peekable();
        let mut loops = Loops::new(PROTRACKER_LOOP);
        let mut index = 0;
        while bytes.peek().is_some() {
            // A packed cell begins with a bit for each of the five fields that it has.
            let fields = bytes.next_if(|first| first & IS_PACKED != 0).unwrap_or(ALL_FIELDS);
            let [.., effect, parameter] =
                [0, 1, 2, 3, 4].map(|bit| take_if(&mut bytes, fields & (1 << bit) != 0));
            loops.note_effect(index % channels, effect, parameter);
            index += 1;
        }
        cost.add_pattern(pattern.number(5, 2), channels, &loops)?;
        pattern = cells.at(length);
    }
    Ok(file.part(80, file.number(64, 2)))
}

fn survey_s3m<'a>(file: File<'a>, cost: &mut Cost) -> Result<&'a [u8], String> {
    const CHANNELS: usize = 32;
    const SAMPLED_INSTRUMENT: usize = 1;

    let order_count = file.number(32, 2);
    let instrument_count = file.number(34, 2);
    let pointers = file.at(96 + order_count);
    let pointed_at = |index: usize| file.at(pointers.number(index * 2, 2) * 16);
    for instrument in (0..instrument_count).map(pointed_at) {
        if instrument.number(0, 1) == SAMPLED_INSTRUMENT {
            cost.samples += instrument.number(16, 4).min(file.0.len()) as u64;
        }
    }
    for pattern in (instrument_count..).take(file.number(36, 2)).map(pointed_at) {
        let mut bytes = pattern.part(2, pattern.number(0, 2)).iter().copied();
        let mut loops = Loops::new(SCREAM_TRACKER_LOOP);
        while let Some(first) = bytes.next() {
            // The top three bits say whether there follow a note and an instrument, a volume, and an effect.
            let [.., effect, parameter] =
                [0x20, 0x20, 0x40, 0x80, 0x80].map(|bit| take_if(&mut bytes, first & bit != 0));
            loops.note_effect(usize::from(first) % CHANNELS, effect, parameter);
        }
        cost.add_pattern(FIXED_ROWS, CHANNELS, &loops)?;
    }
    Ok(file.part(96, order_count))
}

fn survey_it<'a>(file: File<'a>, cost: &mut Cost) -> Result<&'a [u8], String> {
    const CHANNELS: usize = 64;
    const HAS_NEW_FIELDS: u8 = 0x80;

    let order_count = file.number(32, 2);
    let sample_count = file.number(36, 2);
    let pointers = file.at(192 + order_count + file.number(34, 2) * 4);
    let pointer = |index: usize| pointers.number(index * 4, 4);
    for offset in (0..sample_count).map(pointer) {
        cost.samples += file.at(offset).number(48, 4) as u64;
    }
    for offset in (sample_count..).take(file.number(38, 2)).map(pointer) {
        let mut loops = Loops::new(SCREAM_TRACKER_LOOP);
        if offset == 0 {
            cost.add_pattern(FIXED_ROWS, CHANNELS, &loops)?;
            continue;
        }
        let pattern = file.at(offset);
        let mut bytes = pattern.part(8, pattern.number(0, 2)).iter().copied();
        // Each channel keeps the bits that say which fields its cells have.
        let mut fields = [0; CHANNELS];
        while let Some(first) = bytes.find(|&first| first != 0) {
            let channel = usize::from(first - 1) % CHANNELS;
            if first & HAS_NEW_FIELDS != 0 {
                fields[channel] = bytes.next().unwrap_or(0);
            }
            let [.., effect, parameter] =
                [1, 2, 4, 8, 8].map(|bit| take_if(&mut bytes, fields[channel] & bit != 0));
            loops.note_effect(channel, effect, parameter);
        }
        cost.add_pattern(pattern.number(2, 2).max(1), CHANNELS, &loops)?;
    }
    Ok(file.part(192, order_count))
}

/// The next byte if a cell has that field, and otherwise 0.
fn take_if(bytes: &mut impl Iterator<Item = u8>, is_present: bool) -> u8 {
    if is_present { bytes.next().unwrap_or(0) } else { 0 }
}
