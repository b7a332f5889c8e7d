//! Meadow Run: a short platformer of three levels, whose rules also play any Tiled map.

mod campaign;
mod looks;
mod menus;
mod play;

use runegrid::prelude::*;

use campaign::{Campaign, Watcher};
pub use campaign::{Progress, levels};

/// The game. It is the scene to run, and sets up the others.
pub struct Platformer(Option<Campaign>);

impl Platformer {
    /// The whole game, from its title.
    pub fn new() -> runegrid::Result<Self> {
        Ok(Self::of_levels(levels()?))
    }

    /// The same, with [`levels`] that have been read already.
    pub fn of_levels(levels: Vec<(String, Level)>) -> Self {
        Self(Some(Campaign { levels, has_title: true, watcher: None, fault: None }))
    }

    /// One level, at once, with `name` in its status line.
    pub fn of_level(level: Level, name: &str) -> Self {
        Self(Some(Campaign {
            levels: vec![(name.to_owned(), level)],
            has_title: false,
            watcher: None,
            fault: None,
        }))
    }

    /// Asks `watcher` in each tick whether the level has been saved. It then gives the new one, or what is wrong. It should
    /// wake the game when that happens.
    pub fn watching(
        mut self,
        watcher: impl FnMut(&Context) -> Option<Result<Level, String>> + 'static,
    ) -> Self {
        let watcher: Watcher = Box::new(watcher);
        self.0 = self.0.map(|campaign| Campaign { watcher: Some(watcher), ..campaign });
        self
    }
}

impl Scene for Platformer {
    fn start(&mut self, cx: &mut Context) {
        let (Some(campaign), Ok(looks)) =
            (self.0.take(), looks::Looks::load().map_err(|error| cx.fail(error)))
        else {
            return;
        };
        cx.set_title("Meadow Run");
        cx.input.bind("pause", [Key::Escape, 'p'.into()]);
        cx.input.bind("zoom in", ['+', '=']);
        cx.input.bind("zoom out", ['-']);
        cx.scenes.register("title", menus::Title::default);
        cx.scenes.register("level", || play::Play);
        cx.scenes.register("pause", || with_ui(menus::pause));
        cx.scenes.register("not saved", || with_ui(menus::not_saved));
        cx.scenes.register("game over", || with_ui(menus::game_over));
        cx.scenes.register("won", || with_ui(menus::won));
        cx.scenes.replace(if campaign.has_title { "title" } else { "level" });
        cx.services.insert(campaign);
        cx.services.insert(looks);
        cx.services.insert(Progress::default());
    }
}
