//! Painting sprites on a picture.

use std::sync::Arc;

use runegrid_core::{Art, Bounds, Color, Flip, Picture, Point, Rect, Size, Sprite, Vec2};

use crate::scale::ShrinkCache;

/// Paints sprites on a picture. Keep one for as long as the same art is painted, since it caches art that it
/// has shrunk.
#[derive(Debug, Default)]
pub struct SpritePainter {
    shrunk: ShrinkCache,
}

/// What a sprite's pixels come from.
#[derive(Clone, Copy)]
enum Fill<'a> {
    Color(Color),
    Picture { picture: &'a Picture, area: Rect },
}

impl SpritePainter {
    /// Paints `sprite` on `target`, at `scale` pixels to each unit of the sprite's bounds.
    ///
    /// Art that is enlarged stays crisp. For an [`Art::Cell`], only the background is painted.
    pub fn paint(&mut self, target: &mut Picture, sprite: &Sprite, scale: Vec2) {
        self.paint_and_report(target, sprite, scale, |_, _| {});
    }

    /// Paints as [`paint`](Self::paint) does, and calls `on_pixel` with each pixel and the colour that was
    /// laid on it.
    pub(crate) fn paint_and_report(
        &mut self,
        target: &mut Picture,
        sprite: &Sprite,
        scale: Vec2,
        mut on_pixel: impl FnMut(Point, Color),
    ) {
        let area = snap_to_pixels(sprite.bounds.scaled(scale));
        let bounds = Bounds::from(area);
        let is_rotated = sprite.rotation != 0.0;
        let swept = if is_rotated { around_any_rotation(bounds.center(), bounds.size()) } else { bounds };
        let visible = swept.covered().intersection(target.area());
        if visible.is_empty() || area.is_empty() {
            return;
        }

        let fill = match &sprite.art {
            Art::Cell(cell) => Fill::Color(cell.background),
            Art::Picture { sheet, source } => {
                let source = source.intersection(sheet.area());
                if source.is_empty() {
                    return;
                }
                self.shrink_to_fit(sheet, source, size_before_flip(area.size(), sprite.flip))
            }
        };

        let center = bounds.center();
        let size = bounds.size();
        let inverse_rotation = Vec2::from_angle(-sprite.rotation);
        for at in visible.points() {
            let mut offset = at.to_vec2() + 0.5 - center;
            if is_rotated {
                offset = inverse_rotation.rotate(offset);
            }
            let uv = offset / size + 0.5;
            if is_rotated && !is_in_unit_square(uv) {
                continue;
            }

            let mut color = fill.sample(uv, sprite.flip);
            if sprite.tint != Color::WHITE {
                color = color.multiply(sprite.tint);
            }
            target.blend(at, color);
            on_pixel(at, color);
        }
    }

    /// The `source` pixels of `sheet`, shrunk if they are to show smaller than they are.
    fn shrink_to_fit<'a>(&'a mut self, sheet: &'a Arc<Picture>, source: Rect, shown: Size) -> Fill<'a> {
        let size = Size::new(shown.width.min(source.width), shown.height.min(source.height));
        if size == source.size() {
            Fill::Picture { picture: sheet, area: source }
        } else {
            Fill::Picture { picture: self.shrunk.get(sheet, source, size), area: size.into() }
        }
    }
}

impl Fill<'_> {
    /// The colour of the nearest pixel at `uv`, which runs from 0 to 1 across and down the flipped sprite.
    #[inline]
    fn sample(self, uv: Vec2, flip: Flip) -> Color {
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

#[inline]
fn is_in_unit_square(uv: Vec2) -> bool {
    uv.cmpge(Vec2::ZERO).all() && uv.cmplt(Vec2::ONE).all()
}

/// The square that holds a rectangle of `size` however it is rotated about its `center`.
#[inline]
pub(crate) fn around_any_rotation(center: Vec2, size: Vec2) -> Bounds {
    Bounds::at(center, Vec2::ZERO).grown(Vec2::splat(size.length() / 2.0))
}

/// The size that art must have for it to be `shown` after `flip`. A diagonal flip swaps width and height.
#[inline]
pub(crate) fn size_before_flip(shown: Size, flip: Flip) -> Size {
    if flip.contains(Flip::DIAGONAL) { Size::new(shown.height, shown.width) } else { shown }
}

/// The whole pixels nearest to `bounds`. The size is rounded separately from the position, so that a sprite does not
/// wobble as it moves.
pub(crate) fn snap_to_pixels(bounds: Bounds) -> Rect {
    /// A little over a half, so that neighbours whose edges fall on a half round alike despite float error.
    const HALF: f32 = 0.505;

    let has_area = bounds.size().cmpgt(Vec2::ZERO).all();
    if !has_area || !bounds.min.is_finite() {
        return Rect::default();
    }
    let corner = Point::containing(bounds.min + HALF);
    let size = Point::containing(bounds.size() + HALF);
    Rect::at(corner, (size.x.max(1), size.y.max(1)))
}
