//! The container that controls are being added to.

use std::rc::Rc;

use runegrid_core::{Align, Canvas, Rect, Size};

use super::{Id, Response, Ui};
use crate::axis::PerAxis;
use crate::layout::{Layout, LayoutRequest, Plan, Slot, Track};
use crate::theme::Theme;

/// The innermost container.
#[derive(Clone, Debug, Default)]
pub(super) struct Scope {
    /// The id from which the children's ids are derived. Unlabelled containers inherit it, so wrapping controls in another
    /// row does not change their ids.
    pub(super) namespace: Id,
    /// An index into the layers.
    pub(super) layer: usize,
    pub(super) group: Id,
    /// The response of the control that is the container.
    pub(super) owner: Response,
    pub(super) area: Rect,
    pub(super) clip: Rect,
    pub(super) theme: Rc<Theme>,
    /// The alignment of children that set none of their own.
    pub(super) align: Option<Align>,
    pub(super) is_row: bool,
    pub(super) is_enabled: bool,
    pub(super) is_passive: bool,
    /// How many pop-ups enclose the container.
    pub(super) popup_depth: usize,
    /// Where each child goes, based on its layout request in the previous pass.
    pub(super) slots: Vec<Slot>,
    /// The children's layout requests so far in this pass.
    pub(super) requests: Vec<LayoutRequest>,
}

impl Scope {
    /// A copy of the scope with no children.
    pub(super) fn emptied(&self) -> Self {
        Self { theme: Rc::clone(&self.theme), slots: Vec::new(), requests: Vec::new(), ..*self }
    }

    /// The slot for the next child. It is empty if the previous pass had a different child at this position.
    pub(super) fn next_slot(&self, id: Id) -> Slot {
        match self.slots.get(self.requests.len()) {
            Some(&slot) if slot.id == id => slot,
            _ => Slot::default(),
        }
    }
}

/// The result of a container's closure, and the size that its children request.
pub(super) struct Measured<R> {
    pub(super) value: R,
    pub(super) tracks: PerAxis<Track>,
}

impl Ui {
    /// Runs `body` with `scope` as the innermost container, which is known as `id`.
    pub(super) fn enter<R>(
        &mut self,
        id: Id,
        mut scope: Scope,
        layout: Layout,
        body: impl FnOnce(&mut Self) -> R,
    ) -> Measured<R> {
        let previous_requests = self.previous_layout_requests.remove(&id).unwrap_or_default();
        let mut plan = Plan::new(layout, &previous_requests);
        scope.slots = plan.place(scope.area);

        let outer = std::mem::replace(&mut self.scope, scope);
        let value = body(self);
        // An option with nothing after it must not pass to what follows the container.
        self.clear_options();
        let inner = std::mem::replace(&mut self.scope, outer);

        if inner.requests != previous_requests {
            self.needs_another_pass = true;
            plan = Plan::new(layout, &inner.requests);
        }
        self.layout_requests.insert(id, inner.requests);
        Measured { value, tracks: plan.measure() }
    }

    /// Calls `paint` to draw on `area` of the screen or node, if any of that shows in the innermost container.
    pub(super) fn paint(&mut self, area: Rect, paint: impl FnOnce(&mut Canvas)) {
        let visible = area.intersection(self.scope.clip);
        if visible.is_empty() {
            return;
        }
        let mut clipped = self.layers.list[self.scope.layer].canvas(visible);
        let offset = area.corner() - visible.corner();
        paint(&mut clipped.region(Rect::at(offset, area.size())));
    }

    /// Fills the innermost container, or the screen, with the theme's backdrop. Call it before adding the container's
    /// children.
    #[doc(alias = "background")]
    pub fn backdrop(&mut self) {
        let style = self.scope.theme.backdrop;
        self.paint(self.scope.area, |canvas| canvas.fill(canvas.area(), ' ', style));
    }

    /// Whether the innermost container is a row.
    pub(crate) fn is_in_row(&self) -> bool {
        self.scope.is_row
    }

    /// The size of the screen or node that controls are being added to.
    pub fn site_size(&self) -> Size {
        self.layer().site.area.size()
    }

    /// The response of the innermost panel, window, row or other container, for making it a
    /// [`drop_target`](Self::drop_target) or a [`drag_source`](Self::drag_source).
    pub fn container(&self) -> Response {
        self.scope.owner
    }

    /// The cells of the innermost container, on the screen or its node.
    pub fn area(&self) -> Rect {
        self.scope.area
    }
}
