//! Each parser of ours, with what a game does next with its result, and inputs for a fuzzer to start from.

mod art;
mod fonts;
mod markup;
mod obj;
mod packets;
mod replays;
mod saves;
mod tiled;

use std::borrow::Cow;
use std::io::Read;
use std::path::Path;

use runegrid::prelude::*;

/// Something to fuzz.
pub struct Parser {
    /// What `fuzz/run` calls it.
    pub name: &'static str,
    /// It must not panic, stall or run out of memory, whatever it is given.
    pub read: fn(&[u8]) -> runegrid::Result<()>,
    /// Inputs that it accepts.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

macro_rules! parsers {
    ($($name:ident)*) => { [$(Parser { name: stringify!($name), read: $name::read, seeds: $name::seeds }),*] };
}

/// All of them.
pub static PARSERS: [Parser; 8] = parsers!(markup tiled obj art fonts saves replays packets);

/// An input as files. Any `.png` is a small sheet, the main file is what comes before the first form feed, and any other is
/// the rest.
struct Files<'a>(&'a [u8]);

impl Assets for Files<'_> {
    fn read(&self, path: &Path) -> Result<Cow<'_, [u8]>, runegrid::AssetError> {
        let mut parts = self.0.splitn(2, |&byte| byte == b'\x0c');
        Ok(Cow::Borrowed(if path.extension().is_some_and(|extension| extension == "png") {
            include_bytes!("../../../games/platformer/assets/tiles.png")
        } else {
            parts.nth(usize::from(!path.to_string_lossy().starts_with("main"))).unwrap_or_default()
        }))
    }
}

fn all_of(mut reader: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).expect("it is in memory");
    bytes
}

/// Shows `cells` as a terminal would get them.
fn show(cells: &Surface) {
    let mut screen = Surface::new((24, 8));
    screen.blend_from(cells, cells.area(), (0, 0));
    assert!(!screen.text_rows().concat().contains(char::is_control));
}

#[test]
fn every_seed_is_accepted() {
    for parser in &PARSERS {
        for (index, seed) in (parser.seeds)().iter().enumerate() {
            assert_eq!(
                (parser.read)(seed).map_err(|error| error.to_string()),
                Ok(()),
                "{} {index}",
                parser.name
            );
        }
    }
}
