//! Platformer physics on tiles. Lengths are in tiles and times in seconds; y grows downwards.
//!
//! Give entities a [`Body`], and call [`Physics::step`] once a tick with the [`Terrain`]. A [`Controller`] makes a body run
//! and jump, and a [`Route`] makes it a moving platform. Afterwards, [`Physics::collisions`] and [`touches`] report what
//! collided.
//!
//! This is not a rigid-body simulation: bodies are upright boxes that never bounce or spin, which is what makes
//! a jump feel exact. Every move is a sweep along one axis that stops at the first thing in the way, so no speed takes
//! a body into or through anything.

mod axis;
mod bodies;
mod body;
mod broad_phase;
mod collision;
mod controller;
mod kind;
mod layers;
mod route;
mod sensors;
mod solver;
mod spatial_hash;
mod step;
mod sweep;
mod terrain;
mod touch;
mod validate;

pub use body::{Body, Solidity};
pub use collision::{Collision, Crushed, Party, Stuck};
pub use controller::{Controller, ControllerState, Controls, Dash, WallJump};
pub use layers::CollisionLayers;
pub use route::Route;
pub use step::Physics;
pub use terrain::{Footing, Terrain};
pub use touch::{Contact, contacts, touches};
pub use validate::PhysicsError;
