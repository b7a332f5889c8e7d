//! ANSI art that is drawn as slowly as it would arrive over a modem.

use std::path::Path;

use runegrid::art::{Ansi, ArtOptions};
use runegrid::prelude::*;

const DEFAULT_BAUD: u32 = 14_400;
/// A byte takes this many bits on the line, with its start and stop bits.
const BITS_PER_BYTE: f64 = 10.0;

pub struct Modem {
    pub ansi: Ansi,
    bytes: Vec<u8>,
    baud: u32,
    /// How many bytes have arrived, with the fraction of the next.
    received: f64,
    has_failed: bool,
}

impl Modem {
    /// Starts receiving the file. Returns `None` if it can no longer be read, and the viewer then shows the art that it has
    /// already loaded.
    pub fn open(path: &Path, options: &ArtOptions, baud: Option<u32>) -> Option<Self> {
        let folder = Folder::default();
        let file = folder.read(path).ok()?;
        let (ansi, bytes) = Ansi::for_file(&file, options);
        Some(Self {
            ansi,
            bytes: bytes.to_vec(),
            baud: baud.unwrap_or(DEFAULT_BAUD),
            received: 0.0,
            has_failed: false,
        })
    }

    /// Draws the bytes that arrive in so many `seconds`.
    pub fn advance(&mut self, seconds: f64) {
        let start = self.received as usize;
        let arrived = seconds * f64::from(self.baud) / BITS_PER_BYTE;
        self.received = (self.received + arrived).min(self.bytes.len() as f64);
        let end = self.received as usize;

        // The file has loaded once already, so this fails only if it has changed since. The viewer then shows what it loaded.
        let result = self.ansi.feed(&self.bytes[start..end]);
        self.has_failed = result.is_err();
    }

    pub fn is_finished(&self) -> bool {
        self.has_failed || self.received as usize == self.bytes.len()
    }
}
