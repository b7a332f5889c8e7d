//! Putting the saves that a run finds into its recording, and taking them out again.

use std::collections::BTreeMap;
use std::io;
use std::rc::Rc;

use runegrid_core::{MemoryStorage, Storage, StorageLock};

use crate::handle::GameHandle;
use crate::replay::Replay;

/// A storage in memory that holds the saves which existed when `replay` was recorded.
pub(crate) fn storage_of(replay: &Replay) -> Rc<dyn Storage> {
    let storage = MemoryStorage::default();
    for (game, files) in &replay.saves {
        for (name, bytes) in files {
            // Writing to memory cannot fail.
            _ = storage.write(game, name, bytes);
        }
    }
    Rc::new(storage)
}

/// Storage that records how each game's folder was before it was first used, so that a replay can begin with that.
pub(crate) struct RecordedStorage {
    pub(crate) storage: Rc<dyn Storage>,
    pub(crate) handle: GameHandle,
}

/// Whether a game can load this file, unlike a lock or a save that has been set aside.
#[expect(clippy::case_sensitive_file_extension_comparisons, reason = "the slots write these exact names")]
fn is_loadable(name: &str) -> bool {
    name.ends_with(".save") || name.ends_with(".previous") || name.contains(".conflict-")
}

impl RecordedStorage {
    /// Puts the saves of `game` in the recording, unless they are there already.
    fn record_saves(&self, game: &str) -> io::Result<()> {
        let is_needed = self.handle.recorder().is_some_and(|recorder| !recorder.has_saves_of(game));
        if !is_needed {
            return Ok(());
        }

        let mut files = BTreeMap::new();
        for name in self.storage.list(game)? {
            // A file that cannot be read is left out. The game gets that error itself, if it asks for the file.
            if is_loadable(&name)
                && let Ok(Some(bytes)) = self.storage.read(game, &name)
            {
                files.insert(name, bytes);
            }
        }
        if let Some(mut recorder) = self.handle.recorder() {
            recorder.note_saves(game, files);
        }
        Ok(())
    }
}

impl Storage for RecordedStorage {
    fn read(&self, game: &str, file: &str) -> io::Result<Option<Vec<u8>>> {
        self.record_saves(game)?;
        self.storage.read(game, file)
    }

    fn write(&self, game: &str, file: &str, bytes: &[u8]) -> io::Result<()> {
        self.record_saves(game)?;
        self.storage.write(game, file, bytes)
    }

    fn remove(&self, game: &str, file: &str) -> io::Result<()> {
        self.record_saves(game)?;
        self.storage.remove(game, file)
    }

    fn list(&self, game: &str) -> io::Result<Vec<String>> {
        self.record_saves(game)?;
        self.storage.list(game)
    }

    fn lock(&self, game: &str) -> io::Result<StorageLock> {
        self.record_saves(game)?;
        self.storage.lock(game)
    }
}
