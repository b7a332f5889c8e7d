//! What a game needs on top of a [hecs](https://docs.rs/hecs) world: systems, events, names, and entities from data.
//!
//! A Runegrid scene has all of these in its context. Without the engine, as in a server, use a [`Simulation`]:
//!
//! ```
//! use runegrid::ecs::Simulation;
//! use runegrid::prelude::*;
//!
//! struct Fuse(u32);
//! #[derive(Clone)]
//! struct Bang;
//!
//! fn burn(game: &mut Simulation) {
//!     for (bomb, fuse) in game.world.query_mut::<(Entity, &mut Fuse)>() {
//!         fuse.0 -= 1;
//!         if fuse.0 == 0 {
//!             game.commands.despawn(bomb);
//!             game.events.send(Bang);
//!         }
//!     }
//! }
//!
//! fn leave_craters(game: &mut Simulation) {
//!     for Bang in game.events.read() {
//!         game.world.spawn((Name::from("crater"),));
//!     }
//! }
//!
//! let mut game = Simulation::default();
//! game.systems.add("burn", Box::new(burn));
//! game.systems.add("craters", Box::new(leave_craters));
//! let bomb = game.world.spawn((Fuse(2),));
//!
//! game.step();
//! game.step();
//! assert!(!game.world.contains(bomb));
//! assert!(game.world.named("crater").is_some());
//! ```

#[cfg(feature = "serde")]
mod blueprint;
#[cfg(feature = "serde")]
mod column;
mod components;
#[cfg(feature = "serde")]
mod error;
mod events;
#[cfg(feature = "serde")]
mod id_index;
#[cfg(feature = "serde")]
mod packed;
#[cfg(feature = "serde")]
mod registry;
mod schedule;
mod services;
mod simulation;
#[cfg(feature = "serde")]
mod spelling;
#[cfg(feature = "serde")]
mod stored;
#[cfg(feature = "serde")]
mod value_check;

#[cfg(feature = "serde")]
pub use blueprint::Blueprint;
pub use components::{Inactive, Name, Position, Tags, WorldExt};
#[cfg(feature = "serde")]
pub use error::{RegistryError, Unregistered};
pub use events::{EventCursor, Events};
pub use hecs::{self, CommandBuffer as Commands, Entity, EntityBuilder, World};
#[cfg(feature = "serde")]
pub use packed::Packed;
#[cfg(feature = "serde")]
pub use registry::Registry;
pub use schedule::{Schedule, System, SystemParts, run_systems};
#[cfg(feature = "serde")]
pub use serde_json::{Value as Data, json as data};
pub use services::Services;
pub use simulation::Simulation;
#[cfg(feature = "serde")]
pub use stored::StoredWorld;
#[cfg(feature = "serde")]
pub use value_check::has_non_finite_number;
