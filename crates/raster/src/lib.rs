//! Between cells and pixels: fonts, fitting pictures to cells, and flattening and rasterising a frame.

mod compose;
mod fit;
mod flatten;
mod font;
mod rasterize;
mod scale;

pub use compose::Compositor;
pub use flatten::Flattener;
pub use font::Font;
pub use rasterize::rasterize;
