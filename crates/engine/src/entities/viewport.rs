//! Where the entities' positions lie on a canvas.

use runegrid_core::{Bounds, Camera, Point, Rect, Vec2, vec2};
use runegrid_ecs::Position;

use crate::context::Context;

/// Added before rounding down, so that floating-point error does not put a projected position in the previous cell.
const ROUNDING_SLACK: f32 = 1e-3;

/// The part of the grid that a canvas shows, and the camera that puts the entities on that grid, if any does.
#[derive(Clone, Copy, Default)]
pub(crate) struct Viewport {
    pub(crate) area: Rect,
    pub(crate) camera: Option<Camera>,
}

impl Viewport {
    /// The whole screen, through the scene's camera if it has one.
    pub(crate) fn of_screen(cx: &Context) -> Self {
        Self { area: cx.screen.area(), camera: cx.resources.get::<Camera>().copied() }
    }

    /// The cell of the grid that `position` shows in.
    #[inline]
    pub(crate) fn cell_of(&self, position: Position) -> Point {
        match &self.camera {
            Some(camera) if camera.side_view => {
                let just_above_feet = camera.to_screen(position.0) + vec2(ROUNDING_SLACK, -ROUNDING_SLACK);
                Point::containing(just_above_feet)
            }
            Some(camera) => project(camera, position.0),
            None => position.cell(),
        }
    }

    /// The cells of the canvas that show `area`, which is in the same units as a position.
    pub(super) fn on_canvas(&self, area: Rect) -> Rect {
        let on_grid = match &self.camera {
            Some(camera) => {
                let Bounds { min, max } = area.into();
                Rect::from_min_max(project(camera, min), project(camera, max))
            }
            None => area,
        };
        let shown = on_grid.intersection(self.area);
        Rect::at(shown.corner() - self.area.corner(), shown.size())
    }
}

fn project(camera: &Camera, position: Vec2) -> Point {
    Point::containing(camera.to_screen(position) + ROUNDING_SLACK)
}
