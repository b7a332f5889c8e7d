//! Sounds.

use std::path::Path;

use runegrid::Result;
use runegrid::prelude::*;
use runegrid::sound::Sound;
use runegrid_files::{check_not_an_input, write_long_file};
use serde_json::{Value, json};

use super::Describe;
use crate::output::warn;
use crate::waveform::Waveform;

/// The size of a waveform that is printed or converted, unless a flag gives another.
const WAVEFORM_SIZE: Size = Size::new(80, 16);

pub fn load(path: &Path) -> Result<Sound> {
    Ok(Sound::load(&Folder::default(), path)?)
}

/// Draws the waveform of the sound at `path`.
pub fn cells(path: &Path, size: Option<Size>) -> Result<Surface> {
    let mut cells = Surface::new(size.unwrap_or(WAVEFORM_SIZE));
    let area = cells.area();
    Waveform::of(&load(path)?, |_| {}).draw(&mut cells, area, area.width);
    Ok(cells)
}

/// Decodes the sound at `path` into the WAV file `output`.
pub fn save_as_wav(path: &Path, output: &Path) -> Result<()> {
    let sound = load(path)?;
    if let Err(fault) = sound.check() {
        warn(fault);
    }
    check_not_an_input(output)?;
    write_long_file(output, |file| sound.write_wav(file))?;
    Ok(())
}

/// Formats a time as minutes and seconds, such as `1:05.25`.
pub fn clock(seconds: f64) -> String {
    let hundredths = (seconds * 100.0).round() as u64;
    format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}

/// Describes a sound's kind, such as "WAV, stereo, 44100 Hz".
pub fn summary(sound: &Sound) -> String {
    let channels = if sound.channels() == 1 { "mono" } else { "stereo" };
    format!("{}, {channels}, {} Hz", sound.format(), sound.sample_rate())
}

impl Describe for Sound {
    fn lines(&self) -> Vec<String> {
        let mut lines = vec![format!("Sound, {:.3} seconds: {}", self.seconds(), summary(self))];
        if let Some(part) = self.loop_points() {
            lines.push(format!("Loops from {:.3} to {:.3} seconds", part.start, part.end));
        }
        lines
    }

    fn json(&self) -> Value {
        json!({
            "kind": "sound",
            "format": self.format().extension(),
            "seconds": self.seconds(),
            "sample_rate": self.sample_rate(),
            "channels": self.channels(),
            "loop": self.loop_points().map(|part| [part.start, part.end]),
        })
    }
}
