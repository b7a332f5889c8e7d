//! Where a game's files come from. File readers use only the [`Assets`] trait, so they work without a file system.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io;
use std::path::{Component, Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use crate::printable::Printable;

/// A source of a game's files, such as maps, pictures and fonts. A game's assets are in `cx.assets`.
///
/// A `Folder` reads them from disk, and [`Embedded`] holds them in the program, as a browser needs. Every loader takes
/// this trait, so the same game runs with either, and a test needs no disk. Implement it to read from somewhere else,
/// such as an archive.
///
/// # Examples
///
/// ```
/// use std::path::Path;
///
/// use runegrid::AssetError;
/// use runegrid::prelude::*;
///
/// fn read_level(assets: &dyn Assets, number: u32) -> Result<String, AssetError> {
///     let name = format!("levels/{number}.txt");
///     let bytes = assets.read(Path::new(&name))?;
///     Ok(String::from_utf8_lossy(&bytes).into_owned())
/// }
///
/// // In a game, pass `&*cx.assets`.
/// let assets = Embedded::new().with("levels/1.txt", b"#.@.#");
/// assert_eq!(read_level(&assets, 1)?, "#.@.#");
/// assert!(read_level(&assets, 2).is_err());
/// # Ok::<(), AssetError>(())
/// ```
pub trait Assets {
    /// Reads all the bytes of the file at `path`.
    ///
    /// # Errors
    ///
    /// Returns an error that names the file if it cannot be read. If it is not there, the cause is of the kind
    /// [`NotFound`](io::ErrorKind::NotFound).
    fn read(&self, path: &Path) -> Result<Cow<'_, [u8]>, AssetError>;

    /// Lists the files and folders in `folder`, in any order. The top folder is the empty path.
    ///
    /// # Errors
    ///
    /// Returns an error that names the folder if it cannot be read. A source that does not implement this method always
    /// fails, with a cause of the kind [`Unsupported`](io::ErrorKind::Unsupported).
    fn list(&self, folder: &Path) -> Result<Vec<AssetEntry>, AssetError> {
        Err(AssetError {
            path: folder.to_owned(),
            cause: io::Error::new(io::ErrorKind::Unsupported, "these files cannot be listed"),
        })
    }

    /// Where on disk the file or folder at `path` is, or would be if it is missing. `cx.live` watches that place.
    ///
    /// The default is `None`, for files that cannot change. A source that reads an archive can return the archive's path.
    #[expect(unused_variables, reason = "the name is for the docs")]
    fn path_on_disk(&self, path: &Path) -> Option<PathBuf> {
        None
    }
}

/// A file or a folder, as [`Assets::list`] returns it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct AssetEntry {
    /// The name of the file or folder, without the folders that it is in.
    pub name: OsString,
    /// Whether the entry is a folder.
    pub is_folder: bool,
}

/// The error for a file or a folder of [`Assets`] that could not be read.
#[derive(Debug, thiserror::Error)]
#[error("cannot read {}: {cause}", Printable(path.display()))]
pub struct AssetError {
    /// The path of the file or folder.
    pub path: PathBuf,
    /// Why it could not be read.
    pub cause: io::Error,
}

/// [`Assets`] that are built into the program, so that a game is one file, or runs in a browser.
///
/// `runegrid::embed!` makes one of a whole folder, and [`with`](Self::with) adds a single file. Start the game with
/// `runegrid::run_with_assets`.
///
/// A name is found just as in a folder on disk: exactly if it can be, and otherwise ignoring case, spaces at the ends of
/// names, the direction of slashes, and how accents are stored. Art that was made on Windows or macOS often needs that.
///
/// # Examples
///
/// ```
/// use std::path::Path;
///
/// use runegrid::prelude::*;
///
/// let assets = Embedded::new().with("text/intro.txt", b"Once upon a grid");
///
/// let intro = assets.read(Path::new("maps/../Text/INTRO.txt"))?;
/// assert_eq!(intro.as_ref(), b"Once upon a grid");
/// # Ok::<(), runegrid::AssetError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Embedded {
    files: BTreeMap<PathBuf, Cow<'static, [u8]>>,
    /// Maps each [`loose_path`] to the path of a file. If several files share a loose path, the first in sort order wins.
    by_loose_path: BTreeMap<PathBuf, PathBuf>,
    /// The folder that the files were built in from, if they were.
    folder: Option<&'static str>,
}

impl Embedded {
    /// Makes a set of assets with no files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the assets that hold the `files` of `folder`, each as its name and its bytes.
    // Public for `embed!`.
    #[doc(hidden)]
    pub fn of_folder(folder: &'static str, files: &[(&str, &'static [u8])]) -> Self {
        let mut assets = Self { folder: Some(folder), ..Self::default() };
        for &(name, bytes) in files {
            assets = assets.with(name, bytes);
        }
        assets
    }

    /// Adds a file to the assets, in place of any that has this path.
    pub fn with(mut self, path: impl AsRef<Path>, bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        let path = normalize(path.as_ref());
        let first = self.by_loose_path.entry(loose_path(&path)).or_insert_with(|| path.clone());
        if path < *first {
            first.clone_from(&path);
        }
        self.files.insert(path, bytes.into());
        self
    }

    fn find(&self, path: &Path) -> Option<&[u8]> {
        if let Some(bytes) = self.files.get(&normalize(path)) {
            return Some(bytes);
        }
        let exact_path = self.by_loose_path.get(&loose_path(path))?;
        let bytes = self.files.get(exact_path)?;
        Some(bytes)
    }
}

impl Assets for Embedded {
    fn read(&self, path: &Path) -> Result<Cow<'_, [u8]>, AssetError> {
        if let Some(bytes) = self.find(path) {
            return Ok(Cow::Borrowed(bytes));
        }
        let reason = match self.folder {
            Some(folder) => format!(
                "no such file is built into the program. If it is new in \"{folder}\", save the Rust file that names \
                 that folder, and build again"
            ),
            None => "no such file is built into the program".to_owned(),
        };
        Err(AssetError { path: path.to_owned(), cause: io::Error::new(io::ErrorKind::NotFound, reason) })
    }

    fn list(&self, folder: &Path) -> Result<Vec<AssetEntry>, AssetError> {
        let folder = loose_path(folder);
        let depth = folder.iter().count();

        let mut entries = BTreeSet::new();
        for path in self.files.keys() {
            if !loose_path(path).starts_with(&folder) {
                continue;
            }
            let mut names_within = path.iter().skip(depth);
            let Some(name) = names_within.next() else { continue };
            let is_folder = names_within.next().is_some();
            entries.insert(AssetEntry { name: name.to_owned(), is_folder });
        }
        Ok(entries.into_iter().collect())
    }
}

/// Folds the name of a file, so that names are equal if they differ only in case, in spaces at their ends, or in how
/// their accents are stored.
pub fn loose_name(name: &str) -> String {
    name.trim().to_lowercase().nfd().collect()
}

/// Applies [`loose_name`] to each component of `path`. Backslashes count as slashes, as they do on Windows.
fn loose_path(path: &Path) -> PathBuf {
    let with_slashes = path.to_string_lossy().replace('\\', "/");
    let path = normalize(Path::new(&with_slashes));
    path.iter().map(|name| loose_name(&name.to_string_lossy())).collect()
}

/// Resolves a `reference` that the file `from` makes to another file, as when a map names its tileset.
///
/// The reference is relative to the folder that `from` is in. Backslashes count as slashes.
pub fn resolve_reference(from: &Path, reference: &str) -> PathBuf {
    let folder = from.parent().unwrap_or(from);
    normalize(&folder.join(reference.replace('\\', "/")))
}

/// Removes `.` and `..` from `path`. As in Tiled, symbolic links are not resolved.
fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => {
                normal.pop();
            }
            _ => normal.push(component),
        }
    }
    normal
}
