//! Where a host keeps a game's saves.

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;

/// A folder of files for each game. `Slots` has checked the names.
pub trait Storage {
    /// The file, if it is there.
    fn read(&self, game: &str, file: &str) -> io::Result<Option<Vec<u8>>>;

    /// Replaces the file, whole or not at all.
    fn write(&self, game: &str, file: &str, bytes: &[u8]) -> io::Result<()>;

    /// Removes the file, if it is there.
    fn remove(&self, game: &str, file: &str) -> io::Result<()>;

    /// The names of a game's files.
    fn list(&self, game: &str) -> io::Result<Vec<String>>;

    /// Keeps other processes from changing a game's files until the result is dropped. Storage that no other process
    /// can reach needs nothing.
    #[expect(unused_variables, reason = "the name is for the docs")]
    fn lock(&self, game: &str) -> io::Result<StorageLock> {
        Ok(Box::new(()))
    }
}

/// Whatever holds a [lock](Storage::lock).
pub type StorageLock = Box<dyn Any>;

/// Files that last as long as this does: for a test.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MemoryStorage(RefCell<BTreeMap<(String, String), Vec<u8>>>);

impl Storage for MemoryStorage {
    fn read(&self, game: &str, file: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.0.borrow().get(&(game.to_owned(), file.to_owned())).cloned())
    }

    fn write(&self, game: &str, file: &str, bytes: &[u8]) -> io::Result<()> {
        self.0.borrow_mut().insert((game.to_owned(), file.to_owned()), bytes.to_owned());
        Ok(())
    }

    fn remove(&self, game: &str, file: &str) -> io::Result<()> {
        self.0.borrow_mut().remove(&(game.to_owned(), file.to_owned()));
        Ok(())
    }

    fn list(&self, game: &str) -> io::Result<Vec<String>> {
        Ok(self.0.borrow().keys().filter(|(own, _)| own == game).map(|(_, file)| file.clone()).collect())
    }
}
