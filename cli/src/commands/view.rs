//! The `view` command: showing any kind of file on a screen, or printing it into a pipe.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::ColorChoice;
use runegrid::art::ArtOptions;
use runegrid::tiles::TileObjects;
use runegrid::{Result, RunOptions};

use crate::files::image::ImageFile;
use crate::files::map_picture::MapPicture;
use crate::files::{FileKind, art, banner, file_name, font, map, model, sheet, sound};
use crate::flags::{ArtFlags, FittingFlags, LevelFlag};
use crate::output::{error_in, print_cells};
use crate::viewers::{ArtSettings, ArtViewer, Choice, FontViewer, ModelViewer, SoundViewer};

#[derive(clap::Args)]
pub struct View {
    /// The file, or a folder of art
    file: PathBuf,
    #[command(flatten)]
    level: LevelFlag,
    /// Play only this tag of an Aseprite file or sheet
    #[arg(long, value_name = "NAME")]
    tag: Option<String>,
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
        let asks_for_a_screen = self.run.host.is_some()
            || self.run.screenshot.is_some()
            || self.run.record.is_some()
            || self.run.audio_out.is_some();
        let has_a_screen = asks_for_a_screen || io::stdout().is_terminal();

        let path = &self.file;
        if path.is_dir() {
            if !has_a_screen {
                return Err(error_in(
                    path,
                    "a folder can be viewed only on a screen; into a pipe, name one file",
                ));
            }
            return self.run.run(ArtViewer::of_folder(path, self.art_settings())?);
        }

        let kind = FileKind::of_argument(path, &self.art_options(), &self.run.fonts)?;
        let choice = Choice { level: self.level.name(path, kind)?, tag: self.tag.as_deref() };
        if choice.tag.is_some() && kind != FileKind::Sheet {
            return Err(error_in(path, format!("it is {}, so it has no tags", kind.name())));
        }
        if has_a_screen { self.open_viewer(kind, choice) } else { self.print(kind, choice) }
    }

    fn art_options(&self) -> ArtOptions {
        self.fitting.options(self.art, self.run.size)
    }

    fn art_settings(&self) -> ArtSettings {
        ArtSettings { options: self.art_options(), glyphs: self.fitting.glyphs, baud: self.baud }
    }

    fn open_viewer(&self, kind: FileKind, choice: Choice) -> Result<()> {
        match kind {
            FileKind::Art(_) | FileKind::Image | FileKind::Sheet | FileKind::Banner | FileKind::Map => {
                self.run.run(ArtViewer::of_file(&self.file, kind, choice, self.art_settings())?)
            }
            FileKind::Tileset | FileKind::Theme | FileKind::Save | FileKind::Replay => {
                Err(kind.cannot_be_drawn(&self.file))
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

    fn print(&self, kind: FileKind, choice: Choice) -> Result<()> {
        let path = &self.file;
        let options = self.art_options();
        let cells = match kind {
            FileKind::Art(_) => art::load(path, &options)?.surface(),
            FileKind::Image | FileKind::Sheet if options.sheet.is_some() => {
                art::load(path, &options)?.surface()
            }
            FileKind::Image => options.fitting.fit(&ImageFile::read(path)?.frame(0)?.picture),
            FileKind::Sheet => {
                let sheet = sheet::load(path)?;
                let first = sheet::play_order(&sheet, choice.tag)?[0];
                options.fitting.fit(&sheet::picture(&sheet, first)?)
            }
            FileKind::Banner => banner::cells(path)?,
            FileKind::Map => {
                let map = map::load(path, choice.level)?.map;
                MapPicture::new(map, TileObjects::Drawn, path)?.cells(options.fitting)
            }
            FileKind::Tileset | FileKind::Theme | FileKind::Save | FileKind::Replay => {
                return Err(kind.cannot_be_drawn(path));
            }
            FileKind::Model => model::cells(path, self.run.size, self.fitting.glyphs)?,
            FileKind::Sound => sound::cells(path, self.run.size)?,
            FileKind::Font => options.fitting.fit(&font::specimen(&self.run.fonts.read(path)?)),
        };
        print_cells(&cells, if self.plain { ColorChoice::Never } else { ColorChoice::Always })
    }
}
