//! Tests of the core crate, through its public API.

mod camera;
mod canvas;
mod color;
mod cursor;
mod effects;
mod geometry;
mod markup;
mod random;
mod shapes;
mod surface_cases;
mod text;
