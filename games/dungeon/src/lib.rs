//! Ember Deep: a short roguelike. Go down five floors, and take the Ember from the dragon.

mod floor;
mod foes;
mod generate;
mod hud;
mod menus;
mod play;
mod rules;
mod run;
mod things;
mod tiles;
mod view;

use runegrid::prelude::*;

pub use floor::{Floor, Tile};
pub use run::Run;
pub use things::{Carried, Fighter, Kind, spawn};

/// The eight moves, with their keys: the arrows and their neighbours, those of vi, and the digits.
const MOVES: [(&str, Point, Key, char, char); 8] = [
    ("north", Point::new(0, -1), Key::Up, 'k', '8'),
    ("south", Point::new(0, 1), Key::Down, 'j', '2'),
    ("west", Point::new(-1, 0), Key::Left, 'h', '4'),
    ("east", Point::new(1, 0), Key::Right, 'l', '6'),
    ("northwest", Point::new(-1, -1), Key::Home, 'y', '7'),
    ("northeast", Point::new(1, -1), Key::PageUp, 'u', '9'),
    ("southwest", Point::new(-1, 1), Key::End, 'b', '1'),
    ("southeast", Point::new(1, 1), Key::PageDown, 'n', '3'),
];

/// The game, from its title.
pub fn game() -> impl Scene {
    starting_in("title")
}

/// The game, already on the first floor of a new run.
pub fn new_run() -> impl Scene {
    starting_in("play")
}

fn starting_in(scene: &'static str) -> impl Scene {
    with_start(move |cx| {
        cx.set_title("Ember Deep");
        MOVES.iter().for_each(|&(name, _, key, letter, digit)| {
            cx.input.bind(name, [key, letter.into(), digit.into()])
        });
        cx.input.bind("wait", [Key::Space, '.'.into(), '5'.into()]);
        cx.input.bind("confirm", [Key::Enter, '>'.into()]);
        cx.input.bind("fire", ['f']);
        cx.input.bind("next", [Key::Tab]);
        cx.input.bind("pack", ['i']);
        cx.input.bind("back", [Key::Escape, '?'.into()]);
        // Square, and as high as a line of text.
        let side = cx.fonts.screen().cell.height;
        cx.fonts.add(tiles::FONT, tiles::font()?.with_cell_size((side, side)));
        cx.scenes.register("title", menus::Title::default);
        cx.scenes.register("play", play::Play::default);
        cx.scenes.replace(scene);
        runegrid::Result::<()>::Ok(())
    })
}
