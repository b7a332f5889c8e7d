use runegrid_core::*;
use runegrid_raster::*;
use runegrid_tiles::*;

use crate::files::*;

fn picture(width: i32, height: i32, content: &str) -> Vec<String> {
    letters(&map(width, height, content).to_picture(true).unwrap())
}

fn screen(map: &Map, camera: &Camera, seconds: f64) -> Surface {
    let (mut sprites, mut frame) = (Vec::new(), Frame::default());
    map.draw(camera, seconds, &mut sprites);
    frame.begin(camera.screen);
    frame.add_sprites(LayerId(0, 0), Placement::default(), &sprites);
    Flattener::default().flatten(&frame, camera.screen, ColorDepth::TrueColor).clone()
}

#[test]
fn tiles_flip_as_in_tiled() {
    // Plain, horizontal, vertical, diagonal, and diagonal then horizontal: a quarter turn clockwise.
    let flipped = [0u32, 8, 4, 2, 10].map(|bits| (bits << 28 | 1).to_string()).join(",");
    assert_eq!(picture(5, 1, &(TILESET.to_owned() + &layer("", &flipped))), ["rggrbwrbbr", "bwwbrggwwg"]);
}

#[test]
fn colour_keys_tints_offsets_and_hidden_layers_are_honoured() {
    let keyed = TILESET.replace("<image", r#"<image trans="ff00ff""#);
    let layers = layer("", "2,0")
        + &layer(r##"offsetx="1" tintcolor="#00ff00""##, "0,4")
        + &layer(r#"visible="0""#, "3,3");
    assert_eq!(picture(2, 1, &(keyed + &layers)), ["rr...", "rr..g"]);
}

#[test]
fn a_collections_tile_is_part_of_its_image_and_stands_on_its_place() {
    let collection = r#"<tileset firstgid="1" tilewidth="3" tileheight="2">
        <tile id="7" x="3" y="0" width="3" height="1"><image source="art/sheet.png"/></tile></tileset>"#;
    assert_eq!(picture(2, 1, &(collection.to_owned() + &layer("", "8,0"))), ["....", "rbb."]);
}

#[test]
fn an_image_layer_repeats_and_a_tile_object_turns_about_its_corner() {
    assert_eq!(
        picture(5, 1, r#"<imagelayer repeatx="1"><image source="art/sheet.png"/></imagelayer>"#),
        ["rgrrbbmmrg", "bwrrbbmwbw"]
    );
    let turned = r#"<objectgroup><object gid="1" x="1" y="0" rotation="90"/></objectgroup>"#;
    assert_eq!(picture(2, 1, &(TILESET.to_owned() + turned)), [".br.", ".wg."]);
}

const GLYPHS: &str = r##"<tileset firstgid="1" tilewidth="2" tileheight="2">
    <tile id="0"><properties><property name="glyph" value="#"/><property name="color" type="color" value="#ffff0000"/></properties></tile>
    <tile id="1"><properties><property name="glyph" value="~"/></properties>
      <animation><frame tileid="1" duration="100"/><frame tileid="0" duration="100"/></animation></tile></tileset>"##;

#[test]
fn a_glyph_property_is_drawn_in_place_of_art_and_animates() {
    let map = map(3, 1, &(GLYPHS.to_owned() + &layer("", "1,0,2")));
    let camera = Camera { center: vec2(1.5, 0.5), ..map.camera_at_zoom(Size::new(6, 1), 2) };
    assert_eq!(screen(&map, &camera, 0.0).text_rows(), ["##  ~~"]);
    assert_eq!(screen(&map, &camera, 0.35).text_rows(), ["##  ##"]);
    assert_eq!(screen(&map, &camera, 0.0).row(0)[0].foreground, Color::RED);
}

#[test]
fn a_layer_with_parallax_scrolls_at_its_own_speed() {
    let map = map(1, 1, &(GLYPHS.to_owned() + &layer("", "1") + &layer(r#"parallaxx="0.5""#, "2")));
    let camera = Camera { center: vec2(2.0, 0.5), ..map.camera_at_zoom(Size::new(12, 1), 2) };
    assert_eq!(screen(&map, &camera, 0.0).text_rows(), ["  ##~~"]);
}

#[test]
fn the_zoom_suits_the_screen_and_only_what_shows_is_drawn() {
    let map = map(256, 256, &(TILESET.to_owned() + &layer("", &"1,".repeat(256 * 256))));
    assert_eq!([(1, 1), (80, 23), (200, 49)].map(|size| map.camera(size.into()).scale.x), [2.0, 4.0, 8.0]);
    let mut sprites = Vec::new();
    map.draw(&Camera { center: vec2(100.0, 100.0), ..map.camera(Size::new(80, 24)) }, 0.0, &mut sprites);
    assert_eq!(sprites.len(), 20 * 12);
}

fn shaped(orientation: &str) -> Map {
    let text = format!(
        r#"<map {orientation} width="40" height="30" tilewidth="14" tileheight="12">{TILESET}{}</map>"#,
        layer("", &"1,".repeat(1200))
    );
    load(&[("map.tmx", &text)]).unwrap()
}

const ORIENTATIONS: [(&str, (f32, f32)); 6] = [
    ("", (560.0, 360.0)),
    (r#"orientation="isometric""#, (490.0, 420.0)),
    (r#"orientation="staggered" staggeraxis="y" staggerindex="odd""#, (567.0, 186.0)),
    (r#"orientation="staggered" staggeraxis="x" staggerindex="even""#, (287.0, 366.0)),
    (r#"orientation="hexagonal" hexsidelength="6" staggeraxis="y" staggerindex="even""#, (567.0, 273.0)),
    (r#"orientation="hexagonal" hexsidelength="6" staggeraxis="x" staggerindex="odd""#, (404.0, 366.0)),
];

#[test]
fn positions_go_to_tiles_and_back_in_every_orientation() {
    for (orientation, size) in ORIENTATIONS {
        let map = shaped(orientation);
        assert_eq!((map.extent().size() * map.tile_size.to_vec2()).round(), size.into(), "{orientation}");
        for at in Rect::new(-3, -3, 9, 9).points() {
            let inside = [vec2(0.0, 0.0), vec2(0.45, 0.0), vec2(0.0, -0.45), vec2(-0.22, 0.22)];
            assert_eq!(
                inside.map(|offset| map.tile_at(map.center_of(at) + offset)),
                [at; 4],
                "{orientation}"
            );
            assert_eq!(map.tile_at(map.center_of(at) - 0.45) == at, orientation.is_empty());
        }
    }
}

#[test]
fn a_camera_sees_just_the_tiles_of_any_orientation_that_reach_its_view() {
    for (orientation, _) in ORIENTATIONS {
        let (map, mut sprites) = (shaped(orientation), Vec::new());
        let camera = Camera {
            center: map.extent().center() + vec2(0.3, 0.41),
            ..map.camera_at_zoom(Size::new(70, 30), 14)
        };
        map.draw(&camera, 0.0, &mut sprites);
        let art =
            |at| Bounds::at(map.center_of(at) + vec2(-0.5, 0.5 - 2.0 / 12.0), vec2(2.0 / 14.0, 2.0 / 12.0));
        assert_eq!(
            sprites.len(),
            map.bounds().points().filter(|&at| art(at).overlaps(camera.view())).count(),
            "{orientation}"
        );
        assert!(sprites.is_sorted_by(|one, other| one.bounds.min.y <= other.bounds.min.y));
    }
}
