//! Scrolling through art that is larger than the screen.

use runegrid::prelude::*;

use crate::viewers::{content_size, mouse_drag, press_difference};

const COLUMNS_PER_PRESS: f32 = 4.0;
const CELLS_PER_WHEEL_NOTCH: f32 = 3.0;

/// Where the art lies on the screen, in the screen's cells.
#[derive(Default)]
pub struct Viewport {
    /// The art's top-left corner. It goes negative as the art is scrolled.
    corner: Vec2,
    /// The art's size. It is zero until the first update.
    size: Vec2,
}

/// The part of a picture that is on the screen.
#[derive(Clone, Copy)]
pub struct VisiblePart {
    /// Which of the picture's pixels show.
    pub pixels: Rect,
    /// Where they show, in the screen's cells.
    pub cells: Bounds,
}

impl Viewport {
    pub fn corner(&self) -> Point {
        Point::containing(self.corner)
    }

    /// Sets the art's `size`, and scrolls it by the player's input. A `followed_row` overrides that input, and is kept in
    /// view.
    pub fn update(&mut self, cx: &Context, size: Vec2, followed_row: Option<i32>) {
        let window = content_size(cx.screen.size()).to_vec2();
        self.resize(size, window);
        self.corner += self.movement(cx, window);
        if let Some(row) = followed_row {
            let bottom_row = window.y - 1.0;
            self.corner.y = (bottom_row - row as f32).min(0.0);
        }
        self.corner.x = constrain(self.corner.x, window.x - size.x);
        self.corner.y = constrain(self.corner.y, window.y - size.y);
    }

    /// Sets the art's size after a zoom, keeping the same point of it in the middle of the `window`.
    fn resize(&mut self, size: Vec2, window: Vec2) {
        if self.size != size && self.size.min_element() > 0.0 {
            let middle = window / 2.0;
            self.corner = middle - (middle - self.corner) * size / self.size;
        }
        self.size = size;
    }

    /// Returns how far the art moves in this tick. It moves with a drag, and in the opposite direction to the wheel and the
    /// keys.
    fn movement(&self, cx: &Context, window: Vec2) -> Vec2 {
        let presses = |negative: Key, positive: Key| press_difference(cx, negative, positive) as f32;
        // Paging keeps one row of the last page.
        let page = window.y - 1.0;
        let columns = COLUMNS_PER_PRESS * presses(Key::Left, Key::Right);
        let rows = presses(Key::Up, Key::Down)
            + page * presses(Key::PageUp, Key::PageDown)
            + self.size.y * presses(Key::Home, Key::End);

        let wheel = cx.input.wheel().to_vec2() * CELLS_PER_WHEEL_NOTCH;
        mouse_drag(cx).to_vec2() - wheel - vec2(columns, rows)
    }

    /// What shows of a picture that has so many `pixels`. The whole may be far larger than a window can hold.
    pub fn visible_part(&self, pixels: Size, screen: Size) -> VisiblePart {
        let cells_per_pixel = self.size / pixels.to_vec2();
        let first_pixel = Point::containing(-self.corner / cells_per_pixel);
        let last_pixel = Point::containing((screen.to_vec2() - self.corner) / cells_per_pixel);
        let part = Rect::from_min_max(first_pixel, last_pixel + (1, 1)).intersection(pixels.into());

        let corner = self.corner + part.corner().to_vec2() * cells_per_pixel;
        let size = part.size().to_vec2() * cells_per_pixel;
        VisiblePart { pixels: part, cells: Bounds::at(corner, size) }
    }
}

/// Limits the art's `position` along one axis. `slack` is the window's length minus the art's.
///
/// Art that fits is centred. Art that does not may be scrolled as far as its edges.
fn constrain(position: f32, slack: f32) -> f32 {
    let position = if slack >= 0.0 { slack / 2.0 } else { position.max(slack).min(0.0) };
    position.floor()
}
