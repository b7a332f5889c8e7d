//! Breaking text into rows.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use crate::glyph::Glyph;

/// Where something stands in a wider space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// At the start.
    #[default]
    Left,
    /// In the middle.
    Center,
    /// At the end.
    Right,
}

impl Align {
    /// Where something `width` wide starts in `room`. What is too wide starts at 0.
    pub fn offset(self, width: i32, room: i32) -> i32 {
        let spare = room.saturating_sub(width).max(0);
        match self {
            Self::Left => 0,
            Self::Center => spare / 2,
            Self::Right => spare,
        }
    }
}

/// The bytes of `text` on each row, when it is wrapped to `width` columns.
///
/// Rows break at spaces, which are left out there; after hyphens; and beside wide glyphs. A word longer than a row
/// is cut between graphemes.
///
/// ```
/// let text = "one two\nthree";
/// let rows: Vec<_> = runegrid_core::text::wrap(text, 4).into_iter().map(|row| &text[row]).collect();
/// assert_eq!(rows, ["one", "two", "thre", "e"]);
/// ```
pub fn wrap(text: &str, width: i32) -> Vec<Range<usize>> {
    let pieces = text.grapheme_indices(true).filter_map(|(start, grapheme)| {
        let glyph = if grapheme.ends_with('\n') { None } else { Some(super::glyphs(grapheme).next()?) };
        Some((start..start + grapheme.len(), glyph))
    });
    break_rows(pieces, width)
}

/// Each piece is a place in the text, and its glyph or `None` for a newline.
pub(super) fn break_rows(
    pieces: impl Iterator<Item = (Range<usize>, Option<Glyph>)>,
    width: i32,
) -> Vec<Range<usize>> {
    let mut rows = Vec::new();
    // The row so far: its start, its end with and without trailing spaces, and the columns that it takes.
    let (mut start, mut end, mut inked, mut columns) = (0, 0, 0, 0i64);
    // The last place to break: where this row would end, where the next would start, and the columns before that.
    let mut chance: Option<(usize, usize, i64)> = None;
    let mut before = Glyph::SPACE;
    for (place, glyph) in pieces {
        let Some(glyph) = glyph else {
            rows.push(start..if columns > width.into() { inked } else { place.start });
            (start, end, inked, columns, chance) = (place.end, place.end, place.end, 0, None);
            continue;
        };
        if glyph != Glyph::SPACE {
            if inked > start && may_break(before, glyph) {
                chance = Some((inked, place.start, columns));
            }
            while columns > 0 && columns + i64::from(glyph.width()) > width.into() {
                let (row_end, next, taken) =
                    chance.take().unwrap_or((inked.max(start), place.start, columns));
                rows.push(start..row_end);
                (start, columns) = (next, columns - taken);
            }
            inked = place.end;
        }
        (end, before) = (place.end, glyph);
        columns += i64::from(glyph.width());
    }
    rows.push(start..if columns > width.into() { inked } else { end });
    rows
}

/// Whether a row may end between these two.
pub(crate) fn may_break(before: Glyph, glyph: Glyph) -> bool {
    let follows_hyphen = before == '-'.into() && glyph.to_char().is_alphabetic();
    let may_start_row = || !"、。，．！？」』）：；,.!?)".contains(glyph.to_char());
    before == Glyph::SPACE || follows_hyphen || ((before.is_wide() || glyph.is_wide()) && may_start_row())
}
