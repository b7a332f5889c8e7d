//! Why art could not be read.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use runegrid_core::text::Printable;
use runegrid_core::{Assets, Size};

use crate::limits::MAX_CELLS;

/// A file of art, an image or a font could not be read. It displays as the file's name and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", Printable(file.display()))]
pub struct ArtError {
    /// The path of the file, as it was asked for.
    pub file: PathBuf,
    /// What is wrong with the file.
    pub cause: ArtErrorKind,
}

/// What is wrong with some art, without the name of its file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ArtErrorKind {
    /// The file ends too soon.
    #[error("the file is cut short")]
    Truncated,
    /// Art of this size would pass [`Artwork::MAX_CELLS`](crate::Artwork::MAX_CELLS).
    #[error("it is {0} cells, and the limit is {MAX_CELLS} in all layers and frames")]
    TooLarge(Size),
    /// The file is in another format than its name says.
    #[error("this is {found}, not {wanted}")]
    WrongFormat {
        /// What the file is, such as "a zip archive".
        found: &'static str,
        /// What the file should be, such as "ANSI art".
        wanted: &'static str,
    },
    /// Any other cause, in words.
    #[error("{}", Printable(.0))]
    Other(String),
}

impl ArtErrorKind {
    pub(crate) fn other(cause: impl Display) -> Self {
        Self::Other(cause.to_string())
    }

    /// An error in another file, which the one being read refers to by `name`.
    pub(crate) fn in_file(name: &str, cause: impl Display) -> Self {
        Self::Other(format!("{name}: {cause}"))
    }

    /// A file has no `kind` of thing, such as a tag, that is called `wanted`. The message lists the `names` that it has.
    pub(crate) fn unknown_name<'a>(kind: &str, wanted: &str, names: impl Iterator<Item = &'a str>) -> Self {
        const MAX_LISTED: usize = 100;

        let mut listed: Vec<String> = names.take(MAX_LISTED + 1).map(|name| format!("\"{name}\"")).collect();
        if listed.is_empty() {
            return Self::Other(format!("there is no {kind} \"{wanted}\"; it has no {kind}s"));
        }
        if let Some(one_too_many) = listed.get_mut(MAX_LISTED) {
            "and more".clone_into(one_too_many);
        }
        Self::Other(format!("there is no {kind} \"{wanted}\"; its {kind}s are {}", listed.join(", ")))
    }
}

/// Reads the file at `path` and passes its bytes to `parse`. An error of either step names the file.
pub(crate) fn parse_file<T>(
    assets: &dyn Assets,
    path: &Path,
    parse: impl FnOnce(&[u8]) -> Result<T, ArtErrorKind>,
) -> Result<T, ArtError> {
    let parsed = match assets.read(path) {
        Ok(bytes) => parse(&bytes),
        Err(error) => Err(ArtErrorKind::Other(format!("cannot read it: {}", error.cause))),
    };
    parsed.map_err(|cause| ArtError { file: path.to_owned(), cause })
}
