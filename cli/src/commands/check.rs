//! The `check` command: loading a game's assets, to find their errors before a player does.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use runegrid::art::{ArtFormat, ArtOptions, FontOptions, load_font};
use runegrid::prelude::*;
use runegrid::text::Printable;
use runegrid::tiles::{LevelError, MapWorld, Orientation};
use runegrid::{Error, Replay, Result};

use crate::files::game_data::SaveFile;
use crate::files::image::ImageFile;
use crate::files::tileset::TilesetFile;
use crate::files::{FileKind, Reason, Unread, art, banner, extension, json, sheet, sound};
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
        let mut checker = Checker { maps_are_levels: !self.no_levels, ..Checker::default() };
        for path in &self.paths {
            if path.is_dir() {
                checker.add_folder(path);
            } else {
                checker.files.push(File { path: path.clone(), is_argument: true });
            }
        }
        checker.check_files();

        if !checker.faults.is_empty() {
            return Err(Error::new(checker.summary()));
        }
        writeln!(io::stdout(), "{}", checker.summary())?;
        Ok(())
    }
}

#[derive(Default)]
struct Checker {
    maps_are_levels: bool,
    /// The files that are still to be checked.
    files: Vec<File>,
    checked_count: usize,
    passed_over_count: usize,
    /// The message of each fault. A fault of a tileset is found through each map that uses it, but is reported only once.
    faults: HashSet<String>,
    /// Each file that has been read for a world.
    files_of_worlds: HashSet<PathBuf>,
}

struct File {
    path: PathBuf,
    /// Whether the user named the file, which must then be an asset.
    is_argument: bool,
}

/// Going through the files.
impl Checker {
    fn add_folder(&mut self, folder: &Path) {
        let mut entries = match Folder::default().list(folder) {
            Ok(entries) => entries,
            Err(error) => {
                self.report(error);
                return;
            }
        };
        entries.sort();

        for entry in entries.iter().filter(|entry| !is_ignored(&entry.name)) {
            let path = folder.join(&entry.name);
            // A link to a folder is followed only if the user names it, since it may lead round in a circle.
            if entry.is_folder && !path.is_symlink() {
                self.add_folder(&path);
            } else {
                self.files.push(File { path, is_argument: false });
            }
        }
    }

    fn check_files(&mut self) {
        let mut files = std::mem::take(&mut self.files);
        // Worlds come first, so that their levels are known for what they are.
        files.sort_by_cached_key(|file| !is_named_as_world(&file.path));
        for file in files {
            if file.is_argument {
                self.check_argument(&file.path);
            } else {
                self.check_found_file(&file.path);
            }
        }
    }

    fn check_argument(&mut self, path: &Path) {
        if !path.exists() {
            self.report(error_in(path, "there is no such file or folder"));
            return;
        }
        match FileKind::of(path) {
            Ok(kind) => self.check_asset(path, kind),
            Err(Unread { reason: Reason::Json, .. }) => self.check_data(path),
            Err(unread) => self.refuse(&unread),
        }
    }

    /// Checks a file of a folder, which need not be an asset.
    fn check_found_file(&mut self, path: &Path) {
        match FileKind::of(path) {
            Ok(kind) if may_be_anything(path, kind) => self.passed_over_count += 1,
            Ok(kind) => self.check_asset(path, kind),
            Err(Unread { reason: Reason::Json, .. }) if is_named_as_json(path) => self.check_data(path),
            Err(unread) if unread.is_meant_as_an_asset() => self.refuse(&unread),
            Err(_) => self.passed_over_count += 1,
        }
    }

    fn check_asset(&mut self, path: &Path, kind: FileKind) {
        self.checked_count += 1;
        if let Err(error) = self.load(path, kind) {
            self.report(error);
        }
    }

    /// Checks JSON that is the game's own, or another tool's.
    fn check_data(&mut self, path: &Path) {
        self.checked_count += 1;
        if let Err(error) = json::check_syntax(path) {
            self.report(error);
        }
    }

    fn refuse(&mut self, unread: &Unread) {
        self.checked_count += 1;
        self.report(unread);
    }

    fn report(&mut self, fault: impl Display) {
        let message = fault.to_string();
        // One path to a file may begin with `./` where another does not.
        if self.faults.insert(message.trim_start_matches("./").to_owned()) {
            // The exit code tells of a fault that cannot be printed.
            _ = writeln!(io::stderr(), "{message}");
        }
    }

    fn report_all(&mut self, faults: &[impl Display]) {
        for fault in faults {
            self.report(fault);
        }
    }

    /// Returns the last line, such as "2 faults in 9 files; 1 other file passed over".
    fn summary(&self) -> String {
        let faults =
            if self.faults.is_empty() { "no faults".to_owned() } else { counted(self.faults.len(), "fault") };
        let checked = format!("{faults} in {}", counted(self.checked_count, "file"));
        if self.passed_over_count == 0 {
            return checked;
        }
        format!("{checked}; {} passed over", counted(self.passed_over_count, "other file"))
    }
}

/// Loading each kind.
impl Checker {
    /// Loads the file as a game would, and drops it.
    fn load(&mut self, path: &Path, kind: FileKind) -> Result<()> {
        let folder = Folder::default();
        match kind {
            // It has been checked with its world. A player comes in from its neighbours, so it need not mark a start.
            FileKind::Map if self.files_of_worlds.contains(&real_path(path)) => {}
            FileKind::Map => self.check_maps(path)?,
            FileKind::Tileset => self.report_all(&TilesetFile::load(path)?.warnings),
            FileKind::Model => self.report_all(&Model::load(&folder, path)?.warnings),
            FileKind::Font => drop(load_font(&folder, path, FontOptions::default())?),
            FileKind::Theme => drop(Theme::load(&folder, path)?),
            FileKind::Replay => drop(Replay::load(&folder, path)?),
            FileKind::Save => drop(SaveFile::load(path)?),
            FileKind::Sound => sound::load(path)?.check()?,
            FileKind::Image => ImageFile::read(path)?.check()?,
            FileKind::Sheet => self.check_sheet(path)?,
            FileKind::Banner => drop(banner::load(path)?),
            FileKind::Art(_) => drop(art::load(path, &ArtOptions::default())?),
        }
        Ok(())
    }

    fn check_sheet(&mut self, path: &Path) -> Result<()> {
        let sheet = sheet::load(path)?;
        for tag in sheet.tags() {
            if let Err(error) = sheet.reel(&tag.name) {
                self.report(error);
            }
        }
        Ok(())
    }

    /// Checks a map, or each level of a project or a world.
    fn check_maps(&mut self, path: &Path) -> Result<()> {
        let folder = Folder::default();
        let world = MapWorld::load(&folder, path)?;
        for (index, level) in world.levels().iter().enumerate() {
            let map = match world.load_level(&folder, index) {
                Ok(map) => map,
                Err(error) => {
                    self.report(error);
                    continue;
                }
            };
            self.report_all(&map.warnings);
            if !self.maps_are_levels || map.orientation != Orientation::Orthogonal {
                continue;
            }
            match check_level(map, index) {
                Ok(Spawn::Unmarked) if world.is_lone_map() => {
                    self.report(error_in(
                        path,
                        "the level has no spawn: give an object the class \"player\"",
                    ));
                }
                Ok(_) => {}
                Err(error) if world.is_lone_map() => self.report(error_in(path, error)),
                Err(error) => {
                    self.report(error_in(path, format!("level \"{}\": {error}", Printable(&level.name))));
                }
            }
        }

        // A level of LDtk's reads its project too, which does not check the other levels.
        if is_named_as_world(path) || world.levels().len() > 1 {
            self.files_of_worlds.extend(folder.files_read().iter().map(|file| real_path(file)));
        }
        Ok(())
    }
}

enum Spawn {
    Marked,
    Unmarked,
}

/// Checks that a map can be played as the level with this index in its world.
fn check_level(map: Map, index: usize) -> Result<Spawn> {
    let level = match Level::new(map) {
        // The player may only fall through a later level.
        Err(LevelError::NothingSolid { .. }) if index > 0 => return Ok(Spawn::Unmarked),
        found => found?,
    };
    if level.ground_is_guessed() {
        let advice = r#"give tiles the class "solid", or call a layer "Ground""#;
        return Err(Error::new(format!(
            "nothing names the ground, which is {}: {advice}",
            level.ground_rule()
        )));
    }
    Ok(if level.marks_spawn() { Spawn::Marked } else { Spawn::Unmarked })
}

/// `path` with no links or `..` in it. A file that is missing has no other name.
fn real_path(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// Returns whether `name` is a hidden file, or a folder that a build tool or LDtk fills.
fn is_ignored(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
        || ["target", "node_modules", "backups"].iter().any(|folder| name == *folder)
}

/// Whether a file can be shown as art, but may as well be a README, a log or any data.
fn may_be_anything(path: &Path, kind: FileKind) -> bool {
    let has_no_header = matches!(kind, FileKind::Art(ArtFormat::Ansi | ArtFormat::Binary));
    let is_named_as_art = ArtFormat::of(path).is_some() && !matches!(extension(path).as_str(), "txt" | "bin");
    has_no_header && !is_named_as_art
}

fn is_named_as_world(path: &Path) -> bool {
    matches!(extension(path).as_str(), "ldtk" | "world")
}

/// Other text may begin as JSON does, such as a template or a script.
fn is_named_as_json(path: &Path) -> bool {
    matches!(extension(path).as_str(), "json" | "json5" | "world")
}
