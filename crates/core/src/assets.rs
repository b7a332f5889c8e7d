//! Where a game's files come from. Readers see only this trait, so they work without a file system.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io;
use std::path::{Component, Path, PathBuf};

use crate::text::Printable;

/// A source of files: a folder, or bytes built into the program.
pub trait Assets {
    /// The bytes of the file at `path`.
    fn read(&self, path: &Path) -> Result<Cow<'_, [u8]>, AssetError>;

    /// What is in `folder`, in any order. The top is the empty path.
    fn list(&self, folder: &Path) -> Result<Vec<Entry>, AssetError> {
        Err(AssetError {
            path: folder.to_owned(),
            cause: io::Error::new(io::ErrorKind::Unsupported, "these files cannot be listed"),
        })
    }
}

/// A file or a folder, as [`Assets::list`] gives it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    /// Its name.
    pub name: std::ffi::OsString,
    /// Whether it is a folder.
    pub is_folder: bool,
}

/// A file could not be read.
#[derive(Debug, thiserror::Error)]
#[error("cannot read {}: {cause}", Printable(path.display()))]
pub struct AssetError {
    /// The file.
    pub path: PathBuf,
    /// Why not.
    pub cause: io::Error,
}

/// Files held in memory.
///
/// ```
/// # use runegrid_core::{Assets, Embedded};
/// // In a game, the bytes come from `include_bytes!`.
/// let assets = Embedded::new().with("text/intro.txt", b"Once upon a grid");
/// assert_eq!(*assets.read("maps/../text/intro.txt".as_ref())?, *b"Once upon a grid");
/// # Ok::<(), runegrid_core::AssetError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Embedded {
    files: HashMap<PathBuf, Cow<'static, [u8]>>,
}

impl Embedded {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file.
    pub fn with(mut self, path: impl AsRef<Path>, bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        self.files.insert(simplified(path.as_ref()), bytes.into());
        self
    }
}

impl Assets for Embedded {
    fn list(&self, folder: &Path) -> Result<Vec<Entry>, AssetError> {
        let folder = simplified(folder);
        let entry = |path: &PathBuf| {
            let mut parts = path.strip_prefix(&folder).ok()?.iter();
            Some(Entry { name: parts.next()?.to_owned(), is_folder: parts.next().is_some() })
        };
        Ok(self
            .files
            .keys()
            .filter_map(entry)
            .collect::<std::collections::BTreeSet<_>>()
            .into_iter()
            .collect())
    }

    fn read(&self, path: &Path) -> Result<Cow<'_, [u8]>, AssetError> {
        self.files.get(&simplified(path)).map(|bytes| Cow::Borrowed(&**bytes)).ok_or_else(|| AssetError {
            path: path.to_owned(),
            cause: io::Error::new(io::ErrorKind::NotFound, "no such file is built into the program"),
        })
    }
}

/// The path of `reference` as written inside the file `from`. Backslashes count as slashes.
pub fn resolve_reference(from: &Path, reference: &str) -> PathBuf {
    simplified(&from.parent().unwrap_or(from).join(reference.replace('\\', "/")))
}

/// The path without `.` and `..`. As in Tiled, symbolic links are not looked at.
fn simplified(path: &Path) -> PathBuf {
    let mut simple = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if simple.file_name().is_some() => drop(simple.pop()),
            _ => simple.push(component),
        }
    }
    simple
}
