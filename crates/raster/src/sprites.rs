//! Sprites to pixels.

use runegrid_core::{Art, Bounds, Color, Flip, Picture, Point, Rect, Size, Sprite, Vec2, vec2};

use crate::scale::Shrunk;

/// Paints sprites on a picture. Keep one for as long as the same art is painted: it remembers shrunk art.
#[derive(Debug, Default)]
pub struct SpritePainter {
    shrunk: Shrunk,
}

impl SpritePainter {
    /// Paints `sprite` on `target`, at `scale` pixels to each unit of its bounds. Art that is enlarged stays crisp.
    /// Of an [`Art::Cell`] it paints the background.
    pub fn paint(&mut self, target: &mut Picture, sprite: &Sprite, scale: Vec2) {
        self.paint_and_report(target, sprite, scale, |_, _| {});
    }

    /// Also tells `painted` each pixel and the colour laid on it.
    pub(crate) fn paint_and_report(
        &mut self,
        target: &mut Picture,
        sprite: &Sprite,
        scale: Vec2,
        mut painted: impl FnMut(Point, Color),
    ) {
        let place = snap(sprite.bounds.scaled(scale));
        let bounds = Bounds::from(place);
        let (center, size) = (bounds.center(), bounds.size());
        let turned = sprite.rotation != 0.0;
        let reach = if turned {
            Bounds::at(center, Vec2::ZERO).grown(Vec2::splat(size.length() / 2.0))
        } else {
            bounds
        };
        let visible = reach.covered().intersection(target.area());
        if visible.is_empty() || place.is_empty() {
            return;
        }

        let (picture, source, plain) = match &sprite.art {
            Art::Cell(cell) => (None, Rect::default(), cell.background),
            Art::Picture { sheet, source } => {
                let source = source.intersection(sheet.area());
                if source.is_empty() {
                    return;
                }
                let (width, height) = match sprite.flip.contains(Flip::DIAGONAL) {
                    true => (place.height, place.width),
                    false => (place.width, place.height),
                };
                let needed = Size::new(width.min(source.width), height.min(source.height));
                if needed == source.size() {
                    (Some(&**sheet), source, Color::TRANSPARENT)
                } else {
                    (Some(self.shrunk.get(sheet, source, needed)), needed.into(), Color::TRANSPARENT)
                }
            }
        };

        let unturn = Vec2::from_angle(-sprite.rotation);
        for at in visible.points() {
            let offset = at.to_vec2() + 0.5 - center;
            let across = if turned { unturn.rotate(offset) } else { offset } / size + 0.5;
            if turned && !(across.cmpge(Vec2::ZERO).all() && across.cmplt(Vec2::ONE).all()) {
                continue;
            }
            let mut color = picture.map_or(plain, |picture| {
                let pixel = sprite.flip.undo(across) * source.size().to_vec2();
                picture.get(
                    source.corner()
                        + ((pixel.x as i32).min(source.width - 1), (pixel.y as i32).min(source.height - 1)),
                )
            });
            if sprite.tint != Color::WHITE {
                color = color.multiply(sprite.tint);
            }
            target.blend(at, color);
            painted(at, color);
        }
    }
}

/// The nearest whole pixels. The size is rounded by itself, so that a sprite does not wobble as it moves.
pub(crate) fn snap(bounds: Bounds) -> Rect {
    // A little over a half, so that neighbours whose edges fall on a half round alike despite float error.
    let nearest = |value: Vec2| Point::containing(value + vec2(0.505, 0.505));
    let size = bounds.size();
    if !size.cmpgt(Vec2::ZERO).all() || !bounds.min.is_finite() {
        return Rect::default();
    }
    let whole = nearest(size);
    Rect::at(nearest(bounds.min), (whole.x.max(1), whole.y.max(1)))
}
