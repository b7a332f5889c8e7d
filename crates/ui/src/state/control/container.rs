//! Controls inside controls.

use std::rc::Rc;

use runegrid_core::Rect;

use super::Control;
use crate::axis::PerAxis;
use crate::layout::{Flow, Layout, Track};
use crate::state::Ui;
use crate::state::scope::Scope;

/// The result of laying out a container's content, from [`Control::inside`] or [`Control::scrolled`].
#[derive(Clone, Copy, Debug)]
pub struct Inside<R> {
    /// The value that the `body` closure returned.
    pub value: R,
    /// The width and height that the content asks for, with the padding. Give them to [`Control::request_size`].
    pub tracks: PerAxis<Track>,
    /// Whether anything in the content can have the focus.
    pub has_controls: bool,
    /// Whether anything in the content has the focus.
    pub has_focus: bool,
    /// Where the focused control is, if it has just got the focus and should be scrolled to.
    pub reveal: Option<Rect>,
}

impl Control<'_> {
    /// Calls `body` to add children in `area` of the control, clipped to `clip`. The [`Ui::gap`] and [`Ui::padding`]
    /// options override the values in `layout`.
    #[doc(alias = "children")]
    pub fn inside<'a, R>(
        &mut self,
        area: Rect,
        clip: Rect,
        layout: impl Into<Layout<'a>>,
        body: impl FnOnce(&mut Ui) -> R,
    ) -> Inside<R> {
        let mut layout = layout.into();
        layout.gap = self.options.gap.unwrap_or(layout.gap);
        layout.padding = self.options.padding.unwrap_or(layout.padding);

        let corner = self.area_on_site().corner();
        let clip = clip.moved(corner);
        let scope = self.inner_scope(area.moved(corner), clip, layout.flow);
        let id = self.ui.unique_id((self.id, "inside"));
        let first_record = self.ui.records.len();

        let outer_focus_area = self.ui.focus.area.take();
        let content = self.ui.enter(id, scope, layout, body);
        let focus_area = self.ui.focus.area;

        let mut reveal = None;
        if let Some(area) = focus_area {
            self.has_focus_within = true;
            // This container scrolls the focus into `clip`, so an outer container only needs to reveal that part.
            self.ui.focus.area = Some(area.kept_within(clip));
            if self.ui.focus.needs_reveal && !area.is_empty() {
                reveal = Some(Rect::at(area.corner() - corner, area.size()));
            }
        } else {
            self.ui.focus.area = outer_focus_area;
        }

        let layer = self.record().layer;
        let added = &self.ui.records[first_record..];
        Inside {
            value: content.value,
            tracks: content.tracks,
            has_controls: added.iter().any(|record| record.is_focusable && record.layer == layer),
            has_focus: focus_area.is_some(),
            reveal,
        }
    }

    /// Whether a child that can have the focus, other than the focused one, lies in `area` of the control.
    pub(crate) fn has_other_control_in(&self, area: Rect) -> bool {
        let area = area.moved(self.area_on_site().corner());
        let layer = self.record().layer;
        let children = self.ui.records[self.record_index + 1..].iter().filter(|record| record.layer == layer);
        let mut others =
            children.filter(|record| record.is_focusable && self.ui.focus.current != Some(record.id));
        others.any(|record| !record.area.intersection(area).is_empty())
    }

    /// Where the focused control is, from this control's corner, once it has been added.
    pub(crate) fn focused_area(&self) -> Option<Rect> {
        let area = self.ui.focused_record()?.area;
        Some(Rect::at(area.corner() - self.area_on_site().corner(), area.size()))
    }

    /// Calls `body` to add children in the control's whole area, then requests the size that they need.
    pub(crate) fn contain<'a, R>(
        &mut self,
        layout: impl Into<Layout<'a>>,
        body: impl FnOnce(&mut Ui) -> R,
    ) -> R {
        let inside = self.inside(self.area(), self.area(), layout, body);
        self.request_size(inside.tracks);
        inside.value
    }

    /// The scope for the control's children. `area` and `clip` are in the site's coordinates.
    fn inner_scope(&self, area: Rect, clip: Rect, flow: Flow) -> Scope {
        let outer = &self.ui.scope;
        let is_named = self.options.id.is_some() || !self.record().label.is_empty();
        let is_row = flow == Flow::Row;
        Scope {
            namespace: if is_named { self.id } else { outer.namespace },
            group: if self.options.is_group { self.id } else { outer.group },
            owner: self.response,
            area,
            clip: clip.intersection(outer.clip),
            theme: Rc::clone(&self.theme),
            align: if is_row { None } else { self.options.align.x },
            is_row,
            is_enabled: !self.state.disabled,
            is_passive: self.options.is_passive,
            ..outer.emptied()
        }
    }
}
