//! A layer's cells or sprites as rectangles.

use std::f32::consts::TAU;

use runegrid_core::{Art, Attributes, Cell, Color, Flip, Glyph, Point, Rect, Size, Sprite, Surface};

use super::atlas::{Atlas, Face};
use crate::font::Font;
use crate::rasterize::colors;
use crate::sprites::snap;

/// A rectangle of the atlas, times a colour, on a background: all that a pixel host draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::NoUninit)]
#[repr(C)]
pub struct Quad {
    /// Its x, y, width and height, in pixels from its layer's corner.
    pub place: [f32; 4],
    /// The same in the atlas. With no width, only the background shows.
    pub source: [u16; 4],
    /// What the atlas's pixels are multiplied by.
    pub ink: [u8; 4],
    /// The background.
    pub paper: [u8; 4],
    /// The bits of a [`Flip`].
    pub flip: u16,
    /// Its turn about its centre, clockwise, in 65,536ths of a circle.
    pub turn: u16,
}

pub(super) struct Maker<'a> {
    pub(super) atlas: &'a mut Atlas,
    pub(super) face: &'a mut Face,
    pub(super) font: &'a Font,
    /// In pixels as they are drawn.
    pub(super) cell: Size,
    pub(super) tint: Color,
    pub(super) most_side: i32,
    pub(super) quads: &'a mut Vec<Quad>,
}

impl Maker<'_> {
    pub(super) fn cells(&mut self, cells: &Surface) {
        for y in 0..cells.height() {
            for (x, cell) in
                (0..).zip(cells.row(y)).filter(|(_, cell)| cell.glyph != Glyph::TAIL && **cell != Cell::EMPTY)
            {
                let corner = Point::new(x * self.cell.width, y * self.cell.height);
                self.cell(Rect::at(corner, (self.cell.width * cell.glyph.width(), self.cell.height)), *cell);
            }
        }
    }

    #[inline]
    fn cell(&mut self, place: Rect, mut cell: Cell) {
        if self.tint != Color::TRANSPARENT {
            cell = cell.tinted(self.tint);
        }
        let (foreground, background) = colors(cell);
        self.glyph(place, cell.glyph, cell.attributes, [foreground, background]);
        if !cell.decorators.is_empty() {
            for on in cell.decorators.list() {
                let place = Rect { width: self.cell.width * on.glyph.width(), ..place };
                self.glyph(place, on.glyph, on.flip.into(), [on.color, Color::TRANSPARENT]);
            }
        }
    }

    #[inline]
    fn glyph(&mut self, place: Rect, glyph: Glyph, attributes: Attributes, [ink, paper]: [Color; 2]) {
        let is_blank = glyph == Glyph::SPACE && attributes.is_empty();
        let source = if is_blank {
            [0; 4]
        } else {
            self.atlas.glyph(self.face, (self.font, self.cell), glyph, attributes)
        };
        self.quads.push(Quad {
            place: edges(place),
            source,
            ink: ink.to_rgba(),
            paper: paper.to_rgba(),
            flip: 0,
            turn: 0,
        });
    }

    /// Only those that reach into `screen`, which is in pixels from the layer's corner.
    pub(super) fn sprites(&mut self, sprites: &[Sprite], screen: Rect) {
        for sprite in sprites {
            let place = snap(sprite.bounds.scaled(self.cell.to_vec2()));
            let reach = if sprite.rotation == 0.0 { 0 } else { place.width.max(place.height) };
            if place.is_empty() || place.inset(-reach).intersection(screen).is_empty() {
                continue;
            }
            let turn = (sprite.rotation / TAU * 65536.0).round() as i64 as u16;
            let plain = Quad { place: edges(place), turn, ..Quad::default() };
            match &sprite.art {
                Art::Picture { sheet, source } => {
                    let is_turned = sprite.flip.contains(Flip::DIAGONAL);
                    let shown = if is_turned { Size::new(place.height, place.width) } else { place.size() };
                    let source =
                        self.atlas.art(sheet, source.intersection(sheet.area()), shown, self.most_side);
                    self.quads.push(Quad {
                        source,
                        ink: sprite.tint.to_rgba(),
                        flip: sprite.flip.bits().into(),
                        ..plain
                    });
                }
                Art::Cell(cell) => {
                    let (ink, paper) = colors(*cell);
                    self.quads.push(Quad { paper: paper.multiply(sprite.tint).to_rgba(), ..plain });
                    if !cell.is_blank() {
                        self.repeat(place, screen, cell, ink.multiply(sprite.tint));
                    }
                }
            }
        }
    }

    /// A sprite's glyph, in each cell that the sprite covers.
    fn repeat(&mut self, place: Rect, screen: Rect, cell: &Cell, ink: Color) {
        let size = Size::new(self.cell.width * cell.glyph.width().max(1), self.cell.height);
        let count = Rect::new(0, 0, (place.width / size.width).max(1), (place.height / size.height).max(1));
        let corner = Point::new(place.x, place.bottom() - count.height * size.height);
        let visible = runegrid_core::Bounds::from(screen.moved(Point::ZERO - corner))
            .scaled(size.to_vec2().recip())
            .covered();
        for at in count.intersection(visible).points() {
            let place = Rect::at(corner + (at.x * size.width, at.y * size.height), size);
            self.glyph(place, cell.glyph, cell.attributes, [ink, Color::TRANSPARENT]);
        }
    }
}

#[inline]
fn edges(place: Rect) -> [f32; 4] {
    [place.x as f32, place.y as f32, place.width as f32, place.height as f32]
}
