//! A folder to run the command in, and what else the tests share.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use runegrid::prelude::*;
use serde_json::Value;
use tempfile::TempDir;

pub const RUNEGRID: &str = env!("CARGO_BIN_EXE_runegrid");
const GAMES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../games");

/// A rectangle of 2x1, with a material that is not defined.
pub const RECTANGLE_OBJ: &str = "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nusemtl tiles\nf 1 2 3 4\n";
/// The sample level's tiles, as a font.
pub const TILES_FONT: &str = "{FilePath: 'tiles.png', GlyphWidth: 8, GlyphHeight: 8}";

pub struct Outcome {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

/// A temporary folder to run commands in.
pub struct TestDir {
    folder: TempDir,
}

impl TestDir {
    pub fn empty() -> Self {
        Self { folder: tempfile::tempdir().unwrap() }
    }

    /// Makes a folder with the platformer's assets, such as `meadow.tmx`, `tiles.tsx`, `tiles.png` and `sky.png`.
    pub fn with_levels() -> Self {
        let dir = Self::empty();
        for entry in fs::read_dir(Path::new(GAMES).join("platformer/assets")).unwrap() {
            let entry = entry.unwrap();
            fs::copy(entry.path(), dir.path(entry.file_name())).unwrap();
        }
        dir
    }

    /// Makes a folder with the platformer's assets, and `tower.ans`, `flame.gif` and `ember.tdf` from the gallery.
    pub fn with_art() -> Self {
        let dir = Self::with_levels();
        for name in ["tower.ans", "flame.gif", "ember.tdf"] {
            fs::copy(Path::new(GAMES).join("gallery/assets").join(name), dir.path(name)).unwrap();
        }
        dir
    }

    /// Runs the command, with no terminal and no display.
    pub fn run(&self, arguments: &str) -> Outcome {
        let output = Command::new(RUNEGRID)
            .args(arguments.split_whitespace())
            .current_dir(&self.folder)
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .stdin(Stdio::null())
            .output()
            .unwrap();
        Outcome {
            code: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Checks that the command succeeds, and returns its standard output.
    #[track_caller]
    pub fn succeed(&self, arguments: &str) -> String {
        let outcome = self.run(arguments);
        assert_eq!(outcome.code, 0, "runegrid {arguments}\n{}", outcome.stderr);
        outcome.stdout
    }

    /// Checks that the command refuses its input, and returns its standard error.
    #[track_caller]
    pub fn fail(&self, arguments: &str) -> String {
        let outcome = self.run(arguments);
        assert_eq!(outcome.code, 1, "runegrid {arguments}\n{}", outcome.stderr);
        outcome.stderr
    }

    #[track_caller]
    pub fn info_json(&self, name: &str) -> Value {
        serde_json::from_str(&self.succeed(&format!("info {name} --json"))).unwrap()
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn read_text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn picture(&self, name: &str) -> Picture {
        runegrid::art::decode_image(&self.read(name)).unwrap()
    }

    pub fn image_size(&self, name: &str) -> Size {
        self.picture(name).size()
    }

    /// Writes a PNG that is a row of squares, one in each of `colors`.
    pub fn write_squares(&self, name: &str, side: i32, colors: &[Color]) {
        let mut picture = Picture::new((side * colors.len() as i32, side));
        for at in picture.area().points() {
            picture.set(at, colors[(at.x / side) as usize]);
        }
        runegrid::art::save_png(&picture, self.path(name)).unwrap();
    }

    /// Writes a file, and makes its folder if need be.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn remove(&self, name: &str) {
        fs::remove_file(self.path(name)).unwrap();
    }

    /// Adds `events` to the end of a recording, one in each tick from the second.
    pub fn append_to_replay(&self, name: &str, events: &[Event]) {
        let mut replay = self.read_text(name);
        for (index, event) in events.iter().enumerate() {
            let tick = 2 + index;
            replay += &serde_json::to_string(&(tick, event)).unwrap();
            replay.push('\n');
        }
        self.write(name, replay);
    }
}

/// The viewer's screen of 80x12 after `events`, when it is opened with `arguments`.
pub fn screen_after(dir: &TestDir, arguments: &str, events: &[Event]) -> String {
    let frames = events.len() + 2;
    dir.succeed(&format!(
        "view {arguments} --host headless --size 80x12 --frames {frames} --record input.replay"
    ));
    dir.append_to_replay("input.replay", events);
    dir.succeed(&format!("view {arguments} --host headless --replay input.replay"))
}

/// The right-hand part of the viewer's status bar, after pressing `keys`.
pub fn status_after(dir: &TestDir, arguments: &str, keys: &str) -> String {
    let keys: Vec<Key> = keys.chars().map(Key::from).collect();
    let screen = screen_after(dir, arguments, &taps(&keys));
    let (_, status) = screen.split_once("Q quit").unwrap();
    status.trim().to_owned()
}

/// The events of pressing and releasing each of `keys` in turn.
pub fn taps(keys: &[Key]) -> Vec<Event> {
    let mut events = Vec::new();
    for &key in keys {
        events.push(Event::key(key, KeyState::Press));
        events.push(Event::key(key, KeyState::Release));
    }
    events
}

#[track_caller]
pub fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

#[track_caller]
pub fn assert_lacks(text: &str, part: &str) {
    assert!(!text.contains(part), "{part:?} is in:\n{text}");
}

#[track_caller]
pub fn assert_starts_with(text: &str, start: &str) {
    assert!(text.starts_with(start), "{start:?} does not begin:\n{text}");
}

#[track_caller]
pub fn assert_ends_with(text: &str, end: &str) {
    assert!(text.ends_with(end), "{end:?} does not end:\n{text}");
}
