//! The window host: winit for the window, wgpu to draw in it, and the CPU where there is no usable GPU.

mod gpu;
mod host;
mod input;
mod layout;
mod screen;

pub use gpu::{Counters, Gpu, Renderer};
pub use host::{abilities, is_available, run};
pub use layout::Layout;
pub use wgpu;

/// The window could not be opened, or kept open.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    /// There is no display.
    #[error(
        "cannot open a window ({0}): run the game in a terminal (`--host terminal`), or without a screen (`--host headless`)"
    )]
    NoDisplay(String),
    /// There is no GPU that wgpu can use.
    #[error("there is no usable GPU: {0}")]
    NoGpu(String),
    /// Nothing can draw in the window.
    #[error("cannot draw in the window: {0}")]
    Draw(String),
}
