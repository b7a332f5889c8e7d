//! How far the player has come, and saving that.

use runegrid::prelude::*;
use serde::{Deserialize, Serialize};

use crate::campaign::{Campaign, Mode};

pub const SLOT: &str = "progress";
const SAVE_VERSION: u32 = 1;
const COINS_FOR_A_LIFE: u32 = 25;
const COIN_POINTS: u32 = 100;

pub fn slots(cx: &Context) -> Slots {
    cx.slots("runegrid-platformer", SAVE_VERSION)
}

/// A service: how the player is doing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// The index of the level. Once the last is won, it is the number of levels.
    pub level: usize,
    /// The lives that are left, counting the one that is being lived.
    pub lives: u32,
    /// The points that have been won.
    pub score: u32,
    /// The coins that have been collected.
    pub coins: u32,
    /// Whether a berry has been eaten, and no hit taken since.
    pub powered: bool,
    /// Where to start the level, if not at its start.
    pub checkpoint: Option<Vec2>,
}

impl Default for Progress {
    fn default() -> Self {
        Self { level: 0, lives: 3, score: 0, coins: 0, powered: false, checkpoint: None }
    }
}

impl Progress {
    pub(crate) fn of(cx: &mut Context) -> &mut Self {
        cx.services.get_or_default()
    }

    pub(crate) fn add_coin(&mut self) {
        self.coins += 1;
        self.score += COIN_POINTS;
        if self.coins.is_multiple_of(COINS_FOR_A_LIFE) {
            self.lives += 1;
        }
    }

    /// Whether there is a level and a life to go on with.
    fn can_go_on(self, campaign: &Campaign) -> bool {
        self.lives > 0 && self.level < campaign.levels.len()
    }
}

/// A service: what has become of the level that is being played.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct LevelState {
    /// How the player was doing as they came to it.
    pub entry: Progress,
    /// Where the map has each coin, berry and enemy that has given its points in this life.
    pub taken: Vec<Vec2>,
    /// The bricks that have been broken in this life, and the prize blocks that have been emptied.
    pub used_blocks: Vec<Point>,
}

impl LevelState {
    pub fn of(cx: &mut Context) -> &mut Self {
        cx.services.get_or_default()
    }

    /// A level with everything in its place.
    pub fn untouched(entry: Progress) -> Self {
        Self { entry, ..Self::default() }
    }

    /// Puts everything back, for the next time that the level starts.
    pub fn refill(&mut self) {
        *self = Self::untouched(self.entry);
    }
}

/// All that is needed to play on, and all that a save holds.
pub struct SavedGame {
    pub progress: Progress,
    pub level: LevelState,
}

impl SavedGame {
    /// A game in which the player has just come to a level.
    pub fn entering(progress: Progress) -> Self {
        Self { progress, level: LevelState::untouched(progress) }
    }

    /// What is in `save`, if this campaign can go on from it.
    pub fn read(cx: &Context, save: &Save) -> Result<Self, SaveError> {
        let progress: Progress = save.get("progress")?;
        let campaign = cx.services.get::<Campaign>();
        if !campaign.is_some_and(|campaign| progress.can_go_on(campaign)) {
            let cause = "it has no level or no life left".to_owned();
            return Err(SaveError::Value { name: "progress".to_owned(), cause });
        }
        match save.get("level") {
            Ok(level) => Ok(Self { progress, level }),
            // The first saves hold only the progress.
            Err(SaveError::Missing(_)) => Ok(Self::entering(progress)),
            Err(error) => Err(error),
        }
    }

    pub fn play(self, cx: &mut Context) {
        cx.services.insert(self.progress);
        cx.services.insert(self.level);
        cx.scenes.switch("level").through(Transition::fade(0.4));
    }
}

/// Saves the game, and has the player told if that fails. A single level has no save.
pub fn save(cx: &mut Context) -> Result<(), SaveError> {
    if Campaign::of(cx).mode == Mode::SingleLevel {
        return Ok(());
    }
    let result = write_or_remove_save(cx);
    Campaign::of(cx).error = match &result {
        Ok(()) => None,
        Err(error) => Some(format!("Not saved: {error}.")),
    };
    result
}

/// Saves the game in the middle of play, where a failure is no reason to stop.
pub fn save_and_go_on(cx: &mut Context) {
    // The player is told of a failure, and the next autosave tries again.
    _ = save(cx);
}

fn write_or_remove_save(cx: &mut Context) -> Result<(), SaveError> {
    let progress = *Progress::of(cx);
    if !progress.can_go_on(Campaign::of(cx)) {
        return match slots(cx).remove(SLOT) {
            // The save is that of another copy of the game, which is not over.
            Err(SaveError::Changed { .. }) => Ok(()),
            removed => removed,
        };
    }
    let mut save = Save::default();
    save.put("progress", &progress)?;
    save.put("level", LevelState::of(cx))?;
    slots(cx).write(SLOT, &save)
}
