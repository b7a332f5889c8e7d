//! Tests of the art crate, through its public API.

mod ansi;
mod banners;
mod broken_files;
mod cell_formats;
mod fixtures;
mod fonts;
mod formats;
mod images;
mod writing;
