use runegrid_core::*;
use runegrid_ray::*;

const ROOF: &str = "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\n";

fn load(text: impl Into<Vec<u8>>) -> Result<Model, String> {
    Model::load(&Embedded::new().with("a.obj", text.into()), "a.obj").map_err(|error| error.to_string())
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let clean = format!("{ROOF}f 1 2 3 4\n");
    let utf16 =
        |text: &str| [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let forms: [Vec<u8>; 16] = [
        clean.to_uppercase().into(),
        format!("\u{feff}{clean}").into(),
        utf16(&clean),
        clean.replace('\n', "\r").into(),
        clean.replace('\n', "\r\n").replace(' ', "\t").into(),
        [b"# caf\xe9\no \xe9\n", clean.as_bytes()].concat(),
        clean.replace('\n', " # note\n").into(),
        clean.replace('\n', "#note\n").into(),
        clean.replace(" 2", " \\\r\n2").into(),
        format!("usemtl\nvt 0.5\n{ROOF}f 1/1 2/1 3/1 4/1\0").into(),
        format!("{ROOF}f -4 -3 -2 -1\nl 1 2 3 4\np 1\nf 1 2").into(),
        format!("f 1//1 2//1 3//1 4//1\n{ROOF}vn 0 0 1").into(),
        clean.replace("v 2 0 0", "v +2. 0e0 -.0 1.0").into(),
        format!("{ROOF}f 1//1 2//1 3//1 4//1").into(),
        clean.replace("v 2 0 0", "v 2,0 0 0").into(),
        clean.replace("v 2 0 0", "v 2.+e1 0 0").into(),
    ];
    for (index, form) in forms.into_iter().enumerate() {
        let Model { geometry, warnings } = load(form).unwrap();
        let found = (geometry.triangles.len(), geometry.area(), geometry.bounds(), warnings.len());
        assert_eq!(
            found,
            (2, 2.0, Some((Vec3::ZERO, vec3(2.0, 1.0, 0.0))), usize::from(index >= 13)),
            "form {index}"
        );
    }
}

#[test]
fn a_concave_face_covers_just_itself_from_whichever_corner_it_starts() {
    let outline = "v 0 0 0\nv 3 0 3\nv 3 3 3\nv 2 3 2\nv 2 1 2\nv 1 1 1\nv 1 3 1\nv 0 3 0\n";
    for start in 0..8 {
        let face: String = (0..8).map(|corner| format!(" {}", (start + corner) % 8 + 1)).collect();
        assert!(
            (load(format!("{outline}f{face}")).unwrap().geometry.area() - 7.0 * 2_f64.sqrt()).abs() < 1e-9
        );
    }
}

#[test]
fn a_fault_is_an_error_with_its_line() {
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
    assert_eq!(load("# nothing\n").unwrap().mesh().triangle_count(), 0);
}

/// A BMP of one red pixel.
const RED: &[u8] = b"BM\x3a\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\x01\0\0\0\x01\0\0\0\x01\0\x18\0\0\0\0\0\x04\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\xff\0";

#[test]
fn materials_are_found_and_what_is_missing_is_grey_with_a_warning() {
    let uses = ["Paint #1", "Paint #2", "caf\u{fffd}", "Brick # a note", "Lost", "Bare"]
        .map(|name| format!("usemtl {name}\nf 1 2 3\n"));
    let model = format!("mtllib parts\\one.mtl two.mtl\nmtllib my gone.mtl\n{ROOF}{}", uses.concat());
    let assets = Embedded::new()
        .with("a.obj", model.into_bytes())
        .with("parts/one.mtl", b"\xef\xbb\xbfnewmtl Paint #1\nKd 0.5\nnewmtl Paint #2\nKd 1 0 0\nnewmtl caf\xe9\nKd 0 0 1")
        .with("two.mtl", b"newmtl Brick\nKd 0 0 0\nmap_Kd -s 1 1 1 -clamp on C:\\art\\red brick.bmp\nnewmtl Bare\nmap_Kd no.png")
        .with("red brick.bmp", RED);
    let Model { geometry, warnings } = Model::load(&assets, "a.obj").unwrap();
    let looks = geometry.triangle_materials.iter().map(|&index| &geometry.materials[usize::from(index)]);
    let grey = Material::default().color;
    assert_eq!(
        looks.map(|material| (material.color, material.texture.is_some())).collect::<Vec<_>>(),
        [
            (Color::hex(0xbcbcbc), false),
            (Color::RED, false),
            (Color::BLUE, false),
            (Color::WHITE, true),
            (grey, false),
            (grey, false)
        ]
    );
    assert_eq!(
        warnings.iter().map(ToString::to_string).collect::<Vec<_>>(),
        [
            "a.obj:2: cannot read the materials \"my gone.mtl\": no such file is built into the program",
            "a.obj:15: there is no material \"Lost\"",
            "two.mtl:5: cannot read the texture \"no.png\": no such file is built into the program",
        ]
    );
}

#[test]
fn no_damaged_file_panics() {
    let whole = format!(
        "mtllib a.obj\nnewmtl m\nKd 1 0 0\nmap_Kd -o 1 x\nusemtl m\n{ROOF}vt 0 1\nvn 0 0 1\ns off\nf 1/1/1 3 2 4 \\\n-1//1\n"
    );
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..5000 {
        let mut bytes = whole.clone().into_bytes();
        for _ in 0..3 {
            let at = random.usize(..bytes.len());
            bytes[at] = *random.choice(b"0129-/ \n\\#.e\xff").unwrap();
        }
        if let Ok(model) = load(bytes) {
            assert!(Mesh::new(&model.geometry).is_ok());
        }
    }
}
