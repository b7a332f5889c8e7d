//! Waking a game when its files change.

use std::fs;
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

use runegrid_core::Waker;
use runegrid_files::FileWatcher;
use tempfile::TempDir;

const TIMEOUT: Duration = Duration::from_secs(20);

/// A folder that holds `maps/cave`, and a watcher.
struct Watched {
    root: TempDir,
    watcher: FileWatcher,
    woken: mpsc::Receiver<()>,
}

impl Watched {
    fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir(root.path().join("maps")).unwrap();
        fs::write(root.path().join("maps/cave"), "one").unwrap();
        let (sender, woken) = mpsc::channel();
        // A test that has ended no longer listens.
        let watcher = FileWatcher::new(Waker::new(move || _ = sender.send(()))).unwrap();
        Self { root, watcher, woken }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    fn watch(&mut self, name: &str) {
        self.watcher.watch(&self.path(name)).unwrap();
    }

    /// Waits until the watcher reports `name`, and watches it again, as a game does when it reads it.
    fn sees(&mut self, name: &str) -> bool {
        while self.woken.recv_timeout(TIMEOUT).is_ok() {
            if self.watcher.take_changes().is_some_and(|changes| changes.may_affect(&self.path(name))) {
                self.watch(name);
                return true;
            }
        }
        false
    }
}

#[test]
fn each_save_by_renaming_is_seen() {
    let mut files = Watched::new();
    files.watch("maps/cave");
    for text in ["two", "three"] {
        fs::write(files.path("maps/new"), text).unwrap();
        fs::rename(files.path("maps/new"), files.path("maps/cave")).unwrap();
        assert!(files.sees("maps/cave"));
    }
}

#[test]
fn a_missing_file_is_seen_when_it_is_made_in_a_new_folder() {
    let mut files = Watched::new();
    files.watch("art/tiles");
    fs::create_dir(files.path("art")).unwrap();
    files.sees("art/tiles");
    fs::write(files.path("art/Tiles"), "").unwrap();
    assert!(files.sees("art/tiles"));
}

#[test]
fn a_folder_that_takes_the_place_of_another_is_watched() {
    let mut files = Watched::new();
    files.watch("maps/cave");
    fs::remove_dir_all(files.path("maps")).unwrap();
    fs::create_dir(files.path("maps")).unwrap();
    files.sees("maps/cave");
    fs::write(files.path("maps/cave"), "two").unwrap();
    assert!(files.sees("maps/cave"));
}

#[test]
fn a_new_entry_of_a_watched_folder_is_seen() {
    let mut files = Watched::new();
    files.watch("maps");
    fs::write(files.path("maps/keep"), "").unwrap();
    assert!(files.sees("maps"));
}

#[cfg(unix)]
#[test]
fn a_save_of_what_a_link_names_is_seen() {
    let mut files = Watched::new();
    std::os::unix::fs::symlink("maps/cave", files.path("first")).unwrap();
    files.watch("first");
    fs::write(files.path("maps/cave"), "two").unwrap();
    assert!(files.sees("first"));
}

#[test]
fn reading_and_other_files_wake_nothing() {
    let mut files = Watched::new();
    files.watch("maps/cave");
    fs::read(files.path("maps/cave")).unwrap();
    fs::write(files.path("maps/notes"), "other").unwrap();
    assert_eq!(files.woken.recv_timeout(Duration::from_millis(300)), Err(mpsc::RecvTimeoutError::Timeout));
}
