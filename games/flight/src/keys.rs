//! The actions and their keys. None needs Shift or Ctrl, which most terminals do not report alone.

use runegrid::Input;
use runegrid::input::{KeyMenu, Pad, Wheel};
use runegrid::prelude::*;

const AXES: [&str; 5] = ["ahead", "aside", "rise", "turn", "tilt"];

pub fn bind(cx: &mut Context) {
    let input = &mut cx.input;
    let mut bind_axis = |name, negative: (Key, Pad), positive: (Key, Pad)| {
        input.bind_axis(name, Axis::new(negative, positive).stopped_by([Key::Space]));
    };
    // These are bound by their places, so that they lie under the left hand in any layout.
    bind_axis("ahead", (Key::Place('s'), Pad::LeftStickDown), (Key::Place('w'), Pad::LeftStickUp));
    bind_axis("aside", (Key::Place('a'), Pad::LeftStickLeft), (Key::Place('d'), Pad::LeftStickRight));
    bind_axis("rise", (Key::Place('q'), Pad::LeftTrigger), (Key::Place('e'), Pad::RightTrigger));
    bind_axis("turn", (Key::Right, Pad::RightStickRight), (Key::Left, Pad::RightStickLeft));
    bind_axis("tilt", (Key::Down, Pad::RightStickDown), (Key::Up, Pad::RightStickUp));

    input.bind("lamp", ('l', Pad::North));
    input.bind("brighter", ('+', '=', Wheel::Up, Pad::RightBumper));
    input.bind("dimmer", ('-', Wheel::Down, Pad::LeftBumper));
    input.bind("glyphs", ('g', Pad::West));
    input.bind("chat", ['t']);
    input.bind("leave", (Key::Escape, Pad::Start));
    // A letter would be typed into the lobby's name, or into the chat.
    input.bind("sound", (Key::Function(2), Pad::Select));

    // A finger looks round by dragging.
    input.set_touch_buttons(["ahead", "aside", "rise", "lamp", "chat", "leave"]);
}

pub fn menu() -> KeyMenu {
    KeyMenu::default()
        .axis("ahead", "Back", "Forward")
        .axis("aside", "Left", "Right")
        .axis("rise", "Down", "Up")
        .axis("turn", "Turn right", "Turn left")
        .axis("tilt", "Look down", "Look up")
        .action("lamp", "Be the lamp")
        .action("brighter", "Brighter")
        .action("dimmer", "Dimmer")
        .action("glyphs", "Glyphs")
        .action("chat", "Chat")
        .action("leave", "Leave")
}

/// Returns whether an axis is still active with no key held, which happens where nothing can tell of key releases.
pub fn is_latched(input: &Input) -> bool {
    AXES.iter().any(|name| input.is_latched(name))
}
