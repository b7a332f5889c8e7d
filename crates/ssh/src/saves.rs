//! Each key's saves, which only one game can use at a time.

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

/// How long a game waits for an older game with the same key to end.
const HANDOVER_TIMEOUT: Duration = Duration::from_secs(5);
/// What a file or a folder takes on a disk, however small it is.
const MIN_FILE_BYTES: u64 = 4096;
/// How many new keys one address may have saves kept for, as a multiple of [`Limits::per_address`].
const NEW_KEYS_PER_PLAYER: usize = 4;

/// What may be stored on a server that lets anyone play.
#[derive(Clone, Copy)]
pub(crate) struct Quota {
    keys: usize,
    /// Keys cost nothing to make, so without this limit a single visitor could use up the whole of `keys`.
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
    /// Signalled when a game lets go of its key's saves.
    released: Condvar,
    /// The keys that have been given a folder since the server started, each with the address that it came from.
    new_keys: Mutex<HashMap<String, IpAddr>>,
}

impl SaveStore {
    /// Opens the store. If `folder` is missing, it is created, accessible only to its owner.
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

    /// Returns the storage of `key`, for the game that has `mailbox`, or `None` if the key is new and the quota has no room for
    /// it.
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
            return Err(format!("{address} has used too many new keys"));
        }

        // A disk error in listing the keys or in making the folder is ignored here. It occurs again, and is reported, when the
        // game saves.
        if fs::read_dir(&self.folder).is_ok_and(|keys| keys.count() >= quota.keys) {
            return Err(format!(
                "the server already keeps saves for {} keys, which is its limit",
                quota.keys
            ));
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

/// One game's access to its key's saves. Its first use ends any older game that has them, which could otherwise write over
/// newer progress. Games that keep no saves can share a key.
struct KeyStorage {
    store: Arc<SaveStore>,
    key: String,
    /// The game's mailbox, which identifies the game in [`Owners`].
    mailbox: Arc<Mailbox>,
    has_claimed: Cell<bool>,
}

impl KeyStorage {
    fn folder(&self) -> PathBuf {
        self.store.folder_of(&self.key)
    }

    /// Returns the storage for the key's folder, and claims it on first use. It fails if a newer game has claimed it since.
    fn disk(&self) -> io::Result<Disk> {
        if !self.has_claimed.get() {
            self.has_claimed.set(true);
            self.claim();
        }
        if !self.is_owner(&self.store.owners()) {
            return Err(io::Error::new(
                ErrorKind::ResourceBusy,
                "a newer game with the same key is using them",
            ));
        }
        Ok(Disk::new(self.folder()))
    }

    /// Takes the key's saves from any older game. A game that does not end in time has hung, and loses them all the same.
    fn claim(&self) {
        let deadline = Instant::now() + HANDOVER_TIMEOUT;
        let mut owners = self.store.owners();
        while let Some(older_game) = owners.get(&self.key) {
            older_game.end_game(EndReason::SavesTakenOver);
            let Some(remaining) = deadline.checked_duration_since(Instant::now()) else { break };
            let waited = self.store.released.wait_timeout(owners, remaining);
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

    /// The disk is still locked, since another server may have the same folder.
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
            // An empty folder is removed, so that a visitor who has saved nothing does not count against the quota. If the
            // folder has saves in it, this fails, as it should.
            _ = fs::remove_dir(self.folder());
        }
    }
}

/// Logs a disk error in full, and returns an error for the game that does not reveal the server's paths.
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
