//! The `runegrid` command, run as a script would.

mod art;
mod check;
mod new;
mod outputs;
#[cfg(unix)]
mod serve;
#[cfg(unix)]
mod together;

use std::fs;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../games/platformer/assets");

/// A folder with a copy of the sample level, to run commands in.
struct Workshop(TempDir);

impl Workshop {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        for file in fs::read_dir(ASSETS).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
        }
        Self(folder)
    }

    /// The exit code, and standard output if that is 0, else standard error.
    fn run(&self, arguments: &str) -> (i32, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_runegrid"));
        let done = command
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .stdin(Stdio::null())
            .output()
            .unwrap();
        let text = if done.status.success() { done.stdout } else { done.stderr };
        (done.status.code().unwrap(), String::from_utf8(text).unwrap())
    }

    #[track_caller]
    fn output(&self, arguments: &str) -> String {
        let (code, text) = self.run(arguments);
        assert_eq!(code, 0, "{text}");
        text
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }
}

#[test]
fn info_describes_a_map_for_people_and_for_scripts() {
    let shop = Workshop::new();
    assert!(
        shop.output("info meadow.tmx").starts_with("Tiled map, orthogonal, 132x16 tiles of 8x8 pixels\n")
    );
    let info: Value = serde_json::from_str(&shop.output("info meadow.tmx --json")).unwrap();
    assert_eq!(
        [&info["kind"], &info["width"], &info["object_count"]],
        [&json!("map"), &json!(132), &json!(35)]
    );
    assert_eq!(info["tile_layers"][1]["name"], "Ground");
}

#[test]
fn convert_draws_a_map_and_a_failure_leaves_the_old_picture() {
    let shop = Workshop::new();
    shop.output("convert meadow.tmx -o out.PNG");
    let picture = shop.read("out.PNG");
    assert_eq!(runegrid::art::decode_image(&picture).unwrap().size().width, 132 * 8);
    fs::remove_file(shop.0.path().join("tiles.png")).unwrap();
    let (code, message) = shop.run("convert meadow.tmx -o out.PNG");
    assert!(
        code == 1 && message.starts_with("runegrid: tiles.tsx:3:2: cannot read the image tiles.png"),
        "{message}"
    );
    assert_eq!(shop.read("out.PNG"), picture);
}

#[test]
fn a_headless_run_prints_or_saves_its_last_frame() {
    let shop = Workshop::new();
    let printed = shop.output("play meadow.tmx --host headless --size 40x12 --frames 5");
    assert_eq!(printed.lines().nth(11), Some(" ♥ 3  ● 00  000000  ←→ run  Space jump"));
    assert_eq!(
        shop.output("play meadow.tmx --host headless --size 40x12 --frames 5 --screenshot shot.txt"),
        ""
    );
    assert_eq!(shop.read("shot.txt"), printed.as_bytes());
}

#[test]
fn a_replay_is_played_and_recorded_again_the_same() {
    let shop = Workshop::new();
    shop.output(
        "play meadow.tmx --host headless --size 60x20 --seed 9 --frames 90 --record still.replay --screenshot still.json",
    );
    let running = String::from_utf8(shop.read("still.replay")).unwrap()
        + "[3,{\"key\":{\"key\":\"right\",\"state\":\"press\"}}]\n";
    shop.write("run.replay", &running);
    shop.output("play meadow.tmx --host headless --replay still.replay --screenshot again.json");
    shop.output(
        "play meadow.tmx --host headless --replay run.replay --record copy.replay --screenshot run.json",
    );
    assert!(
        shop.read("again.json") == shop.read("still.json")
            && shop.read("run.json") != shop.read("still.json")
    );
    assert_eq!(shop.read("copy.replay"), running.as_bytes());
}

#[test]
fn a_map_with_nothing_solid_plays_once_a_layer_is_named() {
    let shop = Workshop::new();
    let map = String::from_utf8(shop.read("meadow.tmx")).unwrap();
    let tiles = String::from_utf8(shop.read("tiles.tsx")).unwrap();
    shop.write("tiles.tsx", &format!("{}</tileset>", tiles.split("<tile ").next().unwrap()));
    let unmarked = map.replace("\"Ground\"", "\"Stuff\"");
    shop.write("BARE.TMX", &unmarked);
    let (code, message) = shop.run("play BARE.TMX --host headless");
    assert!(
        code == 1 && message.contains(r#""Scenery", "Stuff", "Things". Name the ground with --solid LAYER"#),
        "{message}"
    );
    assert!(shop.output("play BARE.TMX --solid Stuff --host headless").ends_with("BARE.TMX\n"));
}

#[test]
fn with_no_terminal_the_message_says_what_to_do() {
    let (code, message) = Workshop::new().run("");
    assert!(code == 1 && message.contains("no terminal") && message.contains("--host headless"), "{message}");
}

#[test]
fn a_wrong_call_exits_with_2_and_bad_input_with_1() {
    let shop = Workshop::new();
    for call in [
        "fly",
        "--size 0x9",
        "--size 80",
        "--frames 0",
        "--screenshot a.doc",
        "convert meadow.tmx -o a.doc",
        "demo chess",
    ] {
        assert_eq!(shop.run(call).0, 2, "{call}");
    }
    for call in [
        "info gone.tmx",
        "play tiles.png",
        "play meadow.tmx --host headless --replay meadow.tmx",
        "play meadow.tmx --host headless --record no/such",
    ] {
        assert_eq!(shop.run(call).0, 1, "{call}");
    }
}

#[test]
fn print_gives_text_to_a_pipe_colour_on_request_and_files_as_large_as_the_text() {
    let shop = Workshop::new();
    assert_eq!(shop.output("print [c:bold]a[c:u]b\x1b"), "ab\u{fffd}\n");
    assert_eq!(shop.output("print --bbcode [b]a[/b]b --color always"), "\x1b[1ma\x1b[0mb\n");
    shop.output("print --bbcode [color=red]a\u{52c7} -o out.json");
    let cells: Value = serde_json::from_slice(&shop.read("out.json")).unwrap();
    assert_eq!([&cells["width"], &cells["height"]], [3, 1]);
    assert_eq!(
        cells["layers"][0]["rows"][0][0],
        json!({"text": "a", "tile": 97, "fg": "ff0000ff", "bg": "00000000"})
    );
    assert_eq!(
        shop.run("print --strict ab[c:zz]"),
        (1, "runegrid: line 1, column 3: [c:zz]: there is no command `zz`\n".to_owned())
    );
}

#[test]
fn an_output_never_replaces_an_input() {
    let shop = Workshop::new();
    shop.output("play meadow.tmx --host headless --record run.json");
    let before = [shop.read("tiles.png"), shop.read("run.json")];
    for call in [
        "convert meadow.tmx -o ./tiles.png",
        "play meadow.tmx --host headless --screenshot tiles.png",
        "play meadow.tmx --host headless --replay run.json --record run.json --frames 1",
    ] {
        let (code, message) = shop.run(call);
        assert!(code == 1 && message.contains("it is one of the input files"), "{message}");
    }
    assert_eq!([shop.read("tiles.png"), shop.read("run.json")], before);
}

#[test]
fn a_model_is_described_drawn_and_viewed() {
    let shop = Workshop::new();
    shop.write("ROOF.OBJ", "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nusemtl tiles\nf 1 2 3 4\n");
    let info: Value = serde_json::from_str(&shop.output("info ROOF.OBJ --json")).unwrap();
    assert_eq!(
        [&info["triangles"], &info["bbox_max"], &info["area"]],
        [&json!(2), &json!([2.0, 1.0, 0.0]), &json!(2.0)]
    );
    assert_eq!(info["warnings"], json!(["ROOF.OBJ:5: there is no material \"tiles\""]));

    shop.output("convert ROOF.OBJ -o roof.png");
    assert_eq!(runegrid::art::image_size(&shop.read("roof.png")).unwrap(), (960, 720).into());
    shop.output("convert ROOF.OBJ -o roof.txt --size 20x6");
    assert!(String::from_utf8(shop.read("roof.txt")).unwrap().lines().nth(3).unwrap().trim().len() > 8);
    assert!(shop.output("view ROOF.OBJ --host headless --frames 2").contains("2 triangles"));

    shop.write("bad.obj", "v 0 0 0\nf 1 2 3");
    let refusal = (1, "runegrid: bad.obj:2: the face uses vertex 2, and the file has 1\n".to_owned());
    assert_eq!(shop.run("view bad.obj --host headless --screenshot never.txt"), refusal);
    assert!(!shop.0.path().join("never.txt").exists());
}

#[test]
fn fonts_are_described_and_drawn_with_and_a_missing_display_names_the_other_hosts() {
    let shop = Workshop::new();
    shop.write("tiles.font", "{FilePath: 'tiles.png', GlyphWidth: 8, GlyphHeight: 8}");
    let info: Value = serde_json::from_str(&shop.output("info tiles.font --json")).unwrap();
    assert_eq!([&info["kind"], &info["glyph_width"]], [&json!("font"), &json!(8)]);
    assert!(shop.output("view tiles.font --host headless").contains("glyphs of 8x8"));
    for (call, size) in [
        ("print ab --font 12x24 -o out.png", (24, 24)),
        ("play meadow.tmx --host headless --pixels --font tiles.font --screenshot out.png", (640, 192)),
    ] {
        shop.output(call);
        assert_eq!(runegrid::art::image_size(&shop.read("out.png")).unwrap(), size.into());
    }
    let (code, message) = shop.run("--host window");
    assert!(
        code == 1 && message.contains("--host terminal") && message.contains("--host headless"),
        "{message}"
    );
}
