//! Scrolling, and scroll bars.

use std::ops::Range;

use runegrid_core::{Key, Modifiers, Point, Rect};

use crate::{Control, Response, Shape, Ui};

/// The rows that one notch of the wheel scrolls.
const WHEEL_STEP: i64 = 3;

/// When scroll bars show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bars {
    /// When the content does not fit.
    #[default]
    AsNeeded,
    /// Even when it does.
    Always,
    /// The wheel and the keys still scroll.
    Never,
}

/// One bar: an arrow at each end if there is room, and a grip on the track between.
#[derive(Clone, Copy, Debug, Default)]
struct Bar {
    area: Rect,
    axis: usize,
    view: i64,
    content: i64,
}

impl Bar {
    fn last(self) -> i64 {
        self.content.saturating_sub(self.view).max(0)
    }

    fn track(self) -> Range<i32> {
        let length = [self.area.width, self.area.height][self.axis];
        if length >= 4 { 1..length - 1 } else { 0..length.max(0) }
    }

    fn grip(self, offset: i64) -> Range<i32> {
        let (track, room) = (self.track(), self.track().len() as i32);
        let share = (f64::from(room) * self.view as f64 / self.content.max(1) as f64).round() as i32;
        let length = share.min(room - i32::from(self.last() > 0)).max(1).min(room);
        let start = (f64::from(room - length) * offset as f64 / self.last().max(1) as f64).round() as i32;
        // It touches an end only when there is no more that way.
        let margin = i32::from(room - length >= 2 && (1..self.last()).contains(&offset));
        let start = track.start + start.clamp(margin, room - length - margin);
        start..start + length
    }

    /// The offset that the mouse asks for. `held` is the cell of the grip that it holds.
    fn drive(self, control: &Control, offset: i64, held: &mut Option<i32>) -> i64 {
        let along =
            |at: Point| [at.x.saturating_sub(self.area.x), at.y.saturating_sub(self.area.y)][self.axis];
        let (track, grip) = (self.track(), self.grip(offset));
        if let Some(at) = control.pressed_at() {
            let place = Some(along(at)).filter(|_| self.area.contains(at));
            *held = place.filter(|place| grip.contains(place)).map(|place| place - grip.start);
            let step = |place: i32| if track.contains(&place) { self.view.max(1) } else { 1 };
            return match place {
                Some(place) if place < grip.start => offset - step(place),
                Some(place) if place >= grip.end => offset.saturating_add(step(place)),
                _ => offset,
            };
        }
        match control.dragged_to().zip(*held).map(|(at, held)| along(at).saturating_sub(held)) {
            Some(start) if start != grip.start => {
                let travel = (track.len() - grip.len()).max(1);
                (f64::from(start.saturating_sub(track.start)) / travel as f64 * self.last() as f64).round()
                    as i64
            }
            _ => offset,
        }
    }

    fn paint(self, control: &mut Control, offset: i64) {
        let (state, track, grip) = (control.part(self.area, true), self.track(), self.grip(offset));
        control.paint_on(self.area, |canvas, theme| {
            let [first, rail, thumb, last] = [['◄', '─', '━', '►'], ['▲', '│', '█', '▼']][self.axis];
            let lit = if state.disabled {
                theme.item.disabled
            } else if state.focused || state.mouse_over {
                theme.accent
            } else {
                theme.muted
            };
            for (place, at) in (0..).zip(canvas.area().points()) {
                match place {
                    _ if place < track.start => canvas.put(at, first, theme.muted),
                    _ if place >= track.end => canvas.put(at, last, theme.muted),
                    _ if grip.contains(&place) => canvas.put(at, thumb, lit),
                    _ => canvas.put(at, rail, theme.border),
                }
            }
        });
    }
}

/// How far a control's content is scrolled, with the bars, wheel and keys that change that. Pairs are across and then
/// down. A control [keeps](Control::keep) one, and in each pass calls [`fit`](Self::fit) first and
/// [`paint`](Self::paint) last.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scroll {
    /// The first column and row that show.
    pub offset: [i64; 2],
    bars: [Bar; 2],
    held: [Option<i32>; 2],
}

impl Scroll {
    /// Shows `content` columns and rows in `area`, follows the mouse, and gives the part that the bars leave.
    pub fn fit(&mut self, control: &mut Control, area: Rect, content: [i64; 2], bars: Bars) -> Rect {
        let needs = |axis: usize, other: bool| {
            let (room, beside) = ([area.width, area.height][axis], [area.height, area.width][axis]);
            beside > 1
                && (bars == Bars::Always
                    || (bars == Bars::AsNeeded && content[axis] > i64::from(room - i32::from(other))))
        };
        let [across, down] = [needs(0, needs(1, false)), needs(1, needs(0, false))].map(i32::from);
        let view = Rect { width: (area.width - down).max(0), height: (area.height - across).max(0), ..area };
        let areas = [
            Rect::new(view.x, view.bottom(), view.width, across),
            Rect::new(view.right(), view.y, down, view.height),
        ];
        self.bars = [0, 1].map(|axis| Bar {
            area: areas[axis],
            axis,
            view: [view.width, view.height][axis].into(),
            content: content[axis],
        });
        if self.overflows() {
            let mut notches = control.wheel();
            if control.mouse_modifiers().contains(Modifiers::SHIFT) || self.bars[1].last() == 0 {
                notches = Point::new(notches.x.saturating_add(notches.y), 0);
            }
            let moved =
                [0, 1].map(|axis| self.bars[axis].drive(control, self.offset[axis], &mut self.held[axis]));
            self.offset = [0, 1].map(|axis| {
                moved[axis].saturating_add(
                    WHEEL_STEP.min(self.bars[axis].view) * i64::from([notches.x, notches.y][axis]),
                )
            });
        }
        self.clamp();
        view
    }

    fn clamp(&mut self) {
        // A control has no size in its first pass, and must not lose its place for that.
        if self.bars.iter().all(|bar| bar.view > 0) {
            self.offset = [0, 1].map(|axis| self.offset[axis].clamp(0, self.bars[axis].last()));
        }
    }

    /// Whether any of the content does not show.
    pub fn overflows(&self) -> bool {
        self.bars.iter().any(|bar| bar.last() > 0) && self.bars.iter().all(|bar| bar.view > 0)
    }

    /// Whether the mouse's last press was on a grip.
    pub fn is_held(&self) -> bool {
        self.held != [None; 2]
    }

    /// Scrolls as little as it takes to show these columns and rows, or else their start. An empty range asks nothing.
    pub fn reveal(&mut self, spans: [Range<i64>; 2]) {
        for ((offset, bar), span) in self
            .offset
            .iter_mut()
            .zip(self.bars)
            .zip(spans)
            .filter(|((_, bar), span)| bar.view > 0 && !span.is_empty())
        {
            *offset = (*offset).max(span.end - bar.view).min(span.start);
        }
        self.clamp();
    }

    /// Takes Page Up and Page Down.
    pub fn page_keys(&mut self, control: &mut Control) {
        let page = (self.bars[1].view - 1).max(1);
        self.offset[1] = self.offset[1]
            .saturating_add(control.keys([(Key::PageUp, -page), (Key::PageDown, page)]).unwrap_or(0));
        self.clamp();
    }

    /// Takes those, Home and End, and the arrows in each direction that there is to scroll in.
    pub fn keys(&mut self, control: &mut Control) {
        for (axis, less, more) in [(1, Key::Up, Key::Down), (0, Key::Left, Key::Right)] {
            let (offset, last) = (self.offset[axis], self.bars[axis].last());
            if last > 0 {
                self.offset[axis] = control
                    .keys([
                        (less, offset - 1),
                        (more, offset.saturating_add(1)),
                        (Key::Home, 0),
                        (Key::End, last),
                    ])
                    .unwrap_or(offset);
            }
        }
        self.page_keys(control);
    }

    /// Draws the bars.
    pub fn paint(&self, control: &mut Control) {
        self.bars.iter().for_each(|bar| bar.paint(control, self.offset[bar.axis].clamp(0, bar.last())));
    }
}

/// A scroll bar by itself.
#[derive(Debug)]
#[must_use = "a scroll bar does nothing until it is shown"]
pub struct ScrollBar<'a> {
    label: &'a str,
    offset: &'a mut usize,
    bar: Bar,
}

impl<'a> ScrollBar<'a> {
    /// An upright bar for showing `view` of `content` things, from `offset` on.
    pub fn new(label: &'a str, offset: &'a mut usize, view: usize, content: usize) -> Self {
        let [view, content] = [view, content].map(|count| count.try_into().unwrap_or(i64::MAX));
        Self { label, offset, bar: Bar { axis: 1, view, content, ..Bar::default() } }
    }

    /// Lays it on its side.
    pub fn horizontal(self) -> Self {
        Self { bar: Bar { axis: 0, ..self.bar }, ..self }
    }

    /// Adds it.
    pub fn show(self, ui: &mut Ui) -> Response {
        let axis = self.bar.axis;
        let mut control =
            ui.control([Shape::new(self.label, (16, 1)).wide(), Shape::new(self.label, (1, 8)).tall()][axis]);
        let (bar, mut held) = (Bar { area: control.area(), ..self.bar }, control.recall());
        let (now, notches) = ((*self.offset).try_into().unwrap_or(i64::MAX).min(bar.last()), control.wheel());
        let steps = [
            ([Key::Left, Key::Up][axis], -1),
            ([Key::Right, Key::Down][axis], 1),
            (Key::PageUp, -bar.view),
            (Key::PageDown, bar.view),
            (Key::Home, -now),
            (Key::End, bar.last()),
        ];
        let step = control.keys(steps).unwrap_or(i64::from(notches.x) + i64::from(notches.y));
        let offset = bar.drive(&control, now, &mut held).saturating_add(step).clamp(0, bar.last());
        control.set(self.offset, offset as usize);
        control.keep(held);
        bar.paint(&mut control, offset);
        control.response()
    }
}
