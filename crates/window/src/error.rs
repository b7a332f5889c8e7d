//! Why a window could not be opened, or kept open.

/// Why a window could not be opened, or kept open.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WindowError {
    /// There is no display to open a window on.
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
