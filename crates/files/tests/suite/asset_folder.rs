//! A game's own folder, read from disk as a debug build does, beside the same folder built in.

use std::path::Path;

use runegrid_core::{AssetEntry, Assets, Embedded};
use runegrid_files::AssetFolder;

fn on_disk() -> AssetFolder {
    AssetFolder::on_disk(
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/suite/assets"),
        runegrid::macros::LEFT_OUT,
    )
}

fn built_in() -> Embedded {
    runegrid::embed!("tests/suite/assets")
}

fn text(assets: &dyn Assets, name: &str) -> Option<String> {
    let bytes = assets.read(Path::new(name)).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

fn names(assets: &dyn Assets, folder: &str) -> Vec<String> {
    let name = |entry: AssetEntry| entry.name.into_string().unwrap();
    assets.list(Path::new(folder)).unwrap().into_iter().map(name).collect()
}

#[test]
fn both_builds_find_a_file_by_the_same_names() {
    for name in ["maps/Café.txt", "MAPS\\cafe\u{301}.txt", "./gone/../maps/café.txt"] {
        let cave = Some("cave".to_owned());
        assert_eq!([text(&on_disk(), name), text(&built_in(), name)], [cave.clone(), cave], "{name}");
    }
}

#[test]
fn neither_build_reads_a_hidden_file_a_backup_or_what_is_outside() {
    let absolute = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");
    for name in
        [".private/notes.txt", " .private/notes.txt", "intro.txt.BAK", "../main.rs", "..\\main.rs", absolute]
    {
        assert_eq!([text(&on_disk(), name), text(&built_in(), name)], [None, None], "{name}");
    }
}

#[test]
fn both_builds_list_the_same_entries() {
    assert_eq!(
        [names(&on_disk(), ""), names(&built_in(), "")],
        [["intro.txt", "maps"], ["intro.txt", "maps"]]
    );
}

#[test]
fn a_missing_folder_is_empty_in_both_builds() {
    assert_eq!([names(&on_disk(), "gone").len(), names(&built_in(), "gone").len()], [0, 0]);
}

#[test]
fn only_a_debug_build_reads_from_disk() {
    let place = runegrid::assets!("tests/suite/assets").path_on_disk(Path::new("intro.txt"));
    assert_eq!(place.is_some_and(|place| place.is_absolute()), cfg!(debug_assertions));
}

#[test]
fn a_file_that_is_not_built_in_says_what_to_do() {
    assert_eq!(
        built_in().read(Path::new("new.txt")).unwrap_err().to_string(),
        "cannot read new.txt: no such file is built into the program. If it is new in \"tests/suite/assets\", save the Rust \
         file that names that folder, and build again"
    );
}
