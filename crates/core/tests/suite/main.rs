//! Tests of the core crate, through its public API.

mod animation;
mod assets;
mod camera;
mod canvas;
mod cell;
mod color;
mod cursor;
mod ease;
mod effects;
mod geometry;
mod markup;
mod markup_cases;
mod random;
mod random_drawing;
mod random_text;
mod serialize;
mod shapes;
mod surface_cases;
mod text;
mod wrap;
