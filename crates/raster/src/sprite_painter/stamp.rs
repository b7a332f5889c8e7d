//! Art that is ready to paint: scaled, flipped, and divided into runs that are either copied or blended.

use std::ops::Range;

use runegrid_core::{Picture, Pixel, Point, Rect};

use super::brush::Brush;
use super::fill::Stretched;
use crate::art_cache::Cacheable;
use crate::pixel::Opacity;

/// Art at the size at which it shows.
#[derive(Debug)]
pub(super) struct Stamp {
    picture: Picture,
    /// The runs of pixels that are not transparent, row by row.
    runs: Vec<Run>,
    /// The index of each row's first run, and last the number of runs.
    row_starts: Vec<usize>,
}

#[derive(Debug)]
struct Run {
    columns: Range<i32>,
    opacity: Opacity,
}

impl Stamp {
    pub(super) fn new(art: &Stretched, column_parts: &mut Vec<usize>) -> Self {
        let size = art.size;
        let mut picture = Picture::new(size);
        art.find_column_parts(0..size.width, column_parts);
        for (y, row) in (0..).zip(picture.pixels_mut().chunks_mut(size.width as usize)) {
            art.read_row(y, column_parts, row);
        }

        let mut runs = Vec::new();
        let mut row_starts = vec![0];
        for row in picture.pixels().chunks(size.width as usize) {
            add_runs(row, &mut runs);
            row_starts.push(runs.len());
        }
        Self { picture, runs, row_starts }
    }

    /// Paints the part of the stamp that is in `visible` when its top-left pixel is at `corner`.
    #[inline]
    pub(super) fn paint(&self, corner: Point, visible: Rect, brush: &mut Brush<impl FnMut(Point, &[Pixel])>) {
        let width = self.picture.size().width as usize;
        let left = visible.x - corner.x;
        let right = left + visible.width;
        for y in visible.rows() {
            let row = (y - corner.y) as usize;
            let pixels = &self.picture.pixels()[row * width..][..width];
            for run in &self.runs[self.row_starts[row]..self.row_starts[row + 1]] {
                let start = run.columns.start.max(left);
                let end = run.columns.end.min(right);
                if start < end {
                    let at = Point::new(corner.x + start, y);
                    brush.paint_run(at, &pixels[start as usize..end as usize], run.opacity);
                }
            }
        }
    }
}

impl Cacheable for Stamp {
    /// A stamp is quick to make again, and a screen of them takes a small part of this.
    const MAX_CACHED_BYTES: usize = 4 << 20;

    fn bytes(&self) -> usize {
        self.picture.bytes()
            + size_of::<Run>() * self.runs.capacity()
            + size_of::<usize>() * self.row_starts.capacity()
    }
}

fn add_runs(row: &[Pixel], runs: &mut Vec<Run>) {
    let mut start = 0;
    for pixels in row.chunk_by(|&left, &right| Opacity::of(left) == Opacity::of(right)) {
        let end = start + pixels.len() as i32;
        let opacity = Opacity::of(pixels[0]);
        if opacity != Opacity::Transparent {
            runs.push(Run { columns: start..end, opacity });
        }
        start = end;
    }
}
