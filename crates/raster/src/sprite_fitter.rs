//! Fitting sprites to cells, for a host that has no pixels.
//!
//! The sprites are painted on a picture, which a [`GlyphMode`] fits to cells. A sprite that is a glyph cannot
//! go through pixels, so those glyphs are kept on a surface of their own and laid over the result.

use runegrid_core::{Art, Cell, Color, ColorDepth, Picture, Pixel, Point, Rect, Size, Sprite, Surface};

use crate::frame::Frame;
use crate::glyph_mode::{GlyphMode, RowFitter};
use crate::pixel::{HALF_OPAQUE, alpha};
use crate::sprite_painter::{SpritePainter, snap_to_pixels};

/// A layer of sprites, as cells. It is good for one glyph mode and one colour depth.
#[derive(Debug, Default)]
pub(crate) struct FittedSprites {
    /// The revision of the layer that the cells show.
    revision: u64,
    cells: Surface,
    /// The pixels that the cells were fitted to.
    picture: Picture,
    /// Whether the cells show those pixels and nothing else, so that a row with the same pixels can stay as it is.
    shows_only_picture: bool,
}

impl FittedSprites {
    pub(crate) fn cells(&self) -> &Surface {
        &self.cells
    }
}

/// Turns layers of sprites into layers of cells, reusing its buffers.
#[derive(Debug, Default)]
pub(crate) struct SpriteFitter {
    painter: SpritePainter,
    picture: Picture,
    /// The glyphs of [`Art::Cell`] sprites that no later sprite has covered. It is out of date unless `has_glyphs` is set.
    glyphs: Surface,
    has_glyphs: bool,
    row_fitter: RowFitter,
}

impl SpriteFitter {
    /// Makes `fitted` show `sprites`, which are a layer of `frame` at `revision`. It writes only the rows that differ.
    pub(crate) fn fit(
        &mut self,
        sprites: &[Sprite],
        revision: u64,
        frame: &Frame,
        colors: ColorDepth,
        fitted: &mut FittedSprites,
    ) {
        if fitted.cells.size() != frame.size {
            *fitted = FittedSprites { cells: Surface::new(frame.size), ..FittedSprites::default() };
        }
        if fitted.revision == revision || fitted.cells.area().is_empty() {
            return;
        }

        let mode = frame.sprite_glyphs;
        let size = fitted.cells.size();
        let resolution = mode.resolution();
        self.paint(sprites, size, resolution);
        self.row_fitter.prepare(mode, colors, self.picture.size(), size);

        let uses_shades = colors == ColorDepth::None && mode == GlyphMode::HalfBlocks;
        let can_keep_rows = fitted.shows_only_picture && !self.has_glyphs;
        for y in 0..size.height {
            if can_keep_rows
                && pixels_of_row(&self.picture, y, resolution)
                    == pixels_of_row(&fitted.picture, y, resolution)
            {
                continue;
            }
            let row = self.row_fitter.fit_row(&self.picture, y);
            if uses_shades {
                show_as_shades(row, &self.picture, y, resolution);
            }
            if self.has_glyphs {
                lay_glyphs(row, self.glyphs.row(y), &self.picture, y, resolution);
            }
            if !Cell::same_rows(row, fitted.cells.row(y)) {
                fitted.cells.set_row((0, y), row);
            }
        }

        fitted.revision = revision;
        fitted.shows_only_picture = !self.has_glyphs;
        std::mem::swap(&mut self.picture, &mut fitted.picture);
    }

    /// Paints `sprites` afresh, for a layer of `size` cells with `resolution` pixels in each.
    fn paint(&mut self, sprites: &[Sprite], size: Size, resolution: Size) {
        let pixels = Size::new(size.width * resolution.width, size.height * resolution.height);
        if self.picture.size() == pixels {
            self.picture.pixels_mut().fill([0; 4]);
        } else {
            self.picture = Picture::new(pixels);
        }
        self.has_glyphs = false;

        let scale = resolution.to_vec2();
        for sprite in sprites {
            if self.has_glyphs {
                self.painter.paint_and_report(&mut self.picture, sprite, scale, |start, pixels| {
                    cover_glyphs(&mut self.glyphs, start, pixels, resolution);
                });
            } else {
                self.painter.paint(&mut self.picture, sprite, scale);
            }

            if let Art::Cell(cell) = sprite.art
                && !cell.is_blank()
            {
                if !self.has_glyphs {
                    self.has_glyphs = true;
                    self.glyphs.resize(size);
                    self.glyphs.clear();
                }
                self.place_glyphs(sprite, cell);
            }
        }
    }

    /// Repeats the glyph of `cell` over the cells that `sprite` covers.
    fn place_glyphs(&mut self, sprite: &Sprite, cell: Cell) {
        let half_cells = snap_to_pixels(sprite.bounds.scaled(GlyphMode::HalfBlocks.resolution().to_vec2()));
        let rows = (half_cells.height / 2).max(1);
        // Counted from the bottom, so that a glyph stands on what its sprite stands on.
        let bottom = half_cells.bottom().div_euclid(2);
        let area = Rect::new(half_cells.x, bottom - rows, half_cells.width, rows);

        let mut color = cell.foreground;
        if sprite.tint != Color::WHITE {
            color = color.multiply(sprite.tint);
        }
        self.glyphs.fill(area, cell.glyph, color.on(Color::TRANSPARENT).with(cell.attributes));
    }
}

/// The bytes of the pixels that row `y` of cells shows.
#[inline]
fn pixels_of_row(picture: &Picture, y: i32, resolution: Size) -> &[u8] {
    let count = (picture.size().width * resolution.height) as usize;
    picture.pixels()[y as usize * count..][..count].as_flattened()
}

/// Removes the glyph from each cell in which one of `pixels`, laid from `start` rightwards, is mostly opaque.
fn cover_glyphs(glyphs: &mut Surface, start: Point, pixels: &[Pixel], resolution: Size) {
    let y = start.y / resolution.height;
    for (pixel_x, &pixel) in (start.x..).zip(pixels) {
        let x = pixel_x / resolution.width;
        if alpha(pixel.into()) >= HALF_OPAQUE && glyphs.row(y)[x as usize] != Cell::EMPTY {
            glyphs.set((x, y), Cell::EMPTY);
        }
    }
}

fn lay_glyphs(row: &mut [Cell], glyphs: &[Cell], picture: &Picture, y: i32, resolution: Size) {
    for (x, (cell, &glyph)) in row.iter_mut().zip(glyphs).enumerate() {
        if glyph != Cell::EMPTY && !glyph.is_blank() {
            let (top, bottom) = top_and_bottom(picture, x as i32, y, resolution);
            *cell = Cell { background: top.mix(bottom, 0.5), ..glyph };
        }
    }
}

fn show_as_shades(row: &mut [Cell], picture: &Picture, y: i32, resolution: Size) {
    for (x, cell) in row.iter_mut().enumerate() {
        let (top, bottom) = top_and_bottom(picture, x as i32, y, resolution);
        *cell = shade(top, bottom);
    }
}

/// The first pixel in the top row and in the bottom row of the cell at `x` and `y`.
#[inline]
fn top_and_bottom(picture: &Picture, x: i32, y: i32, resolution: Size) -> (Color, Color) {
    let left = x * resolution.width;
    let top = y * resolution.height;
    (picture.get((left, top)), picture.get((left, top + resolution.height - 1)))
}

/// The cell for a host without colours, where half blocks would all look the same. It shows a sprite's outline with
/// half blocks, and its brightness with shade characters.
fn shade(top: Color, bottom: Color) -> Cell {
    let has_top = alpha(top) >= HALF_OPAQUE;
    let has_bottom = alpha(bottom) >= HALF_OPAQUE;
    let glyph = match (has_top, has_bottom) {
        (false, false) => return Cell::EMPTY,
        (true, false) => '▀',
        (false, true) => '▄',
        (true, true) => match top.mix(bottom, 0.5).brightness() {
            0..64 => '░',
            64..128 => '▒',
            128..192 => '▓',
            192.. => '█',
        },
    };
    Cell::new(glyph, Color::DEFAULT.on(Color::DEFAULT))
}
