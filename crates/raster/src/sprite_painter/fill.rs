//! Where a sprite's pixels come from.

use runegrid_core::{Color, Flip, Picture, Rect, Vec2};

#[derive(Clone, Copy)]
pub(super) enum Fill<'a> {
    Color(Color),
    Picture { picture: &'a Picture, area: Rect },
}

impl Fill<'_> {
    /// The colour of the nearest pixel at `uv`, which runs from 0 to 1 across and down the flipped sprite.
    #[inline]
    pub(super) fn sample(self, uv: Vec2, flip: Flip) -> Color {
        match self {
            Self::Color(color) => color,
            Self::Picture { picture, area } => {
                let position = flip.undo(uv) * area.size().to_vec2();
                let x = (position.x as i32).min(area.width - 1);
                let y = (position.y as i32).min(area.height - 1);
                picture.get(area.corner() + (x, y))
            }
        }
    }
}
