//! Which control gets the keys, and where the focus goes when controls and windows come and go.

use runegrid_core::Rect;

use super::layers::{Layer, LayerKind};
use super::{Id, Record, Ui};

#[derive(Debug, Default)]
pub(super) struct Focus {
    /// The control that has the focus.
    pub(super) current: Option<Id>,
    /// The time at which that control got the focus.
    pub(super) since: f64,
    /// Whether the focus has moved since the GUI last settled, and so must be scrolled into view.
    pub(super) needs_reveal: bool,
    /// The control that has asked for the focus in this pass.
    pub(super) requested: Option<Id>,
    /// Where the focused control is, once this pass has added it.
    pub(super) area: Option<Rect>,
    /// The control whose tooltip the keyboard has asked for.
    pub(super) tooltip_owner: Option<Id>,
    /// Where the focus last was in each layer, oldest first.
    history: Vec<Visit>,
}

/// Where the focus last was in a layer.
#[derive(Clone, Copy, Debug)]
struct Visit {
    layer: Id,
    control: Id,
    /// The control's index among the layer's focusable ones, used to pick a neighbour if the control disappears.
    index: usize,
}

impl Focus {
    fn remember(&mut self, visit: Visit) {
        self.forget(visit.layer);
        self.history.push(visit);
    }

    fn forget(&mut self, layer: Id) {
        self.history.retain(|visit| visit.layer != layer);
    }
}

impl Ui {
    /// The controls that can have the focus now, in order.
    pub(super) fn focus_candidates(&self) -> impl DoubleEndedIterator<Item = &Record> {
        self.records.iter().filter(|record| record.is_focusable && self.layers.is_reachable(record.layer))
    }

    pub(super) fn focused_record(&self) -> Option<&Record> {
        self.record(self.focus.current?)
    }

    pub(super) fn set_focus(&mut self, id: Option<Id>) {
        if self.focus.current == id {
            return;
        }
        self.focus.current = id;
        self.focus.since = self.seconds;
        self.focus.needs_reveal = true;
        self.focus.tooltip_owner = None;
        self.needs_another_pass = true;
        if let Some(record) = self.focused_record() {
            self.layers.raise(record.layer);
        }
        self.remember_focus();
    }

    fn remember_focus(&mut self) {
        let Some(&Record { id, layer, .. }) = self.focused_record() else { return };
        let focusable = self.records_in(layer).filter(|record| record.is_focusable);
        let index = focusable.take_while(|record| record.id != id).count();
        self.focus.remember(Visit { layer, control: id, index });
    }

    /// Gives the keyboard back to the game, if a [passive](Self::passive) control has it, and returns whether one did.
    #[doc(alias = "blur")]
    pub fn release_focus(&mut self) -> bool {
        let Some(&Record { layer, is_passive: true, .. }) = self.focused_record() else { return false };
        self.focus.forget(layer);
        self.set_focus(None);
        true
    }

    /// The control to focus when `layer` gets the focus: the one that had it last, or else the one now at that index, or
    /// else the layer's default.
    pub(super) fn focus_target_in(&self, layer: Id) -> Option<Id> {
        let candidates = || self.focus_candidates().filter(|record| record.layer == layer);
        // A passive control leaves the keys to the game, but beneath a modal window or a pop-up the game gets none.
        let is_blocking = self.layers.get(layer).is_some_and(Layer::blocks_input);
        let wants_focus = |record: &Record| !record.is_passive || is_blocking;

        if let Some(visit) = self.focus.history.iter().find(|visit| visit.layer == layer) {
            if candidates().any(|record| record.id == visit.control) {
                return Some(visit.control);
            }
            if let Some(nearest) = candidates().take(visit.index + 1).last()
                && wants_focus(nearest)
            {
                return Some(nearest.id);
            }
        }

        let default = candidates().find(|record| wants_focus(record) && record.is_default_focus);
        let target = default.or_else(|| candidates().find(|record| wants_focus(record)))?;
        Some(target.id)
    }

    /// After a pass: makes sure that the focus is on something that can have it, if anything can.
    pub(super) fn repair_focus(&mut self) {
        self.focus.history.retain(|visit| self.layers.get(visit.layer).is_some());
        if let Some(id) = self.focus.requested
            && let Some(&Record { layer, is_focusable: true, .. }) = self.record(id)
        {
            // The control may be beneath a pop-up that is about to close. Recording a visit gives it the focus afterwards.
            self.focus.remember(Visit { layer, control: id, index: 0 });
        }

        let next = self.next_focus();
        self.focus.requested = None;
        for layer in &mut self.layers.list {
            layer.is_new = false;
        }
        self.set_focus(next);
        self.remember_focus();
    }

    /// The control that should have the focus at the end of a pass.
    fn next_focus(&self) -> Option<Id> {
        let can_have_focus = |id: Id| self.focus_candidates().any(|record| record.id == id);
        let front_to_back = || self.layers.list.iter().rev();

        if self.focus.requested.is_some_and(can_have_focus) {
            return self.focus.requested;
        }

        let mut just_opened = front_to_back().filter(|layer| layer.is_new && layer.kind != LayerKind::Base);
        if let Some(target) = just_opened.find_map(|layer| self.focus_target_in(layer.id)) {
            return Some(target);
        }

        if self.focus.current.is_some_and(can_have_focus) {
            return self.focus.current;
        }

        let visited_layers = self.focus.history.iter().rev().map(|visit| visit.layer);
        let all_layers = front_to_back().map(|layer| layer.id);
        visited_layers.chain(all_layers).find_map(|layer| self.focus_target_in(layer))
    }
}
