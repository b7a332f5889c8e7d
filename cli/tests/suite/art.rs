use crate::*;

fn workshop() -> Workshop {
    let shop = Workshop::new();
    for name in ["tower.ans", "flame.gif", "ember.tdf"] {
        fs::copy(format!("{ASSETS}/../../gallery/assets/{name}"), shop.0.path().join(name)).unwrap();
    }
    shop
}

#[test]
fn art_images_and_banners_are_described() {
    let shop = workshop();
    assert_eq!(
        shop.output("info tower.ans"),
        "ANSI art, 30x11 cells, 1 layer, 1 frame\nTitle: Tower at dusk\nAuthor: Runegrid\nDate: 2027-01-01\n"
    );
    let info =
        |name: &str| serde_json::from_str::<Value>(&shop.output(&format!("info {name} --json"))).unwrap();
    assert_eq!(info("flame.gif"), json!({"kind": "image", "width": 10, "height": 12, "frame_count": 8}));
    assert_eq!(info("ember.tdf"), json!({"kind": "banner", "fonts": [{"name": "Ember", "type": "colour"}]}));
}

#[test]
fn art_is_converted_and_keeps_its_credits() {
    let shop = workshop();
    for call in [
        "tower.ans -o a.xp",
        "a.xp -o a.png",
        "tower.ans -o b.ans",
        "b.ans -o b.png",
        "flame.gif --frame 8 --dither -o c.ans",
    ] {
        shop.output(&format!("convert {call}"));
    }
    assert!(
        shop.read("a.png") == shop.read("b.png")
            && shop.output("info b.ans") == shop.output("info tower.ans")
    );
    assert_eq!(
        shop.run("convert flame.gif --frame 9 -o c.ans"),
        (1, "runegrid: flame.gif: it has 8 frames\n".to_owned())
    );
    assert_eq!(shop.run("convert tower.ans -o tower.ans").0, 1);
    assert_eq!(shop.output("print i --banner ember.tdf"), "▀▀▀\n ▀\n▄▀▄\n");
}

#[test]
fn into_a_pipe_view_prints_and_sends_no_command_but_colours() {
    let shop = workshop();
    shop.write("LOGO.GRP", "\x1b]0;title\x07\x1b[?1049h\x1b[31mhi\u{9b}\u{e9}");
    assert_eq!(shop.output("view LOGO.GRP --plain"), "hié\n");
    for name in ["LOGO.GRP", "flame.gif", "meadow.tmx", "ember.tdf", "8x16"] {
        let printed = shop.output(&format!("view {name}"));
        let is_color = |rest: &str| {
            rest.trim_start_matches(|character: char| "[;0123456789".contains(character)).starts_with('m')
        };
        assert!(printed.len() > 3 && printed.split('\x1b').skip(1).all(is_color), "{name}");
    }
}

#[test]
fn the_viewer_scrolls_shows_credits_and_goes_through_a_folder() {
    let shop = workshop();
    shop.write("tower.txt", &(1..=40).map(|line| format!("line {line}\n")).collect::<String>());
    shop.write("tower.xp", "\x1b[0m");
    shop.output("view tower.ans --host headless --size 60x12 --record start.replay");
    let after = |keys: &[&str]| {
        let press = |(tick, key)| {
            format!(
                "[{},{{\"key\":{{\"key\":{key},\"state\":\"press\"}}}}]\n[{0},{{\"key\":{{\"key\":{key},\"state\":\"release\"}}}}]\n",
                2 + 2 * tick
            )
        };
        shop.write(
            "keys.replay",
            &(String::from_utf8(shop.read("start.replay")).unwrap()
                + &keys.iter().enumerate().map(press).collect::<String>()),
        );
        shop.output("view tower.ans --host headless --replay keys.replay")
    };
    let [next, credits] = [r#"{"char":"n"}"#, r#"{"char":"i"}"#];
    assert!(after(&[credits]).contains("Title: Tower at dusk"));
    let end = after(&[next, "\"end\""]);
    assert!(end.lines().nth(10).unwrap().trim() == "line 40" && end.contains("tower.txt  7x40"), "{end}");
    assert!(after(&[next, next]).contains("tower.xp: this is ANSI art, not REXPaint art"));
    assert!(
        !shop.output("view tower.ans --baud 2400 --host headless").lines().nth(14).unwrap().contains('█')
    );
}

#[cfg(unix)]
#[test]
fn a_wrong_call_does_not_pass_a_name_on_to_the_terminal() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_runegrid"));
    let said = command
        .args(["view", "a.ans", "b\x1b]0;x\x07.ans"])
        .env("CLICOLOR_FORCE", "1")
        .env_remove("NO_COLOR")
        .output()
        .unwrap()
        .stderr;
    let said = String::from_utf8(said).unwrap();
    assert!(
        said.contains("unexpected argument") && !said.contains("\x1b]") && !said.contains('\x07'),
        "{said:?}"
    );
}
