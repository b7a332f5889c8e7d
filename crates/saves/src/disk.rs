//! Saves on disk.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use atomic_write_file::AtomicWriteFile;
use runegrid_core::{Storage, StorageLock};

use crate::save::Save;

/// Another copy of the game holds the lock only while it writes, unless it has been stopped just then.
const LOCK_TRIES: u32 = 200;
const LOCK_RETRY_DELAY: Duration = Duration::from_millis(10);

/// Files on disk. By default they are in the platform's folder for a user's data.
#[derive(Clone, Debug)]
pub struct Disk(Option<PathBuf>);

impl Default for Disk {
    fn default() -> Self {
        Self(dirs::data_dir())
    }
}

impl Disk {
    /// Games' folders in `root`.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self(Some(root.into()))
    }

    /// Whether it has a place for files. The default has none for a user with no home.
    pub fn has_folder(&self) -> bool {
        self.0.is_some()
    }

    /// Does `work` on a path, and names that in any error.
    fn at<T>(&self, game: &str, file: &str, work: impl FnOnce(&Path) -> io::Result<T>) -> io::Result<T> {
        let path = self
            .0
            .as_ref()
            .ok_or_else(|| io::Error::other("this user has no folder for data"))?
            .join(game)
            .join(file);
        work(&path).map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", path.display())))
    }
}

fn unless_missing<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    result.map(Some).or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(None) } else { Err(error) })
}

/// It gives `None` on a file system that has no locks, as some on a network are.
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
    let Some((file, random)) = name.strip_prefix('.').and_then(|name| name.rsplit_once('.')) else {
        return false;
    };
    let is_of_a_slot =
        [".save", ".previous", ".kept-", ".conflict-"].iter().any(|ending| file.contains(ending));
    // A word such as `backup` was put there by a person.
    let is_word = random.bytes().all(|byte| byte.is_ascii_lowercase());
    is_of_a_slot && random.len() == 6 && random.bytes().all(|byte| byte.is_ascii_alphanumeric()) && !is_word
}

impl Storage for Disk {
    fn lock(&self, game: &str) -> io::Result<StorageLock> {
        let lock = self.at(game, "", lock_folder)?;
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
        let mut bytes = Vec::new();
        let read =
            self.at(game, file, |path| File::open(path)?.take(2 * Save::MAX_BYTES).read_to_end(&mut bytes));
        Ok(unless_missing(read)?.map(|_| bytes))
    }

    fn write(&self, game: &str, file: &str, bytes: &[u8]) -> io::Result<()> {
        self.at(game, "", |folder| fs::create_dir_all(folder))?;
        self.at(game, file, |path| {
            let mut file = AtomicWriteFile::open(path)?;
            file.write_all(bytes)?;
            file.commit()
        })
    }

    fn remove(&self, game: &str, file: &str) -> io::Result<()> {
        unless_missing(self.at(game, file, |path| fs::remove_file(path))).map(drop)
    }

    fn list(&self, game: &str) -> io::Result<Vec<String>> {
        let entries = unless_missing(self.at(game, "", |folder| fs::read_dir(folder)))?;
        Ok(entries
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|entry| entry.file_name().into_string().ok())
            .collect())
    }
}
