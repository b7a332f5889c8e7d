//! Tests of the raster crate, through its public API.

mod flatten;
mod font;
mod glyph_modes;
mod pixels;
