//! FIGlet's and TOIlet's fonts.

use std::io::Write;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use runegrid::prelude::*;

use crate::support::check_printable;

pub fn read(input: &[u8]) -> runegrid::Result<()> {
    let assets = Embedded::new().with("main.flf", input.to_vec());
    let banner = Banner::load(&assets, "main.flf")?;
    check_printable(&banner.draw(" !\"#Aa~\nßé勇!!", Color::RED)?);
    Ok(())
}

pub fn seeds() -> Vec<Vec<u8>> {
    let smushed = font("flf2a$ 2 2 8 63 1 0 191", " /$@\n_|\\@@\n");
    let right_to_left = font("flf2a$ 1 1 8 0 1 1 128", "[x ]@\r\n");
    let colored = font("tlf2a\x7f 1 1 8 0 1", "\x1b[1;33;44m█\x7f\x1b[0m勇@\n");
    vec![zipped(&smushed), smushed, right_to_left, colored]
}

/// A font in which each letter is `letter`: the 102 that have no tag, and two that have.
fn font(header: &str, letter: &str) -> Vec<u8> {
    format!("{header}\nA comment.\n{}0xe9\n{letter}0\n{letter}", letter.repeat(102)).into_bytes()
}

/// An archive as it is written to a pipe, with no checksum or sizes in its header.
fn zipped(file: &[u8]) -> Vec<u8> {
    let mut header = b"PK\x03\x04\x14\0\x08\0\x08\0".to_vec();
    header.resize(30, 0);
    let mut encoder = DeflateEncoder::new(header, Compression::fast());
    encoder.write_all(file).expect("it is in memory");
    encoder.finish().expect("it is in memory")
}
