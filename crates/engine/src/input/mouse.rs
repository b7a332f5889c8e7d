//! Where the mouse is, and how far it has been dragged and its wheel turned.

use runegrid_core::{MouseAction, MouseButton, MouseEvent, Point};

#[derive(Debug, Default)]
pub(super) struct MouseState {
    /// The last event, whether or not a GUI or a behaviour took it.
    pub(super) last_event: Option<MouseEvent>,
    /// The notches by which the wheel turned in this tick.
    pub(super) wheel: Point,
    drags: Vec<Drag>,
}

/// A button that is down, or that came up in this tick.
#[derive(Debug)]
pub(super) struct Drag {
    button: MouseButton,
    pub(super) start: Point,
    position: Point,
    /// How far the mouse has moved in this tick.
    pub(super) offset: Point,
    is_released: bool,
}

impl MouseState {
    pub(super) fn begin_tick(&mut self) {
        self.wheel = Point::ZERO;
        self.drags.retain(|drag| !drag.is_released);
        for drag in &mut self.drags {
            drag.offset = Point::ZERO;
        }
    }

    pub(super) fn apply(&mut self, event: MouseEvent) {
        for drag in self.drags.iter_mut().filter(|drag| !drag.is_released) {
            drag.offset += event.position - drag.position;
            drag.position = event.position;
            drag.is_released = event.action == MouseAction::Release(drag.button);
        }
        match event.action {
            MouseAction::Press(button) => self.begin_drag(button, event.position),
            MouseAction::Scroll(notches) => self.wheel += notches,
            _ => {}
        }
    }

    fn begin_drag(&mut self, button: MouseButton, position: Point) {
        // Over a slow link, the end of one drag and the start of the next can come in one tick.
        let offset = self.drag(button).map_or(Point::ZERO, |earlier| earlier.offset);
        self.drags.retain(|drag| drag.button != button);
        self.drags.push(Drag { button, start: position, position, offset, is_released: false });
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
