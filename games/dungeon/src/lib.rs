//! Ember Deep: a short roguelike. Go down five floors, and take the Ember from the dragon.
//!
//! | Module | Contents |
//! |---|---|
//! | `title`, `play` | The two scenes |
//! | `run`, `floor`, `things` | What is saved: the descent, its map, and the components of its entities |
//! | `generate`, `rules` | Making a floor; what the hero and the monsters do in a turn |
//! | `view`, `hud`, `windows`, `font` | Drawing, and the GUI |
//! | `sounds` | The effects and the music |
//! | `keys` | The actions and their keys |

mod floor;
mod font;
mod generate;
mod hud;
mod keys;
mod play;
mod rules;
mod run;
mod sounds;
mod things;
mod title;
mod view;
mod windows;

use runegrid::prelude::*;
use runegrid::sound::VolumeMenu;

pub use floor::{Floor, Tile};
pub use run::{Ending, Run};
pub use things::{Carried, Fighter, Kind, spawn};

/// Creates the game, starting at its title screen.
pub fn game() -> impl Scene {
    starting_in("title")
}

/// Creates the game, starting on the first floor of a new run.
pub fn new_run() -> impl Scene {
    starting_in("play")
}

fn starting_in(first_scene: &'static str) -> impl Scene {
    with_start(move |cx| {
        cx.set_title("Ember Deep");
        // A phone has fewer columns than the menus need, and shrinks its cells to give these.
        cx.window.least_size = Some(Size::new(60, 20));
        keys::bind(cx);
        font::install(cx)?;
        sounds::install(cx)?;
        cx.scenes.register("title", title::Title::default);
        cx.scenes.register("play", play::Play::default);
        cx.scenes.register("keys", keys::menu);
        cx.scenes.register("sound", || VolumeMenu);
        cx.scenes.replace(first_scene);
        Ok(())
    })
}
