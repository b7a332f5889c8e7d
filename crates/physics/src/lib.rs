//! Platformer physics on tiles. Lengths are in tiles and times in seconds; y grows downwards.
//!
//! This is not a rigid-body simulation: bodies are upright boxes that never bounce or spin, which is what makes
//! a jump feel exact. Every move is a sweep along one axis that stops at the first thing in the way, so no speed takes
//! a body into or through anything.

mod body;
mod carry;
mod contact;
mod controller;
mod crowd;
mod index;
mod route;
mod sensors;
mod step;
mod sweep;
mod terrain;
mod touch;

pub use body::{Body, CollisionLayers, Solidity};
pub use contact::{Collision, Crushed, Party, Stuck};
pub use controller::{Controller, ControllerState, Controls, Dash, WallJump};
pub use route::Route;
pub use step::{Physics, PhysicsError};
pub use terrain::{Footing, Terrain};
pub use touch::{Contact, contacts, touches};
