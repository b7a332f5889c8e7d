//! The `check` command: loading a game's assets, to find their errors before a player does.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use runegrid::art::{ArtFormat, ArtOptions, FontOptions, load_font};
use runegrid::prelude::*;
use runegrid::text::Printable;
use runegrid::tiles::{MapWorld, Orientation};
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
            checker.check_argument(path);
        }
        checker.excuse_maps_of_worlds();

        for fault in &checker.faults {
            writeln!(io::stderr(), "{}", fault.message)?;
        }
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
    checked_count: usize,
    passed_over_count: usize,
    /// The faults, in the order in which they were found.
    faults: Vec<Fault>,
    /// Their messages. A fault of a tileset is found through each map that uses it, but is reported only once.
    reported: HashSet<String>,
    /// Each file that has been read for a world.
    files_of_worlds: HashSet<PathBuf>,
}

struct Fault {
    message: String,
    /// If the fault is that a map marks no start, this is its file. It is no fault if the map turns out to be in a world.
    map_without_spawn: Option<PathBuf>,
}

/// Going through the files.
impl Checker {
    /// Checks a path that the user named, which must be a folder or an asset.
    fn check_argument(&mut self, path: &Path) {
        if path.is_dir() {
            self.check_folder(path);
        } else if !path.exists() {
            self.report(error_in(path, "there is no such file or folder"));
        } else {
            match FileKind::of(path) {
                Ok(kind) => self.check_asset(path, kind),
                Err(Unread { reason: Reason::Json, .. }) => self.check_data(path),
                Err(unread) => self.refuse(&unread),
            }
        }
    }

    fn check_folder(&mut self, folder: &Path) {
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
            if path.is_dir() && !path.is_symlink() {
                self.check_folder(&path);
            } else {
                self.check_found_file(&path);
            }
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
        if self.reported.insert(message.trim_start_matches("./").to_owned()) {
            self.faults.push(Fault { message, map_without_spawn: None });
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
            match check_level(map) {
                Ok(Spawn::Unmarked) if world.is_lone_map() => self.report_no_spawn(path),
                Ok(_) => {}
                Err(error) if world.is_lone_map() => self.report(error_in(path, error)),
                Err(error) => {
                    self.report(error_in(path, format!("level \"{}\": {error}", Printable(&level.name))));
                }
            }
        }

        if !world.is_lone_map() {
            self.files_of_worlds.extend(folder.files_read().iter().map(|file| real_path(file)));
        }
        Ok(())
    }

    fn report_no_spawn(&mut self, path: &Path) {
        let error = error_in(path, "the level has no spawn: give an object the class \"player\"");
        self.faults.push(Fault { message: error.to_string(), map_without_spawn: Some(real_path(path)) });
    }

    /// A player comes into a map of a world from its neighbours, so it need not mark a start.
    fn excuse_maps_of_worlds(&mut self) {
        let is_in_a_world = |map: &PathBuf| self.files_of_worlds.contains(map);
        self.faults.retain(|fault| !fault.map_without_spawn.as_ref().is_some_and(is_in_a_world));
    }
}

enum Spawn {
    Marked,
    Unmarked,
}

/// Checks that a map can be played.
fn check_level(map: Map) -> Result<Spawn> {
    let level = Level::new(map)?;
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

/// Returns whether `name` is a hidden file, or a folder that a build tool fills.
fn is_ignored(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "target" || name == "node_modules"
}

/// Whether a file can be shown as art, but may as well be a README, a log or any data.
fn may_be_anything(path: &Path, kind: FileKind) -> bool {
    let has_no_header = matches!(kind, FileKind::Art(ArtFormat::Ansi | ArtFormat::Binary));
    let is_named_as_art = ArtFormat::of(path).is_some() && !matches!(extension(path).as_str(), "txt" | "bin");
    has_no_header && !is_named_as_art
}

/// Other text may begin as JSON does, such as a template or a script.
fn is_named_as_json(path: &Path) -> bool {
    matches!(extension(path).as_str(), "json" | "json5")
}
