//! Options for reading art.

use runegrid_core::Size;

use crate::encoding::Encoding;
use crate::fitting::Fitting;

/// How [`Artwork::load_with`](crate::Artwork::load_with) reads a file, where the file itself does not say.
#[derive(Clone, Copy, Debug, Default)]
pub struct ArtOptions {
    /// The encoding of text art. If `None`, it is detected from the file, with UTF-8 preferred, and then the code
    /// page of the font that its SAUCE record names.
    pub encoding: Option<Encoding>,
    /// The width of text art or a `.bin`, whatever its SAUCE record says.
    pub columns: Option<i32>,
    /// How an image becomes cells.
    pub fitting: Fitting,
    /// Cuts an image up as a sprite sheet: the size of a frame in pixels, and the seconds for which each shows.
    pub sheet: Option<(Size, f32)>,
}
