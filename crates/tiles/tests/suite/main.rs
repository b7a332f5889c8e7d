//! Tests of the tiles crate, through its public API, on files that they make themselves.

mod broken;
mod drawing;
mod files;
mod level;
mod objects;
mod reading;
