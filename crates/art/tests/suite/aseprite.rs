//! Flattening the layers of Aseprite files.

use fastrand::Rng;
use runegrid_art::{Sheet, count_frames, decode_frame, decode_frames, image_size, load_picture};
use runegrid_core::{Embedded, Pixel, Size};

use crate::aseprite_files::{
    BACKGROUND, BLUE, Cel, FLIP_DIAGONAL, FLIP_X, FLIP_Y, GREEN, GROUPS_ARE_COMPOSED, HIDDEN,
    LAYERS_HAVE_OPACITY, Layer, NINE_PATCH, PIVOT, RED, REFERENCE, Sprite, TagRecord, WHITE, chunk,
    frames_of, layer, palette, slice, tags, text_of, tileset,
};
use crate::broken_files::damaged;

#[test]
fn a_higher_layer_covers_a_lower_one() {
    let chunks = [layer("a"), layer("b"), Cel::on(1).drawing(&[".G."]), Cel::on(0).drawing(&["RR."])];
    assert_eq!(Sprite::new(3, 1, chunks).text(), ["RG."]);
}

#[test]
fn a_cel_is_cut_off_at_the_edges_of_the_canvas() {
    let cel = Cel { x: -1, y: 1, ..Cel::on(0) }.drawing(&["RGBW", "WWWW"]);
    assert_eq!(Sprite::new(2, 2, [layer("a"), cel]).text(), ["../GB"]);
}

#[test]
fn a_cel_that_is_not_compressed_is_read() {
    let cel = Cel::on(0).raw(2, 1, &[RED, BLUE].concat());
    assert_eq!(Sprite::new(2, 1, [layer("a"), cel]).text(), ["RB"]);
}

#[test]
fn a_linked_cel_shows_the_one_that_it_names() {
    let sprite = Sprite::new(1, 1, [layer("a"), Cel::on(0).drawing(&["R"])])
        .and_frame([Cel::on(0).drawing(&["G"])])
        .and_frame([Cel::on(0).linked_to(0)])
        .and_frame([]);
    assert_eq!(sprite.text(), ["R", "G", "R", "."]);
}

/// Five layers that each draw one pixel of their own.
fn wardrobe() -> Sprite {
    let within = |layer: Layer| Layer { depth: 1, ..layer }.chunk();
    let dot = |layer: u16, x: i16, color: &str| Cel { x, ..Cel::on(layer) }.drawing(&[color]);
    let chunks = [
        Layer { flags: REFERENCE, ..Layer::new("Photo") }.chunk(),
        Layer::group("Body").chunk(),
        within(Layer::new("Arm")),
        within(Layer { flags: HIDDEN, ..Layer::new("Épée") }),
        Layer { flags: HIDDEN, ..Layer::group("Armour") }.chunk(),
        within(Layer::new("Arm")),
        layer("Hat"),
        dot(0, 0, "W"),
        dot(2, 1, "R"),
        dot(3, 2, "G"),
        dot(5, 3, "B"),
        dot(6, 4, "W"),
    ];
    Sprite::new(5, 1, chunks)
}

fn wardrobe_with(layers: &[&str]) -> Vec<String> {
    frames_of(&Sheet::load_layers(&wardrobe().assets(), "a.aseprite", layers).unwrap())
}

#[test]
fn hidden_layers_hidden_groups_and_reference_layers_are_left_out() {
    assert_eq!(wardrobe().text(), [".R..W"]);
}

#[test]
fn a_chosen_layer_shows_even_if_it_is_hidden() {
    assert_eq!(wardrobe_with(&["Épée", "Hat"]), ["..G.W"]);
}

#[test]
fn a_chosen_group_brings_its_visible_layers() {
    assert_eq!(wardrobe_with(&["Body", "Armour"]), [".R.B."]);
}

#[test]
fn a_path_tells_apart_layers_of_one_name() {
    assert_eq!(wardrobe_with(&["Arm"]), [".R.B."]);
    assert_eq!(wardrobe_with(&["Armour/Arm"]), ["...B."]);
}

#[test]
fn the_error_for_an_unknown_layer_lists_the_layers() {
    let error = Sheet::load_layers(&wardrobe().assets(), "a.aseprite", &["Cape"]).unwrap_err();
    assert_eq!(
        error.to_string(),
        r#"a.aseprite: there is no layer "Cape"; its layers are "Body", "Arm", "Épée", "Armour", "Arm", "Hat""#
    );
}

#[test]
fn the_opacities_of_a_layer_and_its_cel_are_multiplied() {
    let half = Layer { opacity: 128, ..Layer::new("a") }.chunk();
    let cel = Cel { opacity: 128, ..Cel::on(0) }.drawing(&["R"]);
    assert_eq!(Sprite::new(1, 1, [half, cel]).first_pixel(), [255, 0, 0, 64]);
}

#[test]
fn the_layers_of_an_old_file_are_opaque() {
    let chunks = [Layer { opacity: 0, ..Layer::new("a") }.chunk(), Cel::on(0).drawing(&["R"])];
    assert_eq!(Sprite { flags: 0, ..Sprite::new(1, 1, chunks) }.text(), ["R"]);
}

/// A group of half opacity, in which blue covers red.
fn translucent_group(flags: u32) -> Sprite {
    let chunks = [
        Layer { opacity: 128, ..Layer::group("g") }.chunk(),
        Layer { depth: 1, ..Layer::new("a") }.chunk(),
        Layer { depth: 1, ..Layer::new("b") }.chunk(),
        Cel::on(1).drawing(&["R"]),
        Cel::on(2).drawing(&["B"]),
    ];
    Sprite { flags, ..Sprite::new(1, 1, chunks) }
}

#[test]
fn a_composed_group_is_flattened_before_its_opacity_applies() {
    assert_eq!(translucent_group(LAYERS_HAVE_OPACITY | GROUPS_ARE_COMPOSED).first_pixel(), [0, 0, 255, 128]);
}

#[test]
fn a_group_that_is_not_composed_has_no_opacity() {
    assert_eq!(translucent_group(LAYERS_HAVE_OPACITY).first_pixel(), BLUE);
}

#[test]
fn a_z_index_moves_a_cel_past_that_many_layers() {
    let frame_with = |z_index: i16| {
        let lowest = Cel { z_index, ..Cel::on(0) }.drawing(&["RRR"]);
        let chunks = [
            layer("a"),
            layer("b"),
            layer("c"),
            lowest,
            Cel::on(1).drawing(&[".GG"]),
            Cel::on(2).drawing(&["..B"]),
        ];
        Sprite::new(3, 1, chunks).text().remove(0)
    };
    assert_eq!([0, 1, 2].map(frame_with), ["RGB", "RRB", "RRR"]);
}

#[test]
fn no_z_index_goes_below_the_background() {
    let background = Layer { flags: BACKGROUND, ..Layer::new("a") }.chunk();
    let sunk = Cel { z_index: -5, ..Cel::on(1) }.drawing(&["G"]);
    assert_eq!(Sprite::new(1, 1, [background, layer("b"), Cel::on(0).drawing(&["R"]), sunk]).text(), ["G"]);
}

fn blended(blend_mode: u16, backdrop: Pixel, source: Pixel) -> Pixel {
    let upper = Layer { blend_mode, ..Layer::new("b") }.chunk();
    let chunks = [layer("a"), upper, Cel::on(0).raw(1, 1, &backdrop), Cel::on(1).raw(1, 1, &source)];
    Sprite::new(1, 1, chunks).first_pixel()
}

// The values in the next two tests are those that the crate asefile gives.

#[test]
fn each_blend_mode_mixes_opaque_colours_as_aseprite_does() {
    let expected = [
        ("normal", [70, 160, 220, 255]),
        ("multiply", [55, 56, 26, 255]),
        ("screen", [215, 194, 224, 255]),
        ("overlay", [175, 113, 52, 255]),
        ("darken", [70, 90, 30, 255]),
        ("lighten", [200, 160, 220, 255]),
        ("colour dodge", [255, 242, 219, 255]),
        ("colour burn", [55, 0, 0, 255]),
        ("hard light", [110, 132, 193, 255]),
        ("soft light", [181, 106, 69, 255]),
        ("difference", [130, 70, 190, 255]),
        ("exclusion", [160, 138, 198, 255]),
        ("hue", [37, 139, 207, 255]),
        ("saturation", [190, 93, 40, 255]),
        ("colour", [46, 136, 196, 255]),
        ("luminosity", [223, 113, 53, 255]),
        ("addition", [255, 250, 250, 255]),
        ("subtract", [130, 0, 0, 255]),
        ("divide", [255, 143, 35, 255]),
    ];
    for (mode, (name, pixel)) in (0..).zip(expected) {
        assert_eq!(blended(mode, [200, 90, 30, 255], [70, 160, 220, 255]), pixel, "{name}");
    }
}

#[test]
fn a_blend_mode_fades_where_the_backdrop_is_translucent() {
    let multiply = 1;
    let over_alpha = |alpha: u8| blended(multiply, [200, 90, 30, alpha], [70, 160, 220, 180]);
    assert_eq!([0, 100].map(over_alpha), [[70, 160, 220, 180], [82, 100, 100, 209]]);
}

#[test]
fn a_grey_sprite_has_a_value_and_alpha() {
    let chunks = [layer("a"), Cel::on(0).compressed(1, 1, &[90, 200])];
    assert_eq!(Sprite { bits_per_pixel: 16, ..Sprite::new(1, 1, chunks) }.first_pixel(), [90, 90, 90, 200]);
}

/// A sprite that shows the first three colours of its palette, of which the second is the transparent one.
fn indexed(layer: Layer, palettes: &[Vec<u8>]) -> Sprite {
    let chunks = [palettes, &[layer.chunk(), Cel::on(0).compressed(3, 1, &[0, 1, 2])]].concat();
    Sprite { bits_per_pixel: 8, transparent_index: 1, ..Sprite::new(3, 1, chunks) }
}

#[test]
fn the_transparent_index_shows_only_in_the_background() {
    let colors = [palette(0, &[RED, GREEN, BLUE])];
    assert_eq!(indexed(Layer::new("a"), &colors).text(), ["R.B"]);
    assert_eq!(indexed(Layer { flags: BACKGROUND, ..Layer::new("a") }, &colors).text(), ["RGB"]);
}

#[test]
fn a_palette_may_change_in_a_later_frame() {
    let sprite = indexed(Layer::new("a"), &[palette(0, &[RED, GREEN, BLUE])])
        .and_frame([palette(2, &[WHITE]), Cel::on(0).linked_to(0)]);
    assert_eq!(sprite.text(), ["R.B", "R.W"]);
}

/// An old palette of two runs: green at 0, and white at 2.
fn old_palette(kind: u16, full: u8) -> Vec<u8> {
    chunk(kind, &[&[2, 0], &[0, 1, 0, full, 0], &[1, 1, full, full, full]])
}

#[test]
fn both_old_kinds_of_palette_are_read() {
    assert_eq!(indexed(Layer::new("a"), &[old_palette(0x04, 255)]).text(), ["G.W"]);
    assert_eq!(indexed(Layer::new("a"), &[old_palette(0x11, 63)]).text(), ["G.W"]);
}

#[test]
fn an_old_palette_does_not_replace_a_new_one() {
    let palettes = [palette(0, &[RED, GREEN, BLUE]), old_palette(0x04, 255)];
    assert_eq!(indexed(Layer::new("a"), &palettes).text(), ["R.B"]);
}

fn tilemap(width: u16, x: i16, numbers: &[u32]) -> Sprite {
    let cel = Cel { x, ..Cel::on(0) }.tiles(numbers);
    Sprite::new(width, 2, [tileset(&["RG", "BW"]), Layer::tilemap("a").chunk(), cel])
}

#[test]
fn a_tilemap_is_drawn_from_its_tileset() {
    assert_eq!(tilemap(6, -1, &[1, 0, 1, 1, 1]).text(), ["G..RGR/W..BWB"]);
}

#[test]
fn tiles_are_flipped() {
    let flips = [FLIP_X, FLIP_Y, FLIP_DIAGONAL, FLIP_DIAGONAL | FLIP_X];
    let flipped = flips.map(|flip| tilemap(2, 0, &[1 | flip]).text().remove(0));
    assert_eq!(flipped, ["GR/WB", "BW/RG", "RB/GW", "BR/WG"]);
}

fn red_then_green() -> Sprite {
    Sprite::new(2, 1, [layer("a"), Cel::on(0).drawing(&["R."])]).and_frame([Cel::on(0).drawing(&[".G"])])
}

#[test]
fn as_a_picture_a_file_is_its_first_frame() {
    assert_eq!(text_of(&load_picture(&red_then_green().assets(), "a.aseprite").unwrap()), ["R."]);
}

#[test]
fn as_an_image_a_file_has_its_size_and_count_of_frames() {
    let file = red_then_green().bytes();
    assert_eq!((image_size(&file).unwrap(), count_frames(&file).unwrap()), (Size::new(2, 1), 2));
}

#[test]
fn as_an_image_a_file_has_its_frames_and_their_times() {
    let file = red_then_green().bytes();
    let frames = decode_frames(&file).unwrap().map(Result::unwrap);
    let frames: Vec<_> = frames.map(|frame| (text_of(&frame.picture).concat(), frame.seconds)).collect();
    assert_eq!(frames, [("R.".to_owned(), 0.1), (".G".to_owned(), 0.2)]);
}

#[test]
fn one_frame_is_read_from_a_file_that_is_too_long_for_a_sheet() {
    let mut sprite = Sprite::new(1000, 1000, [layer("a")]);
    sprite.frames.resize(9000, Vec::new());
    let file = sprite.and_frame([Cel::on(0).drawing(&["B"])]).bytes();
    assert_eq!(decode_frame(&file, 9000).unwrap().picture.pixels()[0], BLUE);
}

/// Checks the error, and that finding it took under four megabytes.
#[track_caller]
fn assert_refused_cheaply(file: Vec<u8>, cause: &str) {
    let assets = Embedded::new().with("a.ase", file);
    let mut error = String::new();
    let load = || error = Sheet::load(&assets, "a.ase").unwrap_err().to_string();
    let peak_bytes = allocation_counter::measure(load).bytes_max;
    assert_eq!(error, format!("a.ase: {cause}"));
    assert!(peak_bytes < 4 << 20, "it took {peak_bytes} bytes");
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let mut file = red_then_green().bytes();
    file.pop();
    assert_refused_cheaply(file, "frame 2: the file is cut short");
}

#[test]
fn a_false_size_is_refused() {
    let canvas = Sprite::new(65535, 65535, []);
    assert_refused_cheaply(canvas.bytes(), "its canvas is 65535x65535, and the limit is 67108864 pixels");

    let cel = Sprite::new(1, 1, [layer("a"), Cel::on(0).compressed(8000, 8000, &RED)]);
    assert_refused_cheaply(cel.bytes(), "frame 1: chunk 2, a cel: its pixels are cut short");
}

#[test]
fn too_few_pixels_are_an_error_that_names_the_frame_and_the_layer() {
    let sprite = Sprite::new(2, 2, [layer("Hat"), Cel::on(0).compressed(2, 2, &RED)]);
    assert_refused_cheaply(sprite.bytes(), "frame 1, layer \"Hat\": its pixels are cut short");
}

#[test]
fn an_unknown_blend_mode_is_refused() {
    let sprite = Sprite::new(1, 1, [Layer { blend_mode: 19, ..Layer::new("Hat") }.chunk()]);
    let cause = "frame 1: chunk 1, a layer: the layer \"Hat\" has the unknown blend mode 19";
    assert_refused_cheaply(sprite.bytes(), cause);
}

#[test]
fn many_empty_frames_of_a_large_canvas_are_refused() {
    let mut sprite = Sprite::new(4096, 4096, []);
    sprite.frames.resize(17, Vec::new());
    let cause =
        "it has 17 frames of 4096x4096, and the limit of a sheet is 268435456 pixels in all, or 65535 frames";
    assert_refused_cheaply(sprite.bytes(), cause);
}

#[test]
fn many_links_to_a_large_cel_are_refused() {
    let mut sprite = Sprite::new(1, 1, [layer("a"), Cel::on(0).raw(512, 512, &vec![0; 4 << 18])]);
    sprite.frames.resize(5000, vec![Cel::on(0).linked_to(0)]);
    assert_refused_cheaply(
        sprite.bytes(),
        "its layers have more than the limit of 1073741824 pixels to blend",
    );
}

#[test]
fn groups_that_are_nested_too_deep_are_refused() {
    let groups: Vec<_> = (0..1000).map(|depth| Layer { depth, ..Layer::group("g") }.chunk()).collect();
    let cause = "frame 1: chunk 34, a layer: the layer \"g\" is in 33 groups, and the limit is 32";
    assert_refused_cheaply(Sprite::new(1, 1, groups).bytes(), cause);
}

#[test]
fn tags_that_repeat_too_often_are_refused() {
    let endless = TagRecord { name: "spin", repeat: u16::MAX, ..TagRecord::default() };
    let cause = "with \"spin\", its tags play more than the limit of 1048576 frames";
    assert_refused_cheaply(Sprite::new(1, 1, [tags(&[endless; 17])]).bytes(), cause);
}

#[test]
fn no_damaged_file_panics_or_gives_a_control_character() {
    let mut marked =
        translucent_group(LAYERS_HAVE_OPACITY | GROUPS_ARE_COMPOSED).and_frame([Cel::on(1).linked_to(0)]);
    marked.frames[0].push(tags(&[TagRecord { name: "run", to: 1, direction: 2, ..TagRecord::default() }]));
    marked.frames[0].push(slice("s", NINE_PATCH | PIVOT, &[&[0, 0, 0, 1, 1, 0, 0, 1, 1, 0, 1]]));
    let sprites = [
        marked,
        wardrobe(),
        tilemap(3, -1, &[1 | FLIP_DIAGONAL, 1]),
        indexed(Layer::new("a"), &[old_palette(0x11, 63), palette(1, &[RED])]),
    ];

    let mut random = Rng::with_seed(20);
    for sprite in sprites {
        let valid = sprite.bytes();
        let mut loaded_count = 0;
        for _ in 0..1000 {
            let assets = Embedded::new().with("a.ase", damaged(&valid, &mut random));
            let sheet = Sheet::load(&assets, "a.ase");
            if sheet.is_ok() {
                loaded_count += 1;
            }
            if let Err(error) = sheet.and_then(|sheet| sheet.image("run", sheet.size().to_vec2())) {
                assert_eq!(error.to_string().chars().find(|character| character.is_control()), None);
            }
        }
        assert!((100..900).contains(&loaded_count), "{loaded_count} were loaded");
    }
}
