//! Aseprite's own files, `.aseprite` and `.ase`.
//!
//! [`Document::parse`] reads a file's structure, and leaves its pixels compressed. A [`Flattener`] then draws the frames that
//! are wanted, so a hidden layer or another frame costs nothing.

mod blend;
mod brush;
mod cel;
mod document;
mod fields;
mod flatten;
mod header;
mod hsl;
mod layer;
mod marks;
mod palette;
mod pixels;
mod plan;
mod tileset;

pub(crate) use document::Document;
pub(crate) use flatten::Flattener;
pub(crate) use header::{Header, has_signature};
