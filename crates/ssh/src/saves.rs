//! Each key's saves, which one game has at a time.

use std::cell::Cell;
use std::collections::HashMap;
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fs, io};

use runegrid_core::{Storage, StorageLock};
use runegrid_saves::Disk;

use crate::line::Line;

/// For how long a game waits for an older one to end.
const HANDOVER_TIMEOUT: Duration = Duration::from_secs(5);

/// What a file or a folder takes on a disk, however small it is.
const MIN_FILE_BYTES: u64 = 4096;

/// What strangers may store.
#[derive(Clone, Copy)]
pub(crate) struct Quota {
    pub(crate) keys: usize,
    /// Keys cost nothing to make, so without this one visitor could use up all the rest.
    pub(crate) new_keys_an_address: usize,
    pub(crate) bytes_a_key: u64,
}

/// The saves of all keys, and which game has each.
pub(crate) struct Vault {
    folder: PathBuf,
    quota: Option<Quota>,
    holders: Mutex<HashMap<String, Arc<Line>>>,
    freed: Condvar,
    /// The keys that have been given a folder since the server started, each with the address that it came from.
    new_keys: Mutex<HashMap<String, IpAddr>>,
}

impl Vault {
    /// Makes `folder` if need be, for its owner alone.
    pub(crate) fn open(folder: &Path, quota: Option<Quota>) -> io::Result<Self> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder)?;
        Ok(Self {
            folder: folder.to_owned(),
            quota,
            holders: Mutex::default(),
            freed: Condvar::new(),
            new_keys: Mutex::default(),
        })
    }

    fn holders(&self) -> MutexGuard<'_, HashMap<String, Arc<Line>>> {
        self.holders.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Says whether `key` has a folder, or could be given one.
    fn make_room(&self, key: &str, address: IpAddr) -> bool {
        let folder = self.folder.join(key);
        let Some(quota) = self.quota.filter(|_| !folder.exists()) else { return true };
        let mut new_keys = self.new_keys.lock().unwrap_or_else(PoisonError::into_inner);
        new_keys.retain(|key, _| self.folder.join(key).exists());
        if new_keys.values().filter(|&&from| from == address).count() >= quota.new_keys_an_address {
            log::warn!(target: "ssh", "a visitor's saves will not be kept: {address} has come with too many new keys");
            return false;
        } else if fs::read_dir(&self.folder).is_ok_and(|keys| keys.count() >= quota.keys) {
            log::warn!(target: "ssh", "a visitor's saves will not be kept: those of {} keys are already", quota.keys);
            return false;
        }
        new_keys.insert(key.to_owned(), address);
        // A fault here is met again, and told of, when the game saves.
        _ = fs::create_dir(folder);
        true
    }

    /// The saves of `key`, for the game on `line`, unless there is no room for another key's.
    pub(crate) fn storage_of(
        self: &Arc<Self>,
        key: &str,
        address: IpAddr,
        line: &Arc<Line>,
    ) -> Option<Rc<dyn Storage>> {
        if !self.make_room(key, address) {
            return None;
        }
        let saves = OwnSaves {
            vault: Arc::clone(self),
            key: key.to_owned(),
            line: Arc::clone(line),
            has_claimed: Cell::new(false),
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
    has_claimed: Cell<bool>,
}

impl OwnSaves {
    /// Does `work` on the key's folder. A fault goes to the log in full, and to the game without the server's paths.
    fn on_disk<T>(&self, work: impl FnOnce(&Disk) -> io::Result<T>) -> io::Result<T> {
        work(&self.disk()?).map_err(|error| {
            log::error!(target: "ssh", "a player's saves cannot be used: {error}");
            let reason = match error.kind() {
                io::ErrorKind::StorageFull => "the server's disk is full",
                _ => "the server's disk has a fault",
            };
            io::Error::new(error.kind(), reason)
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

    /// Takes the key's saves from any older game. One that does not end in time hangs, and loses them all the same.
    fn claim(&self) {
        let is_taken = |holders: &mut HashMap<String, Arc<Line>>| match holders.get(&self.key) {
            Some(older) => {
                older.end("this key is playing elsewhere now");
                true
            }
            None => false,
        };
        let waited = self.vault.freed.wait_timeout_while(self.vault.holders(), HANDOVER_TIMEOUT, is_taken);
        let (mut holders, _) = waited.unwrap_or_else(PoisonError::into_inner);
        holders.insert(self.key.clone(), Arc::clone(&self.line));
    }

    fn is_holder(&self, holders: &HashMap<String, Arc<Line>>) -> bool {
        holders.get(&self.key).is_some_and(|holder| Arc::ptr_eq(holder, &self.line))
    }

    fn disk(&self) -> io::Result<Disk> {
        if !self.has_claimed.replace(true) {
            self.claim();
        }
        if !self.is_holder(&self.vault.holders()) {
            return Err(io::Error::new(io::ErrorKind::ResourceBusy, "a newer game of this key has them"));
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
        let mut holders = self.vault.holders();
        if self.is_holder(&holders) {
            holders.remove(&self.key);
            self.vault.freed.notify_all();
        }
        if self.vault.quota.is_some() && !holders.contains_key(&self.key) {
            // It goes only if it is empty: a visitor who has saved nothing keeps no room.
            _ = fs::remove_dir(self.vault.folder.join(&self.key));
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
