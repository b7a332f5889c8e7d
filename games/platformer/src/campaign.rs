//! The levels, and how they are played.

use runegrid::prelude::*;

/// Each built-in level's name and file.
const LEVELS: [(&str, &str); 3] =
    [("Meadow", "meadow.tmx"), ("Caverns", "caverns.tmx"), ("Sky keep", "keep.tmx")];

/// A service: the levels that can be played, and how they are played.
#[derive(Default)]
pub struct Campaign {
    /// Each level with its name.
    pub levels: Vec<(String, Level)>,
    pub mode: Mode,
    /// The error that is shown above the level: a failed save, or a level that cannot be played.
    pub error: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Mode {
    /// The full game, with a title screen and saved progress.
    #[default]
    Campaign,
    /// One level, with no title screen and no saving.
    SingleLevel,
}

impl Campaign {
    pub fn of(cx: &mut Context) -> &mut Self {
        cx.services.get_mut().expect("the game has a campaign from its start")
    }
}

/// The game's files. They are built in even in a debug build, since the game is a part of the `runegrid` command.
pub fn assets() -> Embedded {
    runegrid::embed!("assets")
}

/// The levels that are built in, each with its name.
///
/// # Errors
///
/// Fails if a built-in level cannot be read.
pub fn levels() -> runegrid::Result<Vec<(String, Level)>> {
    let assets = assets();
    let mut levels = Vec::new();
    for (name, file) in LEVELS {
        let map = Map::load(&assets, file)?;
        levels.push((name.to_owned(), Level::new(map)?));
    }
    Ok(levels)
}
