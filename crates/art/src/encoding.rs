//! The two encodings of text art, and telling them apart.

pub(crate) const ESCAPE: u8 = 0x1b;
/// Ctrl+Z, at which DOS stopped reading a text file.
pub(crate) const END_OF_FILE: u8 = 0x1a;

/// How the bytes of text art are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// Code page 437, as in DOS: 80 columns unless the file says otherwise.
    Cp437,
    /// UTF-8, as in a terminal of today: as wide as the longest line. A byte-order mark may make it UTF-16.
    Utf8,
}

/// What a file's SAUCE record says of its encoding.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Declaration {
    NoRecord,
    NoFont,
    /// The record names a font, which has a code page.
    Font,
}

impl Encoding {
    /// The likelier encoding of `body`, which is a file without its SAUCE record.
    pub(crate) fn detect(body: &[u8], declaration: Declaration) -> Self {
        if encoding_rs::Encoding::for_bom(body).is_some() {
            return Self::Utf8;
        }
        let end = body.iter().position(|&byte| byte == END_OF_FILE).unwrap_or(body.len());
        let text = &body[..end];

        let is_utf8 = match declaration {
            // Editors name a font in UTF-8 art too. Short DOS art may be UTF-8 by chance, but then has no symbols.
            Declaration::Font => is_utf8(text) && String::from_utf8_lossy(text).contains(is_symbol),
            _ if text.is_ascii() => declaration == Declaration::NoRecord && suits_a_terminal(text),
            _ => is_utf8(text),
        };
        if is_utf8 { Self::Utf8 } else { Self::Cp437 }
    }
}

/// Whether `character` is among the lines, blocks, other symbols and emoji that UTF-8 art is drawn with.
fn is_symbol(character: char) -> bool {
    matches!(character, '\u{2000}'..='\u{2bff}' | '\u{1cc00}'..='\u{1fbff}')
}

/// Whether pure ASCII text looks meant for a modern terminal: it uses colours that DOS lacks, or has no control codes but
/// white space.
fn suits_a_terminal(ascii: &[u8]) -> bool {
    // These are parts of `38;5;N` and `48;2;R;G;B`.
    let has_extended_colors = ascii.windows(4).any(|part| part == b"8;5;" || part == b"8;2;");
    let is_control_code = |byte: &u8| *byte < b' ' && !byte.is_ascii_whitespace();
    has_extended_colors || !ascii.iter().any(is_control_code)
}

/// Whether `text` is UTF-8. It may end in the middle of a character, if it has a complete non-ASCII character before that.
fn is_utf8(text: &[u8]) -> bool {
    let Err(error) = str::from_utf8(text) else {
        return true;
    };
    let ends_inside_a_character = error.error_len().is_none();
    ends_inside_a_character && !text[..error.valid_up_to()].is_ascii()
}

/// Whether `byte` is a command in DOS art. The other control codes are drawn as glyphs.
pub(crate) fn is_dos_command(byte: u8) -> bool {
    matches!(byte, b'\t' | b'\n' | b'\r' | END_OF_FILE | ESCAPE)
}
