//! The `play` command: a Tiled or LDtk level as a platformer, reloaded whenever it is saved.

use std::path::PathBuf;

use runegrid::art::ArtOptions;
use runegrid::prelude::*;
use runegrid::{FontFlags, Result, RunOptions};
use runegrid_platformer::{LevelFile, Platformer};

use crate::files::{FileKind, map};
use crate::output::error_in;

#[derive(clap::Args)]
pub struct Play {
    /// A Tiled map or world, or an LDtk project
    map: PathBuf,
    /// Which level of a world or a project to start in
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Take this layer as the ground, whatever the map says; repeat it for more
    #[arg(long, value_name = "LAYER")]
    solid: Vec<String>,
    #[command(flatten)]
    run: RunOptions,
}

impl Play {
    pub fn run(self) -> Result<()> {
        let kind = FileKind::of_argument(&self.map, &ArtOptions::default(), &FontFlags::default())?;
        if kind != FileKind::Map {
            return Err(error_in(&self.map, format!("it is {}, and only a map can be played", kind.name())));
        }

        // The game loads the level for itself. Doing so here first gives any error before a screen is opened, and makes the
        // level's files known as inputs, which no output may replace.
        let loaded = map::load(&self.map, self.level.as_deref())?;
        Level::with_solid_layers(loaded.map, &self.solid).map_err(|error| error_in(&self.map, error))?;

        let file = LevelFile { path: self.map, index: loaded.index, solid_layers: self.solid };
        self.run.run(Platformer::of_file(file))
    }
}
