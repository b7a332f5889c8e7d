//! Each key's saves, which one game has at a time.

use std::cell::Cell;
use std::collections::HashMap;
use std::io::ErrorKind;
use std::net::IpAddr;
#[cfg(unix)]
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{fs, io};

use runegrid_core::{Storage, StorageLock};
use runegrid_saves::Disk;

use crate::end_reason::EndReason;
use crate::mailbox::Mailbox;
use crate::options::Limits;

/// For how long a game waits for an older one to end.
const HANDOVER_TIMEOUT: Duration = Duration::from_secs(5);
/// What a file or a folder takes on a disk, however small it is.
const MIN_FILE_BYTES: u64 = 4096;
/// An address may bring this many keys whose saves are kept, for each player that it may have at once.
const NEW_KEYS_PER_PLAYER: usize = 4;

/// What may be stored on a server that lets anyone play.
#[derive(Clone, Copy)]
pub(crate) struct Quota {
    keys: usize,
    /// Keys cost nothing to make, so without this one visitor could use up all the rest.
    new_keys_per_address: usize,
    bytes_per_key: u64,
}

impl From<&Limits> for Quota {
    fn from(limits: &Limits) -> Self {
        Self {
            keys: limits.saved_keys,
            new_keys_per_address: limits.per_address.saturating_mul(NEW_KEYS_PER_PLAYER),
            bytes_per_key: limits.saved_bytes,
        }
    }
}

/// For each key whose saves are in use, the game that has them.
type Owners = HashMap<String, Arc<Mailbox>>;

/// The saves of all keys, with a folder for each.
pub(crate) struct SaveStore {
    folder: PathBuf,
    quota: Option<Quota>,
    owners: Mutex<Owners>,
    /// It is signalled when a game lets go of its key's saves.
    released: Condvar,
    /// The keys that have been given a folder since the server started, each with the address that it came from.
    new_keys: Mutex<HashMap<String, IpAddr>>,
}

impl SaveStore {
    /// Makes `folder` if need be, for its owner alone.
    pub(crate) fn open(folder: &Path, quota: Option<Quota>) -> io::Result<Self> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        builder.mode(0o700);
        builder.recursive(true).create(folder)?;
        Ok(Self {
            folder: folder.to_owned(),
            quota,
            owners: Mutex::default(),
            released: Condvar::new(),
            new_keys: Mutex::default(),
        })
    }

    /// The saves of `key`, for the game that has `mailbox`. There are none if there is no room for another key's.
    pub(crate) fn storage_for(
        self: &Arc<Self>,
        key: &str,
        address: IpAddr,
        mailbox: &Arc<Mailbox>,
    ) -> Option<Rc<dyn Storage>> {
        if let Err(reason) = self.reserve_folder(key, address) {
            log::warn!(target: "ssh", "a visitor's saves will not be kept: {reason}");
            return None;
        }
        Some(Rc::new(KeyStorage {
            store: Arc::clone(self),
            key: key.to_owned(),
            mailbox: Arc::clone(mailbox),
            has_claimed: Cell::new(false),
        }))
    }

    /// Makes a folder for a new key, so that it counts against the quota. The error says why there is no room.
    fn reserve_folder(&self, key: &str, address: IpAddr) -> Result<(), String> {
        let Some(quota) = self.quota else { return Ok(()) };
        if self.folder_of(key).exists() {
            return Ok(());
        }

        let mut new_keys = self.new_keys.lock().unwrap_or_else(PoisonError::into_inner);
        new_keys.retain(|key, _| self.folder_of(key).exists());
        let keys_from_address = new_keys.values().filter(|&&from| from == address).count();
        if keys_from_address >= quota.new_keys_per_address {
            return Err(format!("{address} has come with too many new keys"));
        }

        // A fault of the disk, in listing the keys or in making the folder, is met again and reported when the game saves.
        if fs::read_dir(&self.folder).is_ok_and(|keys| keys.count() >= quota.keys) {
            return Err(format!("those of {} keys are already", quota.keys));
        }
        new_keys.insert(key.to_owned(), address);
        _ = fs::create_dir(self.folder_of(key));
        Ok(())
    }

    fn folder_of(&self, key: &str) -> PathBuf {
        self.folder.join(key)
    }

    fn owners(&self) -> MutexGuard<'_, Owners> {
        self.owners.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One game's way to its key's saves. Its first use ends any older game that has them, which could otherwise write over newer
/// progress. Games that keep no saves can share a key.
struct KeyStorage {
    store: Arc<SaveStore>,
    key: String,
    /// It stands for this game among the owners.
    mailbox: Arc<Mailbox>,
    has_claimed: Cell<bool>,
}

impl KeyStorage {
    fn folder(&self) -> PathBuf {
        self.store.folder_of(&self.key)
    }

    /// The key's folder, unless a newer game has taken it.
    fn disk(&self) -> io::Result<Disk> {
        if !self.has_claimed.get() {
            self.has_claimed.set(true);
            self.claim();
        }
        if !self.is_owner(&self.store.owners()) {
            return Err(io::Error::new(ErrorKind::ResourceBusy, "a newer game of this key has them"));
        }
        Ok(Disk::new(self.folder()))
    }

    /// Takes the key's saves from any older game. One that does not end in time has hung, and loses them all the same.
    fn claim(&self) {
        let deadline = Instant::now() + HANDOVER_TIMEOUT;
        let mut owners = self.store.owners();
        while let Some(older_game) = owners.get(&self.key) {
            older_game.end_game(EndReason::SavesTakenOver);
            let Some(time_left) = deadline.checked_duration_since(Instant::now()) else { break };
            let waited = self.store.released.wait_timeout(owners, time_left);
            (owners, _) = waited.unwrap_or_else(PoisonError::into_inner);
        }
        owners.insert(self.key.clone(), Arc::clone(&self.mailbox));
    }

    fn is_owner(&self, owners: &Owners) -> bool {
        owners.get(&self.key).is_some_and(|owner| Arc::ptr_eq(owner, &self.mailbox))
    }

    /// Refuses to put `length` bytes in `file` if the key would then be past its quota.
    fn check_quota(&self, game: &str, file: &str, length: usize) -> io::Result<()> {
        let Some(quota) = self.store.quota else { return Ok(()) };
        let folder = self.folder();
        let total_bytes = disk_usage(&folder);
        let old_bytes = disk_usage(&folder.join(game).join(file));
        let new_bytes = MIN_FILE_BYTES.max(length as u64);
        if total_bytes.saturating_sub(old_bytes) + new_bytes > quota.bytes_per_key {
            let message = format!("this server keeps {} bytes for each visitor", quota.bytes_per_key);
            return Err(io::Error::new(ErrorKind::QuotaExceeded, message));
        }
        Ok(())
    }
}

impl Storage for KeyStorage {
    fn read(&self, game: &str, file: &str) -> io::Result<Option<Vec<u8>>> {
        self.disk()?.read(game, file).map_err(log_and_redact)
    }

    fn write(&self, game: &str, file: &str, bytes: &[u8]) -> io::Result<()> {
        self.check_quota(game, file, bytes.len())?;
        self.disk()?.write(game, file, bytes).map_err(log_and_redact)
    }

    fn remove(&self, game: &str, file: &str) -> io::Result<()> {
        self.disk()?.remove(game, file).map_err(log_and_redact)
    }

    fn list(&self, game: &str) -> io::Result<Vec<String>> {
        self.disk()?.list(game).map_err(log_and_redact)
    }

    /// Another server may have the same folder.
    fn lock(&self, game: &str) -> io::Result<StorageLock> {
        self.disk()?.lock(game).map_err(log_and_redact)
    }
}

impl Drop for KeyStorage {
    fn drop(&mut self) {
        let mut owners = self.store.owners();
        if self.is_owner(&owners) {
            owners.remove(&self.key);
            self.store.released.notify_all();
        }
        if self.store.quota.is_some() && !owners.contains_key(&self.key) {
            // A visitor who has saved nothing keeps no room. For any other this fails, since the folder is not empty.
            _ = fs::remove_dir(self.folder());
        }
    }
}

/// A fault of the disk goes to the log in full, and to the game without the server's paths.
#[expect(clippy::needless_pass_by_value, reason = "it is given to `map_err`")]
fn log_and_redact(error: io::Error) -> io::Error {
    log::error!(target: "ssh", "a player's saves cannot be used: {error}");
    let reason = match error.kind() {
        ErrorKind::StorageFull => "the server's disk is full",
        _ => "the server's disk has a fault",
    };
    io::Error::new(error.kind(), reason)
}

/// The bytes of a file, or of a folder and all that is in it. What is missing, or cannot be read, counts for nothing.
fn disk_usage(path: &Path) -> u64 {
    if let Ok(entries) = fs::read_dir(path) {
        let contents: u64 = entries.flatten().map(|entry| disk_usage(&entry.path())).sum();
        MIN_FILE_BYTES + contents
    } else if let Ok(file) = path.metadata() {
        file.len().max(MIN_FILE_BYTES)
    } else {
        0
    }
}
