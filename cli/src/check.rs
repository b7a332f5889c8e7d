//! The `check` command: loading a game's assets, to find their faults before a player does.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use runegrid::art::{ArtFormat, FontOptions, load_font};
use runegrid::prelude::*;
use runegrid::tiles::Orientation;
use runegrid::{AssetError, Error, Replay, Result};

use crate::output::{counted, fault_in};

#[derive(clap::Args)]
pub struct Check {
    /// Files, and folders to look through
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// The maps are not a platformer's levels, so need no ground and no start
    #[arg(long)]
    no_levels: bool,
}

/// The files on disk, and an empty map that has just one of them as its tileset.
struct WithMap(Folder, PathBuf, String);

impl Assets for WithMap {
    fn read(&self, path: &Path) -> Result<Cow<'_, [u8]>, AssetError> {
        if path == self.1 { Ok(self.2.as_bytes().into()) } else { self.0.read(path) }
    }
}

fn load_tileset(path: &Path) -> Result<()> {
    let tileset =
        serde_json::json!({"firstgid": 1, "source": path.file_name().unwrap_or_default().to_string_lossy()});
    let map = serde_json::json!({"width": 1, "height": 1, "tilewidth": 1, "tileheight": 1, "orientation": "orthogonal", "layers": [], "tilesets": [tileset]});
    let assets = WithMap(Folder::default(), path.with_file_name("a map of this tileset"), map.to_string());
    Ok(Map::load(&assets, &assets.1).map(drop)?)
}

impl Check {
    fn map(&self, path: &Path) -> Result<()> {
        let map = Map::load(&Folder::default(), path)?;
        if self.no_levels
            || map.orientation != Orientation::Orthogonal
            || Level::new(map).map_err(|error| fault_in(path, error))?.marks_spawn()
        {
            Ok(())
        } else {
            Err(fault_in(path, "the level has no spawn: give an object the class \"player\""))
        }
    }

    /// Its faults, if it is of a kind that is known.
    fn file(&self, path: &Path) -> Option<Vec<Error>> {
        let folder = Folder::default();
        let mentions = |word: &str| {
            folder.read(path).is_ok_and(|bytes| encoding_rs::UTF_8.decode(&bytes).0.contains(word))
        };
        let result = match path.extension()?.to_ascii_lowercase().to_str()? {
            "tmx" | "tmj" => self.map(path),
            "json" if mentions("\"orientation\"") && mentions("\"tilesets\"") => self.map(path),
            "tsx" | "tsj" => load_tileset(path),
            "json" if mentions("\"tilecount\"") => load_tileset(path),
            "obj" => {
                return Some(
                    Model::load(&folder, path)
                        .map_or_else(|error| vec![error], |model| model.warnings)
                        .into_iter()
                        .map(Error::from)
                        .collect(),
                );
            }
            "font" | "bdf" | "psf" | "psfu" | "ttf" | "otf" | "ttc" => {
                load_font(&folder, path, FontOptions::default()).map(drop).map_err(Error::from)
            }
            "json5" if ["base", "palette", "styles"].into_iter().any(mentions) => {
                Theme::load(&folder, path).map(drop).map_err(Error::from)
            }
            "replay" => Replay::load(&folder, path).map(drop).map_err(Error::from),
            "save" | "previous" => folder.read(path).map_err(Error::from).and_then(|file| {
                Save::from_bytes(&file, u32::MAX).map(drop).map_err(|error| fault_in(path, error))
            }),
            // They may be anything.
            "txt" | "bin" => return None,
            _ => match ArtFormat::of(path)? {
                ArtFormat::Image => crate::art::read_image(&folder, path, |_, _| ()),
                _ => crate::art::load(&folder, path, &Default::default()).map(drop),
            },
        };
        Some(result.err().into_iter().collect())
    }

    pub fn run(self) -> Result<()> {
        let (mut waiting, mut checked, mut faults) =
            (self.paths.iter().rev().map(|path| (path.clone(), true)).collect::<Vec<_>>(), 0, Vec::new());
        while let Some((path, is_named)) = waiting.pop() {
            // A link to a folder is followed only if it is named, so that no circle is.
            if path.is_dir() && (is_named || !path.is_symlink()) {
                let mut entries = Folder::default().list(&path).unwrap_or_else(|error| {
                    faults.push(error.to_string());
                    Vec::new()
                });
                entries.sort();
                let is_asset = |name: &std::ffi::OsString| {
                    !name.as_encoded_bytes().starts_with(b".") && name != "target"
                };
                waiting.extend(
                    entries
                        .into_iter()
                        .rev()
                        .filter(|entry| is_asset(&entry.name))
                        .map(|entry| (path.join(entry.name), false)),
                );
            } else if let Some(found) = self.file(&path) {
                checked += 1;
                faults.extend(found.iter().map(Error::to_string));
            } else if is_named {
                faults.push(
                    fault_in(
                        &path,
                        if path.exists() {
                            "it is no kind of asset that is known"
                        } else {
                            "there is no such file or folder"
                        },
                    )
                    .to_string(),
                );
            }
        }
        // A tileset's fault is found through each map that has it.
        let mut told = std::collections::HashSet::new();
        faults.retain(|fault| told.insert(fault.clone()));
        faults.iter().try_for_each(|fault| writeln!(io::stderr(), "{fault}"))?;
        match faults.len() {
            0 => Ok(writeln!(io::stdout(), "no faults in {}", counted(checked, "file"))?),
            count => Err(Error::new(format!("{} in {}", counted(count, "fault"), counted(checked, "file")))),
        }
    }
}
