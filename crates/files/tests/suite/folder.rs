use std::fs;

use runegrid_core::{Assets, Embedded};
use runegrid_files::Folder;

#[test]
fn a_name_in_another_case_is_found_and_an_exact_one_wins() {
    let root = tempfile::tempdir().unwrap();
    fs::create_dir(root.path().join("Art")).unwrap();
    fs::write(root.path().join("Art/TILES.PNG"), "upper").unwrap();
    let folder = Folder::new(root.path());
    assert_eq!(*folder.read("art/tiles.png".as_ref()).unwrap(), *b"upper");
    fs::write(root.path().join("Art/tiles.png"), "lower").unwrap();
    assert_eq!(*folder.read("art/tiles.png".as_ref()).unwrap(), *b"lower");
}

#[test]
fn stray_spaces_and_the_form_of_an_accent_do_not_hide_a_file() {
    let root = tempfile::tempdir().unwrap();
    fs::write(root.path().join("fore\u{302}t.png"), "trees").unwrap();
    for name in ["forêt.png", " FORÊT.png "] {
        assert_eq!(*Folder::new(root.path()).read(name.as_ref()).unwrap(), *b"trees");
    }
}

#[test]
fn what_is_not_a_file_of_sensible_size_is_refused() {
    let root = tempfile::tempdir().unwrap();
    fs::File::create(root.path().join("huge")).unwrap().set_len(Folder::MAX_BYTES + 1).unwrap();
    let error = |name: &str| Folder::new(root.path()).read(name.as_ref()).unwrap_err().to_string();
    assert!(error("huge").ends_with("huge: it has 134217729 bytes, and the limit is 134217728"));
    assert!(error(".").ends_with("it is not a regular file"));
}

#[test]
fn a_folder_knows_when_a_file_that_it_read_or_missed_is_saved() {
    let place = tempfile::tempdir().unwrap();
    let folder = Folder::new(place.path());
    for text in ["one", "longer"] {
        _ = folder.read("map".as_ref());
        std::fs::write(place.path().join("other"), text).unwrap();
        assert!(!folder.has_changed());
        std::fs::write(place.path().join("map"), text).unwrap();
        assert!(folder.has_changed());
    }
}

#[test]
fn built_in_files_are_found_by_just_the_names_that_a_folders_are() {
    let root = tempfile::tempdir().unwrap();
    fs::create_dir(root.path().join("Art")).unwrap();
    let mut embedded = Embedded::new();
    for name in ["Art/tiles.png", "Art/TILES.PNG", "Art/fore\u{302}t.png"] {
        fs::write(root.path().join(name), name).unwrap();
        embedded = embedded.with(name, name.as_bytes());
    }
    let folder = Folder::new(root.path());
    let names =
        ["Art/tiles.png", "art/Tiles.png", "ART\\forêt.png", " art / FORÊT.png ", "art/../Art/./Tiles.png"];
    for name in names {
        assert_eq!(embedded.read(name.as_ref()).unwrap(), folder.read(name.as_ref()).unwrap(), "{name}");
    }
    let mut listed = folder.list("art".as_ref()).unwrap();
    listed.sort();
    assert_eq!(embedded.list("art".as_ref()).unwrap(), listed);
    assert!(embedded.read("art/tiles.gif".as_ref()).is_err());
}
