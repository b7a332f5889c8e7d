//! Each key's saves, which one game has at a time.

use std::cell::Cell;
use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use runegrid_core::Storage;
use runegrid_saves::Disk;

use crate::play::Line;

/// For how long a game waits for an older one to end.
const PATIENCE: Duration = Duration::from_secs(5);

/// The saves of all keys, and which game has each.
pub(crate) struct Vault {
    folder: PathBuf,
    holders: Mutex<HashMap<String, Arc<Line>>>,
    freed: Condvar,
}

impl Vault {
    /// Makes `folder` if need be, for its owner alone.
    pub(crate) fn open(folder: &Path) -> io::Result<Self> {
        let mut builder = std::fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder)?;
        Ok(Self { folder: folder.to_owned(), holders: Mutex::default(), freed: Condvar::new() })
    }
}

/// One game's way to its key's saves. Its first use ends any older game that has them, which could otherwise write over newer
/// progress. Games that keep no saves can share a key.
pub(crate) struct OwnSaves {
    vault: Arc<Vault>,
    key: String,
    line: Arc<Line>,
    is_held: Cell<bool>,
}

impl OwnSaves {
    pub(crate) fn new(vault: Arc<Vault>, key: String, line: Arc<Line>) -> Self {
        Self { vault, key, line, is_held: Cell::new(false) }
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
        self.disk()?.read(game, file)
    }

    fn write(&self, game: &str, file: &str, bytes: &[u8]) -> io::Result<()> {
        self.disk()?.write(game, file, bytes)
    }

    fn remove(&self, game: &str, file: &str) -> io::Result<()> {
        self.disk()?.remove(game, file)
    }

    fn list(&self, game: &str) -> io::Result<Vec<String>> {
        self.disk()?.list(game)
    }
}
