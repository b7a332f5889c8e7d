//! The curtain that hides a change of scene.

use runegrid_core::{Canvas, Cell, Color, Curve, Ease, Point, Rect};

/// How wide the soft edge of a wipe is, as a share of the screen.
const EDGE: f32 = 0.2;

/// A curtain that covers the screen in the first half of its time, and uncovers it in the second.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_engine::*;
/// fn leave(cx: &mut Context) {
///     cx.scenes.switch("title").through(Transition::fade(0.5).color(Color::WHITE));
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Transition {
    pub(crate) seconds: f32,
    color: Color,
    /// Zero for a fade.
    direction: Point,
}

impl Transition {
    /// Fades through black.
    pub fn fade(seconds: f32) -> Self {
        Self::wipe(Point::ZERO, seconds)
    }

    /// Sweeps across the screen in `direction`: `(1, 0)` is rightwards, and `(1, 1)` from corner to corner.
    pub fn wipe(direction: impl Into<Point>, seconds: f32) -> Self {
        let direction = direction.into();
        Self {
            seconds,
            color: Color::BLACK,
            direction: Point::new(direction.x.signum(), direction.y.signum()),
        }
    }

    /// The same transition, through `color`.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Paints it at `progress`, from 0 to 1.
    pub(crate) fn paint(self, canvas: &mut Canvas, progress: f32) {
        let (size, direction) = (canvas.size().to_vec2(), self.direction.to_vec2());
        canvas.update(Rect::from(canvas.size()), |at, cell| {
            let cover = if self.direction == Point::ZERO {
                Ease::InOut(Curve::Sine).at(1.0 - (2.0 * progress - 1.0).abs())
            } else {
                let place =
                    0.5 + ((at.to_vec2() + 0.5) / size - 0.5).dot(direction) / direction.abs().element_sum();
                let passed = |share: f32| ((share * (1.0 + EDGE) - place) / EDGE).clamp(0.0, 1.0);
                passed(2.0 * progress) - passed(2.0 * progress - 1.0)
            };
            *cell = Cell::new(' ', Color::DEFAULT.on(self.color.faded(cover)));
        });
    }
}
