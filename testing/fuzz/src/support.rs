//! What several parsers need.

use std::borrow::Cow;
use std::io::Read;
use std::path::Path;

use runegrid::prelude::*;

/// A small sheet of tiles, for inputs that name an image.
pub const SHEET_PNG: &[u8] = include_bytes!("../../../games/platformer/assets/tiles.png");

const FORM_FEED: u8 = 0x0c;

/// One input as several files. A file whose name begins with `main` is what comes before the first form feed, any `.png` is
/// [`SHEET_PNG`], and any other file is what comes after the form feed.
pub struct InputFiles<'a> {
    main: &'a [u8],
    other: &'a [u8],
}

impl<'a> InputFiles<'a> {
    pub fn new(input: &'a [u8]) -> Self {
        match input.iter().position(|&byte| byte == FORM_FEED) {
            Some(index) => Self { main: &input[..index], other: &input[index + 1..] },
            None => Self { main: input, other: &[] },
        }
    }

    /// The input that has these two files.
    pub fn join(main: &str, other: &str) -> Vec<u8> {
        [main.as_bytes(), &[FORM_FEED], other.as_bytes()].concat()
    }
}

impl Assets for InputFiles<'_> {
    fn read(&self, path: &Path) -> Result<Cow<'_, [u8]>, runegrid::AssetError> {
        let bytes = if path.extension().is_some_and(|extension| extension == "png") {
            SHEET_PNG
        } else if path.to_string_lossy().starts_with("main") {
            self.main
        } else {
            self.other
        };
        Ok(Cow::Borrowed(bytes))
    }
}

pub fn read_all(mut reader: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).expect("it is in memory");
    bytes
}

/// Draws `cells` on a screen, and checks that no control character would reach a terminal.
pub fn check_printable(cells: &Surface) {
    let mut screen = Surface::new((24, 8));
    screen.blend_from(cells, cells.area(), (0, 0));
    let text = screen.text_rows().concat();
    assert!(!text.contains(char::is_control), "{text:?}");
}
