//! Opening and closing a control's pop-up.

use std::rc::Rc;

use super::Control;
use crate::state::layers::LayerKind;
use crate::state::popups::Popup;
use crate::state::{Ui, id_of};

/// Pop-ups.
impl Control<'_> {
    /// Opens the control's [pop-up](Self::popup). Any other pop-up closes, except those that contain the control.
    pub fn open_popup(&mut self) {
        self.close_popup();
        self.ui.popups.push(Popup { owner: self.id, group: self.ui.scope.group });
        self.show_again();
    }

    /// Closes every pop-up, except those that contain the control.
    pub fn close_popup(&mut self) {
        self.ui.close_popups_beyond(self.ui.scope.popup_depth);
    }

    /// Whether the control's pop-up is open.
    pub fn has_popup(&self) -> bool {
        self.next_popup().is_some_and(|popup| popup.owner == self.id)
    }

    /// Whether the pop-up of another control in its group is open.
    pub(crate) fn neighbour_has_popup(&self) -> bool {
        self.next_popup().is_some_and(|popup| popup.owner != self.id && popup.group == self.ui.scope.group)
    }

    /// The outermost open pop-up that does not contain the control.
    fn next_popup(&self) -> Option<&Popup> {
        self.ui.popups.get(self.ui.scope.popup_depth)
    }

    /// If the control's pop-up is open, calls `body` to fill it on a layer of its own, as [`Ui::float`] does.
    pub(crate) fn float_popup<R>(&mut self, body: impl FnOnce(&mut Ui) -> R) -> Option<R> {
        if !self.has_popup() {
            return None;
        }
        if self.state.disabled {
            self.close_popup();
            return None;
        }
        let site = self.ui.layer().site;
        let value = self.ui.on_layer(id_of((self.id, "popup")), site, LayerKind::Popup, |ui| {
            ui.scope.theme = Rc::clone(&self.theme);
            ui.scope.is_passive = false;
            body(ui)
        });
        Some(value)
    }
}
