//! Between cells and pixels: fonts, fitting pictures to cells, and flattening and rasterising a frame.
//!
//! | To | Use |
//! |---|---|
//! | Show cells in another font or a tileset | [`Font`] and [`Fonts`] |
//! | Show a picture in cells | [`GlyphMode`] |
//! | Make a picture of cells | [`rasterize()`] |
//! | Show a game's [`Frame`] on a host that has only cells | [`Flattener`] |
//! | Show it on a host that has pixels | [`Composer`] |

mod art_cache;
mod compose;
mod flatten;
mod font;
mod frame;
mod glyph_mode;
mod pixel;
mod rasterize;
mod scale;
mod sprite_fitter;
mod sprite_painter;

pub use compose::{Batch, Composer, CpuPainter, Quad};
pub use flatten::Flattener;
pub use font::{Font, FontError, Fonts, GlyphBitmap, SheetGrid, SheetLayout};
pub use frame::{Content, Frame, Layer, LayerId, Placement};
pub use glyph_mode::GlyphMode;
pub use rasterize::rasterize;
pub use scale::shrink;
pub use sprite_painter::SpritePainter;
