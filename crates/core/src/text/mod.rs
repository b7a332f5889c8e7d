//! Text as glyphs: measuring, wrapping, styling and editing it, and making it safe to show.

mod align;
mod breaks;
mod editor;
mod letter;
mod styled;
mod wrap;

use crate::glyph::{Glyph, ascii_glyphs};

pub use crate::glyph::glyphs;
pub use crate::printable::{Printable, single_line};
pub use align::Align;
pub(crate) use breaks::{BreakHint, Piece, last_break, may_break_after};
pub use editor::Editor;
pub(crate) use letter::ColorSource;
pub use letter::Letter;
pub use styled::{Text, ToText};
pub use wrap::wrap;

/// Counts the columns that the widest line of `text` takes when it is printed.
///
/// ```
/// use runegrid::text;
///
/// assert_eq!(text::width("hero"), 4);
/// assert_eq!(text::width("勇者"), 4);
/// assert_eq!(text::width("e\u{301}"), 1);
/// ```
pub fn width(text: &str) -> i32 {
    text.lines().map(line_width).max().unwrap_or(0)
}

fn line_width(line: &str) -> i32 {
    match ascii_glyphs(line) {
        Some(_) => i32::try_from(line.len()).unwrap_or(i32::MAX),
        None => total_width(glyphs(line)),
    }
}

fn total_width(glyphs: impl Iterator<Item = Glyph>) -> i32 {
    let mut total: i32 = 0;
    for glyph in glyphs {
        total = total.saturating_add(glyph.width());
    }
    total
}
