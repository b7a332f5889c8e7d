//! Telling art that was made in a terminal from art that was made for DOS.
//!
//! DOS wraps as soon as the last column is written, so a line break after a full row leaves a blank one. A terminal waits for
//! the next glyph. Both kinds of art may be in a DOS code page.

use crate::encoding::{END_OF_FILE, ESCAPE};
use crate::sauce::SplitFile;

pub(super) fn is_from_terminal(file: &SplitFile) -> bool {
    let newlines = file.body.split(|&byte| byte == b'\n').count() - 1;
    // Art with more rows than lines counts on DOS's wrap.
    if file.rows.is_some_and(|rows| rows as usize > newlines + 1) {
        return false;
    }
    let is_unix_text = file.sauce.is_none()
        && newlines > 0
        && file.body.iter().all(|&byte| byte.is_ascii() && byte != b'\r' && byte != END_OF_FILE);
    is_unix_text || file.body.split(|&byte| byte == ESCAPE).skip(1).any(is_terminal_sequence)
}

/// Whether the bytes after an escape begin a sequence that terminals have, and DOS did not.
fn is_terminal_sequence(sequence: &[u8]) -> bool {
    match sequence {
        // A link, a title, and the reset of the character set that `tput sgr0` writes.
        [b']', b'0'..=b'2' | b'8', b';', ..] | [b'(', b'B', ..] => true,
        [b'[', rest @ ..] => {
            let length = rest.iter().take_while(|byte| matches!(byte, b'0'..=b';')).count();
            let mut codes = rest[..length].split(|&byte| byte == b';' || byte == b':');
            rest.get(length) == Some(&b'm') && codes.any(is_terminal_color)
        }
        _ => false,
    }
}

/// Whether an SGR code selects an extended colour, the default colour, or a bright one.
fn is_terminal_color(code: &[u8]) -> bool {
    matches!(code, [b'3' | b'4', b'8' | b'9'] | [b'9', b'0'..=b'7'] | [b'1', b'0', b'0'..=b'7'])
}
