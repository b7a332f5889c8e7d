//! The host for a window or a browser's canvas: winit for the window, wgpu to draw in it, and the CPU where there is no usable
//! GPU. On a desktop it needs the feature `window` of `runegrid`.
//!
//! A game needs none of these names: `runegrid::run` uses them. To show a game inside a program of your own, use a [`Guest`].

#[cfg(target_family = "wasm")]
mod browser;
mod caret;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod error;
mod gpu;
mod guest;
mod host;
mod input;
mod open_window;
mod platform;
mod pointer_lock;
mod screen;
mod viewport;

#[cfg(target_family = "wasm")]
pub use browser::{local_storage, page_query, random_seed, show_on_page, start};
#[cfg(not(target_family = "wasm"))]
pub use desktop::{is_available, run};
pub use error::WindowError;
// The benchmarks and the window's tests draw with these, with no window.
#[doc(hidden)]
pub use gpu::{Counters, Gpu, Renderer};
pub use guest::Guest;
pub use host::abilities;
// The benchmarks draw with these too.
#[doc(hidden)]
pub use screen::{CpuRenderer, WindowBuffer};
/// The version of wgpu whose types a [`Guest`] takes.
pub use wgpu;
