//! ANSI art. This file and `dos_decoder` turn bytes into characters, `commands` interprets the escape sequences among them,
//! `screen` holds the cells and the cursor, and `pen` keeps the colours. `origin` tells, with the help of `lines`, how the
//! art is to be wrapped.

mod commands;
mod dos_decoder;
mod lines;
mod origin;
mod pen;
mod screen;

use runegrid_core::{Canvas, Point, Rect, Size, Surface};

use crate::encoding::{END_OF_FILE, ESCAPE, Encoding};
use crate::error::ArtErrorKind;
use crate::options::ArtOptions;
use crate::sauce::{self, CodePage};
use commands::Interpreter;
use dos_decoder::DosDecoder;
use origin::Origin;
pub(crate) use pen::Pen;
use screen::Screen;

/// How many bytes are decoded at a time.
const CHUNK_BYTES: usize = 1024;

/// Draws ANSI art from bytes that come in pieces, cut anywhere, as they would over a modem.
///
/// To read a whole file at once, use [`Artwork::load`](crate::Artwork::load).
///
/// ```
/// use runegrid::art::{Ansi, ArtOptions};
///
/// let (mut ansi, bytes) = Ansi::for_file(b"\x1b[31mslow\r\nline", &ArtOptions::default());
/// ansi.feed(&bytes[..7])?;
/// assert_eq!(ansi.into_surface().text_rows(), ["sl"]);
/// # Ok::<(), runegrid::Error>(())
/// ```
pub struct Ansi {
    decoder: Decoder,
    parser: vte::Parser,
    interpreter: Interpreter,
    has_ended: bool,
}

impl Ansi {
    /// An empty screen for ANSI art, `columns` wide, or of the usual width for `encoding` if that is `None`.
    pub fn new(encoding: Encoding, columns: Option<i32>) -> Self {
        Self {
            decoder: Decoder::new(encoding),
            parser: vte::Parser::new(),
            interpreter: Interpreter::new(Screen::new(encoding, columns)),
            has_ended: false,
        }
    }

    /// An empty screen that suits a whole `file`, and the part of the file that is to be fed to it.
    ///
    /// The encoding and the width come from `options`, or else from the file's SAUCE record and its bytes. So does the
    /// code page, unless `options` has an encoding.
    pub fn for_file<'a>(file: &'a [u8], options: &ArtOptions) -> (Self, &'a [u8]) {
        let file = sauce::split(file);
        let encoding = options.encoding.unwrap_or_else(|| Encoding::detect(file.body, file.declaration()));

        let origin = match encoding {
            Encoding::Cp437 => Origin::of(&file),
            Encoding::Utf8 => Origin::Terminal { columns: None },
        };
        let mut ansi = Self::new(encoding, options.columns.or(file.columns).or(origin.columns()));
        if encoding == Encoding::Cp437 {
            let code_page = if options.encoding.is_some() { CodePage::cp437() } else { file.code_page() };
            let is_from_terminal = origin != Origin::Dos;
            ansi.decoder = Decoder::Dos(Box::new(DosDecoder::new(code_page, is_from_terminal)));
            ansi.interpreter.screen.acts_as_terminal = is_from_terminal;
        }
        ansi.interpreter.screen.pen.has_ice_colors = file.has_ice_colors;
        ansi.interpreter.has_mac_newlines = !file.body.iter().any(|&byte| byte == b'\n' || byte == ESCAPE);
        (ansi, file.body)
    }

    /// Draws the next bytes of the art. After an error, or the byte 26 that ends a DOS file, it draws no more.
    ///
    /// # Errors
    ///
    /// [`ArtErrorKind::TooLarge`] if the art grows past [`Artwork::MAX_CELLS`](crate::Artwork::MAX_CELLS), and
    /// [`ArtErrorKind::Other`] if it repeats and erases far more than its length warrants. Each later call returns the same
    /// error.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), ArtErrorKind> {
        // A byte decodes to at most four bytes of UTF-8. The decoder never grows the string, so the room is reserved here.
        let mut text = String::with_capacity(4 * CHUNK_BYTES);
        for chunk in bytes.chunks(CHUNK_BYTES) {
            if self.has_ended || self.screen().error.is_some() {
                break;
            }
            text.clear();
            self.decoder.decode(chunk, &mut text);
            if let Some(end) = text.find(char::from(END_OF_FILE)) {
                text.truncate(end);
                self.has_ended = true;
            }
            self.interpreter.screen.earn_work(chunk.len());
            self.parser.advance(&mut self.interpreter, text.as_bytes());
        }
        self.result()
    }

    /// Draws what was held back in case it was the start of a control string. No more bytes will come.
    pub(crate) fn finish(&mut self) -> Result<(), ArtErrorKind> {
        if let Decoder::Dos(decoder) = &mut self.decoder
            && !self.has_ended
        {
            let mut text = String::new();
            decoder.release(&mut text);
            self.parser.advance(&mut self.interpreter, text.as_bytes());
        }
        self.result()
    }

    fn result(&self) -> Result<(), ArtErrorKind> {
        match &self.screen().error {
            Some(error) => Err(error.clone()),
            None => Ok(()),
        }
    }

    /// The size of the art so far, in cells.
    pub fn size(&self) -> Size {
        self.screen().size()
    }

    /// The cell where the art's next character goes.
    pub fn cursor(&self) -> Point {
        self.screen().cursor
    }

    /// Copies the art so far on to `canvas`, with its top-left corner at `to`.
    pub fn draw(&self, canvas: &mut Canvas, to: impl Into<Point>) {
        canvas.copy_from(&self.screen().cells, Rect::from(self.size()), to);
    }

    /// The art so far, as a surface of just its size.
    pub fn into_surface(mut self) -> Surface {
        // After an error the screen keeps what it had, which is still the art so far.
        _ = self.finish();
        let size = self.size();
        let mut cells = self.interpreter.screen.cells;
        cells.resize(size);
        cells
    }

    fn screen(&self) -> &Screen {
        &self.interpreter.screen
    }
}

/// Turns bytes into the characters that the parser reads.
enum Decoder {
    Dos(Box<DosDecoder>),
    Utf8(encoding_rs::Decoder),
}

impl Decoder {
    fn new(encoding: Encoding) -> Self {
        match encoding {
            Encoding::Cp437 => Self::Dos(Box::new(DosDecoder::new(CodePage::cp437(), false))),
            Encoding::Utf8 => Self::Utf8(encoding_rs::UTF_8.new_decoder()),
        }
    }

    /// Adds the characters of `bytes` to `text`.
    fn decode(&mut self, bytes: &[u8], text: &mut String) {
        match self {
            Self::Utf8(decoder) => {
                let is_last = false;
                // The result can be ignored: `text` has room for the whole chunk, and invalid sequences are replaced.
                _ = decoder.decode_to_string(bytes, text, is_last);
            }
            Self::Dos(decoder) => decoder.decode(bytes, text),
        }
    }
}
