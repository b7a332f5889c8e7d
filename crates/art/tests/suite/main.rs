//! Tests of the art crate, through its public API.

mod animations;
mod ansi;
mod aseprite;
mod aseprite_files;
mod banners;
mod broken_files;
mod cell_formats;
mod fixtures;
mod fonts;
mod formats;
mod images;
mod sheets;
mod writing;
