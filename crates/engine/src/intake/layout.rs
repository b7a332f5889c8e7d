//! Where the buttons of a touch screen go.
//!
//! Directions make a cross under the left thumb. Other actions stand under the right one, and the action of Escape is in the
//! top right corner, out of the way.

use runegrid_core::{Key, Pad, Point, Rect, Size, text};

use crate::input::{Binding, TouchAction};

/// A button is as large as this share of the screen's shorter side, which on a phone is about a fingertip.
const BUTTONS_ACROSS: i32 = 8;
const MAX_BUTTON_ROWS: i32 = 3;
/// The rows that are left free beneath the buttons, where most games have a status line.
const BOTTOM_MARGIN: i32 = 1;
/// On a touch screen, the cross of directions is within this many cells of the bottom left corner, in the built-in font.
///
/// A game can keep that much clear while `cx.abilities.touch` is true.
pub const TOUCH_CROSS: Size = Size::new(20, 3 * MAX_BUTTON_ROWS + BOTTOM_MARGIN);
/// The columns of buttons under the right thumb.
const ACTION_COLUMNS: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct TouchButton {
    pub(super) area: Rect,
    /// A button with no label is not drawn.
    pub(super) label: String,
    pub(super) bindings: Vec<Binding>,
}

#[derive(Debug, Default)]
pub(super) struct Layout {
    pub(super) buttons: Vec<TouchButton>,
    /// The area of the cross of directions, which is empty if there is none.
    pub(super) cross: Rect,
}

/// An arm or a corner of the cross.
struct Direction {
    step: Point,
    arrow: char,
    /// The key that a keypad has in this direction.
    key: Key,
    pad: &'static [Pad],
}

const DIRECTIONS: [Direction; 8] = [
    Direction {
        step: Point::new(-1, 0), arrow: '◄', key: Key::Left, pad: &[Pad::Left, Pad::LeftStickLeft]
    },
    Direction {
        step: Point::new(1, 0),
        arrow: '►',
        key: Key::Right,
        pad: &[Pad::Right, Pad::LeftStickRight],
    },
    Direction { step: Point::new(0, -1), arrow: '▲', key: Key::Up, pad: &[Pad::Up, Pad::LeftStickUp] },
    Direction { step: Point::new(0, 1), arrow: '▼', key: Key::Down, pad: &[Pad::Down, Pad::LeftStickDown] },
    Direction { step: Point::new(-1, -1), arrow: '╲', key: Key::Home, pad: &[] },
    Direction { step: Point::new(1, -1), arrow: '╱', key: Key::PageUp, pad: &[] },
    Direction { step: Point::new(-1, 1), arrow: '╱', key: Key::End, pad: &[] },
    Direction { step: Point::new(1, 1), arrow: '╲', key: Key::PageDown, pad: &[] },
];

/// An action that has a place in the cross.
struct Arm {
    direction: &'static Direction,
    action: TouchAction,
}

impl Layout {
    /// Lays out `actions` on a `screen` whose cells have `cell` pixels.
    pub(super) fn new(mut actions: Vec<TouchAction>, screen: Size, cell: Size) -> Self {
        let size = button_size(screen, cell);
        let mut layout = Self::default();

        let arms = take_arms(&mut actions);
        if !arms.is_empty() {
            let corner = (1, screen.height - BOTTOM_MARGIN - 3 * size.height);
            layout.cross = Rect::at(corner, (3 * size.width, 3 * size.height));
            layout.add_cross(&arms, size);
        }

        let escape = Binding::from(Key::Escape);
        if let Some(index) = actions.iter().position(|action| action.defaults.first() == Some(&escape)) {
            let action = actions.remove(index);
            let width = width_for(&action, size);
            layout.add(Rect::new(screen.width - 1 - width, 0, width, size.height), action);
        }
        layout.add_actions(actions, screen, size);
        layout
    }

    fn add(&mut self, area: Rect, action: TouchAction) {
        self.buttons.push(TouchButton { area, label: action.label, bindings: vec![action.binding] });
    }

    fn add_cross(&mut self, arms: &[Arm], size: Size) {
        for direction in &DIRECTIONS {
            let step = direction.step;
            let corner = self.cross.corner() + ((step.x + 1) * size.width, (step.y + 1) * size.height);
            let mut button =
                TouchButton { area: Rect::at(corner, size), label: String::new(), bindings: Vec::new() };
            if let Some(arm) = arms.iter().find(|arm| arm.direction.step == step) {
                button.label.push(direction.arrow);
                button.bindings.push(arm.action.binding);
            } else {
                // A thumb between two directions of axes presses both.
                let sides = [Point::new(step.x, 0), Point::new(0, step.y)];
                let beside =
                    arms.iter().filter(|arm| arm.action.is_axis && sides.contains(&arm.direction.step));
                button.bindings.extend(beside.map(|arm| arm.action.binding));
            }
            self.buttons.push(button);
        }
    }

    /// Adds rows of buttons from the bottom right corner up, as many as fit beneath the top corner's.
    fn add_actions(&mut self, actions: Vec<TouchAction>, screen: Size, size: Size) {
        let Some(width) = actions.iter().map(|action| width_for(action, size)).max() else { return };
        let room = screen.width - 1 - self.cross.right();
        let columns = ((room / (width + 1)).max(1) as usize).min(ACTION_COLUMNS);
        let row_gap = size.height / MAX_BUTTON_ROWS;
        for (index, action) in actions.into_iter().enumerate() {
            let column = (index % columns) as i32;
            let row = (index / columns) as i32;
            let x = screen.width - (column + 1) * (width + 1);
            let y = screen.height - BOTTOM_MARGIN - size.height - row * (size.height + row_gap);
            if y >= size.height {
                self.add(Rect::new(x, y, width, size.height), action);
            }
        }
    }
}

/// Takes the actions of directions out of `actions`. What a pad's left side does decides, and otherwise the first key.
fn take_arms(actions: &mut Vec<TouchAction>) -> Vec<Arm> {
    let mut arms = Vec::new();
    for direction in &DIRECTIONS {
        let has_pad = |action: &TouchAction| {
            direction.pad.iter().any(|control| action.defaults.contains(&Binding::from(*control)))
        };
        let has_key = |action: &TouchAction| action.defaults.first() == Some(&Binding::from(direction.key));
        // Home and Page Up mean corners only in a game that has all four arms.
        let is_corner = direction.pad.is_empty();
        if is_corner && arms.len() < 4 {
            break;
        }
        if let Some(index) = actions.iter().position(has_pad).or_else(|| actions.iter().position(has_key)) {
            arms.push(Arm { direction, action: actions.remove(index) });
        }
    }
    arms
}

fn button_size(screen: Size, cell: Size) -> Size {
    let shorter_side = (screen.width * cell.width).min(screen.height * cell.height);
    let pixels = shorter_side / BUTTONS_ACROSS;
    // A label has a middle row to stand on only if the number of rows is odd.
    let rows = if pixels >= 2 * cell.height { MAX_BUTTON_ROWS } else { 1 };
    let columns = (rows * cell.height / cell.width).max(MAX_BUTTON_ROWS);
    Size::new(columns, rows)
}

fn width_for(action: &TouchAction, size: Size) -> i32 {
    // A label has a space and a border on each side.
    (text::width(&action.label) + 4).max(size.width + 2)
}
