//! Stretching a picture over an area of the window on the CPU, as `show.wgsl` does on the GPU.

use std::iter;
use std::ops::Range;

use runegrid_core::{Picture, Pixel, Rect, Size};

/// The weights of two pixels that are mixed add up to this. Their sum then fits in a `u16`, of which a vector holds many.
const WHOLE_WEIGHT: u16 = 256;

/// Where a picture lies in a window.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Layout {
    pub(super) picture: Size,
    pub(super) window: Size,
    /// The pixels of the window that the picture covers. They may reach past its edges.
    pub(super) area: Rect,
}

/// The row or column of the picture that one of the window shows, and how much of the next is mixed in.
#[derive(Clone, Copy)]
struct Sample {
    index: u32,
    weight: u16,
}

/// Copies pictures into a window, for one [`Layout`].
#[derive(Default)]
pub(super) struct Stretcher {
    layout: Layout,
    /// The part of the layout's area that is inside the window.
    visible: Rect,
    /// A sample for each visible row.
    rows: Vec<Sample>,
    /// The samples for the visible columns, as the index of each and the weight for each of its bytes.
    column_indices: Vec<u32>,
    column_weights: Vec<[u16; 4]>,
}

impl Stretcher {
    pub(super) fn new(layout: Layout) -> Self {
        let Layout { picture, window, area } = layout;
        let visible = area.intersection(window.into());
        if visible.is_empty() || picture.area() == 0 {
            return Self { layout, ..Self::default() };
        }
        let within_area = visible.moved((-area.x, -area.y));
        let columns = samples(within_area.columns(), picture.width, area.width);
        let rows = samples(within_area.rows(), picture.height, area.height);
        let column_indices = columns.iter().map(|column| column.index).collect();
        let column_weights = columns.iter().map(|column| [column.weight; 4]).collect();
        Self { layout, visible, rows, column_indices, column_weights }
    }

    pub(super) fn layout(&self) -> Layout {
        self.layout
    }

    /// Blackens the window's `pixels` that the picture does not cover.
    pub(super) fn clear_margins(&self, pixels: &mut [u32]) {
        for (y, row) in pixels.chunks_mut(self.layout.window.width.max(1) as usize).enumerate() {
            if self.visible.rows().contains(&(y as i32)) {
                row[..self.visible.x as usize].fill(0);
                row[self.visible.right() as usize..].fill(0);
            } else {
                row.fill(0);
            }
        }
    }

    /// Writes the rows of the window's `pixels` that show any row of `picture` for which `is_wanted` is true.
    pub(super) fn stretch(&self, picture: &Picture, pixels: &mut [u32], is_wanted: impl Fn(usize) -> bool) {
        let width = self.layout.picture.width as usize;
        let picture_row = |y: usize| &picture.pixels()[y * width..][..width];
        let mut buffers = RowBuffers::new(width, self.column_indices.len());

        for (y, sample) in self.visible.rows().zip(&self.rows) {
            let upper = sample.index as usize;
            let lower = if sample.weight == 0 { upper } else { upper + 1 };
            if !is_wanted(upper) && !is_wanted(lower) {
                continue;
            }

            let stretched = if self.layout.picture == self.layout.area.size() {
                &picture_row(upper)[self.column_indices[0] as usize..]
            } else {
                mix(picture_row(upper), picture_row(lower), iter::repeat(sample.weight), &mut buffers.source);
                self.stretch_row(&mut buffers)
            };
            let start = (y * self.layout.window.width + self.visible.x) as usize;
            for (pixel, &color) in pixels[start..][..self.column_indices.len()].iter_mut().zip(stretched) {
                *pixel = to_0rgb(color);
            }
        }
    }

    /// Stretches the `source` of `buffers` to the visible columns. Fetching the pixels and mixing them are separate loops, since
    /// only the mixing can be done for several pixels at once.
    fn stretch_row<'a>(&self, buffers: &'a mut RowBuffers) -> &'a [Pixel] {
        let RowBuffers { source, left, right, stretched } = buffers;
        for ((left, right), &index) in left.iter_mut().zip(right.iter_mut()).zip(&self.column_indices) {
            let neighbours = &source[index as usize..][..2];
            *left = neighbours[0];
            *right = neighbours[1];
        }
        mix(left, right, self.column_weights.as_flattened().iter().copied(), stretched);
        stretched
    }
}

/// Room for the steps of stretching one row.
struct RowBuffers {
    /// Two rows of the picture, mixed. It has a spare pixel, so that the last one has a neighbour.
    source: Vec<Pixel>,
    /// The two pixels of `source` for each visible column, and their mixture.
    left: Vec<Pixel>,
    right: Vec<Pixel>,
    stretched: Vec<Pixel>,
}

impl RowBuffers {
    fn new(picture_width: usize, visible_width: usize) -> Self {
        let row = |width| vec![Pixel::default(); width];
        Self {
            source: row(picture_width + 1),
            left: row(visible_width),
            right: row(visible_width),
            stretched: row(visible_width),
        }
    }
}

/// The samples for `offsets` along one side of an area of `area_length`, which shows a picture of `picture_length`.
fn samples(offsets: Range<i32>, picture_length: i32, area_length: i32) -> Vec<Sample> {
    let scale = f64::from(picture_length) / f64::from(area_length);
    let last = f64::from(picture_length - 1);
    let mut samples = Vec::new();
    for offset in offsets {
        // It is the centres of pixels that correspond, and not their corners.
        let position = ((f64::from(offset) + 0.5) * scale - 0.5).clamp(0.0, last);
        let weight = (position.fract() * f64::from(WHOLE_WEIGHT)).round() as u16;
        samples.push(Sample { index: position as u32, weight });
    }
    samples
}

/// Mixes two rows into `mixed`. `weights` has the weight of the second for each byte.
fn mix(first: &[Pixel], second: &[Pixel], weights: impl Iterator<Item = u16>, mixed: &mut [Pixel]) {
    let pairs = first.as_flattened().iter().zip(second.as_flattened());
    for ((mixed, (&first, &second)), weight) in mixed.as_flattened_mut().iter_mut().zip(pairs).zip(weights) {
        let sum = u16::from(first) * (WHOLE_WEIGHT - weight) + u16::from(second) * weight;
        *mixed = ((sum + WHOLE_WEIGHT / 2) / WHOLE_WEIGHT) as u8;
    }
}

/// A pixel as softbuffer takes it: `0x00RRGGBB`.
#[inline]
fn to_0rgb(pixel: Pixel) -> u32 {
    u32::from_be_bytes(pixel) >> 8
}

#[cfg(test)]
mod tests {
    use runegrid_core::Color;

    use super::*;

    /// The pixels of a `window` whose `area` shows `colors`, which are rows of `width`.
    fn shown(colors: &[u32], width: i32, window: (i32, i32), area: Rect) -> Vec<u32> {
        let mut picture = Picture::new((width, colors.len() as i32 / width));
        for (at, &color) in picture.area().points().zip(colors) {
            picture.set(at, Color::hex(color));
        }
        let layout = Layout { picture: picture.size(), window: window.into(), area };
        let mut pixels = vec![0xdead; layout.window.area() as usize];
        let stretcher = Stretcher::new(layout);
        stretcher.clear_margins(&mut pixels);
        stretcher.stretch(&picture, &mut pixels, |_| true);
        pixels
    }

    #[test]
    fn a_picture_at_its_own_size_is_copied_between_black_margins() {
        let pixels = shown(&[0x123456], 1, (3, 3), Rect::new(1, 1, 1, 1));
        assert_eq!(pixels, [0, 0, 0, 0, 0x123456, 0, 0, 0, 0]);
    }

    #[test]
    fn a_picture_that_is_larger_than_the_window_is_cut() {
        assert_eq!(shown(&[1, 2, 3, 4, 5, 6, 7, 8, 9], 3, (1, 1), Rect::new(-1, -1, 3, 3)), [5]);
    }

    #[test]
    fn a_shrunk_picture_shows_the_mean_of_its_pixels() {
        assert_eq!(shown(&[0x400000, 0x008000, 0x0000c0, 0], 2, (1, 1), Rect::new(0, 0, 1, 1)), [0x102030]);
    }

    #[test]
    fn a_magnified_picture_is_interpolated_up_to_its_edges() {
        let pixels = shown(&[0, 0xffffff], 2, (4, 1), Rect::new(0, 0, 4, 1));
        assert_eq!(pixels, [0, 0x404040, 0xbfbfbf, 0xffffff]);
    }

    #[test]
    fn an_empty_picture_leaves_the_window_black() {
        assert_eq!(shown(&[], 1, (2, 1), Rect::new(0, 0, 2, 1)), [0, 0]);
    }
}
