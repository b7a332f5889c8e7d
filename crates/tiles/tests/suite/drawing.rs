use runegrid_core::{Camera, Color, ColorDepth, Size, Surface, vec2};
use runegrid_raster::{Flattener, Frame, LayerId, Placement};
use runegrid_tiles::Map;

use crate::files::{TILESET, layer, letters, map};

/// Tile 1 is a red `#`. Tile 2 is a `~` for a tenth of a second, and then tile 1 for as long.
const GLYPH_TILESET: &str = r##"<tileset firstgid="1" tilewidth="2" tileheight="2">
    <tile id="0"><properties>
      <property name="glyph" value="#"/>
      <property name="color" type="color" value="#ffff0000"/>
    </properties></tile>
    <tile id="1">
      <properties><property name="glyph" value="~"/></properties>
      <animation><frame tileid="1" duration="100"/><frame tileid="0" duration="100"/></animation>
    </tile>
</tileset>"##;

/// The picture of a map that is one tile high, as letters.
fn picture(width: i32, parts: &[&str]) -> Vec<String> {
    letters(&map(width, 1, parts).to_picture(runegrid_tiles::TileObjects::Drawn).unwrap())
}

fn screen(map: &Map, camera: &Camera, seconds: f64) -> Surface {
    let mut sprites = Vec::new();
    map.draw(camera, seconds, &mut sprites);
    let mut frame = Frame::default();
    frame.begin(camera.screen);
    frame.add_sprites(LayerId { group: 0, index: 0 }, Placement::default(), &sprites);
    Flattener::default().flatten(&frame, camera.screen, ColorDepth::TrueColor).clone()
}

/// Tile 1, a gap and tile 2 of [`GLYPH_TILESET`], each two columns wide.
fn glyph_screen(seconds: f64) -> Surface {
    let map = map(3, 1, &[GLYPH_TILESET, &layer("", "1,0,2")]);
    let camera = Camera { center: vec2(1.5, 0.5), ..map.camera_at_zoom(Size::new(6, 1), 2) };
    screen(&map, &camera, seconds)
}

#[test]
fn tiles_flip_as_in_tiled() {
    const HORIZONTAL: u32 = 1 << 31;
    const VERTICAL: u32 = 1 << 30;
    const DIAGONAL: u32 = 1 << 29;
    let cases = [
        (0, ["rg", "bw"]),
        (HORIZONTAL, ["gr", "wb"]),
        (VERTICAL, ["bw", "rg"]),
        (DIAGONAL, ["rb", "gw"]),
        // A quarter turn clockwise.
        (DIAGONAL | HORIZONTAL, ["br", "wg"]),
    ];
    for (flip, rows) in cases {
        let tile = flip | 1;
        assert_eq!(picture(1, &[TILESET, &layer("", &tile.to_string())]), rows, "{flip:x}");
    }
}

#[test]
fn a_colour_key_is_transparent() {
    let keyed = TILESET.replace("<image", r#"<image trans="ff00ff""#);
    assert_eq!(picture(1, &[&keyed, &layer("", "4")]), ["..", ".w"]);
}

#[test]
fn a_tint_multiplies_a_layers_colours() {
    // Red and blue become black, and white becomes green.
    assert_eq!(picture(1, &[TILESET, &layer(r##"tintcolor="#00ff00""##, "1")]), ["?g", "?g"]);
}

#[test]
fn an_offset_moves_a_layer_and_makes_room_for_it() {
    assert_eq!(picture(1, &[TILESET, &layer(r#"offsetx="1""#, "1")]), [".rg", ".bw"]);
}

#[test]
fn a_hidden_layer_is_not_drawn() {
    assert_eq!(picture(1, &[TILESET, &layer("", "2"), &layer(r#"visible="0""#, "3")]), ["rr", "rr"]);
}

#[test]
fn a_collections_tile_is_part_of_its_image_and_stands_on_its_place() {
    let collection = r#"<tileset firstgid="1" tilewidth="3" tileheight="2">
        <tile id="7" x="3" y="0" width="3" height="1"><image source="art/sheet.png"/></tile>
    </tileset>"#;
    assert_eq!(picture(2, &[collection, &layer("", "8,0")]), ["....", "rbb."]);
}

#[test]
fn an_image_layer_repeats() {
    let layer = r#"<imagelayer repeatx="1"><image source="art/sheet.png"/></imagelayer>"#;
    assert_eq!(picture(5, &[layer]), ["rgrrbbmmrg", "bwrrbbmwbw"]);
}

#[test]
fn a_tile_object_turns_about_its_corner() {
    let turned = r#"<objectgroup><object gid="1" x="1" y="0" rotation="90"/></objectgroup>"#;
    assert_eq!(picture(2, &[TILESET, turned]), [".br.", ".wg."]);
}

#[test]
fn a_glyph_property_is_drawn_in_place_of_art() {
    assert_eq!(glyph_screen(0.0).text_rows(), ["##  ~~"]);
}

#[test]
fn a_glyph_has_the_colour_of_its_property() {
    assert_eq!(glyph_screen(0.0).row(0)[0].foreground, Color::RED);
}

#[test]
fn an_animation_repeats() {
    assert_eq!(glyph_screen(0.35).text_rows(), ["##  ##"]);
}

#[test]
fn a_layer_with_parallax_scrolls_at_its_own_speed() {
    let map = map(1, 1, &[GLYPH_TILESET, &layer("", "1"), &layer(r#"parallaxx="0.5""#, "2")]);
    let camera = Camera { center: vec2(2.0, 0.5), ..map.camera_at_zoom(Size::new(12, 1), 2) };
    assert_eq!(screen(&map, &camera, 0.0).text_rows(), ["  ##~~"]);
}

#[test]
fn the_zoom_suits_the_screen() {
    let map = map(1, 1, &[]);
    for (screen, zoom) in [((1, 1), 2.0), ((80, 23), 4.0), ((200, 49), 8.0)] {
        assert_eq!(map.camera(screen.into()).scale.x, zoom, "{screen:?}");
    }
}

#[test]
fn only_the_tiles_that_show_are_drawn() {
    let map = map(256, 256, &[TILESET, &layer("", &"1,".repeat(256 * 256))]);
    let camera = Camera { center: vec2(100.0, 100.0), ..map.camera(Size::new(80, 24)) };
    let mut sprites = Vec::new();
    map.draw(&camera, 0.0, &mut sprites);
    assert_eq!(sprites.len(), 20 * 12);
}
