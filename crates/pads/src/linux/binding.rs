//! The tie between a key or an axis of a device and a control with a standard name.

use evdev::{AbsInfo, AbsoluteAxisCode, KeyCode};
use runegrid_core::{Pad, PadAxis};

use super::description::Snapshot;

#[derive(Clone, Copy, Debug)]
pub(super) struct Binding {
    pub(super) source: Source,
    pub(super) target: Target,
}

/// A control of the device, which has a level from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(super) enum Source {
    Key(KeyCode),
    Axis(AbsoluteAxisCode, Span),
    /// An axis whose level runs the other way, from 1 to 0.
    InvertedAxis(AbsoluteAxisCode, Span),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Target {
    Button(Pad),
    Axis(PadAxis, Span),
}

/// The part of an axis that the levels from 0 to 1 cover.
#[derive(Clone, Copy, Debug)]
pub(super) enum Span {
    /// From the lowest value to the highest.
    Whole,
    /// From the centre to the highest value.
    Positive,
    /// From the centre to the lowest value.
    Negative,
}

impl Binding {
    /// How far this pushes its target: from -1 to 1 for a stick, and from 0 to 1 for a trigger or a button.
    pub(super) fn value(self, snapshot: &Snapshot) -> f64 {
        let Some(level) = self.source.level(snapshot) else { return 0.0 };
        match self.target {
            Target::Button(_) | Target::Axis(_, Span::Positive) => level,
            Target::Axis(_, Span::Negative) => -level,
            Target::Axis(_, Span::Whole) => level * 2.0 - 1.0,
        }
    }
}

impl Source {
    /// Returns `None` for an axis that the device lacks.
    fn level(self, snapshot: &Snapshot) -> Option<f64> {
        match self {
            Self::Key(key) => Some(if snapshot.held.contains(&key) { 1.0 } else { 0.0 }),
            Self::Axis(axis, span) => Some(span.level(snapshot.axes.get(&axis)?)),
            Self::InvertedAxis(axis, span) => Some(1.0 - span.level(snapshot.axes.get(&axis)?)),
        }
    }
}

impl Span {
    fn level(self, axis: &AbsInfo) -> f64 {
        let position = position(axis);
        match self {
            Self::Whole => f64::midpoint(position, 1.0),
            Self::Positive => position.max(0.0),
            Self::Negative => (-position).max(0.0),
        }
    }
}

/// Where an axis is in its range, from -1 to 1. Each side has its own scale, so that 128 is exactly the centre of 0 to 255.
fn position(axis: &AbsInfo) -> f64 {
    let minimum = f64::from(axis.minimum());
    let maximum = f64::from(axis.maximum());
    let centre = f64::midpoint(minimum, maximum).ceil();
    let offset = f64::from(axis.value()) - centre;
    let reach = if offset < 0.0 { centre - minimum } else { maximum - centre };
    if reach > 0.0 { (offset / reach).clamp(-1.0, 1.0) } else { 0.0 }
}
