//! The watcher of a browser, and of a game without the feature `watch`.

use std::io;
use std::path::Path;

use runegrid_core::Waker;

use super::changes::Changes;

/// A watcher that cannot be made, so that code which uses one compiles in every build.
pub enum FileWatcher {}

impl FileWatcher {
    /// Whether this build can watch files.
    pub const IS_AVAILABLE: bool = false;

    /// Refuses to make a watcher.
    ///
    /// # Errors
    ///
    /// Always.
    pub fn new(_: Waker) -> io::Result<Self> {
        Err(io::Error::new(io::ErrorKind::Unsupported, "this needs the cargo feature `watch`"))
    }

    /// Would watch a file or a folder.
    ///
    /// # Errors
    ///
    /// Never, since it cannot be called.
    pub fn watch(&mut self, _: &Path) -> io::Result<()> {
        match *self {}
    }

    /// Would take the changes.
    pub fn take_changes(&mut self) -> Option<Changes> {
        match *self {}
    }
}
