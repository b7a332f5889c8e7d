//! Reading OBJ and MTL files.

use runegrid_core::{Color, Embedded, Picture};
use runegrid_ray::{Eye, Light, Material, Mesh, Model, Solid, Space, Tracer, Vec3, vec3};

/// The corners of a rectangle of two units by one.
const VERTICES: &str = "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\n";

fn load(text: impl Into<Vec<u8>>) -> Result<Model, String> {
    let assets = Embedded::new().with("a.obj", text.into());
    Model::load(&assets, "a.obj").map_err(|error| error.to_string())
}

fn clean_rectangle() -> String {
    format!("{VERTICES}f 1 2 3 4\n")
}

fn utf16_with_bom(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[derive(Debug, PartialEq)]
struct Summary {
    triangles: usize,
    area: f64,
    bounds: Option<(Vec3, Vec3)>,
    warnings: usize,
}

impl Summary {
    fn of(text: impl Into<Vec<u8>>) -> Self {
        let Model { geometry, warnings } = load(text).unwrap();
        Self {
            triangles: geometry.triangles.len(),
            area: geometry.area(),
            bounds: geometry.bounds(),
            warnings: warnings.len(),
        }
    }

    fn rectangle() -> Self {
        Self { triangles: 2, area: 2.0, bounds: Some((Vec3::ZERO, vec3(2.0, 1.0, 0.0))), warnings: 0 }
    }
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let clean = clean_rectangle();
    let cases: [(&str, Vec<u8>); _] = [
        ("upper case", clean.to_uppercase().into()),
        ("a byte-order mark", format!("\u{feff}{clean}").into()),
        ("UTF-16", utf16_with_bom(&clean)),
        ("CR", clean.replace('\n', "\r").into()),
        ("CRLF and tabs", clean.replace('\n', "\r\n").replace(' ', "\t").into()),
        ("Latin-1", [b"# caf\xe9\no \xe9\n", clean.as_bytes()].concat()),
        ("comments", clean.replace('\n', " # note\n").into()),
        ("comments without a space", clean.replace('\n', "#note\n").into()),
        ("continued lines", clean.replace(" 2", " \\\r\n2").into()),
        ("short statements and a NUL", format!("usemtl\nvt 0.5\n{VERTICES}f 1/1 2/1 3/1 4/1\0").into()),
        (
            "negative indices, lines and points",
            format!("{VERTICES}f -4 -3 -2 -1\nl 1 2 3 4\np 1\nf 1 2").into(),
        ),
        ("faces before vertices", format!("f 1//1 2//1 3//1 4//1\n{VERTICES}vn 0 0 1").into()),
        ("unusual numbers", clean.replace("v 2 0 0", "v +2. 0e0 -.0 1.0").into()),
    ];
    for (case, bytes) in cases {
        assert_eq!(Summary::of(bytes), Summary::rectangle(), "{case}");
    }
}

#[test]
fn files_with_small_flaws_are_read_with_a_warning() {
    let cases = [
        ("indices of normals that are not there", format!("{VERTICES}f 1//1 2//1 3//1 4//1")),
        ("a decimal comma", clean_rectangle().replace("v 2 0 0", "v 2,0 0 0")),
        ("rubbish after a number", clean_rectangle().replace("v 2 0 0", "v 2.+e1 0 0")),
    ];
    for (case, text) in cases {
        assert_eq!(Summary::of(text), Summary { warnings: 1, ..Summary::rectangle() }, "{case}");
    }
}

#[test]
fn a_file_of_comments_is_an_empty_model() {
    assert_eq!(load("# nothing\n").unwrap().mesh().triangle_count(), 0);
}

#[test]
fn a_concave_face_covers_just_itself_from_whichever_corner_it_starts() {
    // A U of seven squares, in a plane at 45 degrees.
    let outline = "v 0 0 0\nv 3 0 3\nv 3 3 3\nv 2 3 2\nv 2 1 2\nv 1 1 1\nv 1 3 1\nv 0 3 0\n";
    let expected_area = 7.0 * 2_f64.sqrt();

    let mut corners = ["1", "2", "3", "4", "5", "6", "7", "8"];
    for _ in 0..corners.len() {
        let area = load(format!("{outline}f {}", corners.join(" "))).unwrap().geometry.area();
        assert!((area - expected_area).abs() < 1e-9, "{area} for {corners:?}");
        corners.rotate_left(1);
    }
}

#[test]
fn a_malformed_file_is_an_error_that_names_the_line() {
    for (text, message) in [
        ("v 0 0 0\r\nv 1 nan 0", "a.obj:2: \"nan\" is not a finite number"),
        ("v 0 0 \\\n0\nv -1.#IND 0 0", "a.obj:3: \"-1.#IND\" is not a finite number"),
        ("v 1e39 0 0", "a.obj:1: \"1e39\" is not a finite number"),
        ("v 1 2", "a.obj:1: this line needs 3 numbers, and has 2"),
        ("v 0 0 0\n\nf 1 1 2", "a.obj:3: the face uses vertex 2, and the file has 1"),
        ("v 0 0 0\nf 1 1 0", "a.obj:2: the face uses vertex 0, and the file has 1"),
        ("v 0 0 0\nf 1 1 -2", "a.obj:2: the face uses vertex -2, and the file has 1"),
        ("v 0 0 0\nvn 0 0 1\nf 1 1 1//9", "a.obj:3: the face uses normal 9, and the file has 1"),
        ("v 0 0 0\nf 1 1 \x1bc", "a.obj:2: \"\\u{1b}c\" is not a corner of a face"),
        ("<html>", "a.obj: this is not an OBJ file: it has no vertices"),
    ] {
        assert_eq!(load(text).unwrap_err(), message);
    }
}

const ONE_RED_PIXEL_BMP: &[u8] = b"BM\x3a\0\0\0\0\0\0\0\x36\0\0\0\
    \x28\0\0\0\x01\0\0\0\x01\0\0\0\x01\0\x18\0\0\0\0\0\x04\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\
    \0\0\xff\0";

/// A model of one triangle in `material`. Its first line is `mtllib {libraries}`, and its second is `usemtl {material}`.
fn load_triangle(libraries: &str, material: &str) -> Model {
    let model = format!("mtllib {libraries}\nusemtl {material}\n{VERTICES}f 1 2 3\n");
    let paints = b"\xef\xbb\xbfnewmtl Paint #1\nKd 0.5\nnewmtl Paint #2\nKd 1 0 0\nnewmtl caf\xe9\nKd 0 0 1";
    let walls = b"newmtl Brick\nKd 0 0 0\nmap_Kd -s 1 1 1 -clamp on C:\\art\\red brick.bmp\n\
        newmtl Bare\nmap_Kd no.png";
    let assets = Embedded::new()
        .with("a.obj", model.into_bytes())
        .with("parts/paints.mtl", paints)
        .with("walls.mtl", walls)
        .with("red brick.bmp", ONE_RED_PIXEL_BMP);
    Model::load(&assets, "a.obj").unwrap()
}

const BOTH_LIBRARIES: &str = "parts\\paints.mtl walls.mtl";

fn material_of(model: &Model, triangle: usize) -> &Material {
    let index = model.geometry.triangle_materials[triangle];
    &model.geometry.materials[usize::from(index)]
}

fn warnings_of(model: &Model) -> Vec<String> {
    model.warnings.iter().map(ToString::to_string).collect()
}

#[test]
fn materials_are_found_by_untidy_names() {
    let cases = [("Paint #1", Color::hex(0xbcbcbc)), ("Paint #2", Color::RED), ("caf\u{fffd}", Color::BLUE)];
    for (name, color) in cases {
        assert_eq!(material_of(&load_triangle(BOTH_LIBRARIES, name), 0), &Material::from(color), "{name}");
    }
}

#[test]
fn each_face_has_the_material_that_was_named_last() {
    let faces = "f 1 2 3\nusemtl red\nf 1 2 3\nusemtl blue\nf 1 2 3\nusemtl red\nf 1 2 3";
    let assets = Embedded::new()
        .with("a.obj", format!("mtllib a.mtl\n{VERTICES}{faces}").into_bytes())
        .with("a.mtl", b"newmtl blue\nKd 0 0 1\nnewmtl red\nKd 1 0 0");
    let model = Model::load(&assets, "a.obj").unwrap();

    let colors: Vec<Color> = (0..4).map(|triangle| material_of(&model, triangle).color).collect();
    assert_eq!(colors, [Material::default().color, Color::RED, Color::BLUE, Color::RED]);
}

#[test]
fn a_texture_with_a_path_on_the_artists_disk_is_found_beside_the_model() {
    let model = load_triangle(BOTH_LIBRARIES, "Brick # a note");
    assert!(material_of(&model, 0).texture.is_some(), "{:?}", model.warnings);
}

/// The colour of a card that faces the sun, and shows the middle of the TGA image `skin`.
fn color_of_card(skin: Vec<u8>) -> Color {
    let card = "mtllib card.mtl\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0.5 0.5\n\
                usemtl skin\nf 1/1 2/1 3/1 4/1";
    let assets = Embedded::new()
        .with("card.obj", card.as_bytes())
        .with("card.mtl", b"newmtl skin\nKd 1 1 1\nmap_Kd skin.tga")
        .with("skin.tga", skin);
    let model = Model::load(&assets, "card.obj").unwrap();
    assert_eq!(model.warnings, []);

    let space = Space {
        solids: vec![Solid::mesh(&model.mesh())],
        lights: vec![Light::sun(Vec3::NEG_Z, Color::WHITE, 1.0)],
        ambient: Color::BLACK,
        ..Space::default()
    };
    let mut picture = Picture::new((1, 1));
    Tracer::default().render(&space, &Eye { field_of_view: 0.001, ..Eye::default() }, 1.0, &mut picture);
    picture.get((0, 0))
}

#[test]
fn a_tga_texture_is_read() {
    let header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 4, 0, 24, 0];
    let green = [0, 200, 0].repeat(4 * 4);
    assert_eq!(color_of_card([header.as_slice(), &green].concat()), Color::rgb(0, 200, 0));
}

/// A grey TGA image of 8,192 columns. Its middle is in a white stripe two rows high, and black stripes lie between those.
fn stripes(height: u16) -> Vec<u8> {
    const RUN_OF_128: u8 = 0xff;

    let [low, high] = height.to_le_bytes();
    let mut file = vec![0, 0, 11, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32, low, high, 8, 0];
    for row in 0..height {
        let value = if matches!(row % 4, 0 | 3) { 255 } else { 0 };
        file.extend([RUN_OF_128, value].repeat(64));
    }
    file
}

#[test]
fn a_texture_past_the_limit_is_kept_at_half_its_size() {
    assert_eq!(color_of_card(stripes(8)), Color::WHITE);
    // Each texel is now the mean of a white row and a black one, in linear light.
    assert_eq!(color_of_card(stripes(4104)), Color::rgb(188, 188, 188));
}

#[test]
fn a_black_material_with_a_texture_becomes_white() {
    assert_eq!(material_of(&load_triangle(BOTH_LIBRARIES, "Brick"), 0).color, Color::WHITE);
}

#[test]
fn a_material_that_is_missing_or_has_only_a_missing_texture_is_grey() {
    for name in ["Lost", "Bare"] {
        assert_eq!(material_of(&load_triangle(BOTH_LIBRARIES, name), 0), &Material::default(), "{name}");
    }
}

#[test]
fn a_missing_library_is_a_warning() {
    assert_eq!(
        warnings_of(&load_triangle("my gone.mtl", "")),
        ["a.obj:1: cannot read the materials \"my gone.mtl\": no such file is built into the program"]
    );
}

#[test]
fn a_missing_material_is_a_warning() {
    assert_eq!(
        warnings_of(&load_triangle(BOTH_LIBRARIES, "Lost")),
        ["a.obj:2: there is no material \"Lost\""]
    );
}

#[test]
fn a_missing_texture_is_a_warning() {
    assert_eq!(
        warnings_of(&load_triangle(BOTH_LIBRARIES, "Bare")),
        ["walls.mtl:5: cannot read the texture \"no.png\": no such file is built into the program"]
    );
}

#[test]
fn a_damaged_file_is_an_error_or_a_model_that_makes_a_mesh() {
    // The file is its own library of materials, so that the damage reaches that reader too.
    let materials = "mtllib a.obj\nnewmtl m\nKd 1 0 0\nmap_Kd -o 1 x\nusemtl m\n";
    let whole = format!("{materials}{VERTICES}vt 0 1\nvn 0 0 1\ns off\nf 1/1/1 3 2 4 \\\n-1//1\n");
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..5000 {
        let mut bytes = whole.clone().into_bytes();
        for _ in 0..3 {
            let index = random.usize(..bytes.len());
            bytes[index] = *random.choice(b"0129-/ \n\\#.e\xff").unwrap();
        }
        if let Ok(model) = load(bytes) {
            assert_eq!(Mesh::new(&model.geometry).err(), None);
        }
    }
}
