//! What outlives a level: the levels themselves, and how far the player has come.

use runegrid::prelude::*;

pub type Watcher = Box<dyn FnMut(&Context) -> Option<Result<Level, String>>>;

pub const SLOT: &str = "progress";

pub fn slots(cx: &Context) -> Slots {
    cx.slots("runegrid-platformer", 1)
}

/// A service.
pub struct Campaign {
    pub levels: Vec<(String, Level)>,
    pub has_title: bool,
    pub watcher: Option<Watcher>,
    /// What is wrong with the level as it was last saved, or with the player's save.
    pub fault: Option<String>,
}

/// A service: how the player is doing.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Progress {
    /// The index of the level. Once the last is won, it is the number of levels.
    pub level: usize,
    /// With the one that is being lived.
    pub lives: u32,
    /// Points.
    pub score: u32,
    /// Coins.
    pub coins: u32,
    /// Whether a berry has been eaten, and no hit taken since.
    pub powered: bool,
    /// Where to start the level, if not at its start.
    pub checkpoint: Option<Vec2>,
}

/// A service: what has become of the level that is being played.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct LevelSoFar {
    /// How the player was doing as they came to it.
    pub entry: Progress,
    /// Where the map has each coin, berry and enemy that has given its points in this life.
    pub taken: Vec<Vec2>,
    /// The bricks that have been broken in this life, and the prize blocks that have been emptied.
    pub used_blocks: Vec<Point>,
}

impl LevelSoFar {
    pub(crate) fn of(cx: &mut Context) -> &mut Self {
        cx.services.get_or_default()
    }

    /// A level with everything in its place.
    pub(crate) fn untouched(entry: Progress) -> Self {
        Self { entry, ..Self::default() }
    }

    /// Puts everything back, for the next time that the level starts.
    pub(crate) fn refill(&mut self) {
        *self = Self::untouched(self.entry);
    }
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

    /// Whether there is a level and a life to go on with.
    fn can_go_on(self, campaign: &Campaign) -> bool {
        self.lives > 0 && self.level < campaign.levels.len()
    }

    /// What is in `save`, if this game can go on from it.
    pub(crate) fn read(cx: &Context, save: &Save) -> Result<(Self, LevelSoFar), SaveError> {
        let progress: Self = save.get("progress")?;
        if !cx.services.get().is_some_and(|campaign| progress.can_go_on(campaign)) {
            return Err(SaveError::Value {
                name: "progress".to_owned(),
                cause: "it has no level or no life left".to_owned(),
            });
        }
        match save.get("level") {
            Err(SaveError::Missing(_)) => Ok((progress, LevelSoFar::untouched(progress))),
            level => Ok((progress, level?)),
        }
    }

    /// Saves it, or once the game is over forgets it; and has the player told if that fails. A single level has no save.
    pub(crate) fn save(cx: &mut Context) -> Result<(), SaveError> {
        let progress = *Self::of(cx);
        let level = LevelSoFar::of(cx).clone();
        let slots = slots(cx);
        let Some(campaign) = cx.services.get_mut::<Campaign>().filter(|campaign| campaign.has_title) else {
            return Ok(());
        };
        let saved = if progress.can_go_on(campaign) {
            slots.write(SLOT, Save::default().put("progress", &progress)?.put("level", &level)?)
        } else {
            match slots.remove(SLOT) {
                // The save is that of another copy of the game, which is not over.
                Err(SaveError::Changed { .. }) => Ok(()),
                removed => removed,
            }
        };
        campaign.fault = saved.as_ref().err().map(|error| format!("Not saved: {error}."));
        saved
    }

    pub(crate) fn add_coin(&mut self) {
        const COINS_A_LIFE: u32 = 25;
        (self.coins, self.score) = (self.coins + 1, self.score + 100);
        self.lives += u32::from(self.coins.is_multiple_of(COINS_A_LIFE));
    }
}

/// The levels that are built in, each with its name.
pub fn levels() -> runegrid::Result<Vec<(String, Level)>> {
    macro_rules! embedded {
        ($($name:literal)*) => { Embedded::new()$(.with($name, include_bytes!(concat!("../assets/", $name))))* };
    }
    let assets = embedded!("meadow.tmx" "caverns.tmx" "keep.tmx" "tiles.tsx" "tiles.png" "sky.png" "hills.png" "cave.png" "dusk.png" "cloudbank.png");
    let load = |(name, file): (&str, &str)| Ok((name.to_owned(), Level::new(Map::load(&assets, file)?)?));
    [("Meadow", "meadow.tmx"), ("Caverns", "caverns.tmx"), ("Sky keep", "keep.tmx")]
        .into_iter()
        .map(load)
        .collect()
}
