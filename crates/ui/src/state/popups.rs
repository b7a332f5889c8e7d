//! The pop-ups that are open, and closing them and windows.

use super::{Id, LayerKind, Response, Ui};

/// A pop-up that is open.
#[derive(Clone, Copy, Debug)]
pub(super) struct Popup {
    /// The control that opened it.
    pub(super) owner: Id,
    /// The group of that control.
    pub(super) group: Id,
}

impl Ui {
    /// Closes the window or pop-up that this is called in.
    pub fn close(&mut self) {
        if self.layer().kind == LayerKind::Popup {
            self.popups.truncate(self.scope.popup_depth.saturating_sub(1));
        } else {
            self.is_close_requested = true;
        }
        self.needs_another_pass = true;
    }

    /// Whether [`close`](Self::close) has been called in a window since this was last asked.
    pub(crate) fn take_close_request(&mut self) -> bool {
        std::mem::take(&mut self.is_close_requested)
    }

    /// Closes every pop-up and menu.
    pub(crate) fn close_popups(&mut self) {
        self.close_popups_beyond(0);
    }

    /// Closes all pop-ups but the outermost `depth`.
    pub(super) fn close_popups_beyond(&mut self, depth: usize) {
        if self.popups.len() > depth {
            self.popups.truncate(depth);
            self.needs_another_pass = true;
        }
    }

    /// After a pass: closes a pop-up whose owner has gone, and all that were opened from it.
    pub(super) fn close_orphaned_popups(&mut self) {
        if let Some(orphan) = self.popups.iter().position(|popup| self.record(popup.owner).is_none()) {
            self.popups.truncate(orphan);
        }
    }

    /// Whether the pop-up of `control` is open.
    pub(crate) fn has_popup_of(&self, control: Response) -> bool {
        self.popups.iter().any(|popup| popup.owner == control.id)
    }

    /// Whether this is called in a pop-up.
    pub(crate) fn is_in_popup(&self) -> bool {
        self.scope.popup_depth > 0
    }
}
