//! Meadow Run: a short platformer of three levels, whose rules also play any Tiled or LDtk level.
//!
//! | Module | Contents |
//! |---|---|
//! | `title`, `play`, `menus` | The scenes. `play` is a level, with a system for each rule |
//! | `campaign`, `progress` | What outlives a level: the levels themselves, and what is saved |
//! | `graphics` | The sprites |
//! | `sounds` | The effects and the music |
//! | `keys` | The actions, and the menu that rebinds them |

mod campaign;
mod graphics;
mod keys;
mod menus;
mod play;
mod progress;
mod sounds;
mod title;

use runegrid::prelude::*;
use runegrid::sound::VolumeMenu;

pub use campaign::levels;
use campaign::{Campaign, Mode};
use graphics::Graphics;
pub use play::LevelFile;
pub use progress::Progress;

/// The game's root scene. It registers the other scenes, and opens the first of them.
pub struct Platformer {
    campaign: Campaign,
    file: Option<LevelFile>,
}

impl Platformer {
    /// Creates the whole game, starting at its title screen.
    ///
    /// # Errors
    ///
    /// Fails if a built-in level cannot be read.
    pub fn new() -> runegrid::Result<Self> {
        Ok(Self::of_levels(levels()?))
    }

    /// Creates the whole game from named levels that are already loaded, such as those that [`levels`] returns.
    pub fn of_levels(levels: Vec<(String, Level)>) -> Self {
        Self { campaign: Campaign { levels, ..Campaign::default() }, file: None }
    }

    /// Creates a game that goes straight into one level, and shows `name` in the status line.
    pub fn of_level(level: Level, name: &str) -> Self {
        let levels = vec![(name.to_owned(), level)];
        Self { campaign: Campaign { levels, mode: Mode::SingleLevel, ..Campaign::default() }, file: None }
    }

    /// Creates a game that plays an author's file from the game's assets. It reloads the level whenever that is saved, goes on
    /// to the neighbouring levels of a world, and lets the player choose the layers that are the ground.
    pub fn of_file(file: LevelFile) -> Self {
        Self { campaign: Campaign { mode: Mode::SingleLevel, ..Campaign::default() }, file: Some(file) }
    }
}

impl Scene for Platformer {
    fn try_start(&mut self, cx: &mut Context) -> runegrid::Result<()> {
        cx.set_title("Meadow Run");
        keys::bind(cx);
        sounds::install(cx)?;

        let first_scene = match self.campaign.mode {
            Mode::Campaign => "title",
            Mode::SingleLevel => "level",
        };
        cx.services.insert(Graphics::load()?);
        cx.services.insert(std::mem::take(&mut self.campaign));
        cx.services.insert(Progress::default());
        let is_visit = self.file.is_some();
        if let Some(file) = self.file.take() {
            play::Visit::begin(cx, file)?;
        }

        cx.scenes.register("title", title::Title::default);
        cx.scenes.register("level", || play::Play);
        cx.scenes.register("pause", || with_ui(menus::pause));
        cx.scenes.register("keys", if is_visit { keys::menu_for_visit } else { keys::menu });
        cx.scenes.register("sound", || VolumeMenu);
        cx.scenes.register("not saved", || with_ui(menus::not_saved));
        cx.scenes.register("game over", || menus::with_jingle("game-over", menus::game_over));
        cx.scenes.register("won", || menus::with_jingle("won", menus::won));
        cx.scenes.replace(first_scene);
        Ok(())
    }
}
