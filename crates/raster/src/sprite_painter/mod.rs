//! Painting sprites on a picture.

mod brush;
mod fill;
mod stamp;

use std::sync::Arc;

use runegrid_core::{Art, Bounds, Flip, Picture, Pixel, Point, Rect, Size, Sprite, Vec2};

use crate::art_cache::ArtCache;
use crate::pixel::Opacity;
use crate::scale::shrink;
use brush::Brush;
use fill::{Fill, Source, Stretched};
use stamp::Stamp;

/// A sprite with more pixels than this many targets is mostly out of sight, so only the part in sight is worked out.
const MAX_STAMP_TARGETS: u64 = 2;
const MAX_STAMP_PIXELS: u64 = 1 << 17;

/// Paints sprites on a picture. Keep one for as long as the same art is painted, since it caches art that it
/// has scaled.
#[derive(Debug, Default)]
pub struct SpritePainter {
    stamps: ArtCache<Flip, Stamp>,
    shrunk: ArtCache<(), Picture>,
    /// Scratch space, kept so that frames do not allocate.
    row: Vec<Pixel>,
    tinted_row: Vec<Pixel>,
    column_parts: Vec<usize>,
}

impl SpritePainter {
    /// Paints `sprite` on `target`, at `scale` pixels to each unit of the sprite's bounds.
    ///
    /// Art that is enlarged stays crisp. For an [`Art::Cell`], only the background is painted.
    pub fn paint(&mut self, target: &mut Picture, sprite: &Sprite, scale: Vec2) {
        self.paint_and_report(target, sprite, scale, |_, _| {});
    }

    /// Paints as [`paint`](Self::paint) does, and calls `on_run` with the start of each run of pixels that it lays, and
    /// with those pixels.
    pub(crate) fn paint_and_report(
        &mut self,
        target: &mut Picture,
        sprite: &Sprite,
        scale: Vec2,
        on_run: impl FnMut(Point, &[Pixel]),
    ) {
        let area = snap_to_pixels(sprite.bounds.scaled(scale));
        let is_rotated = sprite.rotation != 0.0;
        let swept = if is_rotated {
            let bounds = Bounds::from(area);
            around_any_rotation(bounds.center(), bounds.size()).covered()
        } else {
            area
        };
        let visible = swept.intersection(target.area());
        if visible.is_empty() || area.is_empty() {
            return;
        }

        let max_stamp_pixels = MAX_STAMP_PIXELS.min(MAX_STAMP_TARGETS * target.size().area());
        let mut brush = Brush { target, tint: sprite.tint, tinted: &mut self.tinted_row, on_run };
        let (sheet, source) = match &sprite.art {
            Art::Picture { sheet, source } => (sheet, source.intersection(sheet.area())),
            Art::Cell(cell) if is_rotated => {
                paint_rotated(Fill::Color(cell.background), sprite, area, visible, &mut self.row, &mut brush);
                return;
            }
            Art::Cell(cell) => {
                paint_rectangle(cell.background.to_rgba(), visible, &mut self.row, &mut brush);
                return;
            }
        };
        if source.is_empty() {
            return;
        }

        let size = area.size();
        let flip = sprite.flip;
        if is_rotated {
            let fill = Fill::Picture(shrunk_to_fit(sheet, source, size, flip, &mut self.shrunk));
            paint_rotated(fill, sprite, area, visible, &mut self.row, &mut brush);
        } else if size.area() <= max_stamp_pixels {
            let stamp = self.stamps.get(sheet, source, size, flip, || {
                let source = shrunk_to_fit(sheet, source, size, flip, &mut self.shrunk);
                Stamp::new(&Stretched { source, size, flip }, &mut self.column_parts)
            });
            stamp.paint(area.corner(), visible, &mut brush);
        } else {
            let art =
                Stretched { source: shrunk_to_fit(sheet, source, size, flip, &mut self.shrunk), size, flip };
            let left = visible.x - area.x;
            art.find_column_parts(left..left + visible.width, &mut self.column_parts);
            self.row.resize(visible.width as usize, [0; 4]);
            for y in visible.rows() {
                art.read_row(y - area.y, &self.column_parts, &mut self.row);
                brush.paint_run(Point::new(visible.x, y), &self.row, Opacity::Translucent);
            }
        }
    }
}

/// The `area` of `sheet`, shrunk along each side that shows smaller than it is at `size` after `flip`.
fn shrunk_to_fit<'a>(
    sheet: &'a Arc<Picture>,
    area: Rect,
    size: Size,
    flip: Flip,
    cache: &'a mut ArtCache<(), Picture>,
) -> Source<'a> {
    let unflipped = size_before_flip(size, flip);
    let shrunk_size = Size::new(unflipped.width.min(area.width), unflipped.height.min(area.height));
    if shrunk_size == area.size() {
        return Source { picture: sheet, area };
    }
    let picture = cache.get(sheet, area, shrunk_size, (), || shrink(sheet, area, shrunk_size));
    Source { picture, area: picture.area() }
}

fn paint_rectangle(
    pixel: Pixel,
    visible: Rect,
    row: &mut Vec<Pixel>,
    brush: &mut Brush<impl FnMut(Point, &[Pixel])>,
) {
    let opacity = Opacity::of(pixel);
    if opacity == Opacity::Transparent {
        return;
    }
    row.clear();
    row.resize(visible.width as usize, pixel);
    for y in visible.rows() {
        brush.paint_run(Point::new(visible.x, y), row, opacity);
    }
}

/// Works out each pixel in `visible` of a sprite that covers `area` before its rotation.
fn paint_rotated(
    fill: Fill,
    sprite: &Sprite,
    area: Rect,
    visible: Rect,
    row: &mut Vec<Pixel>,
    brush: &mut Brush<impl FnMut(Point, &[Pixel])>,
) {
    let bounds = Bounds::from(area);
    let inverse_rotation = Vec2::from_angle(-sprite.rotation);
    for y in visible.rows() {
        row.clear();
        row.extend(visible.columns().map(|x| {
            let offset = Point::new(x, y).to_vec2() + 0.5 - bounds.center();
            let uv = inverse_rotation.rotate(offset) / bounds.size() + 0.5;
            if is_in_unit_square(uv) { fill.sample(uv, sprite.flip).to_rgba() } else { [0; 4] }
        }));
        brush.paint_run(Point::new(visible.x, y), row, Opacity::Translucent);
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
