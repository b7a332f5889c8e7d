//! Tests of the core crate, through its public API.

mod canvas;
mod color;
mod frame;
mod text;
