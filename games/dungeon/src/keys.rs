//! The actions, their keys, and what the player is told of them.

use runegrid::Input;
use runegrid::input::{Binding, KeyMenu, Pad, Wheel};
use runegrid::prelude::*;

/// One of the eight directions, with an action that steps that way and one that runs.
struct Direction {
    step_action: &'static str,
    run_action: &'static str,
    offset: Point,
    /// An arrow, or the navigation key that a keypad has in this direction.
    arrow: Key,
    /// The key of the editor vi, which roguelikes have always used.
    letter: char,
    digit: char,
    pad: &'static [Pad],
}

const DIRECTIONS: [Direction; 8] = [
    Direction {
        step_action: "north",
        run_action: "run north",
        offset: Point::new(0, -1),
        arrow: Key::Up,
        letter: 'k',
        digit: '8',
        pad: &[Pad::Up, Pad::LeftStickUp],
    },
    Direction {
        step_action: "south",
        run_action: "run south",
        offset: Point::new(0, 1),
        arrow: Key::Down,
        letter: 'j',
        digit: '2',
        pad: &[Pad::Down, Pad::LeftStickDown],
    },
    Direction {
        step_action: "west",
        run_action: "run west",
        offset: Point::new(-1, 0),
        arrow: Key::Left,
        letter: 'h',
        digit: '4',
        pad: &[Pad::Left, Pad::LeftStickLeft],
    },
    Direction {
        step_action: "east",
        run_action: "run east",
        offset: Point::new(1, 0),
        arrow: Key::Right,
        letter: 'l',
        digit: '6',
        pad: &[Pad::Right, Pad::LeftStickRight],
    },
    Direction {
        step_action: "northwest",
        run_action: "run northwest",
        offset: Point::new(-1, -1),
        arrow: Key::Home,
        letter: 'y',
        digit: '7',
        pad: &[Pad::LeftBumper],
    },
    Direction {
        step_action: "northeast",
        run_action: "run northeast",
        offset: Point::new(1, -1),
        arrow: Key::PageUp,
        letter: 'u',
        digit: '9',
        pad: &[Pad::RightBumper],
    },
    Direction {
        step_action: "southwest",
        run_action: "run southwest",
        offset: Point::new(-1, 1),
        arrow: Key::End,
        letter: 'b',
        digit: '1',
        pad: &[Pad::LeftTrigger],
    },
    Direction {
        step_action: "southeast",
        run_action: "run southeast",
        offset: Point::new(1, 1),
        arrow: Key::PageDown,
        letter: 'n',
        digit: '3',
        pad: &[Pad::RightTrigger],
    },
];

/// The other actions, each with its label in the menu of keys.
const COMMANDS: [(&str, &str); 7] = [
    ("wait", "Wait a turn"),
    ("confirm", "Take the stairs"),
    ("fire", "Firebolt"),
    ("next", "Next foe"),
    ("pack", "Pack"),
    ("save", "Save"),
    ("menu", "Menu, or cancel"),
];

pub fn bind(cx: &mut Context) {
    let input = &mut cx.input;
    for Direction { step_action, run_action, arrow, letter, digit, pad, .. } in DIRECTIONS {
        // The keypad is not named, so it acts as the digits with NumLock and as the arrows without.
        let mut step: Vec<Binding> = vec![arrow.into(), letter.into(), digit.into()];
        step.extend(pad.iter().copied().map(Binding::from));
        input.bind(step_action, step);
        input.bind(run_action, [Modifiers::SHIFT + arrow, Modifiers::SHIFT + letter]);
    }
    input.bind("wait", (Key::Space, '.', '5', Key::Keypad('5'), Pad::Select));
    input.bind("confirm", (Key::Enter, '>', Pad::South));
    input.bind("fire", ('f', Pad::West));
    input.bind("next", (Key::Tab, Wheel::Down, Pad::RightStickRight));
    input.bind("pack", ('i', Pad::North));
    input.bind("save", [Modifiers::CONTROL + 's']);
    input.bind("menu", (Key::Escape, '?', Pad::Start, Pad::East));

    let steps = DIRECTIONS.iter().map(|direction| direction.step_action);
    input.set_touch_buttons(steps.chain(["fire", "confirm", "pack", "wait", "menu"]));
    cx.remember_bindings("runegrid-dungeon");
}

pub fn menu() -> KeyMenu {
    let mut menu = KeyMenu::default();
    for direction in &DIRECTIONS {
        menu = menu.action(direction.step_action, &format!("Step {}", direction.step_action));
    }
    for (action, label) in COMMANDS {
        menu = menu.action(action, label);
    }
    for direction in &DIRECTIONS {
        menu = menu.action(direction.run_action, &format!("Run {}", direction.step_action));
    }
    menu
}

/// The direction in which `action` steps, if it is a step.
pub fn step_of(action: &str) -> Option<Point> {
    let found = DIRECTIONS.iter().find(|direction| direction.step_action == action)?;
    Some(found.offset)
}

/// The direction in which `action` runs, if it is a run.
pub fn run_of(action: &str) -> Option<Point> {
    let found = DIRECTIONS.iter().find(|direction| direction.run_action == action)?;
    Some(found.offset)
}

/// The name of the keys that step along the axes.
fn steps_label(input: &Input) -> String {
    let label = input.label_of_all(&["north", "west", "south", "east"]).to_string();
    if label == "←↑↓→" { "Arrows".to_owned() } else { label }
}

/// Keys, each with its meaning.
pub type Hints = Vec<(String, &'static str)>;

pub fn walking_hints(input: &Input) -> Hints {
    hints(input, "move", &[("fire", "firebolt"), ("pack", "pack"), ("wait", "wait"), ("menu", "menu")])
}

pub fn aiming_hints(input: &Input) -> Hints {
    hints(input, "aim", &[("next", "next foe"), ("fire", "cast"), ("menu", "cancel")])
}

pub fn help(input: &Input) -> Hints {
    let actions = [
        ("run north", "Run, and so in each direction"),
        ("wait", "Wait a turn"),
        ("confirm", "Take the stairs"),
        ("fire", "Cast a firebolt, or right click"),
        ("pack", "Open your pack"),
    ];
    hints(input, "Move or attack, or click there", &actions)
}

/// The keys of the steps with `steps_meaning`, and then those of `actions`, each of which has its meaning beside it.
fn hints(input: &Input, steps_meaning: &'static str, actions: &[(&str, &'static str)]) -> Hints {
    let mut hints = vec![(steps_label(input), steps_meaning)];
    for &(action, meaning) in actions {
        hints.push((input.label(action).to_string(), meaning));
    }
    hints
}
