//! Shrinking art. A terminal shows a 64-pixel tile in 4, so each new pixel must average all that it covers.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use runegrid_core::{Color, Picture, Point, Rect, Size};

/// The cache starts again past this many pixels, which bounds it when a sprite keeps changing size.
const MAX_CACHED_PIXELS: u64 = 1 << 23;
/// What an entry costs beside its pixels.
const ENTRY_PIXELS: u64 = 32;

/// Shrunk art, kept so that each tile is averaged once a zoom and not once a frame.
#[derive(Debug, Default)]
pub(crate) struct Shrunk {
    /// By the sheet's address. The weak reference keeps that address from being given to another sheet.
    pictures: HashMap<(usize, Rect, Size), (Weak<Picture>, Picture)>,
    pixels: u64,
}

impl Shrunk {
    pub(crate) fn get(&mut self, sheet: &Arc<Picture>, source: Rect, size: Size) -> &Picture {
        if self.pixels > MAX_CACHED_PIXELS {
            *self = Self::default();
        }
        let key = (Arc::as_ptr(sheet).addr(), source, size);
        let (_, picture) = self.pictures.entry(key).or_insert_with(|| {
            self.pixels += size.area() + ENTRY_PIXELS;
            (Arc::downgrade(sheet), shrink(sheet, source, size))
        });
        picture
    }
}

/// The `source` pixels of `sheet`, averaged down to `size`. A side that would grow stays as it is.
pub fn shrink(sheet: &Picture, source: Rect, size: Size) -> Picture {
    let source = source.intersection(sheet.area());
    let size = Size::new(size.width.min(source.width), size.height.min(source.height));
    let edge = |at: Point| {
        let along =
            |step: i32, from: i32, to: i32| (i64::from(step) * i64::from(from) / i64::from(to)) as i32;
        source.corner() + (along(at.x, source.width, size.width), along(at.y, source.height, size.height))
    };
    let mut small = Picture::new(size);
    if size == source.size() {
        for (y, row) in source.rows().zip(small.pixels_mut().chunks_mut(size.width.max(1) as usize)) {
            row.copy_from_slice(
                &sheet.pixels()[y as usize * sheet.size().width as usize + source.x as usize..][..row.len()],
            );
        }
        return small;
    }
    for at in small.area().points() {
        let covered = Rect::from_min_max(edge(at), edge(at + (1, 1)));
        // Weighted by alpha, or the colour of invisible pixels would stain the edges.
        let (mut sums, mut cover) = ([0u64; 3], 0u64);
        for pixel in covered.intersection(sheet.area()).points() {
            let [channels @ .., alpha] = sheet.get(pixel).to_rgba().map(u64::from);
            sums.iter_mut().zip(channels).for_each(|(sum, channel)| *sum += channel * alpha);
            cover += alpha;
        }
        if let Some(cover) = std::num::NonZero::new(cover) {
            let [red, green, blue] = sums.map(|sum| ((sum + cover.get() / 2) / cover) as u8);
            small.set(at, Color::rgba(red, green, blue, (cover.get() / covered.size().area()) as u8));
        }
    }
    small
}

/// `picture` at `size`: crisp where that is a whole number of times as large, and otherwise averaged.
pub(crate) fn resized(picture: Picture, size: Size) -> Picture {
    let own = picture.size();
    if own == size || own.area() == 0 {
        return if own == size { picture } else { Picture::new(size) };
    }
    let factor = |to: i32, from: i32| if to % from == 0 { to / from } else { (4 * to + from - 1) / from };
    let (across, down) = (factor(size.width, own.width), factor(size.height, own.height));
    let mut large = Picture::new((own.width * across, own.height * down));
    large.area().points().for_each(|at| large.set(at, picture.get((at.x / across, at.y / down))));
    shrink(&large, large.area(), size)
}
