//! Fonts that are an image of tiles, and telling the order of their glyphs.

use std::path::Path;

use runegrid_core::{Picture, Point, Rect, Size};
use runegrid_raster::{Font, SheetGrid, SheetLayout};

use crate::error::ArtErrorKind;
use crate::images::decode_image;

/// libtcod names a sheet like `terminal8x8_gs_as.png`: its size, its kind of pixels, and one of these.
const LAYOUT_SUFFIXES: [(&str, SheetLayout); 3] =
    [("as", SheetLayout::Cp437Columns), ("ro", SheetLayout::Cp437), ("tc", SheetLayout::Tcod)];

const CP437_GRID: Size = Size::new(16, 16);
const TCOD_GRID: Size = Size::new(32, 8);

pub(super) fn read(
    path: &Path,
    bytes: &[u8],
    layout: Option<SheetLayout>,
    tile: Option<Size>,
) -> Result<Font, ArtErrorKind> {
    let picture = decode_image(bytes).map_err(ArtErrorKind::other)?;
    let layout = match layout.or_else(|| layout_by_name(path)) {
        Some(layout) => layout,
        None if tile.is_none() => layout_by_blanks(&picture),
        None => SheetLayout::Cp437,
    };
    Font::from_sheet(picture, SheetGrid { layout, tile, ..SheetGrid::default() }).map_err(ArtErrorKind::other)
}

fn layout_by_name(path: &Path) -> Option<SheetLayout> {
    let stem = path.file_stem()?.to_string_lossy().to_lowercase();
    for (suffix, layout) in LAYOUT_SUFFIXES {
        // A copy may have more after the suffix, as in `terminal8x8_gs_as (1).png`.
        let follows = |pixels: &str| stem.contains(&format!("_{pixels}_{suffix}"));
        if stem.ends_with(&format!("_{suffix}")) || follows("gs") || follows("aa") {
            return Some(layout);
        }
    }
    None
}

/// libtcod's best-known sheets, `terminal.png` and `arial10x10.png`, have no suffix. A layout shows in where its space is: that
/// tile is blank, the `!` after it is not, and neither is the tile where code page 437 in rows has its space.
fn layout_by_blanks(picture: &Picture) -> SheetLayout {
    let Size { width, height } = picture.size();
    let is_blank = |grid, column, row| is_tile_blank(picture, grid, Point::new(column, row));

    // As 16 columns and 16 rows, so wide an image would have glyphs twice as wide as they are high.
    if width >= 2 * height && divides(picture, TCOD_GRID) {
        let has_space_first =
            is_blank(TCOD_GRID, 0, 0) && !is_blank(TCOD_GRID, 1, 0) && !is_blank(TCOD_GRID, 0, 1);
        let has_gap_after_capitals = (26..32).all(|column| is_blank(TCOD_GRID, column, 3));
        if has_space_first && has_gap_after_capitals {
            return SheetLayout::Tcod;
        }
    }
    if divides(picture, CP437_GRID) {
        let has_space_on_top = is_blank(CP437_GRID, 2, 0) && !is_blank(CP437_GRID, 2, 1);
        if has_space_on_top && !is_blank(CP437_GRID, 0, 2) {
            return SheetLayout::Cp437Columns;
        }
    }
    SheetLayout::Cp437
}

fn divides(picture: &Picture, grid: Size) -> bool {
    picture.size().width % grid.width == 0 && picture.size().height % grid.height == 0
}

/// Whether the tile at `place` in `grid` is all of one colour, or all transparent.
fn is_tile_blank(picture: &Picture, grid: Size, place: Point) -> bool {
    let size = Size::new(picture.size().width / grid.width, picture.size().height / grid.height);
    let tile = Rect::at((place.x * size.width, place.y * size.height), size);
    let visible = |at: Point| Some(picture.get(at).to_rgba()).filter(|&[.., alpha]| alpha > 0);
    tile.points().all(|at| visible(at) == visible(tile.corner()))
}
