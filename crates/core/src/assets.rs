//! Where a game's files come from. Readers see only this trait, so they work without a file system.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Component, Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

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

/// Files held in memory. A name is found just as in a folder on disk: exactly if it can be, and otherwise [loosely](loose_name).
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
    files: BTreeMap<PathBuf, Cow<'static, [u8]>>,
    /// For each [`loose_path`], the first of the files that have it.
    loose: BTreeMap<PathBuf, PathBuf>,
}

impl Embedded {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file.
    pub fn with(mut self, path: impl AsRef<Path>, bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        let path = simplified(path.as_ref());
        let first = self.loose.entry(loose_path(&path)).or_insert_with(|| path.clone());
        if path < *first {
            first.clone_from(&path);
        }
        self.files.insert(path, bytes.into());
        self
    }
}

impl Assets for Embedded {
    fn list(&self, folder: &Path) -> Result<Vec<Entry>, AssetError> {
        let folder = loose_path(folder);
        let mut entries = BTreeSet::new();
        for path in self.files.keys() {
            let mut rest = path.iter().skip(folder.iter().count());
            if loose_path(path).starts_with(&folder)
                && let Some(name) = rest.next()
            {
                entries.insert(Entry { name: name.to_owned(), is_folder: rest.next().is_some() });
            }
        }
        Ok(entries.into_iter().collect())
    }

    fn read(&self, path: &Path) -> Result<Cow<'_, [u8]>, AssetError> {
        let exact = self.files.get(&simplified(path));
        match exact.or_else(|| self.files.get(self.loose.get(&loose_path(path))?)) {
            Some(bytes) => Ok(Cow::Borrowed(bytes)),
            None => Err(AssetError {
                path: path.to_owned(),
                cause: io::Error::new(io::ErrorKind::NotFound, "no such file is built into the program"),
            }),
        }
    }
}

/// The form in which two names of a file are the same if they differ only in case, in spaces at their ends, or in how their
/// accents are stored. Art that was made on Windows or macOS often refers to its files so.
pub fn loose_name(name: &str) -> String {
    name.trim().to_lowercase().nfd().collect()
}

/// Each part of `path` as its [`loose_name`]. Backslashes count as slashes, as they do on Windows.
fn loose_path(path: &Path) -> PathBuf {
    let path = simplified(Path::new(&path.to_string_lossy().replace('\\', "/")));
    path.iter().map(|name| loose_name(&name.to_string_lossy())).collect()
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
