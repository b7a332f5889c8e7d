//! The Linux console's fonts, versions 1 and 2.

use std::collections::HashMap;

use runegrid_core::Size;
use runegrid_raster::{Coverage, Font};

pub(super) fn read(bytes: &[u8]) -> Result<Font, String> {
    let short = || "the file ends too soon".to_owned();
    let word = |index: usize| {
        Ok::<_, String>(
            u32::from_le_bytes(*bytes.as_chunks().0.get(index).ok_or_else(short)?).min(1 << 24) as usize
        )
    };
    let (is_old, [_, _, mode, height]) = (bytes[0] == 0x36, *bytes.first_chunk().ok_or_else(short)?);
    let (start, has_table, count, stride, height, width) = match is_old {
        true => (4, mode & 6 != 0, 256 << (mode & 1), height.into(), height.into(), 8),
        false => (word(2)?, word(3)? & 1 != 0, word(4)?, word(5)?, word(6)?, word(7)?),
    };
    let (cell, row) = (Size::new(width as i32, height as i32), width.div_ceil(8));
    super::check_size(cell, count)?;
    if stride < row * height {
        return Err(format!("glyphs of {cell} pixels do not fit in {stride} bytes"));
    }
    let (glyphs, table) = bytes
        .get(start..)
        .and_then(|rest| rest.split_at_checked(count.checked_mul(stride)?))
        .ok_or_else(short)?;
    let glyph = |bits: &[u8]| {
        Coverage::from_fn(cell, |x, y| bits[y as usize * row + x as usize / 8] >> (7 - x % 8) & 1 == 1)
    };

    // For each glyph: its characters, then any sequences, which are left out, then an end mark.
    let entries: Vec<String> = match (has_table, is_old) {
        (false, _) => Vec::new(),
        (true, true) => {
            let units = |entry: &[[u8; 2]]| {
                entry
                    .iter()
                    .map(|&unit| u16::from_le_bytes(unit))
                    .take_while(|&unit| unit != 0xfffe)
                    .collect::<Vec<_>>()
            };
            table
                .as_chunks()
                .0
                .split(|&unit| unit == [0xff; 2])
                .take(count)
                .map(|entry| String::from_utf16_lossy(&units(entry)))
                .collect()
        }
        (true, false) => {
            let singles = |entry: &[u8]| {
                String::from_utf8_lossy(entry.split(|&byte| byte == 0xfe).next().unwrap_or_default())
                    .into_owned()
            };
            table.split(|&byte| byte == 0xff).take(count).map(singles).collect()
        }
    };
    let characters: HashMap<_, _> = entries
        .iter()
        .enumerate()
        .flat_map(|(index, entry)| entry.chars().map(move |character| (character, index)))
        .collect();
    Font::from_bitmaps(cell, glyphs.chunks(stride).map(glyph).collect(), characters)
        .map_err(|error| error.to_string())
}
