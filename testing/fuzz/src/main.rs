//! What libFuzzer runs. `PARSER` names the parser, and its seeds are first written to the folder `CORPUS`, if that is set.

#![no_main]

use std::env::var;
use std::sync::LazyLock;

use runegrid_fuzz::{PARSERS, Parser};

static PARSER: LazyLock<&Parser> = LazyLock::new(|| {
    let name = var("PARSER").unwrap_or_default();
    PARSERS.iter().find(|parser| parser.name == name).expect("PARSER should name a parser")
});

fn plant_seeds() {
    let Ok(corpus) = var("CORPUS") else { return };
    for (index, seed) in (PARSER.seeds)().into_iter().enumerate() {
        std::fs::write(format!("{corpus}/seed-{index}"), seed).expect("CORPUS should be a folder");
    }
}

libfuzzer_sys::fuzz_target!(init: plant_seeds(), |input: &[u8]| {
    _ = (PARSER.read)(input);
});
