//! Waking a game when its files change.

use std::fs;
use std::sync::mpsc;
use std::time::Duration;

use runegrid_core::{Assets, Waker};
use runegrid_files::{Folder, Watcher};
use tempfile::TempDir;

const TIMEOUT: Duration = Duration::from_secs(20);

/// A folder from which `map` has been read, and the missing file `art/tiles` has been requested.
fn read_folder() -> (TempDir, Folder) {
    let root = tempfile::tempdir().unwrap();
    fs::write(root.path().join("map"), "one").unwrap();
    let folder = Folder::new(root.path());
    folder.read("map".as_ref()).unwrap();
    folder.read("art/tiles".as_ref()).unwrap_err();
    (root, folder)
}

fn watched(folder: &Folder) -> (Watcher, mpsc::Receiver<()>) {
    let (sender, woken) = mpsc::channel();
    let waker = Waker::new(move || {
        // A test that has ended no longer listens.
        _ = sender.send(());
    });
    (folder.watch(waker).unwrap(), woken)
}

#[test]
fn each_save_by_renaming_wakes_the_game() {
    let (root, folder) = read_folder();
    let (watcher, woken) = watched(&folder);
    for text in ["two", "three"] {
        fs::write(root.path().join("new"), text).unwrap();
        fs::rename(root.path().join("new"), root.path().join("map")).unwrap();
        woken.recv_timeout(TIMEOUT).unwrap();
        assert!(watcher.take_change());
    }
}

#[test]
fn a_save_between_the_reading_and_the_watching_is_not_missed() {
    let (root, folder) = read_folder();
    fs::write(root.path().join("map"), "longer").unwrap();
    let (_watcher, woken) = watched(&folder);
    assert_eq!(woken.recv_timeout(TIMEOUT), Ok(()));
}

#[test]
fn a_missing_file_is_seen_when_it_is_made_in_a_new_folder() {
    let (root, folder) = read_folder();
    let (_watcher, woken) = watched(&folder);
    fs::create_dir(root.path().join("art")).unwrap();
    assert_eq!(woken.recv_timeout(TIMEOUT), Ok(()));
}

#[test]
fn reading_and_other_files_wake_nothing() {
    let (root, folder) = read_folder();
    let (watcher, woken) = watched(&folder);
    folder.read("map".as_ref()).unwrap();
    fs::write(root.path().join("notes"), "other").unwrap();
    assert!(woken.recv_timeout(Duration::from_millis(300)).is_err());
    assert!(!watcher.take_change());
}
