//! The response that each control returns.

use runegrid_core::Rect;

use super::Id;

/// What the player has just done with a control.
///
/// [`clicked`](Self::clicked), [`right_clicked`](Self::right_clicked), [`changed`](Self::changed) and
/// [`submitted`](Self::submitted) report events. Each event is reported once, though a scene's `ui` runs several times a
/// tick, so act on it at once: a response that is stored in the scene is replaced before `update` runs.
/// [`hovered`](Self::hovered) and [`focused`](Self::focused) report states, and are true in every pass while they last.
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut line = String::new();
/// let mut said = String::new();
/// let chat = with_ui(move |ui, _| {
///     let response = ui.text_box("Say", &mut line);
///     if response.submitted() {
///         said = std::mem::take(&mut line);
///     }
///     ui.label(format!("You said: {said}"));
/// });
///
/// let mut game = Harness::new(chat);
/// game.type_text("hello");
/// assert_eq!(game.rows()[2], "You said:");
/// game.press(Key::Enter);
/// assert_eq!(game.rows()[2], "You said: hello");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Response {
    pub(super) id: Id,
    pub(super) clicked: bool,
    pub(super) right_clicked: bool,
    pub(super) changed: bool,
    pub(super) submitted: bool,
    pub(super) hovered: bool,
    pub(super) focused: bool,
    pub(super) area: Rect,
}

impl Response {
    /// Whether the control was clicked; or, for a button, pressed with Enter or Space.
    pub fn clicked(self) -> bool {
        self.clicked
    }

    /// Whether the control was clicked with the right button.
    pub fn right_clicked(self) -> bool {
        self.right_clicked
    }

    /// Whether the control changed the value that it edits.
    pub fn changed(self) -> bool {
        self.changed
    }

    /// Whether Enter was pressed on valid text; or a row was chosen, with Enter or a double click.
    pub fn submitted(self) -> bool {
        self.submitted
    }

    /// Whether the mouse is over the control.
    pub fn hovered(self) -> bool {
        self.hovered
    }

    /// Whether the control has the focus.
    pub fn focused(self) -> bool {
        self.focused
    }

    /// Where the control is on the screen or its node, without its caption or frame.
    pub fn area(self) -> Rect {
        self.area
    }
}
