//! What a game needs round a [hecs](https://docs.rs/hecs) world: systems, events, names, and entities from data.
//!
//! A scene has all of it in its [`Context`](crate::Context). With no engine, as in a server, a [`Simulation`] does. The
//! `Registry` and what goes with it need the feature `saves`.

#[cfg(feature = "saves")]
pub use runegrid_ecs::{Blueprint, Data, Registry, RegistryError, StoredWorld, Unregistered, data};
pub use runegrid_ecs::{
    Commands, Entity, EntityBuilder, Events, Inactive, Name, Position, Schedule, Services, Simulation,
    System, Tags, World, WorldExt, hecs,
};
