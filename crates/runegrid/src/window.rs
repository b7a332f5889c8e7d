//! Showing a game inside a program that draws with wgpu, through a [`Guest`]. On a desktop this needs the feature `window`.
//!
//! A game in a window of its own needs none of these names.

pub use runegrid_window::{Guest, WindowError, abilities, wgpu};
