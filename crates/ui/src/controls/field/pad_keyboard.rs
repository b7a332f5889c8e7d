//! The keyboard that a player with only a gamepad types on.

use runegrid_core::{Align, Key, Point, Rect, Side, Text};

use crate::controls::paint::print_line;
use crate::{Control, Shape, Ui};

const KEY_WIDTH: i32 = 3;

/// Which keys the keyboard has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::controls) enum KeySet {
    #[default]
    Letters,
    Capitals,
    Digits,
}

/// What a key of the keyboard does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PadKey {
    Type(char),
    Shift,
    Erase,
    Done,
}

impl KeySet {
    fn rows(self) -> Vec<Vec<PadKey>> {
        let characters: &[&str] = match self {
            Self::Letters => &["abcdefghij", "klmnopqrst", "uvwxyz.,-'", "1234567890"],
            Self::Capitals => &["ABCDEFGHIJ", "KLMNOPQRST", "UVWXYZ:;_\"", "!?@#&/()+="],
            Self::Digits => &["123456", "7890.-"],
        };
        let mut rows: Vec<Vec<_>> =
            characters.iter().map(|row| row.chars().map(PadKey::Type).collect()).collect();
        rows.push(match self {
            Self::Letters | Self::Capitals => {
                vec![PadKey::Shift, PadKey::Type(' '), PadKey::Erase, PadKey::Done]
            }
            Self::Digits => vec![PadKey::Erase, PadKey::Done],
        });
        rows
    }

    fn shifted(self) -> Self {
        if self == Self::Letters { Self::Capitals } else { Self::Letters }
    }
}

impl PadKey {
    fn label(self) -> String {
        match self {
            Self::Type(' ') => "Space".to_owned(),
            Self::Type(character) => character.to_string(),
            Self::Shift => "Shift".to_owned(),
            Self::Erase => "Erase".to_owned(),
            Self::Done => "Done".to_owned(),
        }
    }
}

#[derive(Default)]
struct Memory {
    /// The keys that show, once Shift has changed them.
    keys: Option<KeySet>,
    /// The cell of the keyboard whose key is chosen.
    cursor: Point,
}

/// Shows the keyboard beneath `control` if it is open, and returns the key that has just been pressed on it.
pub(super) fn show(control: &mut Control, keys: KeySet) -> Option<PadKey> {
    control.popup(Side::Bottom, |ui| {
        let pressed = show_keys(ui, keys);
        if pressed == Some(PadKey::Done) {
            ui.close();
        }
        pressed
    })?
}

/// Where each key is. The keys of a row share its `width`.
fn lay_out(rows: &[Vec<PadKey>], width: i32) -> Vec<(PadKey, Rect)> {
    let mut keys = Vec::new();
    for (y, row) in (0..).zip(rows) {
        let count = row.len() as i32;
        for (index, &key) in (0..).zip(row) {
            let left = width * index / count;
            let right = width * (index + 1) / count;
            keys.push((key, Rect::new(left, y, right - left, 1)));
        }
    }
    keys
}

fn show_keys(ui: &mut Ui, first_keys: KeySet) -> Option<PadKey> {
    let rows = first_keys.rows();
    let width = KEY_WIDTH * rows[0].len() as i32;
    let height = rows.len() as i32;
    let mut control = ui.control(Shape::new("Keyboard", (width, height)));
    let mut memory: Memory = control.recall();
    let key_set = memory.keys.unwrap_or(first_keys);
    let keys = lay_out(&key_set.rows(), width);
    let key_at = |cell: Point| keys.iter().copied().find(|(_, area)| area.contains(cell));

    let cursor = memory.cursor;
    let (_, chosen) = key_at(cursor)?;
    let moved = control.keys([
        (Key::Left, Point::new(chosen.x - 1, cursor.y)),
        (Key::Right, Point::new(chosen.right(), cursor.y)),
        (Key::Up, cursor - (0, 1)),
        (Key::Down, cursor + (0, 1)),
    ]);
    if let Some(cell) = moved.or(control.pressed_at()) {
        memory.cursor = Point::new(cell.x.rem_euclid(width), cell.y.rem_euclid(height));
    }
    let pressed = if control.activated() { key_at(memory.cursor).map(|(key, _)| key) } else { None };
    if pressed == Some(PadKey::Shift) {
        memory.keys = Some(key_set.shifted());
    }

    for &(key, area) in &keys {
        let state = control.item_state(area, area.contains(memory.cursor));
        control.paint(|canvas, theme| {
            let styles = if matches!(key, PadKey::Type('!'..)) { &theme.item } else { &theme.button };
            canvas.fill(area, ' ', styles.of(state));
            print_line(canvas, area, &Text::from(key.label()), Align::Center, styles.of(state));
        });
    }
    control.keep(memory);
    pressed
}
