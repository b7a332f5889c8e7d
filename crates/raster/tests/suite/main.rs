//! Tests of the raster crate, through its public API.

mod compose;
mod flatten;
mod font;
mod frame;
mod glyph_modes;
mod paint;
mod random_layers;
mod sprites;
