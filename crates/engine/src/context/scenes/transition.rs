//! The fade or wipe that hides a change of scene.

use runegrid_core::{Canvas, Cell, Color, Curve, Ease, Point, Vec2};

/// How wide the soft edge of a wipe is, as a share of the screen.
const EDGE: f32 = 0.2;

/// A fade or a wipe that hides a change of scene. It covers the screen in the first half of its time, and uncovers it in the
/// second. Give it to [`Change::through`](super::Change::through).
///
/// ```
/// use runegrid::prelude::*;
///
/// fn leave(cx: &mut Context) {
///     cx.scenes.switch("title").through(Transition::fade(0.5).color(Color::WHITE));
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Transition {
    pub(crate) seconds: f32,
    color: Color,
    /// The direction of a wipe, or zero for a fade.
    direction: Point,
}

impl Transition {
    /// A transition that fades through black.
    pub fn fade(seconds: f32) -> Self {
        Self::wipe(Point::ZERO, seconds)
    }

    /// A transition that sweeps across the screen in `direction`: `(1, 0)` is rightwards, and `(1, 1)` from corner to corner.
    pub fn wipe(direction: impl Into<Point>, seconds: f32) -> Self {
        let direction = direction.into();
        Self {
            seconds,
            color: Color::BLACK,
            direction: Point::new(direction.x.signum(), direction.y.signum()),
        }
    }

    /// Makes the transition go through `color` in place of black.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Paints the transition at `progress`, from 0 to 1.
    pub(crate) fn paint(self, canvas: &mut Canvas, progress: f32) {
        let size = canvas.size().to_vec2();
        let fade_cover = Ease::InOut(Curve::Sine).at(1.0 - (2.0 * progress - 1.0).abs());
        canvas.update(canvas.area(), |at, cell| {
            let cover = if self.direction == Point::ZERO {
                fade_cover
            } else {
                self.wipe_cover((at.to_vec2() + 0.5) / size, progress)
            };
            *cell = Cell::new(' ', Color::DEFAULT.on(self.color.faded(cover)));
        });
    }

    /// How much a wipe covers `place`, whose coordinates run from 0 to 1 across the screen and down it.
    fn wipe_cover(self, place: Vec2, progress: f32) -> f32 {
        let direction = self.direction.to_vec2();
        // From 0 where the wipe begins to 1 where it ends.
        let along = 0.5 + (place - 0.5).dot(direction) / direction.abs().element_sum();
        let passed_by = |edge: f32| ((edge * (1.0 + EDGE) - along) / EDGE).clamp(0.0, 1.0);
        let covering_edge = 2.0 * progress;
        let uncovering_edge = covering_edge - 1.0;
        passed_by(covering_edge) - passed_by(uncovering_edge)
    }
}
