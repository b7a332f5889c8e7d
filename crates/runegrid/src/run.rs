//! Starting a game.

use std::path::Path;

use clap::Parser;
use runegrid_core::text::Printable;
use runegrid_engine::{Folder, Scene};

use crate::error::Result;
use crate::options::RunOptions;

/// Runs `scene` until it quits or the player ends it: in the terminal, or with none in a window.
/// It leaves the command line alone. In a browser it starts the game, and returns at once.
pub fn run(scene: impl Scene) -> Result<()> {
    RunOptions::default().run(scene)
}

/// As [`run`], but reads the [run flags](RunOptions) from the command line. A wrong call exits with code 2.
pub fn run_with_args(scene: impl Scene) -> Result<()> {
    #[derive(Parser)]
    struct Arguments {
        #[command(flatten)]
        options: RunOptions,
    }
    parse_args::<Arguments>().options.run(scene)
}

/// Reads the command line as clap does, but with no control character in what it says of a wrong call: a file's name may
/// hold commands for the terminal.
pub fn parse_args<T: Parser>() -> T {
    T::try_parse().unwrap_or_else(|error| {
        let safe = std::env::args_os().map(|argument| Printable(argument.to_string_lossy()).to_string());
        let plain = || clap::Error::raw(error.kind(), format!("{}\n", Printable(error.render())));
        T::try_parse_from(safe).err().unwrap_or_else(plain).exit()
    })
}

impl RunOptions {
    /// The files that a run will write.
    pub fn outputs(&self) -> impl Iterator<Item = &Path> + Clone {
        [&self.record, &self.screenshot, &self.log].into_iter().flatten().map(AsRef::as_ref)
    }

    /// Runs `scene`, with the current folder as its assets.
    pub fn run(&self, scene: impl Scene) -> Result<()> {
        self.run_with_assets(scene, Folder::default())
    }
}
