//! The Glyph Bitmap Distribution Format.

use std::collections::HashMap;

use encoding_rs::{EUC_JP, EUC_KR, Encoding, GBK};
use runegrid_core::{Glyph, Size, cp437};
use runegrid_raster::{Coverage, Font};

#[derive(Default)]
struct Entry<'a> {
    code: i32,
    advance: i32,
    /// The width, the height, and where the bottom-left corner lies from the origin.
    bounds: [i32; 4],
    rows: Vec<&'a [u8]>,
}

/// The character of `code` in an X11 character set, such as `koi8-r`. One that is not known is taken for Unicode.
fn decode(set: &str, code: u32) -> Option<char> {
    let bytes = u16::try_from(code).map(u16::to_be_bytes);
    // These sets are EUC without its high bits.
    let double = [("jisx0208", EUC_JP), ("gb2312", GBK), ("ksc5601", EUC_KR)]
        .into_iter()
        .find(|(name, _)| set.starts_with(name));
    let label = set.trim_start_matches("microsoft-").trim_start_matches("ibm-").trim_end_matches("-0");
    let (encoding, bytes) = match (double, Encoding::for_label(label.as_bytes())) {
        (Some((_, encoding)), _) => (encoding, bytes.ok()?.map(|byte| byte | 0x80).to_vec()),
        _ if label.ends_with("437") => return Some(cp437::to_char(code.try_into().ok()?)),
        // Many a Unicode font calls itself Latin-1.
        (_, Some(encoding)) if label != "iso8859-1" && (code < 256 || !encoding.is_single_byte()) => {
            (encoding, bytes.ok()?[usize::from(code < 256)..].to_vec())
        }
        _ => return char::from_u32(code),
    };
    encoding.decode_without_bom_handling_and_without_replacement(&bytes)?.chars().next()
}

pub(super) fn read(text: &str) -> Result<Font, String> {
    let (mut bounds, mut entries, mut in_bitmap) = ([0; 4], Vec::<Entry>::new(), false);
    let (mut set, mut has_ended) = (["", ""], false);
    for (index, line) in text.lines().enumerate() {
        let (keyword, rest) = line.trim().split_once([' ', '\t']).unwrap_or((line.trim(), ""));
        let numbers = |count: usize| {
            let numbers = rest
                .split_whitespace()
                .take(count)
                .map_while(|word| word.parse::<i32>().ok().filter(|number| number.unsigned_abs() < 1 << 21));
            let mut numbers = Some(numbers.collect::<Vec<_>>()).filter(|numbers| numbers.len() == count)?;
            numbers.resize(4, 0);
            <[i32; 4]>::try_from(numbers).ok()
        };
        let numbers = |count| {
            numbers(count).ok_or_else(|| format!("line {}: {keyword} needs {count} whole numbers", index + 1))
        };
        match (keyword, entries.last_mut()) {
            ("FONTBOUNDINGBOX", _) => bounds = numbers(4)?,
            ("CHARSET_REGISTRY", _) => set[0] = rest.trim_matches([' ', '"']),
            ("CHARSET_ENCODING", _) => set[1] = rest.trim_matches([' ', '"']),
            ("ENDFONT", _) => has_ended = true,
            ("STARTCHAR", _) => {
                entries.push(Entry { code: -1, advance: bounds[0], bounds, ..Entry::default() })
            }
            ("ENCODING", Some(entry)) => entry.code = numbers(1)?[0],
            ("DWIDTH", Some(entry)) => entry.advance = numbers(1)?[0],
            ("BBX", Some(entry)) => entry.bounds = numbers(4)?,
            ("BITMAP" | "ENDCHAR", _) => in_bitmap = keyword == "BITMAP",
            (row, Some(entry)) if in_bitmap && !row.is_empty() => entry.rows.push(row.as_bytes()),
            _ => {}
        }
    }
    if !has_ended {
        return Err("the file ends too soon: it has no ENDFONT".to_owned());
    }
    let set = set.join("-").to_lowercase();
    // In a font with wide glyphs, the bounding box is two cells wide.
    let width =
        entries.iter().find(|entry| entry.code == 'M' as i32).map_or(bounds[0], |entry| entry.advance);
    let (cell, baseline) = (Size::new(width, bounds[1]), bounds[1] + bounds[3]);
    super::check_size(cell, entries.len())?;

    let character = |entry: &Entry| decode(&set, entry.code.try_into().ok()?);
    let glyph = |entry: &Entry| {
        let is_wide = entry.advance > cell.width * 3 / 2
            || character(entry)
                .is_some_and(|character| Glyph::from(character).is_wide() && entry.advance > cell.width);
        let [columns, rows, left, bottom] = entry.bounds;
        Coverage::from_fn(Size::new(cell.width * (1 + i32::from(is_wide)), cell.height), |x, y| {
            let (x, y) = (x - left, y - (baseline - bottom - rows));
            let digit = || char::from(*entry.rows.get(y as usize)?.get(x as usize / 4)?).to_digit(16);
            (0..columns).contains(&x) && y >= 0 && digit().is_some_and(|bits| bits >> (3 - x % 4) & 1 == 1)
        })
    };
    let characters: HashMap<_, _> =
        entries.iter().enumerate().filter_map(|(index, entry)| Some((character(entry)?, index))).collect();
    Font::from_bitmaps(cell, entries.iter().map(glyph).collect(), characters)
        .map_err(|error| error.to_string())
}
