//! The `info` command: describing any kind of file.

use std::io::{self, Write};
use std::path::PathBuf;

use runegrid::prelude::*;
use runegrid::{FontFlags, Replay, Result};

use crate::files::art::ArtFile;
use crate::files::game_data::SaveFile;
use crate::files::image::ImageFile;
use crate::files::tileset::TilesetFile;
use crate::files::{Describe, FileKind, art, banner, map, model, sheet, sound};
use crate::flags::{ArtFlags, LevelFlag};
use crate::output::warn;

#[derive(clap::Args)]
pub struct Info {
    /// The file
    file: PathBuf,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    level: LevelFlag,
    #[command(flatten)]
    art: ArtFlags,
    #[command(flatten)]
    fonts: FontFlags,
}

impl Info {
    pub fn run(self) -> Result<()> {
        let path = &self.file;
        let options = self.art.options();
        let kind = FileKind::of_argument(path, &options, &self.fonts)?;
        let level = self.level.name(path, kind)?;
        match kind {
            FileKind::Art(format) => self.print(&ArtFile { format, art: art::load(path, &options)? }),
            FileKind::Image => self.print(&ImageFile::read(path)?.summary()?),
            FileKind::Sheet => self.print(&sheet::load(path)?),
            FileKind::Banner => self.print(&banner::load(path)?),
            FileKind::Map => self.print(&map::load(path, level)?),
            FileKind::Font => self.print(&self.fonts.read(path)?),
            FileKind::Sound => self.print(&sound::load(path)?),
            FileKind::Model => self.print(&model::load(path)?),
            FileKind::Theme => self.print(&Theme::load(&Folder::default(), path)?),
            FileKind::Save => self.print(&SaveFile::load(path)?),
            FileKind::Replay => self.print(&Replay::load(&Folder::default(), path)?),
            FileKind::Tileset => {
                let tileset = TilesetFile::load(path)?;
                for warning in &tileset.warnings {
                    warn(warning);
                }
                self.print(&tileset)
            }
        }
    }

    fn print(&self, content: &impl Describe) -> Result<()> {
        let text = if self.json { format!("{:#}", content.json()) } else { content.lines().join("\n") };
        writeln!(io::stdout(), "{text}")?;
        Ok(())
    }
}
