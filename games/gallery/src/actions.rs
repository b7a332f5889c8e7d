//! What the gallery's keys do, and the screen that rebinds them.

use runegrid::Input;
use runegrid::input::{KeyMenu, Pad};
use runegrid::prelude::*;

pub const NEXT: &str = "next page";
pub const BACK: &str = "previous page";
pub const KEYS: &str = "keys";
pub const QUIT: &str = "quit";

pub const PUSH: &str = "push";
pub const TOGGLE: &str = "toggle";
pub const FADE: &str = "fade";
pub const WIPE: &str = "wipe";
pub const SPLASH: &str = "splash";
pub const NEXT_FOCUS: &str = "next focus";
pub const WALK_LEFT: &str = "walk left";
pub const WALK_UP: &str = "walk up";
pub const WALK_DOWN: &str = "walk down";
pub const WALK_RIGHT: &str = "walk right";
pub const DIAL: &str = "dial";
pub const OTHER_GLYPHS: &str = "other glyphs";

pub fn bind(cx: &mut Context) {
    let input = &mut cx.input;
    // The first key of each is the one that is advertised, so it must be one that no browser or terminal keeps.
    input.bind(NEXT, (Key::Function(3), Key::PageDown, Key::Tab, Modifiers::CONTROL + 'n', Pad::Start));
    let shift_tab = Modifiers::SHIFT + Key::Tab;
    input.bind(BACK, (Key::Function(2), Key::PageUp, shift_tab, Modifiers::CONTROL + 'p', Pad::Select));
    input.bind(KEYS, (Key::Function(4), Pad::North));
    input.bind(QUIT, (Key::Escape, Pad::East));

    input.bind(PUSH, ('p', Pad::South));
    input.bind(TOGGLE, ('t', Pad::West));
    input.bind(FADE, ('f', Pad::LeftBumper));
    input.bind(WIPE, ('w', Pad::RightBumper));
    input.bind(SPLASH, ('s', Pad::RightTrigger));
    input.bind(NEXT_FOCUS, (Key::Space, Pad::South));
    input.bind(WALK_LEFT, (Key::Left, Pad::Left, Pad::LeftStickLeft));
    input.bind(WALK_UP, (Key::Up, Pad::Up, Pad::LeftStickUp));
    input.bind(WALK_DOWN, (Key::Down, Pad::Down, Pad::LeftStickDown));
    input.bind(WALK_RIGHT, (Key::Right, Pad::Right, Pad::LeftStickRight));
    input.bind(DIAL, (Key::Space, Pad::South));
    input.bind(OTHER_GLYPHS, ('g', Pad::West));

    // A finger can tap the key hints, so buttons would only hide the page.
    input.set_touch_buttons([]);
}

pub fn key_menu() -> KeyMenu {
    KeyMenu::default()
        .action(NEXT, "Next page")
        .action(BACK, "Previous page")
        .action(KEYS, "This menu")
        .action(QUIT, "Quit")
        .action(PUSH, "Scenes: push")
        .action(TOGGLE, "Scenes: toggle")
        .action(FADE, "Scenes: fade")
        .action(WIPE, "Scenes: wipe")
        .action(SPLASH, "Scenes: splash")
        .action(NEXT_FOCUS, "Stage: next focus")
        .action(WALK_LEFT, "Sprites: left")
        .action(WALK_UP, "Sprites: up")
        .action(WALK_DOWN, "Sprites: down")
        .action(WALK_RIGHT, "Sprites: right")
        .action(DIAL, "Art: dial again")
        .action(OTHER_GLYPHS, "Art: other glyphs")
}

/// The left half of a key hint.
#[derive(Clone, Copy)]
pub enum Keys {
    /// A key of the GUI or a use of the mouse, which cannot be rebound.
    Fixed(&'static str),
    /// Whatever these actions are bound to.
    Of(&'static [&'static str]),
}

impl Keys {
    fn label(self, input: &Input) -> String {
        match self {
            Self::Fixed(label) => label.to_owned(),
            Self::Of(actions) => {
                let labels: Vec<String> =
                    actions.iter().map(|action| input.label(action).to_string()).collect();
                let are_signs = labels.iter().all(|label| label.chars().count() == 1);
                labels.join(if are_signs { "" } else { "/" })
            }
        }
    }
}

/// Each of `hints` with the name of its keys, as they are bound now.
pub fn labelled(hints: &[(Keys, &'static str)], input: &Input) -> Vec<(String, &'static str)> {
    hints.iter().map(|&(keys, meaning)| (keys.label(input), meaning)).collect()
}
