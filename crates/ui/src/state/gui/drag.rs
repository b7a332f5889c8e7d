//! Turning the mouse and the keys into the steps of a drag.

use runegrid_core::{Key, KeyEvent, KeyState, MouseAction, MouseButton, MouseEvent, Rect};

use super::Gui;
use crate::state::drag::Phase;
use crate::state::host::GuiHost;
use crate::state::input::Input;

impl Gui {
    /// Lets a drag act on the mouse, and returns whether that has used the event up.
    pub(super) fn drag_with_mouse(
        &mut self,
        event: MouseEvent,
        is_covered: bool,
        host: &mut dyn GuiHost,
    ) -> bool {
        let Some(drag) = &mut self.ui.drag else { return false };
        let is_release = event.action == MouseAction::Release(MouseButton::Left);
        if matches!(event.action, MouseAction::Press(_)) {
            self.ui.cancel_drag();
            return false;
        }
        if !is_release && event.action != MouseAction::Move {
            return false;
        }

        drag.follow_mouse(event.position);
        match drag.phase {
            Phase::Keys => return false,
            Phase::Pressed(_) => {
                if is_release {
                    self.ui.drag = None;
                }
                return false;
            }
            Phase::Mouse(_) => {}
        }

        self.ui.pointer.event = if is_covered { None } else { Some(event) };
        self.settle(host);
        if !is_release {
            return true;
        }
        if self.ui.is_over_source() {
            self.ui.drag = None;
            return false;
        }

        let is_on_screen = Rect::from(host.environment().size).contains(event.position);
        if let Some(receiver) = self.ui.receiver() {
            let drop = Input::Drop { target: receiver.id, at: self.ui.pointer.at };
            self.offer_drop(drop, host);
        } else if self.ui.under_drag().is_empty() && is_on_screen && !is_covered {
            self.offer_drop(Input::DropOnNothing { at: event.position }, host);
        }
        self.ui.drag = None;
        self.ui.pointer.grab = None;
        self.settle(host);
        true
    }

    /// Lets a key pick something up, drop it or cancel the drag, and returns whether that has used the key up.
    pub(super) fn drag_with_key(&mut self, event: KeyEvent, host: &mut dyn GuiHost) -> bool {
        if !event.modifiers.is_empty() {
            return false;
        }
        let is_first_press = event.state == KeyState::Press;
        // A pad has no Space.
        let is_pick_up_key = event.key == Key::Space || (event.key == Key::Enter && host.uses_pad());
        match self.ui.drag_phase() {
            None if is_pick_up_key && is_first_press => self.pick_up_focused(host),
            Some(Phase::Mouse(_) | Phase::Keys) if event.key == Key::Escape => {
                self.ui.cancel_drag();
                true
            }
            Some(Phase::Keys) if matches!(event.key, Key::Space | Key::Enter) => {
                if !is_first_press {
                    return true;
                }
                self.drop_on_focused(host)
            }
            _ => false,
        }
    }

    fn pick_up_focused(&mut self, host: &mut dyn GuiHost) -> bool {
        if !self.ui.focused_record().is_some_and(|record| record.is_drag_source && !record.is_text_input) {
            return false;
        }
        self.pass(Some(Input::PickUp), host)
    }

    /// Returns false if the thing is put back where it was, so that the key goes on to press that control.
    fn drop_on_focused(&mut self, host: &mut dyn GuiHost) -> bool {
        if self.ui.is_over_source() {
            self.ui.drag = None;
            return false;
        }
        if let Some(receiver) = self.ui.receiver() {
            let area = receiver.pointed_row.map_or(receiver.body, |row| row.area);
            let drop = Input::Drop { target: receiver.id, at: area.center() };
            self.offer_drop(drop, host);
        }
        true
    }

    fn offer_drop(&mut self, drop: Input, host: &mut dyn GuiHost) {
        self.pass(Some(drop), host);
        self.ui.drag = None;
    }
}
