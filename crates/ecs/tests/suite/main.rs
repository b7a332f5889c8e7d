//! The ECS by itself, with no engine.

mod names;
mod order;
mod packed;
mod registry;
mod stored;
mod systems;
