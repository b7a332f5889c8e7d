//! Converting between cells and pixels: fonts, and the ways to show a picture in cells.
//!
//! | To | Use |
//! |---|---|
//! | Show cells in another font or a tileset | [`Font`] and [`Fonts`] |
//! | Show a picture in cells | [`GlyphMode`] |
//! | Make a picture of cells | [`rasterize()`] |
//! | Turn a game's [frame](crate::host::Frame) into one grid of cells | [`Flattener`] |

pub use runegrid_raster::{
    Flattener, Font, FontError, Fonts, GlyphBitmap, GlyphMode, SheetGrid, SheetLayout, rasterize,
};
