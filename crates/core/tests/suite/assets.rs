//! Files that are built into the program.

use std::io::ErrorKind;
use std::path::Path;

use runegrid_core::{AssetEntry, Assets, Embedded};

fn assets() -> Embedded {
    Embedded::new().with("Art/hero.txt", b"upper").with("art/hero.txt", b"lower").with("intro.txt", b"intro")
}

#[test]
fn an_exact_name_wins_over_a_loose_one() {
    assert_eq!(*assets().read(Path::new("art/hero.txt")).unwrap(), *b"lower");
}

#[test]
fn a_loose_name_finds_the_file_that_sorts_first() {
    assert_eq!(*assets().read(Path::new("maps/../ART\\Hero.txt")).unwrap(), *b"upper");
}

#[test]
fn a_missing_file_is_not_found() {
    let error = assets().read(Path::new("outro.txt")).unwrap_err();
    assert_eq!(error.cause.kind(), ErrorKind::NotFound);
}

#[test]
fn a_list_distinguishes_folders_from_files() {
    let entry = |name: &str, is_folder| AssetEntry { name: name.into(), is_folder };
    let listed = assets().list(Path::new("")).unwrap();
    assert_eq!(listed, [entry("Art", true), entry("art", true), entry("intro.txt", false)]);
}
