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

const VERSION: u32 = 1;

/// A replay could not be loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The file could not be read.
    #[error(transparent)]
    Unreadable(#[from] AssetError),
    /// The file is damaged, or is no replay.
    #[error("{}:{line}: {}", Printable(path.display()), Printable(cause))]
    Malformed {
        /// The file.
        path: PathBuf,
        /// The line, from 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
}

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
    /// A game, a name, and the file in Base64.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    saves: Vec<(String, String, String)>,
}

impl Replay {
    /// Reads what [`write`](Self::write) wrote.
    pub fn load(assets: &dyn Assets, path: impl AsRef<Path>) -> Result<Self, ReplayError> {
        let path = path.as_ref();
        let bytes = assets.read(path)?;
        Self::parse(&encoding_rs::UTF_8.decode(&bytes).0).map_err(|(line, cause)| ReplayError::Malformed {
            path: path.to_owned(),
            line,
            cause,
        })
    }

    fn parse(text: &str) -> Result<Self, (usize, String)> {
        let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        let first = lines.next().unwrap_or((1, ""));
        let Version { runegrid_replay } =
            parse_line(first).map_err(|(number, _)| (number, "this is not a Runegrid replay".to_owned()))?;
        if runegrid_replay != VERSION {
            return Err((
                first.0,
                format!("the replay has format {runegrid_replay}, and this build reads {VERSION}"),
            ));
        }
        let Header { seed, size, abilities, ticks, saves: encoded, .. } = parse_line(first)?;
        let mut saves = BTreeMap::<_, BTreeMap<_, _>>::new();
        for (game, name, text) in encoded {
            let bytes = BASE64_STANDARD
                .decode(text)
                .map_err(|error| (first.0, format!("the save {name} in it is damaged: {error}")))?;
            saves.entry(game).or_default().insert(name, bytes);
        }
        let mut events: Vec<(u64, Event)> = Vec::new();
        for line in lines {
            let (tick, event) = parse_line(line)?;
            if events.last().is_some_and(|(before, _)| *before > tick) {
                return Err((line.0, format!("tick {tick} comes after a later one")));
            }
            events.push((tick, event));
        }
        Ok(Self { seed, size, abilities, ticks, events, saves })
    }

    /// Writes it as JSON lines.
    pub fn write(&self, file: &mut dyn Write) -> io::Result<()> {
        let Self { seed, size, abilities, ticks, .. } = *self;
        let files = self.saves.iter().flat_map(|(game, files)| {
            files.iter().map(|(name, bytes)| (game.clone(), name.clone(), BASE64_STANDARD.encode(bytes)))
        });
        let header =
            Header { runegrid_replay: VERSION, seed, size, abilities, ticks, saves: files.collect() };
        writeln!(file, "{}", serde_json::to_string(&header)?)?;
        self.events.iter().try_for_each(|entry| writeln!(file, "{}", serde_json::to_string(entry)?))
    }
}

fn parse_line<T: DeserializeOwned>((number, line): (usize, &str)) -> Result<T, (usize, String)> {
    // The parser sees one line at a time, so its own line number would mislead.
    serde_json::from_str(line)
        .map_err(|error| (number, error.to_string().replace(" at line 1 column", " at column")))
}
