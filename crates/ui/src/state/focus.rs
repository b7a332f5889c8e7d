//! Which control gets the keys, and how that moves.

use runegrid_core::{Key, KeyEvent, Modifiers, Point, Rect};

use super::{Id, Record, Ui};

#[derive(Debug, Default)]
pub(super) struct Focus {
    pub(super) on: Option<Id>,
    /// Whether it has moved since the GUI was last at rest.
    pub(super) is_fresh: bool,
    /// Asked for in this pass.
    pub(super) wanted: Option<Id>,
    /// Where the focused control is, once this pass has come to it.
    pub(super) seen: Option<Rect>,
    /// The control whose tooltip the keyboard has asked for.
    pub(super) explained: Option<Id>,
    /// Where it last was in each layer, oldest first.
    history: Vec<Visit>,
}

#[derive(Clone, Copy, Debug)]
struct Visit {
    layer: Id,
    control: Id,
    /// Its place among the layer's stops, for when the control is gone.
    ordinal: usize,
}

impl Ui {
    /// The controls that can have the focus now, in order.
    fn stops(&self) -> impl DoubleEndedIterator<Item = &Record> + Clone {
        self.records.iter().filter(|record| record.focusable && self.layers.is_reachable(record.layer))
    }

    pub(super) fn set_focus(&mut self, id: Option<Id>) {
        if std::mem::replace(&mut self.focus.on, id) == id {
            return;
        }
        (self.focus.is_fresh, self.focus.explained, self.again) = (true, None, true);
        if let Some(layer) = self.record(id).map(|record| record.layer) {
            self.layers.raise(layer);
        }
        self.note_visit();
    }

    fn note_visit(&mut self) {
        let Some(&Record { id, layer, .. }) = self.record(self.focus.on) else { return };
        let ordinal = self
            .records
            .iter()
            .filter(|record| record.focusable && record.layer == layer)
            .take_while(|record| record.id != id)
            .count();
        self.focus.history.retain(|visit| visit.layer != layer);
        self.focus.history.push(Visit { layer, control: id, ordinal });
    }

    /// Gives the keyboard back to the game, if a passive control has it, and says whether one did.
    pub fn release_focus(&mut self) -> bool {
        let Some(layer) =
            self.record(self.focus.on).filter(|record| record.passive).map(|record| record.layer)
        else {
            return false;
        };
        self.focus.history.retain(|visit| visit.layer != layer);
        self.set_focus(None);
        true
    }

    /// The control to have the focus when `layer` gets it: the one that had it last, or else one near that.
    pub(super) fn heir(&self, layer: Id) -> Option<Id> {
        let (stops, visit) = (
            self.stops().filter(|record| record.layer == layer),
            self.focus.history.iter().find(|visit| visit.layer == layer),
        );
        let is_eager = |record: &&Record| {
            !record.passive || self.layers.position(layer).is_some_and(|index| self.layers[index].blocks())
        };
        let same = stops.clone().find(|record| visit.is_some_and(|visit| visit.control == record.id));
        let near = || stops.clone().take(visit?.ordinal + 1).last().filter(is_eager);
        let first = || stops.clone().filter(is_eager).min_by_key(|record| !record.preferred);
        same.or_else(near).or_else(first).map(|record| record.id)
    }

    /// After a pass: makes sure that the focus is on something that can have it, if anything can.
    pub(super) fn mend_focus(&mut self) {
        let layers = &mut self.layers;
        self.focus.history.retain(|visit| layers.position(visit.layer).is_some());
        let is_opened = |layer: &mut super::layers::Layer| {
            (std::mem::take(&mut layer.is_new) && layer.kind.is_some()).then_some(layer.id)
        };
        let opened: Vec<_> = layers.list.iter_mut().filter_map(is_opened).collect();
        let asked = self.focus.wanted.take();
        if let Some(&Record { id, layer, .. }) = self.record(asked).filter(|record| record.focusable) {
            // It may be beneath a pop-up that is about to close.
            self.focus.history.retain(|visit| visit.layer != layer);
            self.focus.history.push(Visit { layer, control: id, ordinal: 0 });
        }
        let is_stop = |id: &Id| self.stops().any(|record| record.id == *id);
        let known = self.focus.history.iter().rev().map(|visit| visit.layer);
        let others = self.layers.list.iter().rev().map(|layer| layer.id);
        let next = asked
            .filter(is_stop)
            .or_else(|| opened.iter().rev().find_map(|&layer| self.heir(layer)))
            .or(self.focus.on.filter(is_stop))
            .or_else(|| known.chain(others).find_map(|layer| self.heir(layer)));
        self.set_focus(next);
        self.note_visit();
    }

    /// Moves the focus for a key that no control wanted, and says whether the key was one for that.
    pub(super) fn navigate(&mut self, KeyEvent { key, modifiers, .. }: KeyEvent) -> bool {
        let target = match key {
            _ if !(modifiers - Modifiers::SHIFT).is_empty() => None,
            Key::Escape => return self.release_focus(),
            Key::Tab => self.next_stop(modifiers.contains(Modifiers::SHIFT)),
            Key::Left => self.neighbour(Point::new(-1, 0)),
            Key::Right => self.neighbour(Point::new(1, 0)),
            Key::Up => self.neighbour(Point::new(0, -1)),
            Key::Down => self.neighbour(Point::new(0, 1)),
            _ => None,
        };
        self.set_focus(target.or(self.focus.on));
        target.is_some()
    }

    fn next_stop(&self, backwards: bool) -> Option<Id> {
        let mut stops: Vec<_> = self.stops().collect();
        // By layer, since a window may be made in the middle of another's controls.
        stops.sort_by_cached_key(|stop| self.records.iter().position(|record| record.layer == stop.layer));
        let stop_of = |record: &Record| if record.group == record.layer { record.id } else { record.group };
        let current = self.record(self.focus.on).map(stop_of);
        stops.dedup_by_key(|record| stop_of(record));
        if backwards {
            stops.reverse();
        }
        let next = stops
            .iter()
            .position(|record| Some(stop_of(record)) == current)
            .map_or(0, |index| (index + 1) % stops.len());
        stops.get(next).map(|record| {
            if Some(stop_of(record)) == current { self.focus.on.unwrap_or(record.id) } else { record.id }
        })
    }

    /// The nearest control in `direction`; or, past the last, the first in the same line.
    fn neighbour(&self, direction: Point) -> Option<Id> {
        let from = self.record(self.focus.on)?;
        let is_peer = |record: &&Record| {
            record.layer == from.layer && (from.group == from.layer || record.group == from.group)
        };
        let cost = |record: &Record| {
            let spans = |area: Rect| match direction {
                Point { x: 1, .. } => (area.x..area.right(), area.rows()),
                Point { x: -1, .. } => (area.right().saturating_neg()..area.x.saturating_neg(), area.rows()),
                Point { y: 1, .. } => (area.rows(), area.columns()),
                _ => (area.bottom().saturating_neg()..area.y.saturating_neg(), area.columns()),
            };
            let ((along, across), (own_along, own_across)) = (spans(record.area), spans(from.area));
            let ahead = i64::from(along.start) - i64::from(own_along.end);
            let aside = (i64::from(across.start.max(own_across.start))
                - i64::from(across.end.min(own_across.end))
                + 1)
            .max(0);
            // Sideways, only the same rows count. A column is half as wide as a row is high.
            let is_fit = aside == 0 || (ahead >= 0 && direction.x == 0);
            is_fit.then_some((ahead < 0, 4 * ahead + aside, across.start.abs_diff(own_across.start)))
        };
        let others = self.stops().filter(is_peer).filter(|record| record.id != from.id);
        Some(
            others
                .filter_map(|record| Some((cost(record)?, record.id)))
                .min_by_key(|&(cost, _)| cost)
                .map_or(from.id, |(_, id)| id),
        )
    }
}
