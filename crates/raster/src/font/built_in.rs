//! The font that is always there, in four sizes.

use std::collections::HashMap;
use std::sync::LazyLock;

use runegrid_core::Size;

use super::Coverage;

pub(super) const SIZES: [Size; 4] =
    [Size::new(8, 16), Size::new(6, 12), Size::new(12, 24), Size::new(16, 32)];

/// Each character's rows in hexadecimal, each row filled up to whole bytes.
static GLYPHS: [LazyLock<HashMap<char, &str>>; 4] = [
    LazyLock::new(|| index(include_str!("../../font/runegrid-8x16.hex"))),
    LazyLock::new(|| index(include_str!("../../font/runegrid-6x12.hex"))),
    LazyLock::new(|| index(include_str!("../../font/runegrid-12x24.hex"))),
    LazyLock::new(|| index(include_str!("../../font/runegrid-16x32.hex"))),
];

fn index(file: &str) -> HashMap<char, &str> {
    let entries = file.lines().filter_map(|line| line.split_once(':'));
    entries
        .filter_map(|(code, rows)| Some((char::from_u32(u32::from_str_radix(code, 16).ok()?)?, rows)))
        .collect()
}

/// `character` in the size that scales best to `cell`: the largest that fits it a whole number of times, or else
/// the nearest.
pub(super) fn glyph(character: char, cell: Size) -> Option<Coverage> {
    let misfit = |size: Size| {
        (cell.width % size.width != 0 || cell.height % size.height != 0, cell.height.abs_diff(size.height))
    };
    let index = (0..SIZES.len()).min_by_key(|&index| misfit(SIZES[index]))?;
    let (size, rows) = (SIZES[index], GLYPHS[index].get(&character)?.as_bytes());
    let digit = |x: i32, y: i32| {
        char::from(rows[y as usize * rows.len() / size.height as usize + x as usize / 4]).to_digit(16)
    };
    Some(Coverage::from_fn(size, |x, y| digit(x, y).is_some_and(|bits| bits >> (3 - x % 4) & 1 == 1)))
}
