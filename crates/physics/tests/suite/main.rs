//! Tests of the physics crate, through its public API.

mod bad_numbers;
mod bodies;
mod collisions;
mod controller;
mod platforms;
mod properties;
mod stage;
