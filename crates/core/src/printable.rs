//! Making text from files and other players safe to show.

use std::fmt::{self, Write};

/// Shows a value with its control characters escaped.
///
/// Wrap any name from a file or the network in this, so that the name cannot control a terminal or forge a line of a log.
///
/// ```
/// use runegrid::text::Printable;
///
/// let name = "a\x1b[2J";
/// assert_eq!(format!("cannot open {}", Printable(name)), r"cannot open a\u{1b}[2J");
/// ```
#[doc(alias = "escape", alias = "sanitize")]
#[derive(Clone, Copy, Debug)]
pub struct Printable<T>(pub T);

impl<T: fmt::Display> fmt::Display for Printable<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(EscapingWriter(formatter), "{}", self.0)
    }
}

struct EscapingWriter<W>(W);

impl<W: Write> Write for EscapingWriter<W> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            if is_unsafe_to_show(character) {
                write!(self.0, "{}", character.escape_default())?;
            } else {
                self.0.write_char(character)?;
            }
        }
        Ok(())
    }
}

/// Makes one safe line of `text`, of at most `max_chars` characters.
///
/// Newlines and tabs become spaces. Other control characters are left out, and so are those that reorder text.
///
/// ```
/// use runegrid::text::single_line;
///
/// assert_eq!(single_line("a\x1b[2J\r\nb\u{202e}", 20), "a[2J b");
/// ```
pub fn single_line(text: &str, max_chars: usize) -> String {
    let characters = text.chars().map(newline_or_tab_to_space);
    characters.filter(|&character| !is_unsafe_to_show(character)).take(max_chars).collect()
}

pub(crate) fn newline_or_tab_to_space(character: char) -> char {
    match character {
        '\n' | '\t' => ' ',
        _ => character,
    }
}

/// Whether `character` is a control character, a separator of lines, or a character that reorders text.
fn is_unsafe_to_show(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
