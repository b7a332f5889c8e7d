//! Assets from the file system.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use runegrid_core::{AssetError, Assets, Entry, loose_name};

use crate::inputs;

/// Files on disk. Relative paths start from a folder; by default, from the current one.
///
/// A name that no file has exactly is looked for [loosely](loose_name), and with its backslashes taken for slashes.
///
/// ```no_run
/// # use runegrid_core::*;
/// # use runegrid_files::*;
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
    pub const MAX_BYTES: u64 = 128 << 20;

    /// Files under `root`.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into(), ..Self::default() }
    }

    /// Whether any file that was asked for has been saved, made or removed since. It looks at each.
    pub fn has_changed(&self) -> bool {
        self.read.borrow().iter().any(|(path, then)| stamp(path) != *then)
    }

    /// Counts `path` as an input though it may never be read, so that no output of this process replaces it.
    pub fn protect(&self, path: &Path) {
        inputs::note(&self.root.join(path));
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
        match fs::read_dir(find(&path)) {
            Ok(entries) => Ok(entries.flatten().map(entry).collect()),
            Err(cause) => Err(AssetError { path, cause }),
        }
    }

    fn read(&self, path: &Path) -> Result<Cow<'_, [u8]>, AssetError> {
        let path = self.root.join(path);
        let found = find(&path);
        self.read.borrow_mut().insert(found.clone(), stamp(&found));
        if found.is_file() {
            inputs::note(&found);
        }
        match read_regular(&found) {
            Ok(bytes) => Ok(Cow::Owned(bytes)),
            Err(cause) => Err(AssetError { path, cause }),
        }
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
    if metadata.len() > Folder::MAX_BYTES {
        let message = format!("it has {} bytes, and the limit is {}", metadata.len(), Folder::MAX_BYTES);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    fs::read(path)
}

/// The file or folder that `path` means. If there is none, it is `path` itself.
fn find(path: &Path) -> PathBuf {
    if path.exists() {
        return path.to_owned();
    }
    find_loosely(path).unwrap_or_else(|| path.to_owned())
}

fn find_loosely(path: &Path) -> Option<PathBuf> {
    let path = path.to_str()?.replace('\\', "/");
    let mut found = PathBuf::new();
    for part in Path::new(&path) {
        if found.join(part).exists() {
            found.push(part);
            continue;
        }
        let wanted = loose_name(part.to_str()?);
        let names = fs::read_dir(Path::new(".").join(&found)).ok()?.flatten().map(|entry| entry.file_name());
        found.push(names.filter(|name| loose_name(&name.to_string_lossy()) == wanted).min()?);
    }
    Some(found)
}
