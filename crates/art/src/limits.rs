//! How much a file may hold. Each limit is checked before the memory is allocated.

/// The most cells that are read from one file, in all its layers and frames.
pub(crate) const MAX_CELLS: u64 = 1 << 22;

/// The most pixels that an image may have: 16384 x 12288, which is a photo of 200 megapixels.
pub const MAX_IMAGE_PIXELS: u64 = 16_384 * 12_288;

/// The most pixels in one frame of an animated GIF or WebP image. 8K video has a little fewer.
pub(crate) const MAX_FRAME_PIXELS: u64 = 1 << 25;
/// The most pixels that are decoded from an animation, one frame after another: 2,071 frames of 1920 x 1080.
pub(crate) const MAX_ANIMATION_PIXELS: u64 = 1 << 32;
/// The most frames that are decoded from an animation, which is as many as an Aseprite file can hold.
pub(crate) const MAX_FRAMES: usize = u16::MAX as usize;

/// The most pixels in all the frames of a sheet, which are in memory together.
pub(crate) const MAX_SHEET_PIXELS: u64 = 1 << 28;
/// The most frames that the tags of a sheet may play in all, with their repeats.
pub(crate) const MAX_TAG_FRAMES: u64 = 1 << 20;

/// The most pixels in an Aseprite file's canvas, in one of its cels, or in all its tilesets.
pub(crate) const MAX_ASEPRITE_PIXELS: u64 = 1 << 26;
/// The most pixels that are laid over each other to flatten the frames of an Aseprite file.
pub(crate) const MAX_BLENDED_PIXELS: u64 = 1 << 30;
/// The most groups that a layer of an Aseprite file may be within.
pub(crate) const MAX_GROUP_DEPTH: usize = 32;
