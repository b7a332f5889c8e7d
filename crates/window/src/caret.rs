//! What an input method needs to know of the player's typing.

use runegrid_core::Bounds;

/// Where the player is typing, and what.
#[derive(Clone, Copy)]
pub(crate) struct Caret {
    /// The caret's cell, in pixels of the window.
    pub(crate) bounds: Bounds,
    pub(crate) privacy: Privacy,
}

/// Whether an input method may show and learn what is typed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Privacy {
    Plain,
    Secret,
}
