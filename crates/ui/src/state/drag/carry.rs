//! Where a dragged thing is, and what letting go of it there would do.

use runegrid_core::Point;

use super::{Drag, Phase};
use crate::state::{Record, Ui};

/// A press becomes a drag when the mouse has gone this many columns, or one row. A finger is not steadier than that.
const MIN_COLUMNS: u32 = 2;

impl Drag {
    /// Notes that the mouse is on the cell `at` of the screen.
    pub(in crate::state) fn follow_mouse(&mut self, at: Point) {
        let is_following = match self.phase {
            Phase::Pressed(start) => at.y != start.y || at.x.abs_diff(start.x) >= MIN_COLUMNS,
            Phase::Mouse(_) => true,
            Phase::Keys => false,
        };
        if is_following {
            self.phase = Phase::Mouse(at);
        }
    }
}

impl Ui {
    pub(in crate::state) fn drag_phase(&self) -> Option<Phase> {
        Some(self.drag.as_ref()?.phase)
    }

    /// Ends the drag, if there is one, and makes sure that the mouse's button does not come up as a click.
    pub(in crate::state) fn cancel_drag(&mut self) {
        if self.drag.take().is_some() {
            self.pointer.grab = None;
        }
    }

    /// The controls that the dragged thing is over, innermost first.
    pub(in crate::state) fn under_drag(&self) -> Vec<&Record> {
        let Some(drag) = &self.drag else { return Vec::new() };
        if drag.phase != Phase::Keys {
            return drag.hovered.iter().filter_map(|&id| self.record(id)).collect();
        }

        let Some(focused) = self.focused_record() else { return Vec::new() };
        // A container's record comes before those of its children.
        let from_focused = self.records.iter().rev().skip_while(|record| record.id != focused.id);
        let is_around = |record: &&Record| {
            record.layer == focused.layer && record.visible.contains(focused.visible.corner())
        };
        from_focused.filter(is_around).collect()
    }

    /// The control that would get the dragged thing, if it were dropped now.
    pub(in crate::state) fn receiver(&self) -> Option<&Record> {
        if self.is_over_source() {
            return None;
        }
        let mut under = self.under_drag().into_iter();
        under.find(|record| record.accepts_drop && self.layers.is_reachable(record.layer))
    }

    /// Whether the dragged thing is just where it was picked up. Letting go of it there is a click.
    pub(in crate::state) fn is_over_source(&self) -> bool {
        let Some(drag) = &self.drag else { return false };
        let under = self.under_drag();
        under.first().is_some_and(|record| record.id == drag.source && record.row() == drag.source_row)
    }
}
