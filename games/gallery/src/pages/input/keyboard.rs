//! A keyboard whose keys light up by their places, and the last chords.

use runegrid::input::Chord;
use runegrid::prelude::*;

use super::lamps::Lamps;
use crate::theme::{GOLD, MUTED, TEXT, heading};

const KEY_WIDTH: i32 = 3;
const LETTER_ROWS: [&str; 4] = ["1234567890-", "qwertyuiop[", "asdfghjkl;'", "zxcvbnm,./"];
const KEYPAD_ROWS: [&str; 4] = ["789/", "456*", "123-", "0.+"];
const KEYPAD_X: i32 = 48;
const OTHER_KEYS: [(Key, (i32, i32), &str); 12] = [
    (Key::LeftShift, (0, 5), "Shift"),
    (Key::LeftControl, (7, 5), "Ctrl"),
    (Key::LeftAlt, (13, 5), "Alt"),
    (Key::Space, (18, 5), " Space  "),
    (Key::RightAlt, (28, 5), "Alt"),
    (Key::RightControl, (33, 5), "Ctrl"),
    (Key::RightShift, (39, 5), "Shift"),
    (Key::Up, (40, 2), "↑"),
    (Key::Left, (37, 3), "←"),
    (Key::Down, (40, 3), "↓"),
    (Key::Right, (43, 3), "→"),
    (Key::KeypadEnter, (KEYPAD_X, 5), "  Enter   "),
];
const MAX_CHORDS: usize = 12;

pub struct Keyboard {
    pub lamps: Lamps,
    /// The chords that were pressed, newest first.
    chords: Vec<Chord>,
    has_releases: bool,
}

impl Keyboard {
    pub fn new() -> Self {
        let mut lamps = Lamps::new(GOLD);
        for (row, (letters, digits)) in (0..).zip(LETTER_ROWS.into_iter().zip(KEYPAD_ROWS)) {
            for (column, letter) in (0..).zip(letters.chars()) {
                let key = Key::Place(letter);
                lamps.add(key, (row + column * KEY_WIDTH, row + 1), &key.to_string());
            }
            for (column, digit) in (0..).zip(digits.chars()) {
                lamps.add(Key::Keypad(digit), (KEYPAD_X + column * KEY_WIDTH, row + 1), &digit.to_string());
            }
        }
        for (key, at, label) in OTHER_KEYS {
            lamps.add(key, at, label);
        }
        Self { lamps, chords: Vec::new(), has_releases: false }
    }

    pub fn update(&mut self, cx: &Context) {
        self.has_releases = cx.abilities.key_releases;
        self.lamps.update(&cx.input);
        for event in cx.input.events() {
            if let Event::Key(event) = event
                && event.state == KeyState::Press
                && event.key.modifier().is_empty()
            {
                let key = match event.physical {
                    Some(key @ (Key::Keypad(_) | Key::KeypadEnter)) => key,
                    _ => event.key,
                };
                self.chords.insert(0, event.modifiers + key);
                self.chords.truncate(MAX_CHORDS);
            }
        }
    }

    pub fn paint(&self, canvas: &mut Canvas) {
        let title = if self.has_releases { "Keys, by place" } else { "Keys, with releases guessed" };
        heading(canvas, (0, 0), KEYPAD_X - 2, title);
        heading(canvas, (KEYPAD_X, 0), canvas.width() - KEYPAD_X, "Keypad");
        self.lamps.paint(canvas);

        let mut at = canvas.print((0, 7), "Pressed  ", MUTED);
        if self.chords.is_empty() {
            canvas.print(at, "Try a key, or a chord such as Ctrl+S", TEXT);
        }
        for (age, chord) in self.chords.iter().enumerate() {
            let name = chord.to_string();
            if at.x + runegrid::text::width(&name) > canvas.width() {
                break;
            }
            let style = if age == 0 { Style::from(GOLD).bold() } else { TEXT.into() };
            at = canvas.print(at, name, style) + (2, 0);
        }
    }
}
