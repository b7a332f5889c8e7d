//! The actions, and their keys.

use runegrid::prelude::*;

/// An action that steps to a neighbouring cell.
struct Move {
    action: &'static str,
    step: Point,
    /// The three keys for the move: an arrow or navigation key, the vi key, and the digit on the keypad.
    keys: [Key; 3],
}

impl Move {
    const fn new(action: &'static str, step: Point, arrow: Key, letter: char, digit: char) -> Self {
        Self { action, step, keys: [arrow, Key::Char(letter), Key::Char(digit)] }
    }
}

const MOVES: [Move; 8] = [
    Move::new("north", Point::new(0, -1), Key::Up, 'k', '8'),
    Move::new("south", Point::new(0, 1), Key::Down, 'j', '2'),
    Move::new("west", Point::new(-1, 0), Key::Left, 'h', '4'),
    Move::new("east", Point::new(1, 0), Key::Right, 'l', '6'),
    Move::new("northwest", Point::new(-1, -1), Key::Home, 'y', '7'),
    Move::new("northeast", Point::new(1, -1), Key::PageUp, 'u', '9'),
    Move::new("southwest", Point::new(-1, 1), Key::End, 'b', '1'),
    Move::new("southeast", Point::new(1, 1), Key::PageDown, 'n', '3'),
];

pub fn bind(cx: &mut Context) {
    for Move { action, keys, .. } in MOVES {
        cx.input.bind(action, keys);
    }
    cx.input.bind("wait", [Key::Space, '.'.into(), '5'.into()]);
    cx.input.bind("confirm", [Key::Enter, '>'.into()]);
    cx.input.bind("fire", ['f']);
    cx.input.bind("next", [Key::Tab]);
    cx.input.bind("pack", ['i']);
    cx.input.bind("back", [Key::Escape, '?'.into()]);
}

/// The step that `action` takes, if it is one of the eight moves.
pub fn step_of(action: &str) -> Option<Point> {
    let found = MOVES.iter().find(|candidate| candidate.action == action)?;
    Some(found.step)
}
