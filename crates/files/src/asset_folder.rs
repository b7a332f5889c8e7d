//! A game's own folder of assets, which is on disk or built in.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::io;
use std::path::{Component, Path, PathBuf};

use runegrid_core::{AssetEntry, AssetError, Assets, Embedded, resolve_reference};

use crate::folder::Folder;

/// The [`Assets`] that `runegrid::assets!` gives: a folder that a debug build reads from disk, and any other has built in.
///
/// A debug build refuses what a release would not have, such as a hidden file or one outside the folder. So a game that
/// finds its files while it is being written finds them for its players too.
///
/// ```
/// use runegrid::AssetFolder;
/// use runegrid::prelude::*;
///
/// // A test that calls this function plays with the same files as `main`.
/// fn assets() -> AssetFolder {
///     runegrid::assets!("src")
/// }
///
/// assert!(assets().read("lib.rs".as_ref()).is_ok());
/// assert!(assets().read("../Cargo.toml".as_ref()).is_err());
/// ```
#[derive(Clone, Debug)]
pub struct AssetFolder(Source);

#[derive(Clone, Debug)]
enum Source {
    Disk { folder: Folder, left_out: LeftOut },
    BuiltIn(Embedded),
}

/// The names that are never built in, by how they begin or end in lower case.
// Public for `assets!`, which fills it from the lists by which files are built in.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct LeftOut {
    pub prefixes: &'static [&'static str],
    pub suffixes: &'static [&'static str],
}

impl LeftOut {
    fn contains(self, name: &OsStr) -> bool {
        // Spaces are trimmed, as they are when a name is matched loosely.
        let name = name.to_string_lossy().trim().to_lowercase();
        self.prefixes.iter().any(|prefix| name.starts_with(prefix))
            || self.suffixes.iter().any(|suffix| name.ends_with(suffix))
    }

    /// Returns `path` with no `.` or `..` in it, if a release could have a file there.
    fn admit(self, path: &Path) -> Result<PathBuf, AssetError> {
        let normal = resolve_reference(Path::new(""), &path.to_string_lossy());
        for component in normal.components() {
            let reason = match component {
                Component::Normal(name) if !self.contains(name) => continue,
                Component::Normal(_) => "hidden files and backups are left out of the assets",
                _ => "it is outside the folder of assets, so a release would not have it",
            };
            let cause = io::Error::new(io::ErrorKind::NotFound, reason);
            return Err(AssetError { path: path.to_owned(), cause });
        }
        Ok(normal)
    }
}

// These are public for `assets!`.
impl AssetFolder {
    #[doc(hidden)]
    pub fn on_disk(root: impl Into<PathBuf>, left_out: LeftOut) -> Self {
        Self(Source::Disk { folder: Folder::new(root), left_out })
    }

    #[doc(hidden)]
    pub fn built_in(files: Embedded) -> Self {
        Self(Source::BuiltIn(files))
    }
}

impl Assets for AssetFolder {
    fn read(&self, path: &Path) -> Result<Cow<'_, [u8]>, AssetError> {
        match &self.0 {
            Source::Disk { folder, left_out } => folder.read(&left_out.admit(path)?),
            Source::BuiltIn(files) => files.read(path),
        }
    }

    fn list(&self, path: &Path) -> Result<Vec<AssetEntry>, AssetError> {
        match &self.0 {
            Source::Disk { folder, left_out } => {
                let mut entries = match folder.list(&left_out.admit(path)?) {
                    // Built-in files cannot tell a missing folder from an empty one.
                    Err(error) if error.cause.kind() == io::ErrorKind::NotFound => Vec::new(),
                    listed => listed?,
                };
                entries.retain(|entry| !left_out.contains(&entry.name));
                // Built-in files are listed in this order.
                entries.sort_unstable();
                Ok(entries)
            }
            Source::BuiltIn(files) => files.list(path),
        }
    }

    fn path_on_disk(&self, path: &Path) -> Option<PathBuf> {
        match &self.0 {
            Source::Disk { folder, left_out } => folder.path_on_disk(&left_out.admit(path).ok()?),
            Source::BuiltIn(_) => None,
        }
    }
}
