//! ANSI art. This file turns bytes into characters; `screen` moves the cursor, and `pen` keeps the colours.

mod pen;
mod screen;

use runegrid_core::{Canvas, Point, Rect, Size, Surface, cp437};

use crate::error::Fault;
use crate::read::ArtOptions;
use crate::sauce;
use screen::Screen;

const END_OF_FILE: char = '\x1a';
const CANCEL: char = '\x18';
const PIECE: usize = 1024;

/// How the bytes of text art are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// As DOS did: 80 columns unless the file says otherwise, wrapping as soon as the last is written.
    Cp437,
    /// As a terminal of today does: as wide as the longest line. A byte-order mark may make it UTF-16.
    Utf8,
}

impl Encoding {
    fn of(body: &[u8], has_sauce: bool) -> Self {
        let text = body.split(|&byte| byte == END_OF_FILE as u8).next().unwrap_or(body);
        let is_modern = if encoding_rs::Encoding::for_bom(body).is_some() {
            true
        } else if text.is_ascii() {
            let has_many_colors = text.windows(4).any(|part| part == b"8;5;" || part == b"8;2;");
            let is_dos = |&byte: &u8| byte < b' ' && !byte.is_ascii_whitespace();
            !has_sauce && (has_many_colors || !text.iter().any(is_dos))
        } else {
            // A file may be cut in the middle of a character.
            str::from_utf8(text)
                .err()
                .is_none_or(|error| error.error_len().is_none() && !text[..error.valid_up_to()].is_ascii())
        };
        if is_modern { Self::Utf8 } else { Self::Cp437 }
    }
}

/// Draws ANSI art from bytes that come in pieces, cut anywhere.
///
/// ```
/// # use runegrid_art::*;
/// let (mut ansi, bytes) = Ansi::for_file(b"\x1b[31mslow\r\nline", &ArtOptions::default());
/// ansi.feed(&bytes[..7])?;
/// assert_eq!(ansi.into_surface().text_rows(), ["sl"]);
/// # Ok::<(), Fault>(())
/// ```
pub struct Ansi {
    /// There is none for code page 437.
    decoder: Option<encoding_rs::Decoder>,
    parser: vte::Parser,
    screen: Screen,
    has_ended: bool,
    follows_escape: bool,
}

impl Ansi {
    /// An empty screen, as wide as `columns` or as is usual for `encoding`.
    pub fn new(encoding: Encoding, columns: Option<i32>) -> Self {
        let decoder = (encoding == Encoding::Utf8).then(|| encoding_rs::UTF_8.new_decoder());
        Self {
            screen: Screen::new(decoder.is_none(), columns),
            decoder,
            parser: vte::Parser::new(),
            has_ended: false,
            follows_escape: false,
        }
    }

    /// An empty screen that suits a whole `file`, and the part of that which is to be fed to it.
    pub fn for_file<'a>(file: &'a [u8], options: &ArtOptions) -> (Self, &'a [u8]) {
        let sauce::Split { body, sauce, columns, is_ice } = sauce::split(file);
        let encoding = options.encoding.unwrap_or_else(|| Encoding::of(body, sauce.is_some()));
        let mut ansi = Self::new(encoding, options.columns.or(columns));
        ansi.screen.pen.is_ice = is_ice;
        ansi.screen.returns_end_lines = !body.iter().any(|byte| matches!(byte, b'\n' | 0x1b));
        (ansi, body)
    }

    /// Draws the next bytes. After a fault, or the byte 26 that ends a DOS file, it draws no more.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        let mut text = String::with_capacity(4 * PIECE);
        for piece in bytes.chunks(PIECE) {
            if self.has_ended || self.screen.fault.is_some() {
                break;
            }
            text.clear();
            match &mut self.decoder {
                Some(decoder) => _ = decoder.decode_to_string(piece, &mut text, false),
                None => {
                    for &byte in piece {
                        // DOS has only sequences with a bracket. Another would begin a string, and swallow the art.
                        let is_stray =
                            std::mem::replace(&mut self.follows_escape, byte == 0x1b) && byte != b'[';
                        text.extend(is_stray.then_some(CANCEL));
                        text.push(if is_command(byte) { byte.into() } else { cp437::to_char(byte) });
                    }
                }
            }
            let end = text.find(END_OF_FILE);
            self.has_ended = end.is_some();
            self.screen.allow_for(piece.len());
            self.parser.advance(&mut self.screen, &text.as_bytes()[..end.unwrap_or(text.len())]);
        }
        self.screen.fault.clone().map_or(Ok(()), Err)
    }

    /// The room that the art takes so far.
    pub fn size(&self) -> Size {
        self.screen.size()
    }

    /// Where the next character goes.
    pub fn cursor(&self) -> Point {
        self.screen.cursor
    }

    /// Copies the art so far on to `canvas`, with its corner at `to`.
    pub fn draw(&self, canvas: &mut Canvas, to: impl Into<Point>) {
        canvas.copy_from(&self.screen.cells, Rect::from(self.size()), to);
    }

    /// The art so far.
    pub fn into_surface(mut self) -> Surface {
        self.screen.cells.resize(self.screen.size());
        self.screen.cells
    }
}

/// Whether DOS art means `byte` as a command. The other control codes are pictures.
pub(crate) fn is_command(byte: u8) -> bool {
    matches!(byte, b'\t' | b'\n' | b'\r' | 0x1a | 0x1b)
}
