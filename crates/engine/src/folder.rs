//! Assets from the file system.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use runegrid_core::{AssetError, Assets, Entry};
use unicode_normalization::UnicodeNormalization;

/// Files on disk. Relative paths start from a folder; by default, from the current one.
///
/// A name that differs only in case, stray spaces or how its accents are stored is found too, since art made on Windows or macOS often refers to files so.
///
/// ```no_run
/// # use runegrid_core::*;
/// # use runegrid_engine::*;
/// let intro = Folder::new("assets").read("intro.txt".as_ref())?.into_owned();
/// # Ok::<(), AssetError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Folder {
    root: PathBuf,
    /// With how each was when it was read.
    read: RefCell<BTreeMap<PathBuf, Stamp>>,
}

impl Folder {
    /// The largest file that is read: 128 MiB.
    pub const MOST_BYTES: u64 = 128 << 20;

    /// Files under `root`.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into(), ..Self::default() }
    }

    /// Whether any file that was asked for has been saved, made or removed since. It looks at each.
    pub fn has_changed(&self) -> bool {
        self.read.borrow().iter().any(|(path, then)| stamp(path) != *then)
    }

    /// Each file that has been asked for so far.
    pub fn files_read(&self) -> Vec<PathBuf> {
        self.read.borrow().keys().cloned().collect()
    }
}

impl Assets for Folder {
    fn list(&self, folder: &Path) -> Result<Vec<Entry>, AssetError> {
        let path = Path::new(".").join(&self.root).join(folder);
        let entry = |entry: fs::DirEntry| Entry { name: entry.file_name(), is_folder: entry.path().is_dir() };
        fs::read_dir(&path)
            .map(|entries| entries.flatten().map(entry).collect())
            .map_err(|cause| AssetError { path, cause })
    }

    fn read(&self, path: &Path) -> Result<Cow<'_, [u8]>, AssetError> {
        let path = self.root.join(path);
        let found = if path.exists() { None } else { find_loosely(&path) };
        self.read
            .borrow_mut()
            .insert(found.as_ref().unwrap_or(&path).clone(), stamp(found.as_ref().unwrap_or(&path)));
        read_regular(found.as_ref().unwrap_or(&path))
            .map(Cow::Owned)
            .map_err(|cause| AssetError { path, cause })
    }
}

type Stamp = Option<(std::time::SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok()
}

fn read_regular(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = path.metadata()?;
    // A pipe or a device named by a map would block, or never end.
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if metadata.len() > Folder::MOST_BYTES {
        let message = format!("it has {} bytes, and the limit is {}", metadata.len(), Folder::MOST_BYTES);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    fs::read(path)
}

/// macOS may store an accent apart from its letter, and Windows ignores a space at the end.
fn folded(name: &str) -> String {
    name.trim().to_lowercase().nfd().collect()
}

fn find_loosely(path: &Path) -> Option<PathBuf> {
    path.components().try_fold(PathBuf::new(), |folder, component| {
        let exact = folder.join(component);
        if exact.exists() {
            return Some(exact);
        }
        let wanted = folded(component.as_os_str().to_str()?);
        let names = fs::read_dir(Path::new(".").join(&folder)).ok()?.flatten().map(|entry| entry.file_name());
        names.filter(|name| folded(&name.to_string_lossy()) == wanted).min().map(|name| folder.join(name))
    })
}
