//! `runegrid check`.

use crate::support::{TestDir, assert_contains, assert_starts_with};

/// A map of one tile, from the sample tileset.
fn one_tile_map(tile_id: u32) -> String {
    format!(
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
            <tileset firstgid="1" source="tiles.tsx"/>
            <layer name="a" width="1" height="1"><data encoding="csv">{tile_id}</data></layer>
        </map>"#
    )
}

fn map_with_no_spawn(dir: &TestDir) -> String {
    dir.read_text("meadow.tmx").replace("player", "nobody").replace("Player", "Nobody")
}

#[test]
fn valid_assets_pass() {
    assert_starts_with(&TestDir::with_levels().succeed("check ."), "no faults in ");
}

#[test]
fn each_error_has_a_line_in_order_of_name() {
    let dir = TestDir::with_levels();
    dir.write("a.tmx", dir.read_text("meadow.tmx").replace("tiles.tsx", "gone.tsx"));
    dir.write("b.tmx", one_tile_map(9999));
    dir.write("c.tmx", one_tile_map(0));
    dir.write("d.tmx", map_with_no_spawn(&dir));
    dir.write("e.font", "{FilePath: 'tiles.png', GlyphWidth: 8, GlyphHeight: 8, Columns: 99}");
    dir.write("f.obj", "mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
    dir.write("g.tsx", dir.read_text("tiles.tsx").replace("tiles.png", "gone.png"));
    dir.write("h.save", "RUNESAVE");

    let errors = dir.fail("check . nowhere");

    let expected = [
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
    assert_eq!(errors.lines().count(), expected.len(), "{errors}");
    for (line, part) in errors.lines().zip(expected) {
        assert_contains(line, part);
    }
}

#[test]
fn maps_that_are_not_levels_need_no_ground_and_no_spawn() {
    let dir = TestDir::with_levels();
    dir.write("empty.tmx", one_tile_map(0));
    dir.write("unpeopled.tmx", map_with_no_spawn(&dir));
    assert_eq!(dir.succeed("check empty.tmx unpeopled.tmx --no-levels"), "no faults in 2 files\n");
}

#[test]
fn a_theme_in_utf16_is_checked_too() {
    let dir = TestDir::empty();
    let utf16: Vec<u8> = "\u{feff}{ base: 'dusk' }".encode_utf16().flat_map(u16::to_le_bytes).collect();
    dir.write("theme.json5", utf16);
    assert_contains(&dir.fail("check ."), "`dusk` is none of");
}
