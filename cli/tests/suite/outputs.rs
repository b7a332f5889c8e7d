//! No output of a run destroys a file that the run needs.

use crate::*;

/// A workshop with a model that has a material and a texture, a font, and a save.
fn furnished() -> Workshop {
    let shop = Workshop::new();
    shop.write("m.obj", "mtllib m.mtl\nusemtl skin\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    shop.write("m.mtl", "newmtl skin\nmap_Kd sky.png\n");
    shop.output(
        "print --font 8x16 -o font.png ................................................................",
    );
    fs::create_dir_all(shop.0.path().join("saves/runegrid-dungeon")).unwrap();
    let save = include_bytes!("../../../games/dungeon/tests/suite/version-1.save");
    fs::write(shop.0.path().join("saves/runegrid-dungeon/run.save"), save).unwrap();
    shop
}

#[track_caller]
fn assert_refused(shop: &Workshop, command: &str, file: &str, reason: &str) {
    let before = shop.read(file);
    assert_eq!(shop.run(command), (1, format!("runegrid: cannot write {file}: {reason}\n")), "{command}");
    assert!(shop.read(file) == before, "{command}");
}

#[test]
fn no_output_replaces_a_model_its_material_or_its_texture() {
    let shop = furnished();
    for flag in ["--record", "--log"] {
        for file in ["m.obj", "m.mtl", "sky.png"] {
            assert_refused(
                &shop,
                &format!("view m.obj --host headless {flag} {file}"),
                file,
                "it is one of the input files",
            );
        }
    }
    assert_refused(
        &shop,
        "view m.obj --host headless --screenshot sky.png",
        "sky.png",
        "it is one of the input files",
    );
}

#[test]
fn no_output_replaces_a_font() {
    let shop = furnished();
    for flag in ["--record", "--log", "--screenshot"] {
        let command =
            format!("demo gallery --host headless --font font.png --font-tile 8x16 {flag} font.png");
        assert_refused(&shop, &command, "font.png", "it is one of the input files");
    }
}

#[test]
fn no_output_replaces_a_save() {
    let save = "saves/runegrid-dungeon/run.save";
    assert_refused(
        &furnished(),
        &format!("demo dungeon --host headless --saves saves --record {save}"),
        save,
        "it is a saved game",
    );
}

#[test]
fn no_output_replaces_a_file_that_is_only_read_later_in_the_run() {
    let shop = Workshop::new();
    shop.write("a.ans", "first");
    shop.write("b.ans", "second");
    let header =
        r#"{"runegrid_replay":1,"seed":0,"size":{"width":80,"height":24},"abilities":{},"ticks":20}"#;
    shop.write(
        "next.replay",
        &format!("{header}\n{}", r#"[5,{"key":{"key":{"char":"n"},"state":"press"}}]"#),
    );
    for flag in ["--record", "--log", "--screenshot"] {
        let command = format!("view a.ans --host headless --replay next.replay {flag} b.ans");
        assert_refused(&shop, &command, "b.ans", "it is one of the input files");
    }
}

#[test]
fn two_outputs_cannot_name_one_file() {
    let shop = Workshop::new();
    for flags in [
        "--record out.txt --log ./out.txt",
        "--screenshot out.txt --log out.txt",
        "--record out.txt --screenshot out.txt",
    ] {
        let (code, message) = shop.run(&format!("demo gallery --host headless {flags}"));
        assert_eq!(code, 1);
        assert!(message.ends_with("out.txt: two outputs name it\n"), "{message}");
        assert!(!shop.0.path().join("out.txt").exists());
    }
}

#[test]
fn an_output_replaces_a_file_that_the_run_has_not_read() {
    let shop = Workshop::new();
    shop.write("old.log", "something else");
    shop.write("old.replay", "something else");
    shop.output("demo gallery --host headless --log old.log --record old.replay");
    assert_eq!(shop.read("old.log"), b"");
    shop.output("demo gallery --host headless --replay old.replay");
}

#[test]
fn a_host_that_cannot_open_leaves_an_earlier_recording_alone() {
    let shop = Workshop::new();
    shop.output("demo gallery --host headless --record good.replay");
    let before = shop.read("good.replay");
    for host in ["terminal", "window"] {
        assert_eq!(shop.run(&format!("demo gallery --host {host} --record good.replay --log log")).0, 1);
        assert_eq!(shop.read("good.replay"), before);
    }
}

#[test]
fn no_output_replaces_a_piece_of_a_folder_that_is_viewed() {
    let shop = Workshop::new();
    fs::create_dir(shop.0.path().join("art")).unwrap();
    shop.write("art/a.ans", "first");
    shop.write("art/b.ans", "second");
    for flag in ["--log", "--record", "--screenshot"] {
        let command = format!("view art --host headless --frames 2 {flag} art/b.ans");
        assert_refused(&shop, &command, "art/b.ans", "it is one of the input files");
    }
}

#[test]
fn a_log_does_not_replace_a_replay() {
    let shop = Workshop::new();
    shop.output("demo dungeon --host headless --frames 2 --record run.replay");
    assert_refused(&shop, "demo dungeon --host headless --log run.replay", "run.replay", "it is a replay");
}
