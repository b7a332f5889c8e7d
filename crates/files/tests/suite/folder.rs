//! Finding and reading files.

use std::fs;

use runegrid_core::{Assets, Embedded};
use runegrid_files::Folder;
use tempfile::TempDir;

/// A folder in which each of these files holds its own name.
fn folder_with(names: &[&str]) -> (TempDir, Folder) {
    let root = tempfile::tempdir().unwrap();
    for name in names {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, name).unwrap();
    }
    let folder = Folder::new(root.path());
    (root, folder)
}

fn text_of(assets: &dyn Assets, name: &str) -> String {
    String::from_utf8(assets.read(name.as_ref()).unwrap().into_owned()).unwrap()
}

fn error_of(assets: &dyn Assets, name: &str) -> String {
    assets.read(name.as_ref()).unwrap_err().to_string()
}

#[test]
fn a_name_in_another_case_is_found() {
    let (_root, folder) = folder_with(&["Art/TILES.PNG"]);
    assert_eq!(text_of(&folder, "art/tiles.png"), "Art/TILES.PNG");
}

#[test]
fn an_exact_name_wins() {
    let (_root, folder) = folder_with(&["Art/TILES.PNG", "Art/tiles.png"]);
    assert_eq!(text_of(&folder, "art/tiles.png"), "Art/tiles.png");
}

#[test]
fn stray_spaces_and_the_form_of_an_accent_do_not_hide_a_file() {
    let (_root, folder) = folder_with(&["fore\u{302}t.png"]);
    for name in ["forêt.png", " FORÊT.png "] {
        assert_eq!(text_of(&folder, name), "fore\u{302}t.png");
    }
}

#[test]
fn a_file_that_appears_just_after_a_search_is_found_loosely() {
    let (root, folder) = folder_with(&[]);
    for index in 0..50 {
        let wanted = format!("tile{index}");
        folder.read(wanted.as_ref()).unwrap_err();
        fs::write(root.path().join(wanted.to_uppercase()), "new").unwrap();
        assert_eq!(text_of(&folder, &wanted), "new");
    }
}

/// As [`folder_with`], but last changed long ago, so that its listing is kept. Windows cannot open a folder to set its time.
#[cfg(unix)]
fn old_folder_with(names: &[&str]) -> (TempDir, Folder) {
    let (root, folder) = folder_with(names);
    fs::File::open(root.path()).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    (root, folder)
}

#[test]
#[cfg(unix)]
fn a_file_that_appears_in_an_old_folder_is_found_loosely() {
    let (root, folder) = old_folder_with(&[]);
    folder.read("map".as_ref()).unwrap_err();
    fs::write(root.path().join("MAP"), "new").unwrap();
    assert_eq!(text_of(&folder, "map"), "new");
}

#[test]
#[cfg(unix)]
fn a_file_that_is_renamed_in_an_old_folder_is_found_loosely() {
    let (root, folder) = old_folder_with(&["MAP"]);
    folder.read("map".as_ref()).unwrap();
    fs::rename(root.path().join("MAP"), root.path().join("Map")).unwrap();
    assert_eq!(text_of(&folder, "map"), "MAP");
}

#[test]
fn a_huge_file_is_refused() {
    let (root, folder) = folder_with(&[]);
    fs::File::create(root.path().join("huge")).unwrap().set_len(Folder::MAX_BYTES + 1).unwrap();
    let message = error_of(&folder, "huge");
    assert!(message.ends_with("huge: it has 1073741825 bytes, and the limit is 1073741824"), "{message}");
}

#[test]
fn what_is_not_a_regular_file_is_refused() {
    let (_root, folder) = folder_with(&[]);
    let message = error_of(&folder, ".");
    assert!(message.ends_with("it is not a regular file"), "{message}");
}

#[test]
fn a_folder_knows_when_a_file_that_it_read_is_saved() {
    let (root, folder) = folder_with(&["map"]);
    folder.read("map".as_ref()).unwrap();
    fs::write(root.path().join("map"), "longer").unwrap();
    assert!(folder.has_changed());
}

#[test]
fn a_folder_knows_when_a_file_that_was_missing_is_created() {
    let (root, folder) = folder_with(&[]);
    folder.read("map".as_ref()).unwrap_err();
    fs::write(root.path().join("map"), "new").unwrap();
    assert!(folder.has_changed());
}

#[test]
fn a_file_that_was_not_asked_for_is_no_change() {
    let (root, folder) = folder_with(&["map"]);
    folder.read("map".as_ref()).unwrap();
    folder.read("missing".as_ref()).unwrap_err();
    fs::write(root.path().join("other"), "new").unwrap();
    assert!(!folder.has_changed());
}

#[test]
fn a_change_is_forgotten_once_the_file_is_read_again() {
    let (root, folder) = folder_with(&["map"]);
    folder.read("map".as_ref()).unwrap();
    fs::write(root.path().join("map"), "longer").unwrap();
    folder.read("map".as_ref()).unwrap();
    assert!(!folder.has_changed());
}

const ART: [&str; 3] = ["Art/tiles.png", "Art/TILES.PNG", "Art/fore\u{302}t.png"];

fn embedded_art() -> Embedded {
    let mut embedded = Embedded::new();
    for name in ART {
        embedded = embedded.with(name, name.as_bytes());
    }
    embedded
}

#[test]
fn embedded_files_are_found_by_the_same_names_as_files_in_a_folder() {
    let (_root, folder) = folder_with(&ART);
    let embedded = embedded_art();
    let names =
        ["Art/tiles.png", "art/Tiles.png", "ART\\forêt.png", " art / FORÊT.png ", "art/../Art/./Tiles.png"];
    for name in names {
        assert_eq!(text_of(&embedded, name), text_of(&folder, name), "{name}");
    }
    assert!(embedded.read("art/tiles.gif".as_ref()).is_err());
}

#[test]
fn embedded_files_are_listed_like_files_in_a_folder() {
    let (_root, folder) = folder_with(&ART);
    let mut listed = folder.list("art".as_ref()).unwrap();
    listed.sort();
    assert_eq!(embedded_art().list("art".as_ref()).unwrap(), listed);
}
