//! A scroll bar as a control of its own.

use runegrid_core::Key;

use super::bar::Bar;
use crate::axis::Axis;
use crate::controls::to_distance;
use crate::{Response, Shape, Ui};

/// A scroll bar by itself, for content that the caller draws. The mouse, the wheel, the arrows, Page Up, Page Down, Home
/// and End move it.
///
/// ```
/// use runegrid::prelude::*;
/// use runegrid::ui::ScrollBar;
///
/// let mut first_column = 0;
/// let scene = with_ui(move |ui, _| {
///     ScrollBar::new("Map", &mut first_column, 20, 100).horizontal().show(ui);
/// });
/// let mut game = Harness::with_size(scene, (12, 1));
/// assert_eq!(game.press(Key::End).rows(), ["◄────────━━►"]);
/// ```
#[derive(Debug)]
#[must_use = "a scroll bar does nothing until it is shown"]
pub struct ScrollBar<'a> {
    label: &'a str,
    offset: &'a mut usize,
    bar: Bar,
}

impl<'a> ScrollBar<'a> {
    /// A vertical bar for showing `view` things at a time, out of `content`. `offset` is the first that shows.
    pub fn new(label: &'a str, offset: &'a mut usize, view: usize, content: usize) -> Self {
        let bar = Bar { view: to_distance(view), content: to_distance(content), ..Bar::empty(Axis::Y) };
        Self { label, offset, bar }
    }

    /// Makes the bar horizontal.
    pub fn horizontal(mut self) -> Self {
        self.bar.axis = Axis::X;
        self
    }

    /// Adds the scroll bar to `ui`. The response reports whether the offset [changed](Response::changed).
    pub fn show(self, ui: &mut Ui) -> Response {
        let axis = self.bar.axis;
        let shape = match axis {
            Axis::X => Shape::new(self.label, (16, 1)).wide(),
            Axis::Y => Shape::new(self.label, (1, 8)).tall(),
        };
        let mut control = ui.control(shape);
        let bar = Bar { area: control.area(), ..self.bar };
        let offset = bar.clamp(to_distance(*self.offset));

        let notches = control.wheel();
        let keyed_step = control.keys([
            (axis.pick(Key::Left, Key::Up), -1),
            (axis.pick(Key::Right, Key::Down), 1),
            (Key::PageUp, -bar.view),
            (Key::PageDown, bar.view),
            (Key::Home, -offset),
            (Key::End, bar.max_offset()),
        ]);
        let step = keyed_step.unwrap_or(i64::from(notches.x) + i64::from(notches.y));

        let mut held: Option<i32> = control.recall();
        let offset = bar.follow_mouse(&control, offset, &mut held);
        control.keep(held);

        let offset = bar.clamp(offset.saturating_add(step));
        control.set(self.offset, offset as usize);
        bar.paint(&mut control, offset);
        control.response()
    }
}
