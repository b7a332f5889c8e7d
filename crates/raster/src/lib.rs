//! Between cells and pixels: fonts, fitting pictures to cells, and flattening and rasterising a frame.

mod fit;
mod flatten;
mod font;
mod frame;
mod glyph_mode;
mod pixels;
mod rasterize;
mod scale;
mod sprites;

pub use flatten::Flattener;
pub use font::{Coverage, Font, FontError, Fonts, SheetGrid, SheetLayout};
pub use frame::{Content, Frame, Layer, LayerId, Placement};
pub use glyph_mode::GlyphMode;
pub use pixels::{Batch, Composer, Quad};
pub use rasterize::rasterize;
pub use scale::shrink;
pub use sprites::SpritePainter;
