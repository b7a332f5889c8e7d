//! How a control hears the keyboard and the mouse.

use runegrid_core::{Key, KeyEvent, KeyState, Modifiers, Point, Rect};

use super::{Control, Id, Ui};
use crate::theme::State;

/// What one pass is given.
#[derive(Clone, Debug)]
pub(super) enum Input {
    /// For the focused control, and then for the containers round it. A key and what it types are one stroke, so that
    /// the Space which opens a dialog is not also typed into that.
    Stroke {
        key: Option<KeyEvent>,
        text: String,
    },
    /// A key that they all left.
    Shortcut(KeyEvent),
    Mouse {
        target: Id,
        gesture: Gesture,
        at: Point,
        modifiers: Modifiers,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gesture {
    Move,
    Press { double: bool },
    Drag,
    Click,
    RightClick,
    Wheel(Point),
}

/// The keyboard. A control is offered keys while it has the focus. A container is offered those that its content left,
/// after [`inside`](Self::inside).
impl Control<'_> {
    /// The key that has just gone down or repeated, if nothing has taken it. This does not [`take`](Self::take) it.
    pub fn stroke(&self) -> Option<KeyEvent> {
        match self.ui.input {
            Some(Input::Stroke { key, .. }) if self.holds_focus => key,
            _ => None,
        }
    }

    /// Keeps this pass's key from everything else, the game included.
    pub fn take(&mut self) {
        self.ui.input.take_if(|input| matches!(input, Input::Stroke { .. }));
    }

    /// Whether `key` has just gone down or repeated, with no Ctrl, Alt or Super. If so, it is taken.
    pub fn key(&mut self, key: impl Into<Key>) -> bool {
        self.chord(Modifiers::empty(), key)
    }

    /// As [`key`](Self::key), with `modifiers` held.
    pub fn chord(&mut self, modifiers: Modifiers, key: impl Into<Key>) -> bool {
        let matches = self.stroke().is_some_and(|stroke| is_chord(stroke, modifiers, key.into()));
        if matches {
            self.take();
        }
        matches
    }

    /// The value beside the first of these keys that has gone down, which is then taken.
    pub fn keys<T>(&mut self, keys: impl IntoIterator<Item = (Key, T)>) -> Option<T> {
        keys.into_iter().find_map(|(key, value)| self.key(key).then_some(value))
    }

    /// Takes what has just been typed or pasted, with the key that did it.
    pub fn typed(&mut self) -> Option<String> {
        let has_text = |input: &mut Input| matches!(input, Input::Stroke { text, .. } if !text.is_empty());
        match self.ui.input.take_if(|input| self.state.focused && has_text(input))? {
            Input::Stroke { text, .. } => Some(text),
            _ => None,
        }
    }

    /// Whether it has been clicked, or pressed with Enter or Space. A key that is held counts once.
    pub fn activated(&mut self) -> bool {
        let is_fresh = self.stroke().is_some_and(|stroke| stroke.state == KeyState::Press);
        self.response.clicked |=
            self.state.focused && (self.key(Key::Enter) || self.key(Key::Space)) && is_fresh;
        self.response.clicked
    }
}

/// The mouse.
impl Control<'_> {
    fn gesture(&self) -> Option<(Gesture, Point)> {
        match self.ui.input {
            Some(Input::Mouse { target, gesture, at, .. }) if target == self.id && !self.state.disabled => {
                Some((gesture, at - self.place().corner()))
            }
            _ => None,
        }
    }

    fn gesture_at(&self, wanted: impl Fn(Gesture) -> bool) -> Option<Point> {
        self.gesture().filter(|&(gesture, _)| wanted(gesture)).map(|(_, at)| at)
    }

    pub(super) fn note_clicks(&mut self) {
        self.response.clicked = self.clicked_at().is_some();
        self.response.right_clicked = self.gesture_at(|gesture| gesture == Gesture::RightClick).is_some();
    }

    /// The cell that the mouse is over, if it is over this control.
    pub fn pointer(&self) -> Option<Point> {
        self.state.mouse_over.then(|| self.ui.pointer.at - self.place().corner())
    }

    /// The cell that the mouse has just moved to, with no button down.
    pub fn moved_to(&self) -> Option<Point> {
        self.gesture_at(|gesture| gesture == Gesture::Move)
    }

    /// The cell on which the left button has just gone down.
    pub fn pressed_at(&self) -> Option<Point> {
        self.gesture_at(|gesture| matches!(gesture, Gesture::Press { .. }))
    }

    /// Whether that press is the second of a double click.
    pub fn is_double_click(&self) -> bool {
        self.gesture_at(|gesture| gesture == Gesture::Press { double: true }).is_some()
    }

    /// The cell on which the left button has just gone down, or to which it has been dragged since, even far outside.
    pub fn dragged_to(&self) -> Option<Point> {
        self.gesture_at(|gesture| matches!(gesture, Gesture::Press { .. } | Gesture::Drag))
    }

    /// The cell on which the left button has just come up, having gone down on this control.
    pub fn clicked_at(&self) -> Option<Point> {
        self.gesture_at(|gesture| gesture == Gesture::Click)
    }

    /// The keys that are held with what the mouse has just done.
    pub fn mouse_modifiers(&self) -> Modifiers {
        if let Some(Input::Mouse { modifiers, .. }) = self.ui.input { modifiers } else { Modifiers::empty() }
    }

    /// The notches that the wheel has just turned. Down and right are positive. The wheel goes to the innermost
    /// control that asks.
    pub fn wheel(&mut self) -> Point {
        self.ui.records[self.record].scrolls = !self.state.disabled;
        if let Some((Gesture::Wheel(notches), _)) = self.gesture() { notches } else { Point::ZERO }
    }

    /// The state of a `part` of it, such as a row. Only the `current` one shows the focus.
    pub fn part(&self, part: Rect, current: bool) -> State {
        let mouse_over = self.pointer().is_some_and(|at| part.contains(at));
        State {
            mouse_down: mouse_over && self.state.mouse_down,
            mouse_over,
            focused: current && self.state.focused,
            selected: current,
            ..self.state
        }
    }
}

impl Ui {
    /// Whether `key` has just gone down, and no control wanted it. If so, the game does not see it. Beneath a modal
    /// window or a pop-up it never has.
    pub fn shortcut(&mut self, key: impl Into<Key>) -> bool {
        self.shortcut_with(Modifiers::empty(), key)
    }

    /// As [`shortcut`](Self::shortcut), with `modifiers` held.
    pub fn shortcut_with(&mut self, modifiers: Modifiers, key: impl Into<Key>) -> bool {
        self.has_shortcuts = true;
        let (key, listens) =
            (key.into(), self.scope.enabled && self.layers.is_reachable(self.layers[self.scope.layer].id));
        self.input.take_if(|input| matches!(*input, Input::Shortcut(stroke) if listens && is_chord(stroke, modifiers, key))).is_some()
    }

    /// Has the GUI act as if `keys` came next. The game does not see them.
    pub(crate) fn echo(&mut self, keys: impl IntoIterator<Item = Key>) {
        self.echoes.extend(keys);
    }
}

/// Shift does not matter unless it is asked for, since layouts differ in what needs it.
fn is_chord(stroke: KeyEvent, modifiers: Modifiers, key: Key) -> bool {
    stroke.key == key && stroke.modifiers - (Modifiers::SHIFT - modifiers) == modifiers
}
