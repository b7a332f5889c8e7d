//! What a game needs besides a [hecs](https://docs.rs/hecs) world: systems, events, names, and entities made from data.
//!
//! A scene has all of these in its [`Context`](crate::Context). Where there is no engine, as in a server, a
//! [`Simulation`] holds them. `Registry` and its related types need the feature `saves`.

#[cfg(feature = "saves")]
pub use runegrid_ecs::{Blueprint, Data, Registry, RegistryError, StoredWorld, Unregistered, data};
pub use runegrid_ecs::{
    Commands, Entity, EntityBuilder, Events, Inactive, Name, Position, Schedule, Services, Simulation,
    System, Tags, World, WorldExt, hecs,
};
