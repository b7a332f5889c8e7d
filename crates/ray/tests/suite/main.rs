//! Tests of the ray crate, through its public API.

mod brute_force;
mod common;
mod light;
mod mesh;
mod obj;
mod robustness;
mod view;
