//! Telling art that was made in a terminal from art that was made for DOS.
//!
//! DOS wraps as soon as the last column is written, so a line break after a full row leaves a blank one. A terminal waits for
//! the next glyph. Both kinds of art may be in a DOS code page.

use super::lines::LineWidths;
use super::screen::{DOS_COLUMNS, MAX_COLUMNS};
use crate::encoding::{END_OF_FILE, ESCAPE};
use crate::sauce::SplitFile;

/// A terminal's sequences are looked for only this far into a file, since art that has any has them throughout.
const SAMPLE_BYTES: usize = 1 << 17;

/// Where art in a DOS code page was made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Dos,
    /// `columns` is the terminal's width, if the art shows that it was wider than the screen of DOS.
    Terminal {
        columns: Option<i32>,
    },
}

impl Origin {
    pub(super) fn of(file: &SplitFile) -> Self {
        if !has_marks_of_a_terminal(file) {
            return Self::Dos;
        }
        let lines = LineWidths::of(file.body);
        if claims_height_in_dos(file, lines.as_ref()) {
            return Self::Dos;
        }
        let edge = lines.and_then(|lines| i32::try_from(lines.right_edge()?).ok());
        Self::Terminal { columns: edge.filter(|edge| (DOS_COLUMNS + 1..=MAX_COLUMNS).contains(edge)) }
    }

    pub(super) fn columns(self) -> Option<i32> {
        match self {
            Self::Dos => None,
            Self::Terminal { columns } => columns,
        }
    }
}

/// Whether the height in the file's SAUCE record counts on DOS's wrap. Editors for DOS art write true colour too.
fn claims_height_in_dos(file: &SplitFile, lines: Option<&LineWidths>) -> bool {
    let Some(rows) = file.rows else { return false };
    match lines {
        Some(lines) => {
            let columns = file.columns.unwrap_or(DOS_COLUMNS) as usize;
            rows as usize == lines.rows_in_dos(columns) && rows as usize != lines.rows_in_terminal(columns)
        }
        None => rows as usize > file.body.split(|&byte| byte == b'\n').count(),
    }
}

fn has_marks_of_a_terminal(file: &SplitFile) -> bool {
    let is_unix_text = file.sauce.is_none()
        && file.body.contains(&b'\n')
        && file.body.iter().all(|&byte| byte.is_ascii() && byte != b'\r' && byte != END_OF_FILE);
    let sample = &file.body[..file.body.len().min(SAMPLE_BYTES)];
    is_unix_text || sample.split(|&byte| byte == ESCAPE).skip(1).any(is_terminal_sequence)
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
