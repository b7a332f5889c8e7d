//! The `play` command: a Tiled level as a platformer, reloaded whenever it is saved.

use std::path::PathBuf;

use runegrid::prelude::*;
use runegrid::tiles::LevelError;
use runegrid::{Result, RunOptions, Watcher};
use runegrid_platformer::Platformer;

use crate::files::file_name;
use crate::output::error_in;

#[derive(clap::Args)]
pub struct Play {
    /// A .tmx, .tmj or .json map
    map: PathBuf,
    /// Take this layer as the ground, whatever the map says; repeat it for more
    #[arg(long, value_name = "LAYER")]
    solid: Vec<String>,
    #[command(flatten)]
    run: RunOptions,
}

impl Play {
    pub fn run(self) -> Result<()> {
        let name = file_name(&self.map);
        let mut file = LevelFile::new(self.map, self.solid);
        let game = Platformer::of_level(file.read()?, &name);

        // A replay cannot record a change to the level, so there is no reloading while recording or replaying.
        if self.run.record.is_some() || self.run.replay.is_some() {
            self.run.run(game)
        } else {
            self.run.run(game.watching(move |cx| file.poll(cx)))
        }
    }
}

/// A level's file, which is read again whenever it or a file that it refers to is saved.
struct LevelFile {
    path: PathBuf,
    solid_layers: Vec<String>,
    /// The folder through which the level was last read. It remembers which files were asked for, so that they can be
    /// watched.
    folder: Folder,
    watch: Watch,
}

enum Watch {
    NeedsStarting,
    Running(Watcher),
    Failed,
}

impl LevelFile {
    fn new(path: PathBuf, solid_layers: Vec<String>) -> Self {
        Self { path, solid_layers, folder: Folder::default(), watch: Watch::NeedsStarting }
    }

    fn read(&mut self) -> Result<Level> {
        self.folder = Folder::default();
        let map = Map::load(&self.folder, &self.path)?;
        Level::with_solid_layers(map, &self.solid_layers).map_err(|error| match error {
            LevelError::NothingSolid { .. } => {
                error_in(&self.path, format!("{error}. Name the ground with --solid LAYER"))
            }
            _ => error_in(&self.path, error),
        })
    }

    /// Returns the reloaded level or an error message, or `None` if nothing has changed since the last call.
    fn poll(&mut self, cx: &Context) -> Option<Result<Level, String>> {
        let reloaded = self.reload_if_saved();
        let watched = self.keep_watching(cx);
        match (reloaded, watched) {
            (Some(level), _) => Some(level.map_err(|error| error.to_string())),
            (None, Err(error)) => Some(Err(format!("The level's files cannot be watched: {error}"))),
            (None, Ok(())) => None,
        }
    }

    fn reload_if_saved(&mut self) -> Option<Result<Level>> {
        let Watch::Running(watcher) = &self.watch else {
            return None;
        };
        let was_notified = watcher.take_change();
        if !was_notified {
            return None;
        }
        let reloaded = if self.folder.has_changed() { Some(self.read()) } else { None };
        // Restart the watcher: the folder of a missing file may have been created since, and must then be watched too.
        self.watch = Watch::NeedsStarting;
        reloaded
    }

    /// Starts a watcher if one is needed. After a failure it does not try again.
    fn keep_watching(&mut self, cx: &Context) -> Result<()> {
        if !matches!(self.watch, Watch::NeedsStarting) {
            return Ok(());
        }
        match self.folder.watch(cx.waker()) {
            Ok(watcher) => {
                self.watch = Watch::Running(watcher);
                Ok(())
            }
            Err(error) => {
                self.watch = Watch::Failed;
                Err(error.into())
            }
        }
    }
}
