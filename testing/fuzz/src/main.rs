//! What libFuzzer runs. `PARSER` names the parser, and its seeds are first written to the folder `CORPUS`, if that is set.

#![no_main]

use std::path::PathBuf;
use std::sync::LazyLock;
use std::{env, fs};

use runegrid_fuzz::{PARSERS, Parser};

static PARSER: LazyLock<&Parser> = LazyLock::new(|| {
    let name = env::var("PARSER").expect("PARSER should be set");
    PARSERS.iter().find(|parser| parser.name == name).expect("PARSER should name a parser")
});

fn write_seeds() {
    let Some(corpus) = env::var_os("CORPUS").map(PathBuf::from) else { return };
    for (index, seed) in (PARSER.seeds)().into_iter().enumerate() {
        fs::write(corpus.join(format!("seed-{index}")), seed).expect("CORPUS should be a folder");
    }
}

libfuzzer_sys::fuzz_target!(init: write_seeds(), |input: &[u8]| {
    // Most inputs are refused. Only a panic, a stall or running out of memory is a finding.
    _ = (PARSER.read)(input);
});
