//! How much a file may hold. Each limit is checked before the memory is allocated.

/// The most cells that are read from one file, in all its layers and frames.
pub(crate) const MAX_CELLS: u64 = 1 << 22;

/// The most pixels that an image may have: 8192 x 4096.
pub const MAX_IMAGE_PIXELS: u64 = 1 << 25;

pub(crate) const MAX_GIF_FRAME_PIXELS: u64 = 1 << 23;
pub(crate) const MAX_GIF_TOTAL_PIXELS: u64 = 1 << 27;
pub(crate) const MAX_GIF_FRAMES: u64 = 1 << 14;
