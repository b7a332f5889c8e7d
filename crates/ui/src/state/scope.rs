//! Controls inside controls.

use std::rc::Rc;

use runegrid_core::{Align, Canvas, Rect};

use super::{Control, Id, Ui};
use crate::layout::{Flow, Layout, Plan, Request, Slot, Track};
use crate::theme::Theme;

/// The innermost container.
#[derive(Clone, Debug, Default)]
pub(super) struct Scope {
    /// What ids are made from. Containers with no label do not count, so that one more row renames nothing.
    pub(super) name: Id,
    pub(super) layer: usize,
    pub(super) group: Id,
    pub(super) area: Rect,
    pub(super) clip: Rect,
    pub(super) theme: Rc<Theme>,
    pub(super) align: Option<Align>,
    pub(super) is_row: bool,
    pub(super) enabled: bool,
    pub(super) passive: bool,
    /// How many pop-ups it is in.
    pub(super) depth: usize,
    pub(super) slots: Vec<Slot>,
    pub(super) requests: Vec<Request>,
}

impl Scope {
    /// The same, with nothing in it.
    pub(super) fn emptied(&self) -> Self {
        Self { theme: Rc::clone(&self.theme), slots: Vec::new(), requests: Vec::new(), ..*self }
    }
}

/// What came of a container's content.
#[derive(Clone, Copy, Debug)]
pub struct Inside<R> {
    /// What the author's closure gave.
    pub value: R,
    /// The width and height that it asks for, with the padding.
    pub tracks: [Track; 2],
    /// Whether anything in it can have the focus.
    pub has_controls: bool,
    /// Whether anything in it has the focus.
    pub has_focus: bool,
    /// Where that thing is, if it has just got the focus and should be scrolled to.
    pub reveal: Option<Rect>,
}

impl Ui {
    /// Runs `body` with `scope` as the innermost container, which is known as `id`.
    pub(super) fn enter<R>(
        &mut self,
        id: Id,
        mut scope: Scope,
        layout: Layout,
        body: impl FnOnce(&mut Self) -> R,
    ) -> (R, [Track; 2]) {
        let before = self.plans[0].remove(&id).unwrap_or_default();
        let plan = Plan::new(layout, &before);
        scope.slots = plan.place(scope.area);
        let outer = std::mem::replace(&mut self.scope, scope);
        let value = body(self);
        // An option with nothing after it must not pass to what follows the container.
        self.options = Default::default();
        let requests = std::mem::replace(&mut self.scope, outer).requests;
        self.again |= requests != before;
        let tracks = if requests == before { plan.measure() } else { Plan::new(layout, &requests).measure() };
        self.plans[1].insert(id, requests);
        (value, tracks)
    }

    pub(super) fn paint(&mut self, area: Rect, paint: impl FnOnce(&mut Canvas)) {
        let shown = area.intersection(self.scope.clip);
        if !shown.is_empty() {
            let mut clipped = self.layers[self.scope.layer].canvas(shown);
            paint(&mut clipped.region(Rect::at(area.corner() - shown.corner(), area.size())));
        }
    }

    /// Fills the innermost container, or the screen, with the theme's backdrop. It comes before what stands on it.
    pub fn backdrop(&mut self) {
        let (area, style) = (self.scope.area, self.scope.theme.backdrop);
        self.paint(area, |canvas| canvas.fill(canvas.area(), ' ', style));
    }

    /// Whether the innermost container is a row.
    pub(crate) fn is_in_row(&self) -> bool {
        self.scope.is_row
    }

    /// The size of the screen or node that this is on.
    pub fn site_size(&self) -> runegrid_core::Size {
        self.layers[self.scope.layer].site.area.size()
    }

    /// The cells of the innermost container, on the screen or its node.
    pub fn area(&self) -> Rect {
        self.scope.area
    }
}

impl Control<'_> {
    /// Lets `body` add things in `area`, of which only `clip` shows. The author's `gap` and `padding` win over those of
    /// `layout`.
    pub fn inside<'a, R>(
        &mut self,
        area: Rect,
        clip: Rect,
        layout: impl Into<Layout<'a>>,
        body: impl FnOnce(&mut Ui) -> R,
    ) -> Inside<R> {
        let (corner, options, layout) = (self.place().corner(), &self.options, layout.into());
        let layout = Layout {
            gap: options.gap.unwrap_or(layout.gap),
            padding: options.padding.unwrap_or(layout.padding),
            ..layout
        };
        let (outer, is_named) =
            (&self.ui.scope, options.id.is_some() || !self.ui.records[self.record].label.is_empty());
        let scope = Scope {
            name: if is_named { self.id } else { outer.name },
            group: if options.group { self.id } else { outer.group },
            area: area.moved(corner),
            clip: clip.moved(corner).intersection(outer.clip),
            theme: Rc::clone(&self.theme),
            align: options.align[0].filter(|_| layout.flow != Flow::Row),
            is_row: layout.flow == Flow::Row,
            enabled: !self.state.disabled,
            passive: options.passive,
            ..outer.emptied()
        };
        let (id, first, seen) =
            (self.ui.unique((self.id, "inside")), self.ui.records.len(), self.ui.focus.seen.take());
        let (value, tracks) = self.ui.enter(id, scope, layout, body);

        let found = self.ui.focus.seen;
        // A container further out need only show the place that this one scrolls it to.
        self.ui.focus.seen = found.map(|area| area.kept_within(clip.moved(corner))).or(seen);
        self.holds_focus |= found.is_some();
        let layer = self.ui.records[self.record].layer;
        Inside {
            value,
            tracks,
            has_controls: self.ui.records[first..]
                .iter()
                .any(|record| record.focusable && record.layer == layer),
            has_focus: found.is_some(),
            reveal: found
                .filter(|area| self.ui.focus.is_fresh && !area.is_empty())
                .map(|area| Rect::at(area.corner() - corner, area.size())),
        }
    }
}
