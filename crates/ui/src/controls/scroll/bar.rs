//! The geometry, mouse and look of one scroll bar.

use std::ops::Range;

use runegrid_core::{Point, Rect};

use crate::Control;
use crate::axis::Axis;

/// The shortest bar that has arrows.
const MIN_LENGTH_WITH_ARROWS: i32 = 4;

struct Glyphs {
    start_arrow: char,
    track: char,
    thumb: char,
    end_arrow: char,
}

const HORIZONTAL: Glyphs = Glyphs { start_arrow: '◄', track: '─', thumb: '━', end_arrow: '►' };
const VERTICAL: Glyphs = Glyphs { start_arrow: '▲', track: '│', thumb: '█', end_arrow: '▼' };

/// One bar: an arrow at each end if there is room, and a thumb on the track between.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bar {
    /// The bar's cells. The area is empty if the bar is hidden.
    pub(super) area: Rect,
    pub(super) axis: Axis,
    /// How much of the content shows at once.
    pub(super) view: i64,
    /// How much content there is.
    pub(super) content: i64,
}

impl Bar {
    pub(super) fn empty(axis: Axis) -> Self {
        Self { area: Rect::default(), axis, view: 0, content: 0 }
    }

    pub(super) fn max_offset(self) -> i64 {
        self.content.saturating_sub(self.view).max(0)
    }

    pub(super) fn clamp(self, offset: i64) -> i64 {
        offset.clamp(0, self.max_offset())
    }

    /// How far along the bar the control's cell `at` is.
    fn position_of(self, at: Point) -> i32 {
        self.axis.pick(at.x.saturating_sub(self.area.x), at.y.saturating_sub(self.area.y))
    }

    /// The positions between the arrows.
    fn track(self) -> Range<i32> {
        let length = self.axis.pick(self.area.width, self.area.height);
        if length >= MIN_LENGTH_WITH_ARROWS { 1..length - 1 } else { 0..length.max(0) }
    }

    /// The positions of the thumb, when the content is scrolled to `offset`.
    fn thumb(self, offset: i64) -> Range<i32> {
        let track = self.track();
        let room = track.len() as i32;
        let max_offset = self.max_offset();

        let proportional = (f64::from(room) * self.view as f64 / self.content.max(1) as f64).round() as i32;
        // The thumb fills the track only when there is nothing to scroll.
        let max_length = if max_offset > 0 { room - 1 } else { room };
        let length = proportional.min(max_length).max(1).min(room);

        let travel = room - length;
        let mut start = (f64::from(travel) * offset as f64 / max_offset.max(1) as f64).round() as i32;
        // The thumb touches an end of the track only when the content is scrolled fully that way.
        if travel >= 2 && offset > 0 && offset < max_offset {
            start = start.clamp(1, travel - 1);
        }
        let start = track.start + start.clamp(0, travel);
        start..start + length
    }

    /// Returns `offset` after this pass's press or drag. `held` is the cell of the thumb that is being dragged, if any.
    pub(super) fn follow_mouse(self, control: &Control, offset: i64, held: &mut Option<i32>) -> i64 {
        if let Some(at) = control.pressed_at() {
            return self.press(at, offset, held);
        }
        match (control.dragged_to(), *held) {
            (Some(at), Some(held)) => self.drag(at, offset, held),
            _ => offset,
        }
    }

    /// A press on an arrow scrolls a step, one on the track scrolls a page, and one on the thumb takes hold of it.
    fn press(self, at: Point, offset: i64, held: &mut Option<i32>) -> i64 {
        *held = None;
        if !self.area.contains(at) {
            return offset;
        }
        let position = self.position_of(at);
        let thumb = self.thumb(offset);
        let step = if self.track().contains(&position) { self.view.max(1) } else { 1 };
        if position < thumb.start {
            offset - step
        } else if position >= thumb.end {
            offset.saturating_add(step)
        } else {
            *held = Some(position - thumb.start);
            offset
        }
    }

    fn drag(self, at: Point, offset: i64, held: i32) -> i64 {
        let track = self.track();
        let thumb = self.thumb(offset);
        let new_start = self.position_of(at).saturating_sub(held);
        // One cell stands for many offsets, so the offset stays until the thumb moves.
        if new_start == thumb.start {
            return offset;
        }
        let travel = (track.len() - thumb.len()).max(1);
        let fraction = f64::from(new_start.saturating_sub(track.start)) / travel as f64;
        (fraction * self.max_offset() as f64).round() as i64
    }

    pub(super) fn paint(self, control: &mut Control, offset: i64) {
        let is_disabled = control.state().disabled;
        let is_active = control.state().focused || control.part_state(self.area).mouse_over;
        let track = self.track();
        let thumb = self.thumb(offset);
        let glyphs = self.axis.pick(HORIZONTAL, VERTICAL);

        control.paint_on(self.area, |canvas, theme| {
            let thumb_style = if is_disabled {
                theme.item.disabled
            } else if is_active {
                theme.accent
            } else {
                theme.muted
            };
            for (position, at) in canvas.area().points().enumerate() {
                let position = position as i32;
                if position < track.start {
                    canvas.put(at, glyphs.start_arrow, theme.muted);
                } else if position >= track.end {
                    canvas.put(at, glyphs.end_arrow, theme.muted);
                } else if thumb.contains(&position) {
                    canvas.put(at, glyphs.thumb, thumb_style);
                } else {
                    canvas.put(at, glyphs.track, theme.border);
                }
            }
        });
    }
}
