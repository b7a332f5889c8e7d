//! Reading the formats that store cells: REXPaint, screen memory, Playscii and SadConsole.

use runegrid_core::{Attributes, Cell, Color, Decorator, Flip, Glyph, Rect, Size};
use runegrid_raster::Font;

use crate::fixtures::{
    PLAYSCII, SADCONSOLE_SURFACE, gzip, little_endian, load, load_error, load_surface, playscii_art,
    rexpaint_layers, xbin,
};

#[test]
fn rexpaint_layers_show_through_magenta() {
    assert_eq!(load_surface("a.XP", gzip(&rexpaint_layers())).text_rows(), ["a", "☺"]);
}

#[test]
fn rexpaint_keeps_bright_colours() {
    let cells = load_surface("a.xp", gzip(&rexpaint_layers()));
    assert_eq!(cells.row(0)[0].style(), Color::rgb(250, 200, 130).on(Color::rgb(0, 0, 200)));
}

#[test]
fn rexpaint_art_is_the_same_with_a_version_and_without() {
    let with_version = [little_endian(&[-1]), rexpaint_layers()].concat();
    assert_eq!(load_surface("a.xp", gzip(&with_version)), load_surface("a.xp", gzip(&rexpaint_layers())));
}

#[test]
fn screen_memory_is_80_columns_if_160_would_leave_a_part_of_a_row() {
    assert_eq!(load_surface("a.bin", b"\xdb\x1e".repeat(240)).size(), Size::new(80, 3));
    assert_eq!(load_surface("a.bin", b"\xdb\x1e".repeat(320)).size(), Size::new(160, 2));
}

#[test]
fn screen_memory_has_blue_before_red() {
    let yellow_on_blue = Color::hex(0xffff55).on(Color::hex(0x0000aa));
    assert_eq!(load_surface("a.bin", b"\xdb\x1e").row(0)[0], Cell::new('█', yellow_on_blue));
}

#[test]
fn xbin_is_decompressed() {
    assert_eq!(load_surface("a.xb", xbin()).text_rows(), ["abc"]);
}

#[test]
fn xbin_has_its_own_palette() {
    assert_eq!(load_surface("a.xb", xbin()).row(0)[2].background, Color::WHITE);
}

#[test]
fn xbin_is_drawn_in_its_own_font() {
    let art = load("a.xb", xbin()).unwrap();
    assert_eq!(art.picture(0, &Font::built_in()).unwrap().size(), Size::new(24, 1));
}

#[test]
fn playscii_frames_have_their_times() {
    let seconds: Vec<_> = playscii_art().animation().frames().map(|(_, seconds)| seconds).collect();
    assert_eq!(seconds, [0.5, 0.1]);
}

#[test]
fn a_playscii_tile_becomes_its_own_character_or_the_one_that_it_looks_like_when_flipped() {
    let texts: Vec<_> = playscii_art().animation().frames().map(|(cells, _)| cells.to_string()).collect();
    assert_eq!(texts, ["Q▄\n", "▐\n"]);
}

#[test]
fn playscii_is_drawn_in_its_own_tiles_and_palette() {
    let picture = playscii_art().picture(0, &Font::built_in()).unwrap();
    assert_eq!(picture.get((0, 0)), Color::RED);
    assert_eq!(picture.get((4, 0)), Color::TRANSPARENT);
    assert_eq!(picture.get((4, 3)), Color::BLUE);
}

#[test]
fn playscii_says_where_it_looked_for_a_missing_character_set() {
    assert_eq!(
        load_error("a.psci", PLAYSCII),
        "a.psci: mine.char is not beside it, nor in a folder `charsets` there or above"
    );
}

#[test]
fn sadconsole_cells_keep_their_mirrors_and_decorators_unless_they_are_hidden() {
    let line = Decorator { glyph: Glyph::tile(95), color: Color::BLUE, flip: Flip::HORIZONTAL };
    let style = Color::RED.on(Color::rgba(0, 0, 9, 128)).with(Attributes::FLIP_VERTICAL).decorated(line);
    let face = Cell::new(Glyph::tile(1), style);
    assert_eq!(load_surface("a.surface", SADCONSOLE_SURFACE).row(0), [face, Cell::EMPTY]);
}

#[test]
fn a_sadconsole_surface_keeps_its_view() {
    assert_eq!(load_surface("a.surface", SADCONSOLE_SURFACE).view(), Rect::new(1, 0, 1, 1));
}

#[test]
fn a_compressed_sadconsole_surface_is_the_same_as_a_plain_one() {
    let utf32: Vec<u8> = SADCONSOLE_SURFACE.chars().map(u32::from).flat_map(u32::to_le_bytes).collect();
    let compressed = load_surface("a.surface", gzip(&utf32));
    let plain = load_surface("a.surface", SADCONSOLE_SURFACE);
    assert_eq!(compressed, plain);
    assert_eq!(compressed.view(), plain.view());
}
