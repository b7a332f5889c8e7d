//! Putting the saves that a run finds into its recording, and taking them out again.

use std::collections::BTreeMap;
use std::io;
use std::rc::Rc;

use runegrid_core::{MemoryStorage, Storage, StorageLock};

use crate::handle::GameHandle;
use crate::replay::Replay;

/// The saves that the run of `replay` found.
pub(crate) fn storage_of(replay: &Replay) -> Rc<dyn Storage> {
    let storage = MemoryStorage::default();
    for (game, files) in &replay.saves {
        for (name, bytes) in files {
            // Memory refuses nothing.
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

impl RecordedStorage {
    fn recording(&self, game: &str) -> io::Result<&dyn Storage> {
        if self.handle.recorder().is_some_and(|recorder| !recorder.has_saves_of(game)) {
            let mut files = BTreeMap::new();
            for name in self.storage.list(game)? {
                // The game meets a file that cannot be read by itself, if it asks for that one.
                if (name.ends_with(".save") || name.ends_with(".previous") || name.contains(".conflict-"))
                    && let Ok(Some(bytes)) = self.storage.read(game, &name)
                {
                    files.insert(name, bytes);
                }
            }
            if let Some(mut recorder) = self.handle.recorder() {
                recorder.note_saves(game, files);
            }
        }
        Ok(&*self.storage)
    }
}

impl Storage for RecordedStorage {
    fn read(&self, game: &str, file: &str) -> io::Result<Option<Vec<u8>>> {
        self.recording(game)?.read(game, file)
    }

    fn write(&self, game: &str, file: &str, bytes: &[u8]) -> io::Result<()> {
        self.recording(game)?.write(game, file, bytes)
    }

    fn remove(&self, game: &str, file: &str) -> io::Result<()> {
        self.recording(game)?.remove(game, file)
    }

    fn list(&self, game: &str) -> io::Result<Vec<String>> {
        self.recording(game)?.list(game)
    }

    fn lock(&self, game: &str) -> io::Result<StorageLock> {
        self.recording(game)?.lock(game)
    }
}
