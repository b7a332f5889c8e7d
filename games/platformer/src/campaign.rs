//! What outlives a level: the levels themselves, and how far the player has come.

use runegrid::prelude::*;

pub type Watcher = Box<dyn FnMut() -> Option<Result<Level, String>>>;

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
    /// The index of the level.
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

impl Default for Progress {
    fn default() -> Self {
        Self { level: 0, lives: 3, score: 0, coins: 0, powered: false, checkpoint: None }
    }
}

impl Progress {
    pub(crate) fn of(cx: &mut Context) -> &mut Self {
        cx.services.get_or_default()
    }

    /// Saves it; or once the game is over, forgets it. A single level has none.
    pub(crate) fn keep(cx: &mut Context, is_over: bool) {
        let (progress, slots) = (*Self::of(cx), slots(cx));
        let Some(campaign) = cx.services.get_mut::<Campaign>().filter(|campaign| campaign.has_title) else {
            return;
        };
        let kept = if is_over {
            slots.remove(SLOT)
        } else {
            Save::default().put("progress", &progress).and_then(|save| slots.write(SLOT, save))
        };
        campaign.fault = kept.err().map(|error| format!("Not saved: {error}."));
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
