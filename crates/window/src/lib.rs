//! The host for a window or a browser's canvas: winit for the window, wgpu to draw in it, and the CPU where there is no usable GPU.

mod gpu;
mod guest;
mod host;
mod input;
#[cfg_attr(target_family = "wasm", path = "platform/browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "platform/desktop.rs")]
mod platform;
mod screen;
mod viewport;
#[cfg(all(unix, not(target_vendor = "apple")))]
mod xlib;

pub use gpu::{Counters, Gpu, Renderer};
pub use guest::Guest;
pub use host::abilities;
#[cfg(not(target_family = "wasm"))]
pub use platform::{is_available, run};
#[cfg(target_family = "wasm")]
pub use platform::{local_storage, page_query, random_seed, show_on_page, start};
pub use viewport::Viewport;
pub use wgpu;

/// The window could not be opened, or kept open.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WindowError {
    /// There is no display.
    #[error("cannot open a window: {0}")]
    NoDisplay(String),
    /// The display has gone away, as when its server stops or the player logs out.
    #[error("the display was lost")]
    DisplayLost,
    /// There is no GPU that wgpu can use.
    #[error("there is no usable GPU: {0}")]
    NoGpu(String),
    /// Nothing can draw in the window.
    #[error("cannot draw in the window: {0}")]
    Draw(String),
}
