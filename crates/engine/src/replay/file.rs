//! A replay's file is JSON lines: a header, then one line for each event.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use runegrid_core::text::Printable;
use runegrid_core::{Abilities, AssetError, Assets, Event, Size};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Replay;

/// Why a [`Replay`] could not be loaded. This needs the feature `saves`.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The file could not be read.
    #[error(transparent)]
    Unreadable(#[from] AssetError),
    /// The file is damaged, or is not a replay.
    #[error("{}:{line}: {}", Printable(path.display()), Printable(cause))]
    Malformed {
        /// The path of the file.
        path: PathBuf,
        /// The number of the line, from 1.
        line: usize,
        /// What is wrong in that line.
        cause: String,
    },
}

/// The part of the header that every format has.
#[derive(Deserialize)]
struct Version {
    runegrid_replay: u32,
}

#[derive(Serialize, Deserialize)]
struct Header {
    runegrid_replay: u32,
    seed: u64,
    size: Size,
    abilities: Abilities,
    ticks: u64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    saves: Vec<EncodedSave>,
}

/// A save file: the game, the name of the file, and its bytes in Base64.
#[derive(Serialize, Deserialize)]
struct EncodedSave(String, String, String);

#[derive(Clone, Copy)]
struct Line<'a> {
    /// The line number, counted from 1.
    number: usize,
    text: &'a str,
}

struct LineError {
    number: usize,
    cause: String,
}

impl Line<'_> {
    fn error(self, cause: impl Into<String>) -> LineError {
        LineError { number: self.number, cause: cause.into() }
    }

    fn parse<T: DeserializeOwned>(self) -> Result<T, LineError> {
        serde_json::from_str(self.text).map_err(|error| {
            // The parser sees one line at a time, so its own line number would mislead.
            self.error(error.to_string().replace(" at line 1 column", " at column"))
        })
    }
}

impl Replay {
    /// Reads a replay from the file at `path` among `assets`. This needs the feature `saves`.
    ///
    /// # Errors
    ///
    /// [`ReplayError::Unreadable`] if the file cannot be read, and [`ReplayError::Malformed`] if it is not a replay, is
    /// damaged, or has a format that this build does not read.
    pub fn load(assets: &dyn Assets, path: impl AsRef<Path>) -> Result<Self, ReplayError> {
        let path = path.as_ref();
        let bytes = assets.read(path)?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        Self::parse(&text).map_err(|error| ReplayError::Malformed {
            path: path.to_owned(),
            line: error.number,
            cause: error.cause,
        })
    }

    fn parse(text: &str) -> Result<Self, LineError> {
        let all_lines = text.lines().enumerate().map(|(index, text)| Line { number: index + 1, text });
        let mut lines = all_lines.filter(|line| !line.text.trim().is_empty());
        let first = lines.next().unwrap_or(Line { number: 1, text: "" });
        let mut replay = Self::parse_header(first)?;

        let mut latest_tick = 0;
        for line in lines {
            let (tick, event): (u64, Event) = line.parse()?;
            if tick < latest_tick {
                return Err(line.error(format!("tick {tick} comes after a later one")));
            }
            latest_tick = tick;
            replay.events.push((tick, event));
        }
        Ok(replay)
    }

    /// Parses the header into a replay with no events yet.
    fn parse_header(line: Line) -> Result<Self, LineError> {
        // The parser's own error would not help someone who opened the wrong kind of file.
        let Ok(Version { runegrid_replay: format }) = line.parse() else {
            return Err(line.error("this is not a Runegrid replay"));
        };
        if !(1..=Self::FORMAT).contains(&format) {
            let newest = Self::FORMAT;
            return Err(
                line.error(format!("the replay has format {format}, and this build reads 1 to {newest}"))
            );
        }

        let Header { seed, size, abilities, ticks, saves, .. } = line.parse()?;
        let mut replay =
            Self { format, seed, size, abilities, ticks, events: Vec::new(), saves: BTreeMap::new() };
        for EncodedSave(game, name, base64) in saves {
            let decoded = BASE64_STANDARD.decode(base64);
            let bytes =
                decoded.map_err(|error| line.error(format!("the save {name} in it is damaged: {error}")))?;
            replay.saves.entry(game).or_default().insert(name, bytes);
        }
        Ok(replay)
    }

    /// Writes the replay as JSON lines, which [`load`](Self::load) reads. This needs the feature `saves`.
    ///
    /// # Errors
    ///
    /// Any error of writing to `file`.
    pub fn write(&self, file: &mut dyn Write) -> io::Result<()> {
        let mut saves = Vec::new();
        for (game, files) in &self.saves {
            for (name, bytes) in files {
                saves.push(EncodedSave(game.clone(), name.clone(), BASE64_STANDARD.encode(bytes)));
            }
        }
        let Self { format, seed, size, abilities, ticks, .. } = *self;
        let header = Header { runegrid_replay: format, seed, size, abilities, ticks, saves };
        writeln!(file, "{}", serde_json::to_string(&header)?)?;

        for entry in &self.events {
            writeln!(file, "{}", serde_json::to_string(entry)?)?;
        }
        Ok(())
    }
}
