//! How a control gets the mouse.

use runegrid_core::{Modifiers, Point, Rect};

use super::Control;
use crate::state::input::{Gesture, Input, MouseInput};
use crate::theme::State;

/// The mouse. Cells are counted from the control's own corner.
impl Control<'_> {
    /// What the mouse has just done to this control.
    fn mouse_input(&self) -> Option<MouseInput> {
        match self.ui.input {
            Some(Input::Mouse(input)) if input.target == self.id && !self.state.disabled => Some(input),
            _ => None,
        }
    }

    /// The cell at which the mouse has just made one of `gestures`.
    fn gesture_at(&self, gestures: &[Gesture]) -> Option<Point> {
        let input = self.mouse_input()?;
        if gestures.contains(&input.gesture) { Some(input.at - self.area_on_site().corner()) } else { None }
    }

    pub(super) fn note_clicks(&mut self) {
        self.response.clicked = self.clicked_at().is_some();
        self.response.right_clicked = self.gesture_at(&[Gesture::RightClick]).is_some();
    }

    /// The cell that the mouse is over, if it is over this control.
    pub fn hovered_at(&self) -> Option<Point> {
        if self.state.mouse_over { Some(self.ui.pointer.at - self.area_on_site().corner()) } else { None }
    }

    /// The cell that the mouse has just moved to, with no button down.
    pub fn moved_to(&self) -> Option<Point> {
        self.gesture_at(&[Gesture::Move])
    }

    /// The cell on which the left button has just gone down.
    pub fn pressed_at(&self) -> Option<Point> {
        self.gesture_at(&[Gesture::Press, Gesture::DoublePress])
    }

    /// Whether the left button has just gone down for the second time of a double click.
    pub fn is_double_click(&self) -> bool {
        self.gesture_at(&[Gesture::DoublePress]).is_some()
    }

    /// The cell on which the left button has just gone down, or to which it has been dragged since, even far outside.
    pub fn dragged_to(&self) -> Option<Point> {
        self.gesture_at(&[Gesture::Press, Gesture::DoublePress, Gesture::Drag])
    }

    /// The cell on which the left button has just come up, having gone down on this control.
    pub fn clicked_at(&self) -> Option<Point> {
        self.gesture_at(&[Gesture::Click])
    }

    /// The modifier keys that are held with what the mouse has just done.
    pub fn mouse_modifiers(&self) -> Modifiers {
        match self.ui.input {
            Some(Input::Mouse(input)) => input.modifiers,
            _ => Modifiers::empty(),
        }
    }

    /// The notches that the wheel has just turned. Down and right are positive. The wheel goes to the innermost
    /// control that asks.
    pub fn wheel(&mut self) -> Point {
        self.record_mut().wants_wheel = !self.state.disabled;
        match self.mouse_input() {
            Some(MouseInput { gesture: Gesture::Wheel(notches), .. }) => notches,
            _ => Point::ZERO,
        }
    }

    /// The state of the part of the control in `area`, such as a small button. The part can be hovered or pressed, but is
    /// never focused.
    pub fn part_state(&self, area: Rect) -> State {
        let mouse_over = self.hovered_at().is_some_and(|at| area.contains(at));
        State {
            disabled: self.state.disabled,
            mouse_down: mouse_over && self.state.mouse_down,
            mouse_over,
            ..State::default()
        }
    }

    /// The state of one of the items that the control offers, such as a row in `area`. Only the selected one shows the
    /// focus.
    pub fn item_state(&self, area: Rect, is_selected: bool) -> State {
        State { focused: is_selected && self.state.focused, selected: is_selected, ..self.part_state(area) }
    }
}
