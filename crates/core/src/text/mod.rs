//! Text as glyphs: measuring, wrapping, styling and editing it, and making it safe to show.

mod editor;
mod styled;
mod wrap;

use std::fmt::{self, Write};

use unicode_segmentation::UnicodeSegmentation;

use crate::glyph::Glyph;

pub use editor::Editor;
pub(crate) use styled::Source;
pub use styled::{Letter, Text};
pub(crate) use wrap::may_break;
pub use wrap::{Align, wrap};

/// The glyphs of one line, a grapheme each. A tab is a space; what takes no room is left out.
pub fn glyphs(line: &str) -> impl Iterator<Item = Glyph> {
    line.graphemes(true).filter_map(|grapheme| {
        if grapheme == "\t" { Some(Glyph::SPACE) } else { Glyph::from_grapheme(grapheme) }
    })
}

/// The columns that the widest line of `text` takes when printed.
///
/// ```
/// assert_eq!(runegrid_core::text::width("勇者 e\u{301}"), 6);
/// ```
pub fn width(text: &str) -> i32 {
    text.lines().map(|line| glyphs(line).map(Glyph::width).fold(0, i32::saturating_add)).max().unwrap_or(0)
}

/// Shows a value with its control characters escaped, so that a name from a file cannot command a terminal or
/// forge a line of a log.
///
/// ```
/// use runegrid_core::text::Printable;
/// assert_eq!(Printable("a\x1b[2J").to_string(), r"a\u{1b}[2J");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Printable<T>(pub T);

impl<T: fmt::Display> fmt::Display for Printable<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(Escaping(formatter), "{}", self.0)
    }
}

/// The first `most` characters of `text`, as one line: without control characters, or those that reorder text.
///
/// ```
/// assert_eq!(runegrid_core::text::single_line("a\x1b[2J\r\nb\u{202e}", 20), "a[2J b");
/// ```
pub fn single_line(text: &str, most: usize) -> String {
    let spaced = text.chars().map(|character| if matches!(character, '\n' | '\t') { ' ' } else { character });
    spaced.filter(|&character| !is_command(character)).take(most).collect()
}

/// Whether it is a control character, or one that reorders text.
fn is_command(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

struct Escaping<W>(W);

impl<W: Write> Write for Escaping<W> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|character| {
            if is_command(character) {
                write!(self.0, "{}", character.escape_default())
            } else {
                self.0.write_char(character)
            }
        })
    }
}
