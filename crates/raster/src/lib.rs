//! Between cells and pixels: fonts, fitting pictures to cells, and flattening and rasterising a frame.

mod compose;
mod fit;
mod flatten;
mod font;
mod glyph_mode;
mod rasterize;
mod scale;

pub use compose::Compositor;
pub use flatten::Flattener;
pub use font::Font;
pub use glyph_mode::GlyphMode;
pub use rasterize::rasterize;
pub use scale::shrink;
