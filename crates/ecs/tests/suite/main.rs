//! The ECS by itself, with no engine.

mod names;
mod order;
mod registry;
mod stored;
mod systems;
