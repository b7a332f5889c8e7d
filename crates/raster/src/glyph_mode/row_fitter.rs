//! Fitting a picture to cells, a row at a time.

use std::ops::Range;

use runegrid_core::{Cell, Color, ColorDepth, Glyph, Picture, Point, Size, text};

use super::subcell::{self, MAX_SUBCELLS, Subcell, to_color};
use super::{GlyphMode, letters};
use crate::pixel::alpha;
use crate::scale::rescale;

/// Fits the rows of a picture. Keep one from picture to picture, so that a steady frame allocates nothing.
#[derive(Debug, Default)]
pub(crate) struct RowFitter {
    mode: GlyphMode,
    is_colorless: bool,
    /// Whether each cell shows just two pixels as they are, so that there is nothing to average.
    has_plain_halves: bool,
    /// The glyphs of a [`GlyphMode::Ramp`].
    ramp: Vec<Glyph>,
    /// The columns of pixels in each column of subcells.
    column_spans: Vec<Range<usize>>,
    /// The rows of pixels in each row of subcells.
    row_spans: Vec<Range<usize>>,
    /// The subcells of each cell in the row that is being fitted.
    subcells: Vec<[Subcell; MAX_SUBCELLS]>,
    row: Vec<Cell>,
}

impl RowFitter {
    /// Gets ready to stretch a picture of `pixels` over `cells`.
    pub(crate) fn prepare(&mut self, mode: GlyphMode, colors: ColorDepth, pixels: Size, cells: Size) {
        let resolution = mode.resolution();
        let subcells = Size::new(cells.width * resolution.width, cells.height * resolution.height);
        self.mode = mode;
        self.is_colorless = colors == ColorDepth::None;
        self.has_plain_halves = mode == GlyphMode::HalfBlocks && !self.is_colorless && pixels == subcells;
        self.row.resize(cells.width as usize, Cell::EMPTY);
        if self.has_plain_halves {
            return;
        }

        self.ramp.clear();
        if let GlyphMode::Ramp(characters) = mode {
            self.ramp.extend(text::glyphs(characters));
        }
        divide_into_spans(pixels.width, subcells.width, &mut self.column_spans);
        divide_into_spans(pixels.height, subcells.height, &mut self.row_spans);
        self.subcells.resize(cells.width as usize, [Subcell::ZERO; MAX_SUBCELLS]);
    }

    /// Returns row `y` of the cells that show `picture`.
    pub(crate) fn fit_row(&mut self, picture: &Picture, y: i32) -> &mut [Cell] {
        if self.has_plain_halves {
            self.fit_plain_halves(picture, y);
        } else {
            self.fit_averages(picture, y);
        }
        &mut self.row
    }

    fn fit_plain_halves(&mut self, picture: &Picture, y: i32) {
        let width = self.row.len();
        let (tops, bottoms) = picture.pixels()[2 * y as usize * width..][..2 * width].split_at(width);
        for ((cell, &top), &bottom) in self.row.iter_mut().zip(tops).zip(bottoms) {
            *cell = half_block(top.into(), bottom.into());
        }
    }

    fn fit_averages(&mut self, picture: &Picture, y: i32) {
        let mode = self.mode;
        let resolution = mode.resolution();
        let subcell_count = resolution.area() as usize;
        let row_spans = &self.row_spans[(y * resolution.height) as usize..][..resolution.height as usize];
        average_subcells(
            picture,
            &self.column_spans,
            row_spans,
            resolution.width as usize,
            &mut self.subcells,
        );

        for (x, (cell, subcells)) in self.row.iter_mut().zip(&self.subcells).enumerate() {
            *cell = match mode {
                GlyphMode::Ramp(_) => letters::by_brightness(subcells[0], &self.ramp),
                GlyphMode::Ascii => letters::by_shape(subcells),
                _ if self.is_colorless => {
                    mode.dithered_cell(&subcells[..subcell_count], Point::new(x as i32, y))
                }
                GlyphMode::HalfBlocks => half_block(to_color(subcells[0]), to_color(subcells[1])),
                _ => mode.two_color_cell(&subcells[..subcell_count]),
            };
        }
    }
}

/// Fills `spans` with `count` ranges that share out `pixels` evenly. Each has at least one pixel, so they may
/// overlap.
fn divide_into_spans(pixels: i32, count: i32, spans: &mut Vec<Range<usize>>) {
    spans.clear();
    spans.extend((0..count).map(|index| {
        let start = rescale(index, count, pixels) as usize;
        let end = rescale(index + 1, count, pixels) as usize;
        start..end.max(start + 1)
    }));
}

/// Fills `cells` with the subcells of one row of cells, which covers `row_spans` of `picture`.
#[inline]
fn average_subcells(
    picture: &Picture,
    column_spans: &[Range<usize>],
    row_spans: &[Range<usize>],
    columns_per_cell: usize,
    cells: &mut [[Subcell; MAX_SUBCELLS]],
) {
    for (subcell_row, rows) in row_spans.iter().enumerate() {
        let first = subcell_row * columns_per_cell;
        for (subcells, column_spans) in cells.iter_mut().zip(column_spans.chunks(columns_per_cell)) {
            for (subcell, columns) in subcells[first..].iter_mut().zip(column_spans) {
                *subcell = subcell::average(picture, columns, rows);
            }
        }
    }
}

#[inline(always)]
fn half_block(top: Color, bottom: Color) -> Cell {
    if top == bottom {
        Cell::new(' ', Color::DEFAULT.on(top))
    } else if alpha(top) > alpha(bottom) {
        // The glyph lies over the background, so it must be the more opaque half.
        Cell::new('▀', top.on(bottom))
    } else {
        // The lower block is preferred, since many fonts leave a gap above the upper block, where the lower colour
        // would show.
        Cell::new('▄', bottom.on(top))
    }
}
