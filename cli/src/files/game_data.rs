//! A game's saves, replays and themes, which can be described but not drawn.

use std::path::Path;

use runegrid::prelude::*;
use runegrid::text::Printable;
use runegrid::{Replay, Result};
use serde_json::{Value, json};

use super::Describe;
use crate::output::{counted, error_in};

pub struct SaveFile {
    save: Save,
    /// The version of the game that wrote it.
    version: u32,
}

impl SaveFile {
    pub fn load(path: &Path) -> Result<Self> {
        let newest_version = u32::MAX;
        let loaded = Save::from_bytes(&Folder::default().read(path)?, newest_version);
        let (save, version) = loaded.map_err(|error| error_in(path, error))?;
        Ok(Self { save, version })
    }
}

impl Describe for SaveFile {
    fn lines(&self) -> Vec<String> {
        let names: Vec<&str> = self.save.names().collect();
        let heading = format!("Saved game of version {}, {}", self.version, counted(names.len(), "value"));
        let mut lines = vec![heading];
        for name in names {
            lines.push(format!("  {}", Printable(name)));
        }
        lines
    }

    fn json(&self) -> Value {
        let names: Vec<&str> = self.save.names().collect();
        json!({"kind": "save", "version": self.version, "values": names})
    }
}

impl Describe for Replay {
    fn lines(&self) -> Vec<String> {
        let ticks = counted(self.ticks as usize, "tick");
        let events = counted(self.events.len(), "event");
        vec![format!("Replay, {ticks}, {events}, on {} cells, with the seed {}", self.size, self.seed)]
    }

    fn json(&self) -> Value {
        json!({
            "kind": "replay",
            "ticks": self.ticks,
            "event_count": self.events.len(),
            "width": self.size.width,
            "height": self.size.height,
            "seed": self.seed,
        })
    }
}

impl Describe for Theme {
    fn lines(&self) -> Vec<String> {
        vec!["Theme for a GUI".to_owned()]
    }

    fn json(&self) -> Value {
        json!({"kind": "theme"})
    }
}
