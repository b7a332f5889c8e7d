//! What a game needs round a [hecs](https://docs.rs/hecs) world: systems, events, names, and entities from data.
//!
//! A Runegrid scene has all of it in its context. With no engine, as in a server, a [`Simulation`] does:
//!
//! ```
//! use runegrid_ecs::*;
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
//!     game.events.read::<Bang>().for_each(|_| _ = game.world.spawn((Name::from("crater"),)));
//! }
//!
//! let mut game = Simulation::default();
//! game.systems.add("burn", Box::new(burn));
//! game.systems.add("craters", Box::new(leave_craters));
//! game.world.spawn((Fuse(2),));
//! (0..3).for_each(|_| game.step());
//! assert!(game.world.named("crater").is_some() && game.world.len() == 1);
//! ```

#[cfg(feature = "serde")]
mod column;
mod components;
mod events;
#[cfg(feature = "serde")]
mod packed;
#[cfg(feature = "serde")]
mod registry;
mod schedule;
mod services;
#[cfg(feature = "serde")]
mod stored;
#[cfg(feature = "serde")]
mod value_check;

pub use components::{Inactive, Name, Position, Tags, WorldExt};
pub use events::{Events, Reader};
pub use hecs::{self, CommandBuffer as Commands, Entity, EntityBuilder, World};
#[cfg(feature = "serde")]
pub use packed::Packed;
#[cfg(feature = "serde")]
pub use registry::{Blueprint, Registry, RegistryError};
pub use schedule::{Parts, Schedule, Simulation, System, run_systems};
#[cfg(feature = "serde")]
pub use serde_json::{Value as Data, json as data};
pub use services::Services;
#[cfg(feature = "serde")]
pub use stored::StoredWorld;
#[cfg(feature = "serde")]
pub use value_check::has_non_finite_number;
