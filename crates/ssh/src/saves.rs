//! Each key's saves, which one game has at a time.

use std::cell::Cell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;
use std::{fs, io};

use runegrid_core::{Storage, StorageLock};
use runegrid_saves::Disk;

use crate::line::Line;

/// For how long a game waits for an older one to end.
const PATIENCE: Duration = Duration::from_secs(5);

/// What a file or a folder takes on a disk, however small it is.
const MIN_FILE_BYTES: u64 = 4096;

/// What strangers may store.
#[derive(Clone, Copy)]
pub(crate) struct Quota {
    pub(crate) keys: usize,
    pub(crate) bytes_a_key: u64,
}

/// The saves of all keys, and which game has each.
pub(crate) struct Vault {
    folder: PathBuf,
    quota: Option<Quota>,
    holders: Mutex<HashMap<String, Arc<Line>>>,
    freed: Condvar,
}

impl Vault {
    /// Makes `folder` if need be, for its owner alone.
    pub(crate) fn open(folder: &Path, quota: Option<Quota>) -> io::Result<Self> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder)?;
        Ok(Self { folder: folder.to_owned(), quota, holders: Mutex::default(), freed: Condvar::new() })
    }

    /// The saves of `key`, for the game on `line`, unless there is no room for another key's.
    pub(crate) fn storage_of(self: &Arc<Self>, key: &str, line: &Arc<Line>) -> Option<Rc<dyn Storage>> {
        if let Some(quota) = self.quota
            && !self.folder.join(key).exists()
            && fs::read_dir(&self.folder).is_ok_and(|keys| keys.count() >= quota.keys)
        {
            log::warn!(target: "ssh", "a visitor's saves will not be kept: those of {} keys are already", quota.keys);
            return None;
        }
        let saves = OwnSaves {
            vault: Arc::clone(self),
            key: key.to_owned(),
            line: Arc::clone(line),
            is_held: Cell::new(false),
        };
        Some(Rc::new(saves))
    }
}

/// One game's way to its key's saves. Its first use ends any older game that has them, which could otherwise write over newer
/// progress. Games that keep no saves can share a key.
struct OwnSaves {
    vault: Arc<Vault>,
    key: String,
    line: Arc<Line>,
    is_held: Cell<bool>,
}

impl OwnSaves {
    /// Does `work` on the key's folder. A fault goes to the log in full, and to the game without the server's paths.
    fn on_disk<T>(&self, work: impl FnOnce(&Disk) -> io::Result<T>) -> io::Result<T> {
        work(&self.disk()?).map_err(|error| {
            log::error!(target: "ssh", "a player's saves cannot be used: {error}");
            io::Error::new(error.kind(), format!("the server's disk has refused ({})", error.kind()))
        })
    }

    /// Refuses to put `length` bytes in `file` if the key would then be past its quota.
    fn check_room(&self, game: &str, file: &str, length: usize) -> io::Result<()> {
        let Some(quota) = self.vault.quota else { return Ok(()) };
        let folder = self.vault.folder.join(&self.key);
        let others = disk_usage(&folder).saturating_sub(disk_usage(&folder.join(game).join(file)));
        if others + MIN_FILE_BYTES.max(length as u64) > quota.bytes_a_key {
            let message = format!("this server keeps {} bytes for each visitor", quota.bytes_a_key);
            return Err(io::Error::new(io::ErrorKind::QuotaExceeded, message));
        }
        Ok(())
    }

    fn disk(&self) -> io::Result<Disk> {
        if !self.is_held.get() {
            let is_taken = |holders: &mut HashMap<String, Arc<Line>>| {
                holders
                    .get(&self.key)
                    .inspect(|older| older.end("this key is playing elsewhere now"))
                    .is_some()
            };
            let holders = self.vault.holders.lock().unwrap_or_else(PoisonError::into_inner);
            let (mut holders, wait) = self
                .vault
                .freed
                .wait_timeout_while(holders, PATIENCE, is_taken)
                .unwrap_or_else(PoisonError::into_inner);
            if wait.timed_out() {
                return Err(io::Error::new(
                    io::ErrorKind::ResourceBusy,
                    "an older game of this key has not ended",
                ));
            }
            holders.insert(self.key.clone(), Arc::clone(&self.line));
            self.is_held.set(true);
        }
        Ok(Disk::new(self.vault.folder.join(&self.key)))
    }
}

/// The bytes of a file, or of a folder and all that is in it.
fn disk_usage(path: &Path) -> u64 {
    match fs::read_dir(path) {
        Ok(entries) => MIN_FILE_BYTES + entries.flatten().map(|entry| disk_usage(&entry.path())).sum::<u64>(),
        Err(_) => path.metadata().map_or(0, |file| file.len().max(MIN_FILE_BYTES)),
    }
}

impl Drop for OwnSaves {
    fn drop(&mut self) {
        if self.is_held.get() {
            self.vault.holders.lock().unwrap_or_else(PoisonError::into_inner).remove(&self.key);
            self.vault.freed.notify_all();
        }
    }
}

impl Storage for OwnSaves {
    fn read(&self, game: &str, file: &str) -> io::Result<Option<Vec<u8>>> {
        self.on_disk(|disk| disk.read(game, file))
    }

    fn write(&self, game: &str, file: &str, bytes: &[u8]) -> io::Result<()> {
        self.check_room(game, file, bytes.len())?;
        self.on_disk(|disk| disk.write(game, file, bytes))
    }

    fn remove(&self, game: &str, file: &str) -> io::Result<()> {
        self.on_disk(|disk| disk.remove(game, file))
    }

    fn list(&self, game: &str) -> io::Result<Vec<String>> {
        self.on_disk(|disk| disk.list(game))
    }

    /// Another server may have the same folder.
    fn lock(&self, game: &str) -> io::Result<StorageLock> {
        self.on_disk(|disk| disk.lock(game))
    }
}
