use crate::*;

#[test]
fn sound_assets_pass_and_each_fault_is_named() {
    let shop = Workshop::new();
    assert!(shop.output("check .").starts_with("no faults in "));
    let map = String::from_utf8(shop.read("meadow.tmx")).unwrap();
    let small = |gid: u32| {
        format!(
            r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="tiles.tsx"/><layer name="a" width="1" height="1"><data encoding="csv">{gid}</data></layer></map>"#
        )
    };
    shop.write("a.tmx", &map.replace("tiles.tsx", "gone.tsx"));
    shop.write("b.tmx", &small(9999));
    shop.write("c.tmx", &small(0));
    shop.write("d.tmx", &map.replace("player", "nobody").replace("Player", "Nobody"));
    shop.write("e.font", "{FilePath: 'tiles.png', GlyphWidth: 8, GlyphHeight: 8, Columns: 99}");
    shop.write("f.obj", "mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
    shop.write("g.tsx", &String::from_utf8(shop.read("tiles.tsx")).unwrap().replace("tiles.png", "gone.png"));
    shop.write("h.save", "RUNESAVE");
    let (code, told) = shop.run("check . nowhere");
    let wanted = [
        "gone.tsx",
        "tile 9999",
        "nothing in the map is solid",
        "no spawn",
        "its grid needs",
        "gone.mtl",
        "gone.png",
        "cut short",
        "no such file",
        "9 faults",
    ];
    assert!(
        code == 1
            && told.lines().count() == wanted.len()
            && told.lines().zip(wanted).all(|(line, fault)| line.contains(fault)),
        "{told}"
    );
    assert_eq!(shop.output("check c.tmx d.tmx --no-levels"), "no faults in 2 files\n");
}

#[test]
fn a_run_reads_the_saves_that_it_is_told_to_and_a_replay_writes_none() {
    let shop = Workshop::new();
    shop.output("demo dungeon --host headless --record a.replay");
    let keys = ["press", "release"]
        .map(|state| format!("[2,{{\"key\":{{\"key\":\"enter\",\"state\":\"{state}\"}}}}]\n"));
    shop.write("a.replay", &(String::from_utf8(shop.read("a.replay")).unwrap() + &keys.concat()));
    assert!(
        shop.output("demo dungeon --host headless --replay a.replay --saves saves").contains("Floor 1 of 5")
    );
    assert!(!shop.0.path().join("saves").exists());
    fs::create_dir_all(shop.0.path().join("saves/runegrid-dungeon")).unwrap();
    shop.write("saves/runegrid-dungeon/run.save", "junk");
    assert!(shop.output("demo dungeon --host headless --saves saves").contains("Cannot continue"));
}

#[test]
fn a_theme_in_utf16_is_checked_too() {
    let shop = Workshop::new();
    let bytes: Vec<u8> = "\u{feff}{ base: 'dusk' }".encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(shop.0.path().join("theme.json5"), bytes).unwrap();
    assert!(shop.run("check .").1.contains("`dusk` is none of"));
}
