//! Tests of the tiles crate, through its public API, on files that they make themselves.

mod broken;
mod drawing;
mod editing;
mod files;
mod ground;
mod objects;
mod orientations;
mod populating;
mod reading;
mod start;
