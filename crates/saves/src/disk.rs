//! Saves on disk.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use atomic_write_file::AtomicWriteFile;
use runegrid_core::{Storage, StorageLock};

use crate::save::Save;
use crate::slots::names::{CONFLICT, CURRENT, KEPT, PREVIOUS};

/// How many times to try for the lock. Another copy of the game holds it only briefly while it writes, unless that copy is
/// suspended just then.
const LOCK_TRIES: u32 = 200;
const LOCK_RETRY_DELAY: Duration = Duration::from_millis(10);
/// The most bytes that are read from a file. No save's file is this large, even if deflating has made it grow.
const MAX_FILE_BYTES: u64 = 2 * Save::MAX_BYTES;
/// The number of random letters and digits at the end of a temporary file's name.
const TEMPORARY_SUFFIX_LENGTH: usize = 6;

/// Storage for saves on disk, with a folder for each game. By default the folders are in the platform's folder for a user's
/// data.
#[derive(Clone, Debug)]
pub struct Disk {
    root: Option<PathBuf>,
}

impl Default for Disk {
    fn default() -> Self {
        Self { root: dirs::data_dir() }
    }
}

impl Disk {
    /// Storage that keeps each game's folder in `root`.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: Some(root.into()) }
    }

    /// Whether the storage has a place for files. The default storage has none if the user has no home folder.
    pub fn has_folder(&self) -> bool {
        self.root.is_some()
    }

    /// Calls `work` with the path of a game's file, and names that path in any error.
    fn on_file<T>(&self, game: &str, file: &str, work: impl FnOnce(&Path) -> io::Result<T>) -> io::Result<T> {
        let Some(root) = &self.root else { return Err(io::Error::other("this user has no folder for data")) };
        let path = root.join(game).join(file);
        work(&path).map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", path.display())))
    }

    /// Calls `work` with the path of a game's folder, and names that path in any error.
    fn on_folder<T>(&self, game: &str, work: impl FnOnce(&Path) -> io::Result<T>) -> io::Result<T> {
        self.on_file(game, "", work)
    }
}

fn none_if_missing<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

/// Locks `folder` for as long as the returned file is open. Returns `None` if the file system does not support locks, as some
/// network file systems do not.
fn lock_folder(folder: &Path) -> io::Result<Option<File>> {
    fs::create_dir_all(folder)?;
    // Only Unix can lock a folder itself.
    let file = if cfg!(unix) { File::open(folder)? } else { File::create(folder.join(".lock"))? };
    for _ in 0..LOCK_TRIES {
        match file.try_lock() {
            Ok(()) => return Ok(Some(file)),
            Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_RETRY_DELAY),
            Err(TryLockError::Error(_)) => return Ok(None),
        }
    }
    Err(io::Error::new(ErrorKind::ResourceBusy, "another copy of the game is writing here"))
}

/// Whether `name` is that of the temporary file for a slot's file: a dot, its name, a dot, and six random letters and digits.
fn is_temporary(name: &str) -> bool {
    let Some((file, suffix)) = name.strip_prefix('.').and_then(|name| name.rsplit_once('.')) else {
        return false;
    };
    let is_of_a_slot = [CURRENT, PREVIOUS, KEPT, CONFLICT].iter().any(|ending| file.contains(ending));
    let could_be_random =
        suffix.len() == TEMPORARY_SUFFIX_LENGTH && suffix.bytes().all(|byte| byte.is_ascii_alphanumeric());
    // A word such as `backup` was put there by a person.
    let is_word = suffix.bytes().all(|byte| byte.is_ascii_lowercase());
    is_of_a_slot && could_be_random && !is_word
}

impl Storage for Disk {
    fn lock(&self, game: &str) -> io::Result<StorageLock> {
        let lock = self.on_folder(game, lock_folder)?;
        if lock.is_some() {
            // Nobody else is writing now, so these were left by a game that was killed as it wrote.
            for name in self.list(game)?.iter().filter(|name| is_temporary(name)) {
                // One that cannot be removed is no reason not to save.
                _ = self.remove(game, name);
            }
        }
        Ok(Box::new(lock))
    }

    fn read(&self, game: &str, file: &str) -> io::Result<Option<Vec<u8>>> {
        let read = self.on_file(game, file, |path| {
            let mut bytes = Vec::new();
            File::open(path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
            Ok(bytes)
        });
        none_if_missing(read)
    }

    fn write(&self, game: &str, file: &str, bytes: &[u8]) -> io::Result<()> {
        self.on_folder(game, |folder| fs::create_dir_all(folder))?;
        self.on_file(game, file, |path| {
            let mut file = AtomicWriteFile::open(path)?;
            file.write_all(bytes)?;
            file.commit()
        })
    }

    fn remove(&self, game: &str, file: &str) -> io::Result<()> {
        let removed = self.on_file(game, file, |path| fs::remove_file(path));
        none_if_missing(removed)?;
        Ok(())
    }

    fn list(&self, game: &str) -> io::Result<Vec<String>> {
        let listed = self.on_folder(game, |folder| fs::read_dir(folder));
        let Some(entries) = none_if_missing(listed)? else { return Ok(Vec::new()) };

        let mut names = Vec::new();
        for entry in entries {
            // An entry that cannot be read, or whose name is not UTF-8, is of no use as a save.
            if let Ok(entry) = entry
                && let Ok(name) = entry.file_name().into_string()
            {
                names.push(name);
            }
        }
        Ok(names)
    }
}
