//! Why a font could not be made.

use runegrid_core::{Size, Typeface};

/// Why a [`Font`](crate::Font) could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FontError {
    /// The picture has too few pixels for its grid of tiles.
    #[error("the image is {image} pixels, and its grid needs {needed}")]
    TooSmall {
        /// The size of the picture.
        image: Size,
        /// The smallest size that would do.
        needed: Size,
    },
    /// The picture cannot be cut evenly into tiles.
    #[error(
        "the image is {image} pixels, which does not divide into {} columns and {} rows; \
         give the size of a tile, or its .font file",
        grid.width,
        grid.height
    )]
    Uneven {
        /// The size of the picture.
        image: Size,
        /// The layout's columns and rows.
        grid: Size,
    },
    /// The glyphs, which have this size, are too small or too large.
    #[error("its glyphs are {0} pixels, and each side must be from 1 to {max}", max = Typeface::MAX_SIDE)]
    CellSize(Size),
    /// A TrueType or OpenType file is damaged, and the string describes how.
    #[error("not a readable TrueType or OpenType font: {0}")]
    Outline(&'static str),
}

pub(super) fn check_cell_size(cell_size: Size) -> Result<(), FontError> {
    if Typeface::clamp_cell(cell_size) == cell_size { Ok(()) } else { Err(FontError::CellSize(cell_size)) }
}
