//! Which control the mouse is over, and what it does there.

use runegrid_core::{MouseAction, MouseButton, MouseEvent, Point};

use super::input::{Gesture, Input};
use super::layers::Layer;
use super::{Floating, GuiHost, Id, Record, Ui};

/// A second press on the same cell within this time makes a double click.
const DOUBLE_CLICK_SECONDS: f64 = 0.5;

#[derive(Debug, Default)]
pub(super) struct Pointer {
    /// There is none while something in front of the GUI has the mouse.
    pub(super) event: Option<MouseEvent>,
    pub(super) over: Option<Id>,
    /// The cell of the site of what it is over.
    pub(super) at: Point,
    /// When it came over that, unless it has been pressed since.
    pub(super) since: Option<f64>,
    pub(super) grab: Option<(Id, MouseButton)>,
    last_press: Option<(Id, Point, f64)>,
}

impl Ui {
    /// The controls under the mouse, innermost first, all in the front layer that has any. With its cell there.
    fn under(&self, host: &dyn GuiHost) -> (Vec<&Record>, Point) {
        if self.records.is_empty() {
            return Default::default();
        }
        let floor =
            self.layers.list.iter().rposition(|layer| layer.kind == Some(Floating::Modal)).unwrap_or(0);
        let (on_screen, on_nodes): (Vec<&Layer>, Vec<_>) =
            self.layers.list[floor..].iter().rev().partition(|layer| layer.site.key == 0);
        let look = |layer: &Layer| {
            let (at, _) = host.locate(layer.site.key, self.pointer.event?).filter(|&(_, is_over)| is_over)?;
            let is_hit = |record: &&Record| {
                record.layer == layer.id && (record.solid || record.scrolls) && record.shown.contains(at)
            };
            Some((self.records.iter().rev().filter(is_hit).collect::<Vec<_>>(), at))
                .filter(|(hits, _)| !hits.is_empty())
        };
        on_screen.into_iter().chain(on_nodes).find_map(look).unwrap_or_default()
    }

    /// Finds what the mouse is over, which also changes when controls move and it does not.
    pub(super) fn hover(&mut self, host: &dyn GuiHost) {
        let (hits, at) = self.under(host);
        let over = hits
            .first()
            .map(|record| record.id)
            .filter(|&id| self.pointer.grab.is_none_or(|(held, _)| held == id));
        self.again |= (over, at) != (self.pointer.over, self.pointer.at);
        if over != self.pointer.over {
            self.pointer.since = Some(self.seconds).filter(|_| self.pointer.grab.is_none());
        }
        (self.pointer.over, self.pointer.at) = (over, at);
    }

    /// Follows `event`. Gives what a control is to hear of it, and whether it is kept from the game.
    pub(super) fn point(
        &mut self,
        event: MouseEvent,
        is_hidden: bool,
        host: &dyn GuiHost,
    ) -> (Option<Input>, bool) {
        self.pointer.event = Some(event).filter(|_| !is_hidden);
        self.hover(host);
        let (over, grab) = (self.pointer.over, self.pointer.grab);
        let is_taken = over.is_some() || grab.is_some() || self.layers.list.iter().any(Layer::blocks);
        let heard = match (event.action, grab) {
            (MouseAction::Release(button), Some((id, held))) if button == held => {
                self.pointer.grab = None;
                let gesture = if button == MouseButton::Left { Gesture::Click } else { Gesture::RightClick };
                (over == Some(id)).then_some((id, gesture))
            }
            _ if is_hidden => None,
            (MouseAction::Move, Some((id, MouseButton::Left))) => Some((id, Gesture::Drag)),
            (MouseAction::Move, None) => over.map(|id| (id, Gesture::Move)),
            (MouseAction::Scroll(notches), _) => {
                let scrolls = |record: &&Record| record.scrolls && self.layers.is_reachable(record.layer);
                self.under(host)
                    .0
                    .into_iter()
                    .find(scrolls)
                    .map(|record| (record.id, Gesture::Wheel(notches)))
            }
            (MouseAction::Press(button @ (MouseButton::Left | MouseButton::Right)), _) => {
                // Its release may have been lost outside the window.
                self.pointer.grab = None;
                self.hover(host);
                self.press(button)
            }
            _ => None,
        };
        let input = heard.and_then(|(target, gesture)| {
            let site = self.layers[self.layers.position(self.record(Some(target))?.layer)?].site;
            Some(Input::Mouse {
                target,
                gesture,
                at: host.locate(site.key, event)?.0,
                modifiers: event.modifiers,
            })
        });
        (input, is_taken)
    }

    fn press(&mut self, button: MouseButton) -> Option<(Id, Gesture)> {
        let (at, layer) = (self.pointer.at, self.record(self.pointer.over).map(|record| record.layer));
        self.pointer.since = None;
        let popups = self.layers.list.iter().filter(|layer| layer.kind == Some(Floating::Popup));
        let depth =
            popups.map(|popup| Some(popup.id)).position(|popup| popup == layer).map_or(0, |index| index + 1);
        if depth < self.popups.len() && layer.is_none_or(|layer| !self.layers.is_reachable(layer)) {
            self.popups.truncate(depth);
            // A click that closes a list does nothing else, but one in a menu goes on to its item.
            if depth == 0 {
                self.again = true;
                return None;
            }
        }
        let Some(&Record { id, layer, body, enabled, focusable, passive, types, .. }) =
            self.record(self.pointer.over)
        else {
            self.release_focus();
            return None;
        };
        self.layers.raise(layer);
        if focusable && (types || !passive) {
            self.set_focus(Some(id));
            // What is clicked can be seen, and must not slide away under the mouse.
            self.focus.is_fresh = false;
        } else if !self.release_focus() {
            self.set_focus(self.heir(layer).or(self.focus.on));
        }
        self.again = true;
        if !enabled || !body.contains(at) {
            return None;
        }
        self.pointer.grab = Some((id, button));
        let last = self.pointer.last_press.take();
        let double = last.is_some_and(|(last, place, time)| {
            (last, place) == (id, at) && self.seconds - time <= DOUBLE_CLICK_SECONDS
        });
        self.pointer.last_press = (!double && button == MouseButton::Left).then_some((id, at, self.seconds));
        (button == MouseButton::Left).then_some((id, Gesture::Press { double }))
    }
}
