//! What a control with rows tells drag and drop.

use runegrid_core::{Point, Rect};

use super::Control;
use crate::state::PointedRow;
use crate::state::drag::Phase;
use crate::state::input::Input;

/// Drag and drop of a control's own rows or items. Cells are counted from the control's own corner.
impl Control<'_> {
    /// The cell at which the mouse would pick something up from this control, or drop something on it. This is `None` if the
    /// mouse is elsewhere, or the keys are at work, in which case the control's cursor counts.
    pub fn pointed_at(&self) -> Option<Point> {
        match self.ui.drag_phase() {
            Some(Phase::Mouse(_)) => self.drag_hovered_at(),
            Some(Phase::Keys) => None,
            _ if matches!(self.ui.input, Some(Input::PickUp)) => None,
            _ => self.hovered_at(),
        }
    }

    /// The cell over which the mouse holds a dragged thing, if it is over this control or one of its children.
    pub(crate) fn drag_hovered_at(&self) -> Option<Point> {
        let drag = self.ui.drag.as_ref()?;
        if !matches!(drag.phase, Phase::Mouse(_)) || !drag.hovered.contains(&self.id) {
            return None;
        }
        Some(self.ui.pointer.at - self.area_on_site().corner())
    }

    /// Reports the row or item that is [pointed at](Self::pointed_at), and its cells. [`Ui::drag_rows`](crate::Ui::drag_rows)
    /// and [`Dropped::row`](crate::Dropped::row) then give that index.
    pub fn report_row(&mut self, index: usize, area: Rect) {
        let area = area.moved(self.area_on_site().corner());
        self.record_mut().pointed_row = Some(PointedRow { index, area });
    }
}
