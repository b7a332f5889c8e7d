//! Tests of the tiles crate, through its public API, on files that they make themselves.

mod broken;
mod drawing;
mod editing;
mod encodings;
mod files;
mod ground;
mod ldtk_entities;
mod ldtk_files;
mod ldtk_layers;
mod ldtk_projects;
mod objects;
mod orientations;
mod populating;
mod reading;
mod start;
mod strangers;
mod warnings;
mod worlds;
