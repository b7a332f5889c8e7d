//! The `view` command: showing any kind of file on a screen, or printing it into a pipe.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::ColorChoice;
use runegrid::art::ArtOptions;
use runegrid::tiles::TileObjects;
use runegrid::{Result, RunOptions};

use crate::files::{FileKind, art, file_name, font, map, model, sound};
use crate::flags::{ArtFlags, FittingFlags};
use crate::output::{error_in, print_cells};
use crate::viewers::{ArtViewer, FontViewer, ModelViewer, SoundViewer};

#[derive(clap::Args)]
pub struct View {
    /// The file, or a folder of art
    file: PathBuf,
    #[command(flatten)]
    art: ArtFlags,
    #[command(flatten)]
    fitting: FittingFlags,
    /// Draw ANSI art as it would come over a modem of this speed
    #[arg(long, value_name = "BITS", value_parser = clap::value_parser!(u32).range(1..))]
    baud: Option<u32>,
    /// Print plain text into a pipe, with no colours
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    run: RunOptions,
}

impl View {
    pub fn run(mut self) -> Result<()> {
        if self.plain {
            self.fitting.prefer_plain_text();
        }
        let kind = FileKind::of(&self.file, &self.run.fonts);
        let asks_for_a_screen = self.run.host.is_some()
            || self.run.screenshot.is_some()
            || self.run.record.is_some()
            || self.run.audio_out.is_some();
        if asks_for_a_screen || io::stdout().is_terminal() {
            self.open_viewer(kind)
        } else {
            self.print(kind)
        }
    }

    fn art_options(&self) -> ArtOptions {
        self.fitting.options(self.art, self.run.size)
    }

    fn open_viewer(&self, kind: FileKind) -> Result<()> {
        match kind {
            FileKind::Art | FileKind::Map => {
                let viewer = ArtViewer::open(&self.file, self.art_options(), self.fitting.glyphs, self.baud)?;
                self.run.run(viewer)
            }
            FileKind::Font => {
                let font = self.run.fonts.read(&self.file)?;
                self.run.run(FontViewer::new(font, &file_name(&self.file)))
            }
            FileKind::Sound => {
                self.run.run(SoundViewer::new(sound::load(&self.file)?, file_name(&self.file)))
            }
            FileKind::Model => {
                let mut viewer = ModelViewer::new(&self.file, self.fitting.glyphs);
                // No output may overwrite the model's materials or textures, and only loading the model reveals which files
                // those are.
                if !self.run.outputs().is_empty() {
                    viewer.load_now()?;
                }
                self.run.run(viewer)
            }
        }
    }

    fn print(&self, kind: FileKind) -> Result<()> {
        let path = &self.file;
        if path.is_dir() {
            return Err(error_in(
                path,
                "a folder can be viewed only on a screen; into a pipe, name one file",
            ));
        }
        let options = self.art_options();
        let cells = match kind {
            FileKind::Art => art::load(path, &options)?.surface(),
            FileKind::Map => options.fitting.fit(&map::picture(path, None, TileObjects::Drawn)?),
            FileKind::Model => model::cells(path, self.run.size, self.fitting.glyphs)?,
            FileKind::Sound => sound::cells(path, self.run.size)?,
            FileKind::Font => options.fitting.fit(&font::specimen(&self.run.fonts.read(path)?)),
        };
        print_cells(&cells, if self.plain { ColorChoice::Never } else { ColorChoice::Always })
    }
}
