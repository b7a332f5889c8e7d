//! `runegrid new`. `.ci/install` builds and runs some projects, and each template is an example with a test.

use std::path::Path;

use crate::support::{TestDir, assert_contains, assert_ends_with};

#[test]
fn a_project_is_named_after_its_folder_as_cargo_allows() {
    assert_eq!(
        TestDir::empty().succeed("new 3_Gems!"),
        "made game-3-gems: `cargo run` in \"3_Gems!\" plays it\n"
    );
}

#[test]
fn a_project_has_the_code_of_its_template() {
    let dir = TestDir::empty();
    dir.succeed("new game --template 3d");
    assert_eq!(dir.read_text("game/src/main.rs"), include_str!("../../templates/3d.rs"));
}

#[test]
fn a_project_has_the_features_that_its_template_needs() {
    let dir = TestDir::empty();
    dir.succeed("new game --template 3d");
    assert_contains(
        &dir.read_text("game/Cargo.toml"),
        r#", features = ["held-keys", "pads", "ray", "watch"] }"#,
    );
}

#[test]
fn a_project_has_the_assets_of_its_template() {
    let dir = TestDir::empty();
    dir.succeed("new game --template platformer");
    assert_eq!(dir.read_text("game/assets/level.txt"), include_str!("../../assets/level.txt"));
}

#[test]
fn a_project_with_no_assets_has_a_folder_for_them_that_git_keeps() {
    let dir = TestDir::empty();
    dir.succeed("new game");
    assert!(dir.has("game/assets/.gitkeep"));
}

#[test]
fn a_build_script_that_is_there_is_kept() {
    let dir = TestDir::empty();
    dir.write("build.rs", "mine");
    dir.succeed("new .");
    assert_eq!(dir.read_text("build.rs"), "mine");
}

#[test]
fn a_project_names_an_engine_that_is_there() {
    let dir = TestDir::empty();
    dir.succeed("new game");
    let manifest = dir.read_text("game/Cargo.toml");
    let (_, from_path) = manifest.split_once("runegrid = { path = \"").unwrap();
    let (path, _) = from_path.split_once('"').unwrap();
    assert!(Path::new(path).join("src/host.rs").exists(), "{path}");
}

#[test]
fn the_engine_may_be_a_git_url() {
    let dir = TestDir::empty();
    dir.succeed("new game --engine https://example.invalid/runegrid.git");
    let dependency = r#"{ git = "https://example.invalid/runegrid.git", features = [] }"#;
    assert_contains(&dir.read_text("game/Cargo.toml"), dependency);
}

#[test]
fn an_invalid_engine_is_refused_and_nothing_is_written() {
    let dir = TestDir::empty();
    dir.write("Cargo.toml", "mine");
    dir.write("command/Cargo.toml", include_str!("../../Cargo.toml"));
    for engine in ["nowhere", ".", "git@host:runegrid", "https://", "command"] {
        dir.fail(&format!("new game --engine {engine}"));
        assert!(!dir.has("game"), "{engine}");
    }
}

#[test]
fn a_folder_that_has_a_manifest_is_refused_and_left_as_it_was() {
    let dir = TestDir::empty();
    dir.write("Cargo.toml", "mine");
    assert_ends_with(&dir.fail("new ."), "Cargo.toml: it is there already, so nothing was written\n");
    assert_eq!(dir.read_text("Cargo.toml"), "mine");
    assert!(!dir.has("src"));
}

#[test]
fn a_gitignore_that_is_there_is_kept() {
    let dir = TestDir::empty();
    dir.write(".gitignore", "mine");
    dir.succeed("new .");
    assert_eq!(dir.read_text(".gitignore"), "mine");
}
