//! Which control the mouse is over, and what it does there.

use runegrid_core::{MouseAction, MouseButton, MouseEvent, Point};

use super::host::{GuiHost, SiteHit, SiteKey};
use super::input::{Gesture, MouseInput};
use super::layers::{Layer, LayerKind};
use super::{Id, Record, Ui};

/// A second press on the same cell within this time makes a double click.
const DOUBLE_CLICK_SECONDS: f64 = 0.5;

#[derive(Debug, Default)]
pub(super) struct Pointer {
    /// The mouse's last event. This is `None` while something in front of the GUI has the mouse.
    pub(super) event: Option<MouseEvent>,
    /// The control under the mouse.
    pub(super) hovered: Option<Id>,
    /// The mouse's cell, on the site of the hovered control.
    pub(super) at: Point,
    /// The time at which the mouse entered the hovered control, or `None` if a button has been pressed since.
    pub(super) hovered_since: Option<f64>,
    pub(super) grab: Option<Grab>,
    /// The last press, if the next one could complete a double click.
    last_press: Option<Press>,
}

/// A button that went down on a control, which has the mouse until the button comes up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grab {
    pub(super) control: Id,
    button: MouseButton,
}

#[derive(Clone, Copy, Debug)]
struct Press {
    control: Id,
    at: Point,
    seconds: f64,
}

/// The controls under the mouse, in the front layer that has any.
#[derive(Default)]
struct Hits<'a> {
    /// The controls' records, innermost first.
    records: Vec<&'a Record>,
    /// The mouse's cell on that layer's site.
    at: Point,
}

/// A mouse gesture, and the control that receives it.
struct Action {
    target: Id,
    gesture: Gesture,
}

/// The result of handling a mouse event.
pub(super) struct MouseOutcome {
    /// The input for a control, if any is concerned.
    pub(super) input: Option<MouseInput>,
    /// Whether the event is hidden from the game.
    pub(super) is_taken: bool,
}

impl Ui {
    fn hit_test(&self, host: &dyn GuiHost) -> Hits<'_> {
        if self.records.is_empty() {
            return Hits::default();
        }
        let layers = &self.layers.list;
        let front_modal = layers.iter().rposition(|layer| layer.kind == LayerKind::Modal).unwrap_or(0);
        let front_to_back = || layers[front_modal..].iter().rev();
        // The screen's GUI shows above all nodes.
        let on_screen = front_to_back().filter(|layer| layer.site.key == SiteKey::SCREEN);
        let on_nodes = front_to_back().filter(|layer| layer.site.key != SiteKey::SCREEN);
        on_screen.chain(on_nodes).find_map(|layer| self.hit_test_layer(layer, host)).unwrap_or_default()
    }

    fn hit_test_layer(&self, layer: &Layer, host: &dyn GuiHost) -> Option<Hits<'_>> {
        let SiteHit { cell: at, is_over } = host.locate(layer.site.key, self.pointer.event?)?;
        if !is_over {
            return None;
        }
        let mut records: Vec<_> = self
            .records_in(layer.id)
            .filter(|record| (record.blocks_mouse || record.wants_wheel) && record.visible.contains(at))
            .collect();
        records.reverse();
        if records.is_empty() { None } else { Some(Hits { records, at }) }
    }

    /// Finds what the mouse is over, which also changes when controls move and the mouse does not.
    pub(super) fn update_hover(&mut self, host: &dyn GuiHost) {
        let Hits { records, at } = self.hit_test(host);
        let hit: Vec<Id> = records.iter().map(|record| record.id).collect();
        let mut hovered = hit.first().copied();
        if self.is_dragging() || self.pointer.grab.is_some_and(|grab| hovered != Some(grab.control)) {
            hovered = None;
        }
        if let Some(drag) = &mut self.drag
            && drag.hovered != hit
        {
            drag.hovered = hit;
            self.needs_another_pass = true;
        }

        if hovered != self.pointer.hovered || at != self.pointer.at {
            self.needs_another_pass = true;
        }
        if hovered != self.pointer.hovered {
            self.pointer.hovered_since = if self.pointer.grab.is_none() { Some(self.seconds) } else { None };
        }
        self.pointer.hovered = hovered;
        self.pointer.at = at;
    }

    /// Updates the pointer for a mouse event. If `is_covered`, something in front of the GUI has taken `event`, which can
    /// then only end a grab.
    pub(super) fn handle_mouse(
        &mut self,
        event: MouseEvent,
        is_covered: bool,
        host: &dyn GuiHost,
    ) -> MouseOutcome {
        self.pointer.event = if is_covered { None } else { Some(event) };
        self.update_hover(host);
        let Pointer { hovered, grab, .. } = self.pointer;
        let is_taken = hovered.is_some() || grab.is_some() || self.layers.is_input_blocked();

        let action = match event.action {
            MouseAction::Release(button) => self.release_button(button),
            _ if is_covered => None,
            MouseAction::Move => self.move_mouse(),
            MouseAction::Scroll(notches) => self.turn_wheel(notches, host),
            MouseAction::Press(button @ (MouseButton::Left | MouseButton::Right)) => {
                // The release of the last press may have been lost outside the window.
                self.pointer.grab = None;
                self.update_hover(host);
                self.press_button(button)
            }
            _ => None,
        };
        let input = action.and_then(|action| self.input_for(&action, event, host));
        MouseOutcome { input, is_taken }
    }

    fn input_for(&self, action: &Action, event: MouseEvent, host: &dyn GuiHost) -> Option<MouseInput> {
        let record = self.record(action.target)?;
        let layer = self.layers.get(record.layer)?;
        let at = host.locate(layer.site.key, event)?.cell;
        Some(MouseInput { target: action.target, gesture: action.gesture, at, modifiers: event.modifiers })
    }

    fn move_mouse(&self) -> Option<Action> {
        match self.pointer.grab {
            None => Some(Action { target: self.pointer.hovered?, gesture: Gesture::Move }),
            Some(Grab { control, button: MouseButton::Left }) => {
                Some(Action { target: control, gesture: Gesture::Drag })
            }
            Some(_) => None,
        }
    }

    fn turn_wheel(&self, notches: Point, host: &dyn GuiHost) -> Option<Action> {
        let mut hits = self.hit_test(host).records.into_iter();
        let innermost = hits.find(|record| record.wants_wheel && self.layers.is_reachable(record.layer))?;
        Some(Action { target: innermost.id, gesture: Gesture::Wheel(notches) })
    }

    fn release_button(&mut self, button: MouseButton) -> Option<Action> {
        let grab = self.pointer.grab?;
        if grab.button != button {
            return None;
        }
        self.pointer.grab = None;
        if self.pointer.hovered != Some(grab.control) {
            return None;
        }
        let gesture = if button == MouseButton::Left { Gesture::Click } else { Gesture::RightClick };
        Some(Action { target: grab.control, gesture })
    }

    fn hovered_record(&self) -> Option<&Record> {
        self.record(self.pointer.hovered?)
    }

    fn press_button(&mut self, button: MouseButton) -> Option<Action> {
        self.pointer.hovered_since = None;

        let had_popups = !self.popups.is_empty();
        self.close_popups_above_mouse();
        // A click that closes the last pop-up does nothing else. One that only closes a submenu still reaches the menu
        // item.
        if had_popups && self.popups.is_empty() {
            self.needs_another_pass = true;
            return None;
        }

        let Some(&Record { id, body, is_enabled, leaves_focus, .. }) = self.hovered_record() else {
            self.release_focus();
            return None;
        };
        if !leaves_focus {
            self.focus_hovered();
        }
        self.needs_another_pass = true;
        if !is_enabled || !body.contains(self.pointer.at) {
            return None;
        }

        self.pointer.grab = Some(Grab { control: id, button });
        if button != MouseButton::Left {
            self.pointer.last_press = None;
            return None;
        }
        Some(Action { target: id, gesture: self.single_or_double_press(id) })
    }

    /// Closes the pop-ups that lie above whatever the mouse is over.
    fn close_popups_above_mouse(&mut self) {
        let hovered_layer = self.hovered_record().map(|record| record.layer);
        if hovered_layer.is_some_and(|layer| self.layers.is_reachable(layer)) {
            return;
        }
        let mut popup_layers = self.layers.list.iter().filter(|layer| layer.kind == LayerKind::Popup);
        match popup_layers.position(|layer| Some(layer.id) == hovered_layer) {
            Some(index) => self.popups.truncate(index + 1),
            None => self.popups.clear(),
        }
    }

    /// Gives the focus to the control under the mouse, or else to the window that it is in.
    fn focus_hovered(&mut self) {
        let Some(&Record { id, layer, is_focusable, is_passive, is_text_input, .. }) = self.hovered_record()
        else {
            return;
        };
        self.layers.raise(layer);
        if is_focusable && (is_text_input || !is_passive) {
            self.set_focus(Some(id));
            // A clicked control is already visible, and scrolling to it could move it from under the mouse.
            self.focus.needs_reveal = false;
            return;
        }
        let was_released = self.release_focus();
        if !was_released && let Some(target) = self.focus_target_in(layer) {
            self.set_focus(Some(target));
        }
    }

    /// Notes a press of the left button on `control`, and returns whether it is a single or a double press.
    fn single_or_double_press(&mut self, control: Id) -> Gesture {
        let press = Press { control, at: self.pointer.at, seconds: self.seconds };
        let is_double = self.pointer.last_press.is_some_and(|last| {
            last.control == control
                && last.at == press.at
                && press.seconds - last.seconds <= DOUBLE_CLICK_SECONDS
        });
        if is_double {
            // A third press begins anew.
            self.pointer.last_press = None;
            Gesture::DoublePress
        } else {
            self.pointer.last_press = Some(press);
            Gesture::Press
        }
    }
}
