//! The player's progress, and saving it.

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

/// A service: the player's level, lives and score.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// The index of the current level. Once the last level is won, this equals the number of levels.
    pub level: usize,
    /// The remaining lives, including the current one.
    pub lives: u32,
    /// The points that have been won.
    pub score: u32,
    /// The coins that have been collected.
    pub coins: u32,
    /// Whether a berry has been eaten, and no hit taken since.
    pub powered: bool,
    /// The position of the last checkpoint reached in this level, where the next life starts.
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

    /// Returns whether the player still has a life, and a level to play.
    fn can_continue(self, campaign: &Campaign) -> bool {
        self.lives > 0 && self.level < campaign.levels.len()
    }
}

/// A service: what the player has changed in the current level.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct LevelState {
    /// The player's progress on entering the level. "Restart" goes back to it.
    pub entry: Progress,
    /// The map position of each coin, berry and enemy that has been collected or stomped in this life.
    pub taken: Vec<Vec2>,
    /// The bricks that have been broken in this life, and the prize blocks that have been emptied.
    pub used_blocks: Vec<Point>,
}

impl LevelState {
    pub fn of(cx: &mut Context) -> &mut Self {
        cx.services.get_or_default()
    }

    /// Returns the state of a level in which nothing has been taken or broken.
    pub fn untouched(entry: Progress) -> Self {
        Self { entry, ..Self::default() }
    }

    /// Forgets what was taken and broken, so that it is all back the next time that the level starts.
    pub fn reset(&mut self) {
        *self = Self::untouched(self.entry);
    }
}

/// The contents of a save: everything that is needed to continue a game.
pub struct SavedGame {
    pub progress: Progress,
    pub level: LevelState,
}

impl SavedGame {
    /// Returns a game in which the player has just entered a level.
    pub fn entering(progress: Progress) -> Self {
        Self { progress, level: LevelState::untouched(progress) }
    }

    /// Reads a game from `save`. Fails if the save is damaged, or if it cannot be continued in this campaign.
    pub fn read(cx: &Context, save: &Save) -> Result<Self, SaveError> {
        let progress: Progress = save.get("progress")?;
        let campaign = cx.services.get::<Campaign>();
        if !campaign.is_some_and(|campaign| progress.can_continue(campaign)) {
            let cause = "it has no level or no life left".to_owned();
            return Err(SaveError::Value { name: "progress".to_owned(), cause });
        }
        match save.get("level") {
            Ok(level) => Ok(Self { progress, level }),
            // Saves from early versions hold only the progress.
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

/// Saves the game. An error is shown to the player as well as returned. Does nothing in [`Mode::SingleLevel`].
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
    // `save` shows any error to the player, and the next autosave tries again.
    _ = save(cx);
}

/// Writes the save, or removes it if the game is won or lost.
fn write_or_remove_save(cx: &mut Context) -> Result<(), SaveError> {
    let progress = *Progress::of(cx);
    if !progress.can_continue(Campaign::of(cx)) {
        return match slots(cx).remove(SLOT) {
            // Another running copy of the game has written the save since, and that game is not over.
            Err(SaveError::Changed { .. }) => Ok(()),
            removed => removed,
        };
    }
    let mut save = Save::default();
    save.put("progress", &progress)?;
    save.put("level", LevelState::of(cx))?;
    slots(cx).write(SLOT, &save)
}
