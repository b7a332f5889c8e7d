//! Tests of the engine crate, through its public API.

mod debugging;
mod entities;
mod folder;
mod input;
mod replay;
mod saving;
mod scenes;
mod scripts;
mod stage;
mod tick;
mod typing;
