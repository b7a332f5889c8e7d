//! Scrolling a control's content.

mod bar;
mod scroll_bar;

use std::ops::Range;

use runegrid_core::{Key, Modifiers, Point, Rect};

use crate::Control;
use crate::axis::{Axis, PerAxis};
use bar::Bar;
pub use scroll_bar::ScrollBar;

/// The rows that one notch of the wheel scrolls.
const WHEEL_STEP: i64 = 3;
/// How long a dragged thing must rest on the first or the last row before the content scrolls.
const EDGE_DELAY_SECONDS: f64 = 0.6;
/// How long each row then takes.
const EDGE_ROW_SECONDS: f64 = 0.08;

/// When scroll bars show, in a [`surface_viewer`](crate::Ui::surface_viewer) or a [`Scroll`].
///
/// ```
/// use runegrid::prelude::*;
///
/// let map = Surface::from_text("abcde\nfghij\nklmno");
/// let scene = with_ui(move |ui, _| {
///     ui.plain().surface_viewer("Map", &map, Bars::AsNeeded);
/// });
/// assert_eq!(Harness::with_size(scene, (4, 3)).rows(), ["abc█", "fgh│", "━━─"]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bars {
    /// A bar shows when the content does not fit.
    #[default]
    AsNeeded,
    /// Both bars show, even when the content fits.
    Always,
    /// No bar shows. The wheel and the keys still scroll.
    Never,
}

impl Bars {
    /// Whether `content` needs a bar when there is `room` for it.
    fn are_needed(self, content: i64, room: i32) -> bool {
        match self {
            Self::AsNeeded => content > i64::from(room),
            Self::Always => true,
            Self::Never => false,
        }
    }

    /// The cells of `area` that are left for `content` beside its bars.
    fn view(self, area: Rect, content: PerAxis<i64>) -> Rect {
        // A bar is left out if it would take the only row or column.
        let needs_bar_below = |width: i32| area.height > 1 && self.are_needed(content.x, width);
        let needs_bar_at_right = |height: i32| area.width > 1 && self.are_needed(content.y, height);

        // One bar may take the room in which the content would have fitted without the other.
        let width = if needs_bar_at_right(area.height) { area.width - 1 } else { area.width };
        let height = if needs_bar_below(area.width) { area.height - 1 } else { area.height };

        let mut view = area;
        if needs_bar_below(width) {
            view.height -= 1;
        }
        if needs_bar_at_right(height) {
            view.width -= 1;
        }
        view
    }
}

/// How far the content of a control of your own is scrolled, with the bars, wheel and keys that change that.
///
/// The control [keeps](Control::keep) a `Scroll` between passes. In each pass it calls [`fit`](Self::fit) first, then draws
/// its content from [`offset`](Self::offset) on, and calls [`paint`](Self::paint) last.
///
/// ```
/// use runegrid::prelude::*;
/// use runegrid::ui::{PerAxis, Scroll};
///
/// /// The numbers below 100, a row each.
/// fn numbers(ui: &mut Ui) {
///     let mut control = ui.control(Shape::new("Numbers", (4, 2)));
///     let mut scroll: Scroll = control.recall();
///     let area = control.area();
///     let view = scroll.fit(&mut control, area, PerAxis::new(0, 100), Bars::AsNeeded);
///     scroll.handle_keys(&mut control);
///     control.paint_on(view, |canvas, theme| {
///         for y in view.rows() {
///             let number = scroll.offset.y + i64::from(y);
///             canvas.print((0, y), number.to_string(), theme.text);
///         }
///     });
///     scroll.paint(&mut control);
///     control.keep(scroll);
/// }
///
/// let mut game = Harness::with_size(with_ui(|ui, _| numbers(ui)), (4, 2));
/// assert_eq!(game.press(Key::End).rows(), ["98 │", "99 █"]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Scroll {
    /// The first column and row of the content that show.
    pub offset: PerAxis<i64>,
    bars: PerAxis<Bar>,
    /// The cell of each bar's thumb that the mouse holds.
    held: PerAxis<Option<i32>>,
    /// When a dragged thing that rests at an edge next scrolls a row.
    next_edge_step: Option<f64>,
}

impl Default for Scroll {
    fn default() -> Self {
        Self {
            offset: PerAxis::default(),
            bars: PerAxis::from_fn(Bar::empty),
            held: PerAxis::default(),
            next_edge_step: None,
        }
    }
}

impl Scroll {
    /// Lays out content of this many columns and rows in `area` of the control, and handles the mouse. Returns the part of
    /// `area` that the bars do not cover.
    pub fn fit(&mut self, control: &mut Control, area: Rect, content: PerAxis<i64>, bars: Bars) -> Rect {
        let mut view = bars.view(area, content);
        let bar_height = area.height - view.height;
        let bar_width = area.width - view.width;
        view.width = view.width.max(0);
        view.height = view.height.max(0);

        let below = Rect::new(view.x, view.bottom(), view.width, bar_height);
        let at_right = Rect::new(view.right(), view.y, bar_width, view.height);
        self.bars.x = Bar { area: below, axis: Axis::X, view: view.width.into(), content: content.x };
        self.bars.y = Bar { area: at_right, axis: Axis::Y, view: view.height.into(), content: content.y };

        if self.overflows() {
            self.follow_mouse(control);
            self.follow_dragged_thing(control, view);
        }
        self.clamp();
        view
    }

    fn follow_mouse(&mut self, control: &mut Control) {
        let mut notches = control.wheel();
        let is_sideways =
            control.mouse_modifiers().contains(Modifiers::SHIFT) || self.bars.y.max_offset() == 0;
        if is_sideways {
            notches = Point::new(notches.x.saturating_add(notches.y), 0);
        }
        for axis in Axis::BOTH {
            let bar = self.bars[axis];
            let offset = bar.follow_mouse(control, self.offset[axis], &mut self.held[axis]);
            let wheeled = WHEEL_STEP.min(bar.view) * i64::from(axis.pick(notches.x, notches.y));
            self.offset[axis] = offset.saturating_add(wheeled);
        }
    }

    /// Scrolls while a dragged thing rests on the first or the last row of `view`, since a finger has no wheel.
    fn follow_dragged_thing(&mut self, control: &mut Control, view: Rect) {
        let step = match control.drag_hovered_at() {
            Some(at) if at.y <= view.y => -1,
            Some(at) if at.y >= view.bottom() - 1 => 1,
            _ => 0,
        };
        let stepped = self.bars.y.clamp(self.offset.y.saturating_add(step));
        if stepped == self.offset.y {
            self.next_edge_step = None;
            return;
        }
        let now = control.seconds();
        let due = self.next_edge_step.get_or_insert(now + EDGE_DELAY_SECONDS);
        if now >= *due {
            self.offset.y = stepped;
            *due = now + EDGE_ROW_SECONDS;
        }
        control.wake_in(*due - now);
    }

    fn has_view(&self) -> bool {
        self.bars.x.view > 0 && self.bars.y.view > 0
    }

    fn clamp(&mut self) {
        // A control has no size in its first pass, and clamping then would lose its scroll position.
        if self.has_view() {
            self.offset = PerAxis::from_fn(|axis| self.bars[axis].clamp(self.offset[axis]));
        }
    }

    /// Whether any of the content does not show.
    pub fn overflows(&self) -> bool {
        self.has_view() && (self.bars.x.max_offset() > 0 || self.bars.y.max_offset() > 0)
    }

    /// Whether the mouse's last press was on the thumb of a bar.
    pub fn is_held(&self) -> bool {
        self.held.x.is_some() || self.held.y.is_some()
    }

    /// Scrolls as little as it takes to show these columns of the content. If they do not all fit, the first is shown.
    pub fn reveal_columns(&mut self, columns: Range<i64>) {
        self.reveal(Axis::X, columns);
    }

    /// Scrolls as little as it takes to show these rows of the content. If they do not all fit, the first is shown.
    pub fn reveal_rows(&mut self, rows: Range<i64>) {
        self.reveal(Axis::Y, rows);
    }

    fn reveal(&mut self, axis: Axis, span: Range<i64>) {
        let view = self.bars[axis].view;
        if view > 0 && !span.is_empty() {
            self.offset[axis] = self.offset[axis].max(span.end - view).min(span.start);
        }
        self.clamp();
    }

    /// Handles and takes Page Up and Page Down.
    pub fn handle_page_keys(&mut self, control: &mut Control) {
        let page = (self.bars.y.view - 1).max(1);
        if let Some(step) = control.keys([(Key::PageUp, -page), (Key::PageDown, page)]) {
            self.offset.y = self.offset.y.saturating_add(step);
        }
        self.clamp();
    }

    /// Handles and takes Page Up, Page Down, Home, End, and the arrow keys of each axis that can scroll.
    pub fn handle_keys(&mut self, control: &mut Control) {
        // The vertical axis comes first, so that it gets Home and End if both axes can scroll.
        for axis in [Axis::Y, Axis::X] {
            let offset = self.offset[axis];
            let max_offset = self.bars[axis].max_offset();
            if max_offset == 0 {
                continue;
            }
            let keyed = control.keys([
                (axis.pick(Key::Left, Key::Up), offset - 1),
                (axis.pick(Key::Right, Key::Down), offset.saturating_add(1)),
                (Key::Home, 0),
                (Key::End, max_offset),
            ]);
            self.offset[axis] = keyed.unwrap_or(offset);
        }
        self.handle_page_keys(control);
    }

    /// Draws the scroll bars on the control.
    pub fn paint(&self, control: &mut Control) {
        for axis in Axis::BOTH {
            let bar = self.bars[axis];
            bar.paint(control, bar.clamp(self.offset[axis]));
        }
    }
}
