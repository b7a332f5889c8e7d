//! Moving the focus with Tab and the arrow keys.

use std::ops::Range;

use runegrid_core::{Key, KeyEvent, Modifiers, Rect, Side};

use super::{Id, Record, Ui};

/// In finding the nearest control, one cell in the arrow's direction counts as this many to the side. A column is half as
/// wide as a row is high.
const AHEAD_WEIGHT: i64 = 4;

impl Record {
    fn is_in_group(&self) -> bool {
        self.group != self.layer
    }

    /// All the controls in a group make one stop for Tab.
    fn tab_stop(&self) -> Id {
        if self.is_in_group() { self.group } else { self.id }
    }
}

impl Ui {
    /// Moves the focus for a key that no control wanted, and returns whether the key was used.
    pub(super) fn navigate(&mut self, event: KeyEvent) -> bool {
        let has_other_modifiers = !(event.modifiers - Modifiers::SHIFT).is_empty();
        if has_other_modifiers {
            return false;
        }
        let target = match event.key {
            Key::Escape => return self.release_focus(),
            // These are keys of editing, so a game must not turn its page while the player types.
            Key::PageUp | Key::PageDown => {
                return self.focused_record().is_some_and(|record| record.is_text_input);
            }
            Key::Tab => self.tab_target(event.modifiers),
            Key::Left => self.arrow_target(Side::Left),
            Key::Right => self.arrow_target(Side::Right),
            Key::Up => self.arrow_target(Side::Top),
            Key::Down => self.arrow_target(Side::Bottom),
            _ => None,
        };
        if target.is_some() {
            self.set_focus(target);
        }
        target.is_some()
    }

    /// The first control of the next tab stop; or, with Shift, of the one before.
    fn tab_target(&self, modifiers: Modifiers) -> Option<Id> {
        let mut stops: Vec<_> = self.focus_candidates().collect();
        // The stops are grouped by layer, since a window may be added in the middle of another layer's controls.
        stops.sort_by_cached_key(|stop| self.records.iter().position(|record| record.layer == stop.layer));
        stops.dedup_by_key(|record| record.tab_stop());
        if modifiers.contains(Modifiers::SHIFT) {
            stops.reverse();
        }

        let current_stop = self.focused_record().map(Record::tab_stop);
        let is_current = |record: &Record| Some(record.tab_stop()) == current_stop;
        let next = match stops.iter().position(|record| is_current(record)) {
            Some(index) => stops[(index + 1) % stops.len()],
            None => stops.first()?,
        };
        // When a group is the only stop, the focus stays where it is within the group.
        if is_current(next) { self.focus.current } else { Some(next.id) }
    }

    /// The nearest control in `direction`. If there is none, the search wraps round to the far end of the same line, and
    /// failing that returns the focused control.
    fn arrow_target(&self, direction: Side) -> Option<Id> {
        let from = self.focused_record()?;
        let mut target = from.id;
        let mut shortest = None;
        for record in self.focus_candidates() {
            let is_peer = record.layer == from.layer && (!from.is_in_group() || record.group == from.group);
            if !is_peer || record.id == from.id {
                continue;
            }
            let Some(distance) = Distance::between(from.area, record.area, direction) else { continue };
            if shortest.is_none_or(|shortest| distance < shortest) {
                shortest = Some(distance);
                target = record.id;
            }
        }
        Some(target)
    }
}

/// How far one control is from another, for an arrow key. The fields are compared in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    /// A control behind is reached only by wrapping round, when there is none ahead.
    is_behind: bool,
    /// The weighted distance. It is negative for a control behind, so that wrapping round picks the furthest one.
    weighted_cells: i64,
    /// How far the two controls' starts are out of line.
    misalignment: u32,
}

impl Distance {
    /// The distance from `from` to `to`, or `None` if the arrow in `direction` cannot lead there.
    fn between(from: Rect, to: Rect, direction: Side) -> Option<Self> {
        let ahead = i64::from(span_along(to, direction).start) - i64::from(span_along(from, direction).end);

        let from_across = span_across(from, direction);
        let to_across = span_across(to, direction);
        let overlap_start = i64::from(from_across.start.max(to_across.start));
        let overlap_end = i64::from(from_across.end.min(to_across.end));
        let aside = (overlap_start - overlap_end + 1).max(0);

        // Left, Right and wrapping round keep to the same line. Up and Down may also step aside.
        let may_step_aside = ahead >= 0 && matches!(direction, Side::Top | Side::Bottom);
        if aside > 0 && !may_step_aside {
            return None;
        }
        Some(Self {
            is_behind: ahead < 0,
            weighted_cells: AHEAD_WEIGHT * ahead + aside,
            misalignment: to_across.start.abs_diff(from_across.start),
        })
    }
}

/// The cells of `area` on an axis that increases in `direction`.
fn span_along(area: Rect, direction: Side) -> Range<i32> {
    match direction {
        Side::Right => area.columns(),
        Side::Bottom => area.rows(),
        Side::Left => area.right().saturating_neg()..area.x.saturating_neg(),
        Side::Top => area.bottom().saturating_neg()..area.y.saturating_neg(),
    }
}

/// The cells of `area` at right angles to `direction`.
fn span_across(area: Rect, direction: Side) -> Range<i32> {
    match direction {
        Side::Left | Side::Right => area.rows(),
        Side::Top | Side::Bottom => area.columns(),
    }
}
