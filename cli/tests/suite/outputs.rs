//! No output of a run destroys a file that the run needs.

use crate::support::{TestDir, assert_contains, assert_ends_with, taps};

const OUTPUT_FLAGS: [&str; 3] = ["--record", "--log", "--screenshot"];
const IS_AN_INPUT: &str = "it is one of the input files";

/// Runs `command` with `file` as its last argument, and checks that it refuses to write that, for `reason`.
#[track_caller]
fn assert_refused(dir: &TestDir, command: &str, file: &str, reason: &str) {
    let before = dir.read(file);
    let error = dir.fail(&format!("{command} {file}"));
    assert_eq!(error, format!("runegrid: cannot write {file}: {reason}\n"), "{command}");
    assert_eq!(dir.read(file), before, "{command}");
}

#[test]
fn no_output_replaces_the_art_that_is_converted() {
    assert_refused(&TestDir::with_art(), "convert tower.ans -o", "tower.ans", IS_AN_INPUT);
}

#[test]
fn no_output_replaces_the_image_of_a_tileset() {
    let dir = TestDir::with_levels();
    assert_refused(&dir, "convert meadow.tmx -o", "./tiles.png", IS_AN_INPUT);
    assert_refused(&dir, "play meadow.tmx --host headless --screenshot", "tiles.png", IS_AN_INPUT);
}

#[test]
fn no_output_replaces_the_replay_that_is_played() {
    let dir = TestDir::with_levels();
    dir.succeed("play meadow.tmx --host headless --record run.json");
    let command = "play meadow.tmx --host headless --frames 1 --replay run.json --record";
    assert_refused(&dir, command, "run.json", IS_AN_INPUT);
}

#[test]
fn no_output_replaces_a_model_its_material_or_its_texture() {
    let dir = TestDir::with_levels();
    dir.write("m.obj", "mtllib m.mtl\nusemtl skin\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    dir.write("m.mtl", "newmtl skin\nmap_Kd sky.png\n");
    for file in ["m.obj", "m.mtl", "sky.png"] {
        assert_refused(&dir, "view m.obj --host headless --record", file, IS_AN_INPUT);
        assert_refused(&dir, "view m.obj --host headless --log", file, IS_AN_INPUT);
    }
    assert_refused(&dir, "view m.obj --host headless --screenshot", "sky.png", IS_AN_INPUT);
}

#[test]
fn no_output_replaces_a_font() {
    let dir = TestDir::empty();
    dir.succeed(&format!("print --font 8x16 -o font.png {}", ".".repeat(64)));
    for flag in OUTPUT_FLAGS {
        let command = format!("demo gallery --host headless --font font.png --font-tile 8x16 {flag}");
        assert_refused(&dir, &command, "font.png", IS_AN_INPUT);
    }
}

#[test]
fn no_output_replaces_a_save() {
    let dir = TestDir::empty();
    let save = "saves/runegrid-dungeon/run.save";
    dir.write(save, include_bytes!("../../../games/dungeon/tests/suite/version-1.save"));
    assert_refused(&dir, "demo dungeon --host headless --saves saves --record", save, "it is a saved game");
}

#[test]
fn no_output_replaces_a_file_that_is_only_read_later_in_the_run() {
    let dir = TestDir::empty();
    dir.write("a.ans", "first");
    dir.write("b.ans", "second");
    dir.succeed("view a.ans --host headless --frames 20 --record next.replay");
    dir.append_to_replay("next.replay", &taps(&['n'.into()]));
    for flag in OUTPUT_FLAGS {
        let command = format!("view a.ans --host headless --replay next.replay {flag}");
        assert_refused(&dir, &command, "b.ans", IS_AN_INPUT);
    }
}

#[test]
fn no_output_replaces_any_art_of_a_folder_that_is_viewed() {
    let dir = TestDir::empty();
    dir.write("art/a.ans", "first");
    dir.write("art/b.ans", "second");
    for flag in OUTPUT_FLAGS {
        assert_refused(
            &dir,
            &format!("view art --host headless --frames 2 {flag}"),
            "art/b.ans",
            IS_AN_INPUT,
        );
    }
}

#[test]
fn a_log_does_not_replace_a_replay() {
    let dir = TestDir::empty();
    dir.succeed("demo dungeon --host headless --frames 2 --record run.replay");
    assert_refused(&dir, "demo dungeon --host headless --log", "run.replay", "it is a replay");
}

#[test]
fn two_outputs_cannot_name_one_file() {
    let dir = TestDir::empty();
    let pairs = [
        "--record out.txt --log ./out.txt",
        "--screenshot out.txt --log out.txt",
        "--record out.txt --screenshot out.txt",
    ];
    for flags in pairs {
        let error = dir.fail(&format!("demo gallery --host headless {flags}"));
        assert_ends_with(&error, "out.txt: two outputs name it\n");
        assert!(!dir.has("out.txt"), "{flags}");
    }
}

#[test]
fn an_output_replaces_a_file_that_the_run_has_not_read() {
    let dir = TestDir::empty();
    dir.write("old.log", "something else");
    dir.write("old.replay", "something else");
    dir.succeed("demo gallery --host headless --log old.log --record old.replay");
    assert_eq!(dir.read_text("old.log"), "");
    assert_contains(&dir.read_text("old.replay"), "runegrid_replay");
    dir.succeed("demo gallery --host headless --replay old.replay");
}

#[test]
fn a_host_that_cannot_open_leaves_an_earlier_recording_alone() {
    let dir = TestDir::empty();
    dir.succeed("demo gallery --host headless --record good.replay");
    let before = dir.read_text("good.replay");
    for host in ["terminal", "window"] {
        dir.fail(&format!("demo gallery --host {host} --record good.replay --log log"));
        assert_eq!(dir.read_text("good.replay"), before, "{host}");
    }
}
