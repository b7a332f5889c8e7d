//! Tests of the engine crate, through its public API.

mod folder;
mod input;
mod replay;
mod tick;
