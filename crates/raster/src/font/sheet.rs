//! Fonts that are a grid of tiles in one picture.

use std::collections::HashMap;

use runegrid_core::{Picture, Pixel, Point, Rect, Size, cp437};

use super::error::{FontError, check_cell_size};
use crate::pixel::HALF_OPAQUE;
use crate::scale::crop;

/// These two limits keep the size of a grid from overflowing.
const MAX_PADDING: i32 = 1024;
const MAX_TILES_PER_SIDE: i32 = 1 << 16;

/// libtcod's own order. Each space but the first stands for a tile that is not used.
const TCOD_ORDER: &str = concat!(
    " !\"#$%&'()*+,-./0123456789:;<=>?",
    "@[\\]^_`{|}~░▒▓│─┼┤┴├┬└┌┐┘▘▝▀▖▚▐▗",
    "↑↓←→▲▼◄►↕↔☐☑○◉║═╬╣╩╠╦╚╔╗╝       ",
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ      ",
    "abcdefghijklmnopqrstuvwxyz",
);

/// Which character each tile of a font sheet shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SheetLayout {
    /// Code page 437, in 16 columns and 16 rows.
    #[default]
    Cp437,
    /// Code page 437, in 16 columns and 16 rows, running down each column. libtcod calls this "ASCII in column".
    Cp437Columns,
    /// libtcod's order, in 32 columns and 8 rows.
    Tcod,
    /// No characters: the tiles are art, to be drawn with [`Glyph::tile`](runegrid_core::Glyph::tile).
    Tiles,
}

impl SheetLayout {
    /// The columns and rows that such a sheet has, unless the size of a tile is given.
    fn usual_count(self) -> Size {
        match self {
            Self::Tcod => Size::new(32, 8),
            Self::Cp437 | Self::Cp437Columns | Self::Tiles => Size::new(16, 16),
        }
    }
}

/// How [`Font::from_sheet`](crate::Font::from_sheet) cuts a picture into tiles.
#[derive(Clone, Debug, Default)]
pub struct SheetGrid {
    /// Which character each tile shows.
    pub layout: SheetLayout,
    /// The size of a tile. With `None`, the picture is divided evenly into the layout's columns and rows.
    pub tile: Option<Size>,
    /// The pixels before and between the tiles.
    pub padding: i32,
    /// The number of columns and of rows. A count of 0 means as many as fit.
    pub count: Size,
    /// The tile to show in place of another. A key is a tile's index, or the code of a character past 255.
    pub mapping: HashMap<u32, u32>,
    /// Whether the font has only the glyphs that are keys of [`mapping`](Self::mapping).
    pub only_mapped: bool,
}

pub(super) struct Sheet {
    picture: Picture,
    /// The grid, with its `padding` clamped and its `count` worked out.
    grid: SheetGrid,
    tile_size: Size,
}

impl Sheet {
    pub(super) fn new(mut picture: Picture, grid: SheetGrid) -> Result<Self, FontError> {
        let image = picture.size();
        let tile_size = match grid.tile {
            Some(size) => size,
            None => divide_evenly(image, grid.layout.usual_count())?,
        };
        check_cell_size(tile_size)?;

        let padding = grid.padding.clamp(0, MAX_PADDING);
        let stride = Size::new(tile_size.width + padding, tile_size.height + padding);
        let columns = tiles_along(grid.count.width, image.width, stride.width);
        let rows = tiles_along(grid.count.height, image.height, stride.height);
        let needed = Size::new(columns * stride.width, rows * stride.height);
        if needed.width > image.width || needed.height > image.height {
            return Err(FontError::TooSmall { image, needed });
        }

        remove_background(&mut picture);
        let grid = SheetGrid { padding, count: Size::new(columns, rows), ..grid };
        Ok(Self { picture, grid, tile_size })
    }

    pub(super) fn tile_size(&self) -> Size {
        self.tile_size
    }

    pub(super) fn tile_count(&self) -> usize {
        self.grid.count.area() as usize
    }

    pub(super) fn character(&self, character: char) -> Option<Picture> {
        let code = u32::from(character);
        if code > 255 && self.grid.mapping.contains_key(&code) {
            return self.tile(code);
        }
        let index = match self.grid.layout {
            SheetLayout::Cp437 | SheetLayout::Cp437Columns => cp437::from_char(character)?.into(),
            SheetLayout::Tcod => TCOD_ORDER.chars().position(|known| known == character)? as u32,
            SheetLayout::Tiles => return None,
        };
        self.tile(index)
    }

    /// The tile that the grid's mapping gives for `key`, or else the tile of that index.
    pub(super) fn tile(&self, key: u32) -> Option<Picture> {
        let SheetGrid { count, padding, .. } = self.grid;
        let index = match self.grid.mapping.get(&key) {
            Some(&mapped) => mapped,
            None if self.grid.only_mapped => return None,
            None => key,
        };
        if u64::from(index) >= count.area() {
            return None;
        }

        let index = index as i32;
        let (column, row) = match self.grid.layout {
            SheetLayout::Cp437Columns => (index / count.height, index % count.height),
            _ => (index % count.width, index / count.width),
        };
        let corner = Point::new(
            padding + column * (self.tile_size.width + padding),
            padding + row * (self.tile_size.height + padding),
        );
        Some(crop(&self.picture, Rect::at(corner, self.tile_size)))
    }
}

/// The size of a tile, if `image` divides into just the columns and rows of `grid`.
fn divide_evenly(image: Size, grid: Size) -> Result<Size, FontError> {
    if image.width % grid.width != 0 || image.height % grid.height != 0 {
        return Err(FontError::Uneven { image, grid });
    }
    Ok(Size::new(image.width / grid.width, image.height / grid.height))
}

/// The number of tiles along a side of `pixels`: `given` if it is positive, or else as many as fit.
fn tiles_along(given: i32, pixels: i32, stride: i32) -> i32 {
    if given > 0 { given.min(MAX_TILES_PER_SIDE) } else { (pixels / stride).max(1) }
}

/// Makes a sheet's background transparent, unless it is so already. The background is magenta, or black if the sheet
/// has only greys.
///
/// The thresholds allow for a few stray pixels.
fn remove_background(picture: &mut Picture) {
    if exceeds_percent(picture, 5, is_transparent) {
        return;
    }
    if exceeds_percent(picture, 5, is_magenta) {
        for pixel in picture.pixels_mut() {
            if is_magenta(*pixel) {
                *pixel = [0; 4];
            }
        }
    } else if exceeds_percent(picture, 95, is_grey) {
        for pixel in picture.pixels_mut() {
            let [red, green, blue, alpha] = *pixel;
            let brightness = red.max(green).max(blue);
            *pixel = [255, 255, 255, brightness.min(alpha)];
        }
    }
}

/// Whether more than `percent` of the pixels of `picture` pass `test`.
fn exceeds_percent(picture: &Picture, percent: u64, test: impl Fn(Pixel) -> bool) -> bool {
    let count = picture.pixels().iter().filter(|&&pixel| test(pixel)).count();
    count as u64 * 100 > percent * picture.size().area()
}

fn is_transparent([.., alpha]: Pixel) -> bool {
    alpha < HALF_OPAQUE
}

fn is_magenta([red, green, blue, _]: Pixel) -> bool {
    red > 250 && green < 5 && blue > 250
}

fn is_grey([red, green, blue, _]: Pixel) -> bool {
    red.abs_diff(green) < 16 && green.abs_diff(blue) < 16
}
