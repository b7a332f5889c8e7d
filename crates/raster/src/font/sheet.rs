//! Fonts that are a grid of tiles in one picture.

use std::collections::HashMap;

use runegrid_core::{Picture, Point, Rect, Size, cp437};

use super::FontError;

/// libtcod's own order. A space past the first stands for a tile that is not used.
const TCOD: &str = concat!(
    " !\"#$%&'()*+,-./0123456789:;<=>?",
    "@[\\]^_`{|}~░▒▓│─┼┤┴├┬└┌┐┘▘▝▀▖▚▐▗",
    "↑↓←→▲▼◄►↕↔☐☑○◉║═╬╣╩╠╦╚╔╗╝       ",
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ      ",
    "abcdefghijklmnopqrstuvwxyz",
);

/// Which character each tile of a sheet is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SheetLayout {
    /// Code page 437, in 16 columns and 16 rows.
    #[default]
    Cp437,
    /// libtcod's order, in 32 columns and 8 rows.
    Tcod,
    /// None: the tiles are art, drawn by [`Glyph::tile`](runegrid_core::Glyph::tile).
    Tiles,
}

/// How a picture is cut into tiles.
#[derive(Clone, Debug, Default)]
pub struct SheetGrid {
    /// Which character each tile is.
    pub layout: SheetLayout,
    /// The size of a tile. With none, it is what the layout's columns and rows leave.
    pub tile: Option<Size>,
    /// The pixels before and between the tiles.
    pub padding: i32,
    /// The columns and the rows. Where one is 0, it is as many as fit.
    pub count: Size,
    /// Indices, or the codes of characters past 255, that show another tile than their own.
    pub mapping: HashMap<u32, u32>,
    /// Whether only those exist.
    pub only_mapped: bool,
}

pub(super) struct Sheet {
    picture: Picture,
    grid: SheetGrid,
    pub(super) tile: Size,
}

impl Sheet {
    pub(super) fn new(mut picture: Picture, mut grid: SheetGrid) -> Result<Self, FontError> {
        let (image, padding) = (picture.size(), grid.padding.clamp(0, 1024));
        let usual = if grid.layout == SheetLayout::Tcod { Size::new(32, 8) } else { Size::new(16, 16) };
        let tile = grid.tile.unwrap_or(Size::new(image.width / usual.width, image.height / usual.height));
        if grid.tile.is_none() && (image.width % usual.width != 0 || image.height % usual.height != 0) {
            return Err(FontError::Uneven { image, grid: usual });
        }
        super::check_cell(tile)?;
        let along = |given: i32, pixels: i32, side: i32| {
            if given > 0 { given.min(1 << 16) } else { (pixels / (side + padding)).max(1) }
        };
        grid.count = Size::new(
            along(grid.count.width, image.width, tile.width),
            along(grid.count.height, image.height, tile.height),
        );
        let needed =
            Size::new(grid.count.width * (tile.width + padding), grid.count.height * (tile.height + padding));
        if needed.width > image.width || needed.height > image.height {
            return Err(FontError::TooSmall { image, needed });
        }
        remove_background(&mut picture);
        Ok(Self { picture, grid: SheetGrid { padding, ..grid }, tile })
    }

    pub(super) fn count(&self) -> usize {
        self.grid.count.area() as usize
    }

    pub(super) fn character(&self, character: char) -> Option<Picture> {
        let index = match self.grid.layout {
            _ if character > '\u{ff}' && self.grid.mapping.contains_key(&character.into()) => {
                character.into()
            }
            SheetLayout::Cp437 => cp437::from_char(character)?.into(),
            SheetLayout::Tcod => TCOD.chars().position(|known| known == character)? as u32,
            SheetLayout::Tiles => return None,
        };
        self.tile(index)
    }

    pub(super) fn tile(&self, index: u32) -> Option<Picture> {
        let SheetGrid { count, padding, mapping, only_mapped, .. } = &self.grid;
        let index = mapping
            .get(&index)
            .copied()
            .or((!only_mapped).then_some(index))
            .filter(|&index| u64::from(index) < count.area())? as i32;
        let corner = Point::new(
            index % count.width * (self.tile.width + padding),
            index / count.width * (self.tile.height + padding),
        );
        Some(crate::scale::shrink(
            &self.picture,
            Rect::at(corner + (*padding, *padding), self.tile),
            self.tile,
        ))
    }
}

/// A sheet with no transparency of its own has magenta for that; or, if it is all greys, darkness.
fn remove_background(picture: &mut Picture) {
    let is_magenta = |pixel: &[u8; 4]| pixel[0] > 250 && pixel[1] < 5 && pixel[2] > 250;
    let covers = |share: usize, test: &dyn Fn(&[u8; 4]) -> bool| {
        picture.pixels().iter().filter(|pixel| test(pixel)).count() * 20 > share * picture.pixels().len()
    };
    let (has_alpha, has_magenta) = (covers(1, &|pixel| pixel[3] < 128), covers(1, &is_magenta));
    let is_grey = covers(19, &|pixel| pixel[0].abs_diff(pixel[1]) < 16 && pixel[1].abs_diff(pixel[2]) < 16);
    for pixel in picture.pixels_mut().iter_mut().filter(|_| !has_alpha) {
        if has_magenta && is_magenta(pixel) {
            *pixel = [0; 4];
        } else if !has_magenta && is_grey {
            *pixel = [255, 255, 255, pixel[0].max(pixel[1]).max(pixel[2]).min(pixel[3])];
        }
    }
}
