//! Fuzz targets for Runegrid's parsers. Each one parses an input and uses the result as a game would, and has seed inputs for a
//! fuzzer to start from.
//!
//! Each parser has a module, with the `read` and `seeds` of its [`Parser`].

mod art;
mod aseprite;
mod figlet;
mod fonts;
mod ldtk;
mod markup;
mod obj;
mod packets;
mod replays;
mod saves;
mod sounds;
mod support;
mod tiled;

/// Something to fuzz.
pub struct Parser {
    /// The name that `testing/fuzz/run` is given.
    pub name: &'static str,
    /// Parses an input, and uses the result. It may fail, but must not panic, stall or run out of memory.
    pub read: fn(&[u8]) -> runegrid::Result<()>,
    /// Makes inputs that `read` accepts.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

/// All the parsers that can be fuzzed.
pub static PARSERS: [Parser; 12] = [
    Parser { name: "markup", read: markup::read, seeds: markup::seeds },
    Parser { name: "tiled", read: tiled::read, seeds: tiled::seeds },
    Parser { name: "obj", read: obj::read, seeds: obj::seeds },
    Parser { name: "art", read: art::read, seeds: art::seeds },
    Parser { name: "fonts", read: fonts::read, seeds: fonts::seeds },
    Parser { name: "aseprite", read: aseprite::read, seeds: aseprite::seeds },
    Parser { name: "ldtk", read: ldtk::read, seeds: ldtk::seeds },
    Parser { name: "figlet", read: figlet::read, seeds: figlet::seeds },
    Parser { name: "saves", read: saves::read, seeds: saves::seeds },
    Parser { name: "replays", read: replays::read, seeds: replays::seeds },
    Parser { name: "packets", read: packets::read, seeds: packets::seeds },
    Parser { name: "sounds", read: sounds::read, seeds: sounds::seeds },
];

#[test]
fn every_seed_is_accepted() {
    for parser in &PARSERS {
        for (index, seed) in (parser.seeds)().iter().enumerate() {
            if let Err(error) = (parser.read)(seed) {
                panic!("seed {index} of {} is refused: {error}", parser.name);
            }
        }
    }
}
