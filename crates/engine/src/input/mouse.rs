//! Where the mouse is, and how far it has been dragged and its wheel turned.

use runegrid_core::{MouseAction, MouseButton, MouseEvent, Point, Size};

use super::Input;

/// The pixels that a cell is taken to have, on a host that does not tell.
pub(crate) const USUAL_CELL: Size = Size::new(8, 16);

#[derive(Debug, Default)]
pub(super) struct MouseState {
    /// The last event, whether or not a GUI or a behaviour took it.
    pub(super) last_event: Option<MouseEvent>,
    /// The notches by which the wheel turned in this tick.
    pub(super) wheel: Point,
    /// How far the mouse has moved in this tick while it was locked or dragged, in pixels.
    pub(super) motion: Point,
    pub(super) is_locked: bool,
    drags: Vec<Drag>,
}

/// A button that is down, or that came up in this tick.
#[derive(Debug)]
pub(super) struct Drag {
    button: MouseButton,
    pub(super) start: Point,
    last: MouseEvent,
    /// How far the mouse has moved in this tick.
    pub(super) offset: Point,
    is_released: bool,
}

impl MouseState {
    pub(super) fn begin_tick(&mut self) {
        self.wheel = Point::ZERO;
        self.motion = Point::ZERO;
        self.drags.retain(|drag| !drag.is_released);
        for drag in &mut self.drags {
            drag.offset = Point::ZERO;
        }
    }

    pub(super) fn apply(&mut self, event: MouseEvent) {
        if !self.is_locked
            && let Some(drag) = self.drags.iter().find(|drag| !drag.is_released)
        {
            self.motion += pixel_of(event) - pixel_of(drag.last);
        }
        for drag in self.drags.iter_mut().filter(|drag| !drag.is_released) {
            drag.offset += event.position - drag.last.position;
            drag.last = event;
            drag.is_released = event.action == MouseAction::Release(drag.button);
        }
        match event.action {
            MouseAction::Press(button) => self.begin_drag(button, event),
            MouseAction::Scroll(notches) => self.wheel += notches,
            _ => {}
        }
    }

    fn begin_drag(&mut self, button: MouseButton, event: MouseEvent) {
        // Over a slow link, the end of one drag and the start of the next can come in one tick.
        let offset = self.drag(button).map_or(Point::ZERO, |earlier| earlier.offset);
        self.drags.retain(|drag| drag.button != button);
        self.drags.push(Drag { button, start: event.position, last: event, offset, is_released: false });
    }

    pub(super) fn drag(&self, button: MouseButton) -> Option<&Drag> {
        self.drags.iter().find(|drag| drag.button == button)
    }

    pub(super) fn release_all(&mut self) {
        for drag in &mut self.drags {
            drag.is_released = true;
        }
    }
}

fn pixel_of(event: MouseEvent) -> Point {
    let Point { x, y } = event.position;
    event.pixel.unwrap_or(Point::new(x.saturating_mul(USUAL_CELL.width), y.saturating_mul(USUAL_CELL.height)))
}

/// The mouse.
impl Input {
    /// The cell that the mouse was last seen over.
    #[doc(alias = "mouse_position")]
    pub fn mouse(&self) -> Option<Point> {
        Some(self.mouse_state()?.last_event?.position)
    }

    /// The pixel that the mouse was last seen over, in a window.
    pub fn mouse_pixel(&self) -> Option<Point> {
        self.mouse_state()?.last_event?.pixel
    }

    /// How many cells the mouse moved in this tick while `button` was down. A drag that began on a control, or on a node that
    /// took the press, does not count.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let mut position = Point::ZERO;
    /// let mut game = Harness::new(move |cx: &mut Context| {
    ///     position += cx.input.drag(MouseButton::Left);
    ///     cx.screen.put(position, '@', Color::GOLD);
    /// });
    /// assert_eq!(game.drag((10, 5), (13, 5)).rows()[0], "   @");
    /// ```
    pub fn drag(&self, button: MouseButton) -> Point {
        let drag = self.mouse_state().and_then(|mouse| mouse.drag(button));
        drag.map_or(Point::ZERO, |drag| drag.offset)
    }

    /// The cell where `button` went down, until the end of the tick in which it comes up. This and [`mouse`](Self::mouse) are
    /// the corners of a selection.
    pub fn drag_start(&self, button: MouseButton) -> Option<Point> {
        Some(self.mouse_state()?.drag(button)?.start)
    }

    /// The notches by which the mouse wheel turned in this tick. Down and right are positive.
    #[doc(alias = "scroll")]
    pub fn wheel(&self) -> Point {
        self.mouse_state().map_or(Point::ZERO, |mouse| mouse.wheel)
    }

    /// How far the mouse moved in this tick, in pixels, for looking round. Down and right are positive.
    ///
    /// While the pointer [is locked](Self::is_pointer_locked), all its movement counts. Otherwise, as in a terminal or under a
    /// finger, a drag stands in, and a terminal's cell counts as 8 by 16 pixels.
    #[doc(alias = "mouse_delta", alias = "relative")]
    pub fn motion(&self) -> Point {
        self.mouse_state().map_or(Point::ZERO, |mouse| mouse.motion)
    }

    /// Whether the host has locked the pointer, as [`Context::lock_pointer`](crate::Context::lock_pointer) asks it to.
    pub fn is_pointer_locked(&self) -> bool {
        self.mouse.is_locked
    }

    fn mouse_state(&self) -> Option<&MouseState> {
        if self.muted { None } else { Some(&self.mouse) }
    }
}
