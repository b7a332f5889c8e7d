//! Platformer physics on tiles. Lengths are in tiles and times in seconds; y grows downwards.
//!
//! This is not a rigid-body simulation: bodies are upright boxes that never bounce or spin, which is what makes
//! a jump feel exact.

mod body;
mod controller;
mod terrain;

pub use body::{Body, Physics};
pub use controller::{Controller, Controls, JumpState};
pub use terrain::{Footing, Terrain};
