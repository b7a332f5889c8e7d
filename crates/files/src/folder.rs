//! Assets from the file system.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs::DirEntry;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use runegrid_core::{AssetEntry, AssetError, Assets};

use crate::inputs;
use crate::listings::{Listings, readable_entries};

/// A game's [`Assets`] as files on disk. Relative paths start from a root folder, which by default is the current one.
///
/// `runegrid::run` uses the default root. For another root, pass a `Folder` to `runegrid::run_with_assets`, or in a test put it
/// in the `Setup`. A game that is given to players, or runs in a browser, builds its folder in with `runegrid::assets!`.
///
/// - If no file has the exact name, the name is matched [loosely](runegrid_core::loose_name) and its backslashes are treated as
///   slashes, so a map that was made on Windows works anywhere.
/// - Only regular files of up to [`MAX_BYTES`](Self::MAX_BYTES) are read.
/// - A folder remembers which files were requested, so it can tell when one of them [`has_changed`](Self::has_changed). To
///   reload a file when it is saved, use `cx.live`.
/// - No recording, screenshot or log of this process replaces a file that a folder has read.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// # let place = tempfile::tempdir()?;
/// # let root = place.path();
/// std::fs::write(root.join("Intro.txt"), "Once upon a time")?;
///
/// let folder = Folder::new(root);
/// let intro = folder.read("intro.txt".as_ref())?;
/// assert_eq!(*intro, *b"Once upon a time");
/// assert!(!folder.has_changed());
///
/// std::fs::write(root.join("Intro.txt"), "Long ago")?;
/// assert!(folder.has_changed());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "Directory", alias = "FileSystem")]
#[derive(Clone, Debug, Default)]
pub struct Folder {
    root: PathBuf,
    /// Each file that has been requested, with its stamp at that time. A file that was missing has no stamp.
    requested: RefCell<BTreeMap<PathBuf, Option<Stamp>>>,
    listings: RefCell<Listings>,
}

/// The metadata that shows whether a file has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stamp {
    modified: SystemTime,
    bytes: u64,
}

impl Stamp {
    /// Returns `None` if the file is missing, or its metadata cannot be read.
    fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self { modified: metadata.modified().ok()?, bytes: metadata.len() })
    }
}

impl Folder {
    /// The largest file that is read: 1 GiB.
    pub const MAX_BYTES: u64 = 1 << 30;

    /// Creates a folder whose assets are the files under `root`.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into(), ..Self::default() }
    }

    /// Returns whether any requested file has been modified, created or removed since it was last requested. This reads the
    /// metadata of every such file.
    pub fn has_changed(&self) -> bool {
        self.requested.borrow().iter().any(|(path, stamp)| Stamp::of(path) != *stamp)
    }

    /// Counts `path` as an input though it may never be read, so that no output of this process replaces it.
    pub fn protect(&self, path: &Path) {
        inputs::note(&self.root.join(path));
    }

    /// Returns the path of each file that has been requested so far.
    pub fn files_read(&self) -> Vec<PathBuf> {
        self.requested.borrow().keys().cloned().collect()
    }

    /// Finds the file or folder that `path` names, exactly or loosely. From the first part that has no match, the names
    /// stay as they are given.
    fn find(&self, path: &Path) -> PathBuf {
        if path.exists() {
            return path.to_owned();
        }
        let Some(text) = path.to_str() else { return path.to_owned() };
        let mut found = PathBuf::new();
        for part in Path::new(&text.replace('\\', "/")) {
            if found.join(part).exists() {
                found.push(part);
                continue;
            }
            let name = self.listings.borrow_mut().find(&found, &part.to_string_lossy());
            found.push(name.as_deref().unwrap_or(part));
        }
        found
    }
}

impl Assets for Folder {
    fn list(&self, folder: &Path) -> Result<Vec<AssetEntry>, AssetError> {
        let path = Path::new(".").join(&self.root).join(folder);
        let describe =
            |entry: DirEntry| AssetEntry { name: entry.file_name(), is_folder: entry.path().is_dir() };
        match readable_entries(&self.find(&path)) {
            Ok(entries) => Ok(entries.map(describe).collect()),
            Err(cause) => Err(AssetError { path, cause }),
        }
    }

    fn read(&self, path: &Path) -> Result<Cow<'_, [u8]>, AssetError> {
        let path = self.root.join(path);
        let found = self.find(&path);
        self.requested.borrow_mut().insert(found.clone(), Stamp::of(&found));
        if found.is_file() {
            inputs::note(&found);
        }
        match read_regular(&found) {
            Ok(bytes) => Ok(Cow::Owned(bytes)),
            Err(cause) => Err(AssetError { path, cause }),
        }
    }

    fn path_on_disk(&self, path: &Path) -> Option<PathBuf> {
        Some(self.find(&Path::new(".").join(&self.root).join(path)))
    }
}

fn read_regular(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = path.metadata()?;
    // A pipe or a device named by a map would block, or never end.
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if metadata.len() > Folder::MAX_BYTES {
        let message = format!("it has {} bytes, and the limit is {}", metadata.len(), Folder::MAX_BYTES);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    fs::read(path)
}
