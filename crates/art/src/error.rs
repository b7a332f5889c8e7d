//! Why art could not be read.

use std::path::{Path, PathBuf};

use runegrid_core::text::Printable;
use runegrid_core::{Assets, Size};

use crate::artwork::Artwork;

/// A file of art, or a font, could not be read.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", Printable(file.display()))]
pub struct ArtError {
    /// The file.
    pub file: PathBuf,
    /// What is wrong with it.
    pub cause: Fault,
}

/// What is wrong with some art.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It ends too soon.
    #[error("the file is cut short")]
    CutShort,
    /// It is past [`Artwork::MAX_CELLS`].
    #[error("it is {0} cells, and the limit is {most} in all layers and frames", most = Artwork::MAX_CELLS)]
    TooLarge(Size),
    /// It is another kind of file than its name says.
    #[error("this is {found}, not {wanted}")]
    WrongKind {
        /// What it is.
        found: &'static str,
        /// What it should be.
        wanted: &'static str,
    },
    /// Anything else.
    #[error("{}", Printable(.0))]
    Other(String),
}

impl Fault {
    pub(crate) fn other(cause: impl ToString) -> Self {
        Self::Other(cause.to_string())
    }
}

/// Has `read` make something of the file at `path`, and names that in any fault.
pub(crate) fn reading<T>(
    assets: &dyn Assets,
    path: &Path,
    read: impl FnOnce(&[u8]) -> Result<T, Fault>,
) -> Result<T, ArtError> {
    let bytes = assets.read(path).map_err(|error| Fault::Other(format!("cannot read it: {}", error.cause)));
    bytes.and_then(|bytes| read(&bytes)).map_err(|cause| ArtError { file: path.to_owned(), cause })
}

/// Takes `count` bytes off the front.
pub(crate) fn take<'a>(bytes: &mut &'a [u8], count: usize) -> Result<&'a [u8], Fault> {
    bytes.split_off(..count).ok_or(Fault::CutShort)
}

pub(crate) fn take_array<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], Fault> {
    take(bytes, N)?.try_into().map_err(|_| Fault::CutShort)
}

/// The cells that one file may still have.
pub(crate) struct Budget(u64);

impl Budget {
    /// What a layer costs beside its cells, so that there cannot be millions of small ones.
    const MIN_CHARGE: u64 = 256;

    pub(crate) fn new() -> Self {
        Self(Artwork::MAX_CELLS)
    }

    pub(crate) fn spend(&mut self, size: Size) -> Result<Size, Fault> {
        if size.width < 1 || size.height < 1 {
            return Err(Fault::Other(format!("it is {size} cells, which is none")));
        }
        let left = self.0.checked_sub(size.area().max(Self::MIN_CHARGE));
        self.0 = left
            .filter(|_| size.width.max(size.height) <= i32::from(u16::MAX))
            .ok_or(Fault::TooLarge(size))?;
        Ok(size)
    }
}
