//! The input that a pass is given.

use runegrid_core::{Key, KeyEvent, Modifiers, Point};

use super::{Id, Ui};

/// What one pass is given.
#[derive(Clone, Debug)]
pub(super) enum Input {
    /// A keystroke, offered to the focused control and then to the containers round it.
    Keystroke(Keystroke),
    /// A key that neither the focused control nor its containers took.
    Shortcut(KeyEvent),
    Mouse(MouseInput),
    /// A key that picks up what the focused control offers for dragging.
    PickUp,
    /// The dragged thing is dropped on a cell of the target's site.
    Drop {
        target: Id,
        at: Point,
    },
    /// The dragged thing is dropped on a cell of the screen where there is no control.
    DropOnNothing {
        at: Point,
    },
}

/// A key and what it types. They go together, so that the Space which opens a dialog is not also typed into the dialog.
#[derive(Clone, Debug)]
pub(super) struct Keystroke {
    /// The key, or `None` for text that arrives without one, as from an input method.
    pub(super) key: Option<KeyEvent>,
    pub(super) text: String,
}

/// What the mouse does to one control.
#[derive(Clone, Copy, Debug)]
pub(super) struct MouseInput {
    pub(super) target: Id,
    pub(super) gesture: Gesture,
    /// The mouse's cell on the target's site.
    pub(super) at: Point,
    pub(super) modifiers: Modifiers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gesture {
    Move,
    Press,
    /// The second press of a double click.
    DoublePress,
    Drag,
    Click,
    RightClick,
    /// The wheel has turned by these notches.
    Wheel(Point),
}

impl Ui {
    /// Queues `keys` for the GUI to handle next, as if the player had pressed them. The game does not see them.
    pub(crate) fn queue_keys(&mut self, keys: &[Key]) {
        self.queued_keys.extend_from_slice(keys);
    }
}
