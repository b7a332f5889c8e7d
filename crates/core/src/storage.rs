//! Where a host keeps a game's saves.

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;

/// The place where a host keeps saves, with a folder of files for each game.
///
/// Games go through `Slots`, which checks the names of the game and the file before it calls any of these methods.
pub trait Storage {
    /// Reads one of a game's files, or returns `None` if it is not there.
    ///
    /// # Errors
    ///
    /// Returns the storage's own error if the file is there and cannot be read.
    fn read(&self, game: &str, file: &str) -> io::Result<Option<Vec<u8>>>;

    /// Creates or replaces one of a game's files, whole or not at all.
    ///
    /// # Errors
    ///
    /// Returns the storage's own error if the file cannot be written, as when there is no room. The old file then stays.
    fn write(&self, game: &str, file: &str, bytes: &[u8]) -> io::Result<()>;

    /// Removes one of a game's files, if it is there.
    ///
    /// # Errors
    ///
    /// Returns the storage's own error if the file is there and cannot be removed.
    fn remove(&self, game: &str, file: &str) -> io::Result<()>;

    /// Lists the names of a game's files.
    ///
    /// # Errors
    ///
    /// Returns the storage's own error if the files cannot be listed. It is no error for a game to have none.
    fn list(&self, game: &str) -> io::Result<Vec<String>>;

    /// Keeps other processes from changing a game's files, until the result is dropped.
    ///
    /// The default does nothing, which suits storage that no other process can reach.
    ///
    /// # Errors
    ///
    /// Returns the storage's own error if the lock cannot be taken.
    #[expect(unused_variables, reason = "the name is for the docs")]
    fn lock(&self, game: &str) -> io::Result<StorageLock> {
        Ok(Box::new(()))
    }
}

/// The guard that [`Storage::lock`] returns. Dropping it releases the lock.
pub type StorageLock = Box<dyn Any>;

/// A [`Storage`] whose files last only as long as it does, for tests.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MemoryStorage {
    files: RefCell<BTreeMap<FileKey, Vec<u8>>>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct FileKey {
    game: String,
    file: String,
}

impl FileKey {
    fn new(game: &str, file: &str) -> Self {
        Self { game: game.to_owned(), file: file.to_owned() }
    }
}

impl Storage for MemoryStorage {
    fn read(&self, game: &str, file: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.files.borrow().get(&FileKey::new(game, file)).cloned())
    }

    fn write(&self, game: &str, file: &str, bytes: &[u8]) -> io::Result<()> {
        self.files.borrow_mut().insert(FileKey::new(game, file), bytes.to_owned());
        Ok(())
    }

    fn remove(&self, game: &str, file: &str) -> io::Result<()> {
        self.files.borrow_mut().remove(&FileKey::new(game, file));
        Ok(())
    }

    fn list(&self, game: &str) -> io::Result<Vec<String>> {
        let files = self.files.borrow();
        let names = files.keys().filter(|key| key.game == game).map(|key| key.file.clone());
        Ok(names.collect())
    }
}
