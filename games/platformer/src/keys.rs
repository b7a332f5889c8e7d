//! The game's own actions, and the menu that rebinds them.

use runegrid::input::{KeyMenu, Pad, Wheel};
use runegrid::prelude::*;

pub fn bind(cx: &mut Context) {
    platforming::bind_keys(&mut cx.input, &Axis::horizontal(), &Axis::vertical());
    cx.input.bind("pause", (Key::Escape, 'p', Pad::Start));
    // By its place, since a French keyboard has its Q on the key that runs left.
    cx.input.bind("quit", [Key::Place('q')]);
    cx.input.bind("zoom in", ('+', '=', Wheel::Up, Pad::RightBumper));
    cx.input.bind("zoom out", ('-', Wheel::Down, Pad::LeftBumper));
    cx.input.set_touch_buttons(["run", "climb", "jump", "dash", "pause"]);
    cx.remember_bindings("runegrid-platformer");
}

pub fn menu() -> KeyMenu {
    KeyMenu::default()
        .axis("run", "Run left", "Run right")
        .axis("climb", "Climb up", "Climb down")
        .action("jump", "Jump")
        .action("dash", "Dash")
        .action("pause", "Pause")
        .action("zoom in", "Zoom in")
        .action("zoom out", "Zoom out")
        .action("quit", "Quit")
}

/// Binds what only an author's own level needs.
pub fn bind_for_visit(cx: &mut Context) {
    cx.input.bind("ground", ('g', Pad::Select));
}

pub fn menu_for_visit() -> KeyMenu {
    menu().action("ground", "Choose the ground")
}
