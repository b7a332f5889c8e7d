//! Tests of the ray crate, through its public API.

mod light;
mod obj;
mod traversal;
mod view;
