//! The `info` command: describing any kind of file.

use std::io::{self, Write};
use std::path::PathBuf;

use runegrid::{FontFlags, Result};

use crate::files::art::ArtFile;
use crate::files::{Describe, FileKind, map, model, sound};
use crate::flags::ArtFlags;

#[derive(clap::Args)]
pub struct Info {
    /// The file
    file: PathBuf,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    art: ArtFlags,
    #[command(flatten)]
    fonts: FontFlags,
}

impl Info {
    pub fn run(self) -> Result<()> {
        let path = &self.file;
        match FileKind::of(path, &self.fonts) {
            FileKind::Art => self.print(&ArtFile::load(path, &self.art.options())?),
            FileKind::Map => self.print(&map::load(path, None)?),
            FileKind::Font => self.print(&self.fonts.read(path)?),
            FileKind::Sound => self.print(&sound::load(path)?),
            FileKind::Model => self.print(&model::load(path)?),
        }
    }

    fn print(&self, content: &impl Describe) -> Result<()> {
        let text = if self.json { format!("{:#}", content.json()) } else { content.lines().join("\n") };
        writeln!(io::stdout(), "{text}")?;
        Ok(())
    }
}
