//! The `check` command: loading a game's assets, to find their errors before a player does.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ffi::OsStr;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use runegrid::art::{ArtFormat, ArtOptions, FontOptions, load_font};
use runegrid::prelude::*;
use runegrid::sound::SoundFormat;
use runegrid::tiles::Orientation;
use runegrid::{AssetError, Error, Replay, Result};
use serde_json::json;

use crate::files::{art, file_name, sound};
use crate::output::{counted, error_in};

#[derive(clap::Args)]
pub struct Check {
    /// Files, and folders to look through
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// The maps are not platformer levels, so do not require ground or a spawn point
    #[arg(long)]
    no_levels: bool,
}

impl Check {
    pub fn run(self) -> Result<()> {
        let mut checker = Checker { maps_are_levels: !self.no_levels, file_count: 0, errors: Vec::new() };
        for path in &self.paths {
            checker.check_argument(path);
        }

        // An error in a tileset is found once for each map that uses the tileset, but is printed only once.
        let mut printed = HashSet::new();
        for error in &checker.errors {
            let message = error.to_string();
            if !printed.contains(&message) {
                writeln!(io::stderr(), "{message}")?;
                printed.insert(message);
            }
        }

        let files = counted(checker.file_count, "file");
        if !printed.is_empty() {
            return Err(Error::new(format!("{} in {files}", counted(printed.len(), "fault"))));
        }
        writeln!(io::stdout(), "no faults in {files}")?;
        Ok(())
    }
}

#[derive(Clone, Copy)]
enum AssetKind {
    Map,
    Tileset,
    Model,
    Font,
    Theme,
    Replay,
    Save,
    Sound,
    Image,
    Art,
}

impl AssetKind {
    /// Identifies an asset by its extension, ignoring case. JSON may be many things, so it is identified by the keys in it.
    fn of(path: &Path) -> Option<Self> {
        let mentions = |word| file_mentions(path, word);
        let extension = path.extension()?.to_ascii_lowercase();
        match extension.to_str()? {
            "tmx" | "tmj" => Some(Self::Map),
            "tsx" | "tsj" => Some(Self::Tileset),
            "json" if mentions(r#""orientation""#) && mentions(r#""tilesets""#) => Some(Self::Map),
            "json" if mentions(r#""tilecount""#) => Some(Self::Tileset),
            "json5" if mentions("base") || mentions("palette") || mentions("styles") => Some(Self::Theme),
            "obj" => Some(Self::Model),
            "font" | "bdf" | "psf" | "psfu" | "ttf" | "otf" | "ttc" => Some(Self::Font),
            "replay" => Some(Self::Replay),
            "save" | "previous" => Some(Self::Save),
            // These may be art, but may be anything else.
            "txt" | "bin" => None,
            // No module is text, and `go.mod` and `README.it` are.
            "mod" | "it" if is_text(path) => None,
            _ if SoundFormat::is_sound(path, &[]) => Some(Self::Sound),
            _ => match ArtFormat::of(path)? {
                ArtFormat::Image => Some(Self::Image),
                _ => Some(Self::Art),
            },
        }
    }
}

/// Returns whether the file contains `word`. A file that cannot be read counts as not containing it, since there is no
/// telling whether it is an asset at all.
fn file_mentions(path: &Path, word: &str) -> bool {
    let folder = Folder::default();
    let Ok(bytes) = folder.read(path) else {
        return false;
    };
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    text.contains(word)
}

fn is_text(path: &Path) -> bool {
    Folder::default().read(path).is_ok_and(|bytes| !bytes.is_empty() && !bytes.contains(&0))
}

struct Checker {
    maps_are_levels: bool,
    file_count: usize,
    errors: Vec<Error>,
}

impl Checker {
    /// Checks a path that the user named, which must be a folder or an asset.
    fn check_argument(&mut self, path: &Path) {
        if path.is_dir() {
            self.check_folder(path);
        } else if let Some(kind) = AssetKind::of(path) {
            self.check_file(path, kind);
        } else if path.exists() {
            self.errors.push(error_in(path, "it is not a known kind of asset"));
        } else {
            self.errors.push(error_in(path, "there is no such file or folder"));
        }
    }

    fn check_folder(&mut self, folder: &Path) {
        let mut entries = match Folder::default().list(folder) {
            Ok(entries) => entries,
            Err(error) => {
                self.errors.push(error.into());
                return;
            }
        };
        entries.sort();

        for entry in entries.iter().filter(|entry| !is_ignored(&entry.name)) {
            let path = folder.join(&entry.name);
            // A link to a folder is followed only if the user names it, since it may lead round in a circle.
            if path.is_dir() && !path.is_symlink() {
                self.check_folder(&path);
            } else if let Some(kind) = AssetKind::of(&path) {
                self.check_file(&path, kind);
            }
        }
    }

    fn check_file(&mut self, path: &Path, kind: AssetKind) {
        self.file_count += 1;
        if let Err(error) = self.load(path, kind) {
            self.errors.push(error);
        }
    }

    /// Loads the file as a game would, and drops it.
    fn load(&mut self, path: &Path, kind: AssetKind) -> Result<()> {
        let folder = Folder::default();
        match kind {
            AssetKind::Map => {
                let map = Map::load(&folder, path)?;
                if self.maps_are_levels && map.orientation == Orientation::Orthogonal {
                    check_level(map, path)?;
                }
            }
            AssetKind::Tileset => check_tileset(path)?,
            AssetKind::Model => {
                let model = Model::load(&folder, path)?;
                self.errors.extend(model.warnings.into_iter().map(Error::from));
            }
            AssetKind::Font => drop(load_font(&folder, path, FontOptions::default())?),
            AssetKind::Theme => drop(Theme::load(&folder, path)?),
            AssetKind::Replay => drop(Replay::load(&folder, path)?),
            AssetKind::Save => {
                let newest_version = u32::MAX;
                let loaded = Save::from_bytes(&folder.read(path)?, newest_version);
                drop(loaded.map_err(|error| error_in(path, error))?);
            }
            AssetKind::Sound => sound::load(path)?.check()?,
            AssetKind::Image => art::read_image_frames(path, drop)?,
            AssetKind::Art => drop(art::load(path, &ArtOptions::default())?),
        }
        Ok(())
    }
}

/// Returns whether `name` is a hidden file or cargo's build folder.
fn is_ignored(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "target"
}

fn check_level(map: Map, path: &Path) -> Result<()> {
    let level = Level::new(map).map_err(|error| error_in(path, error))?;
    if !level.marks_spawn() {
        return Err(error_in(path, "the level has no spawn: give an object the class \"player\""));
    }
    Ok(())
}

/// A tileset can be loaded only through a map, so this makes up an empty one that uses it.
fn check_tileset(path: &Path) -> Result<()> {
    let map = json!({
        "width": 1,
        "height": 1,
        "tilewidth": 1,
        "tileheight": 1,
        "orientation": "orthogonal",
        "layers": [],
        "tilesets": [{"firstgid": 1, "source": file_name(path)}],
    });
    let assets = FolderWithMap {
        folder: Folder::default(),
        map_path: path.with_file_name("a map of this tileset"),
        map_json: map.to_string(),
    };
    Map::load(&assets, &assets.map_path)?;
    Ok(())
}

/// The files on disk, and one map that is only in memory.
struct FolderWithMap {
    folder: Folder,
    map_path: PathBuf,
    map_json: String,
}

impl Assets for FolderWithMap {
    fn read(&self, path: &Path) -> Result<Cow<'_, [u8]>, AssetError> {
        if path == self.map_path { Ok(self.map_json.as_bytes().into()) } else { self.folder.read(path) }
    }
}
