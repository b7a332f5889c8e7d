use std::io::Write;

use crate::*;

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn numbers(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

/// Two layers of 1x2, with no version.
fn layers() -> Vec<u8> {
    let cell = |code: u8, back: [u8; 3]| [&[code, 0, 0, 0, 250, 200, 130][..], &back].concat();
    [
        numbers(&[2, 1, 2]),
        cell(b'a', [0, 0, 200]),
        cell(b'b', [0; 3]),
        numbers(&[1, 2]),
        cell(b'x', [255, 0, 255]),
        cell(1, [0; 3]),
    ]
    .concat()
}

/// 3x1, packed, with a palette and a font of one row.
fn xbin() -> Vec<u8> {
    [&b"XBIN\x1a\x03\0\x01\0\x01\x0f"[..], &[63; 48], &[0xf0; 256], b"\x81\x07ab\xc0c\x1f"].concat()
}

fn tdf() -> Vec<u8> {
    let font = |kind: u8, letter: &[u8]| {
        let starts: Vec<u8> =
            (b'!'..=b'~').flat_map(|code| if code == b'A' { [0; 2] } else { [255; 2] }).collect();
        [
            &b"\x55\xaa\x00\xff\x04Test\0\0\0\0\0\0\0\0\0\0\0\0"[..],
            &[kind, 1, letter.len() as u8, 0],
            &starts,
            letter,
        ]
        .concat()
    };
    [
        b"\x13TheDraw FONTS file\x1a".to_vec(),
        font(0, b"\x03\x01EAF\rCO@&\0"),
        font(1, b"\x02\x02\xdc\xdc\r\xdb\0"),
        font(2, b"\x02\x01x\x1ey\0\0"),
    ]
    .concat()
}

fn png(size: (i32, i32), color: impl Fn(Point) -> Color) -> Vec<u8> {
    let (mut picture, folder) = (Picture::new(size), tempfile::tempdir().unwrap());
    picture.area().points().for_each(|at| picture.set(at, color(at)));
    save_png(&picture, folder.path().join("a")).unwrap();
    fs::read(folder.path().join("a")).unwrap()
}

fn gif(side: u32, frames: u8) -> Vec<u8> {
    let mut bytes = Vec::new();
    let frame = |index: u8| {
        let pixels = image::RgbaImage::from_pixel(side, side, image::Rgba([255, index, 0, 255]));
        image::Frame::from_parts(pixels, 0, 0, image::Delay::from_numer_denom_ms(200 * u32::from(index), 1))
    };
    image::codecs::gif::GifEncoder::new(&mut bytes).encode_frames((0..frames).map(frame)).unwrap();
    bytes
}

const PSCI: &str = r#"{"width": 2, "height": 1, "charset": "mine", "palette": "two", "frames": [
    {"delay": 0.5, "layers": [{"name": "a", "visible": 1, "tiles": [{"char": 1, "fg": 1, "bg": 2}, {"char": 2, "fg": 2, "bg": 0, "xform": 5}]},
        {"visible": false, "tiles": [{"char": 1, "fg": 1, "bg": 1}, {"char": 1, "fg": 1, "bg": 1}]}]},
    {"layers": [{"tiles": [{"char": 2, "fg": 1, "bg": 0, "xform": 1}, {"char": 0, "fg": 1, "bg": 0}]}]}]}"#;

/// A blank tile, a full one that is called Q, and an upper half.
fn playscii_assets() -> Embedded {
    Embedded::new()
        .with("charsets/mine.char", "\u{feff}// mine\r\nmine.png\r\n3, 1\r\n Q\r\n".as_bytes())
        .with(
            "charsets/mine.png",
            png((12, 4), |at| if at.x >= 4 && (at.x < 8 || at.y < 2) { Color::WHITE } else { Color::BLACK }),
        )
        .with("game/art/two.png", png((3, 1), |at| if at.x < 2 { Color::RED } else { Color::BLUE }))
}

#[test]
fn rexpaint_layers_show_through_magenta_and_keep_bright_colours() {
    for version in [&[][..], &[-1]] {
        let cells = load("a.XP", gzip(&[numbers(version), layers()].concat())).unwrap().surface();
        assert_eq!(cells.text_rows(), ["a", "☺"]);
        assert_eq!(cells.row(0)[0].style(), Color::rgb(250, 200, 130).on(Color::rgb(0, 0, 200)));
    }
}

#[test]
fn screen_memory_is_read_with_its_font_and_palette() {
    let cells = load("a.bin", b"\xdb\x1e".repeat(240)).unwrap().surface();
    assert_eq!(
        (cells.size(), cells.row(0)[0]),
        (Size::new(80, 3), Cell::new('█', Color::hex(0xffff55).on(Color::hex(0xaa))))
    );
    let art = load("a.xb", xbin()).unwrap();
    assert_eq!(
        (art.surface().text_rows(), art.surface().row(0)[2].background),
        (vec!["abc".to_owned()], Color::WHITE)
    );
    assert_eq!(art.picture(0, &Font::built_in()).unwrap().size(), Size::new(24, 1));
}

#[test]
fn playscii_has_frames_layers_and_flips_and_suits_any_font() {
    let art = Artwork::load(&playscii_assets().with("game/art/a.psci", PSCI.as_bytes()), "game/art/a.psci")
        .unwrap();
    let frames: Vec<_> =
        art.animation().frames().map(|(cells, seconds)| (cells.to_string(), seconds)).collect();
    assert_eq!(frames, [("Q▄\n".to_owned(), 0.5), ("▐\n".to_owned(), 0.1)]);
    let picture = art.picture(0, &Font::built_in()).unwrap();
    assert_eq!(
        [(0, 0), (4, 0), (4, 3)].map(|at| picture.get(at)),
        [Color::RED, Color::TRANSPARENT, Color::BLUE]
    );
    assert_eq!(
        load("a.psci", PSCI).unwrap_err().to_string(),
        "a.psci: mine.char is not beside it, nor in a folder `charsets` there or above"
    );
}

#[test]
fn banners_are_drawn_in_all_three_types() {
    let fonts = Banner::load_all(&Embedded::new().with("a.tdf", tdf()), "a.tdf").unwrap();
    let drawn: Vec<_> = fonts.iter().map(|font| font.draw("Aa", Color::RED).unwrap()).collect();
    assert_eq!(
        drawn.iter().map(Surface::to_string).collect::<Vec<_>>(),
        ["╒═╗ ╒═╗\n│   │\n", "▄▄ ▄▄\n█  █\n", "xy xy\n"]
    );
    assert_eq!(
        [drawn[1].row(0)[0].foreground, drawn[2].row(0)[0].background],
        [Color::RED, Color::hex(0xaa)]
    );
    assert!(
        !fonts[0].has('B')
            && matches!(fonts[0].draw(&"A".repeat(99_999), Color::RED), Err(Fault::TooLarge(_)))
    );
}

#[test]
fn images_become_cells_frames_and_dither() {
    let with = |bytes: Vec<u8>, options| {
        Artwork::load_with(&Embedded::new().with("a.png", bytes), "a.png", &options).unwrap()
    };
    let steps = png((4, 3), |at| if at.x <= at.y { Color::RED } else { Color::TRANSPARENT });
    assert_eq!(with(steps.clone(), ArtOptions::default()).surface().text_rows(), [" ▄", "▀▀▀"]);
    let sheet = with(steps, ArtOptions { sheet: Some((Size::new(1, 2), 0.2)), ..ArtOptions::default() });
    assert_eq!(sheet.frames.len(), 2);
    assert_eq!(
        load("a.gif", gif(2, 3)).unwrap().frames.iter().map(|frame| frame.seconds).collect::<Vec<_>>(),
        [0.1, 0.2, 0.4]
    );

    for glyphs in GlyphMode::ALL {
        let fitting = Fitting { room: Some(Size::new(20, 4)), glyphs, ..Fitting::default() };
        assert_eq!(
            with(png((50, 50), |_| Color::GOLD), ArtOptions { fitting, ..ArtOptions::default() }).size(),
            Size::new(8, 4)
        );
    }
    let lit = [false, true].map(|dither| {
        let fitting = Fitting { colors: ColorDepth::None, dither, ..Fitting::default() };
        let text =
            with(png((40, 40), |_| Color::hex(0x404040)), ArtOptions { fitting, ..ArtOptions::default() })
                .surface()
                .to_string();
        (text.matches(['▀', '▄']).count() + 2 * text.matches('█').count() + 80) / 160
    });
    assert!(lit[0] == 0 && (2..=3).contains(&lit[1]), "{lit:?} tenths");
}

#[test]
fn a_false_size_a_bomb_and_the_wrong_kind_are_refused_by_name() {
    let mut huge_gif = gif(1, 2);
    huge_gif[6..10].copy_from_slice(&[0, 16, 0, 16]);
    let cases = [
        (
            "a.xp",
            gzip(&numbers(&[-1, 1, 100_000, 100_000])),
            "it is 100000x100000 cells, and the limit is 4194304",
        ),
        ("a.xp", gzip(&vec![0; 1 << 22]), "it claims 0 layers"),
        ("a.xp", gzip(&layers()[..30]), "the file is cut short"),
        ("a.xb", b"XBIN\x1a\xff\xff\xff\xff\x10\x04".to_vec(), "it is 65535x65535 cells"),
        ("a.xb", xbin()[..200].to_vec(), "the file is cut short"),
        (
            "a.psci",
            PSCI.replace(r#""width": 2, "height": 1"#, r#""width": 100000, "height": 100000"#).into(),
            "it is 100000x100000 cells",
        ),
        ("a.gif", huge_gif, "the GIF is past the limit"),
        ("a.ans", gif(1, 1), "this is a GIF image, not ANSI art"),
        ("a.png", tdf(), "this is a TheDraw font, not a PNG"),
        ("a.xp", b"PK\x03\x04".to_vec(), "this is a zip archive, not REXPaint art"),
    ];
    for (name, bytes, cause) in cases {
        let mut message = String::new();
        let memory =
            allocation_counter::measure(|| message = load(name, &bytes).unwrap_err().to_string()).bytes_max;
        assert!(message.starts_with(&format!("{name}: {cause}")) && memory < 1 << 20, "{message} {memory}");
    }
}

#[test]
fn no_damaged_file_panics_or_gives_a_control_character() {
    let ansi = ansi::with_sauce(
        b"\x1b[1;5;44m\xdb\x1b[3;4H\x1b[s\x1b[2J\x1b[9C\x1b[0;1;2;3ta\x1b[u\x1b[K\x1b[3b\x1b[1J",
        b"Title",
        9,
        0,
    );
    let files = [
        ("a.ans", ansi.clone()),
        ("a.txt", "\x1b[38;5;9m勇e\u{301}\t\x1b[2D\x1b[4X\n".into()),
        ("a.bin", ansi),
        ("a.xb", xbin()),
        ("a.xp", layers()),
        ("game/art/a.psci", PSCI.into()),
        ("a.png", png((5, 5), |_| Color::RED)),
        ("a.gif", gif(3, 2)),
        ("a.tdf", tdf()),
        ("a.surface", SURFACE.into()),
    ];
    let (mut random, assets) = (fastrand::Rng::with_seed(9), playscii_assets());
    for (name, whole) in files {
        let mut loaded = 0;
        for _ in 0..200 {
            let mut bytes = whole.clone();
            for _ in 0..random.usize(1..4) {
                let at = random.usize(..bytes.len());
                match random.u8(..8) {
                    0 => bytes.truncate(at + 1),
                    1..3 => bytes[at] = random.u8(b'0'..=b'9'),
                    3..6 => bytes[at] = random.u8(..),
                    _ => bytes[at] = whole[random.usize(..whole.len())],
                }
            }
            let assets = assets.clone().with(name, if name == "a.xp" { gzip(&bytes) } else { bytes });
            let text = match name {
                "a.tdf" => Banner::load_all(&assets, name).map(|fonts| {
                    fonts
                        .iter()
                        .map(|font| {
                            format!("{}{}", font.name, font.draw("A!~", Color::RED).unwrap_or_default())
                        })
                        .collect()
                }),
                _ => Artwork::load(&assets, name)
                    .map(|art| format!("{}{}", art.surface(), art.sauce.unwrap_or_default().title)),
            };
            loaded += usize::from(text.is_ok());
            assert!(
                !text
                    .unwrap_or_else(|error| error.to_string())
                    .contains(|character: char| character.is_control() && character != '\n')
            );
        }
        assert!(loaded > 0, "no {name} got past its header");
    }
}

#[test]
fn ansi_and_rexpaint_survive_a_write_and_a_read() {
    let (mut random, folder) = (fastrand::Rng::with_seed(4), tempfile::tempdir().unwrap());
    for round in 0..60 {
        let mut cells = Surface::new(([1, 2, 7, 80, 81][round % 5], random.i32(1..4)));
        cells.update(cells.area(), |_, cell| {
            let [front, back] = [0; 2]
                .map(|_| Color::hex(random.choice([0, 0, 0xaa0000, 0x55ffff, 0x123456, 0xfedcba]).unwrap()));
            *cell = Cell::new(random.choice(['─', '┐', 'x', '☺', '█']).unwrap(), front.on(back));
        });
        if round % 2 == 0 {
            cells.add_effect((0, 0, 1, 1), Effect::blink(0.3));
        }
        for name in ["a.ans", "a.utf8.ans", "a.xp"] {
            assert!(save_cells(&cells, folder.path().join(name)).unwrap().is_empty());
            let mut read = load(name, fs::read(folder.path().join(name)).unwrap()).unwrap().surface();
            assert_eq!(read.effect((0, 0)).is_some(), round % 2 == 0 && name != "a.xp");
            read.update(read.area(), |_, cell| cell.glyph = cell.glyph.to_char().into());
            assert_eq!(read, cells, "{name}");
        }
    }
    let art = load("a.xp", gzip(&layers())).unwrap();
    art.save(folder.path().join("b.xp"), &Font::built_in()).unwrap();
    assert_eq!(load("b.xp", fs::read(folder.path().join("b.xp")).unwrap()).unwrap().frames, art.frames);
}

#[test]
fn a_glyph_that_a_format_cannot_hold_is_named() {
    let (folder, cells) = (tempfile::tempdir().unwrap(), Surface::from_text("━→勇ж\n\n "));
    let replaced = save_cells(&cells, folder.path().join("a.ans")).unwrap();
    assert_eq!(
        replaced.to_string(),
        "the format cannot hold every glyph; replaced 'ж' by '?', '→' by '►', '━' by '═', '勇' by '?'"
    );
    assert_eq!(
        load("a.ans", fs::read(folder.path().join("a.ans")).unwrap()).unwrap().surface().text_rows(),
        ["═►? ?", "", ""]
    );
}

#[test]
fn a_font_that_is_left_out_is_told_of() {
    let (art, folder) = (
        Artwork::load(&playscii_assets().with("game/art/a.psci", PSCI.as_bytes()), "game/art/a.psci")
            .unwrap(),
        tempfile::tempdir().unwrap(),
    );
    let replaced = art.save(folder.path().join("a.txt"), &Font::built_in()).unwrap();
    assert_eq!(replaced.to_string(), "the format cannot hold the art's own font; replaced tile 2 by '▄'");
}

#[test]
fn a_jpeg_that_is_cut_short_is_refused() {
    let (mut bytes, noise) = (
        io::Cursor::new(Vec::new()),
        image::RgbImage::from_fn(64, 64, |x, y| image::Rgb([(x * y) as u8; 3])),
    );
    noise.write_to(&mut bytes, image::ImageFormat::Jpeg).unwrap();
    let bytes = bytes.into_inner();
    assert_eq!(load("photo", [&bytes[..], b"more"].concat()).unwrap().size(), Size::new(64, 32));
    assert!(
        load("a.jpg", &bytes[..bytes.len() - 200])
            .unwrap_err()
            .to_string()
            .ends_with("the file is cut short")
    );
}

const SURFACE: &str = r#"{"$type": "SadConsole.ScreenSurface, SadConsole", "Position": {"X": 9, "Y": 9}, "Surface": {
    "AreaBounds": {"_area": {"X": 1, "Y": 0, "Width": 1, "Height": 1}, "_boundingBox": {"X": 0, "Y": 0, "Width": 2, "Height": 1}},
    "Cells": {"$values": [
        {"Glyph": 1, "Mirror": 1, "Foreground": {"R": 255, "G": 0, "B": 0, "A": 255}, "Background": {"R": 0, "G": 0, "B": 9, "A": 128},
         "Decorators": {"$values": [{"Glyph": 95, "Mirror": 2, "Color": {"R": 0, "G": 0, "B": 255, "A": 255}}]}},
        {"Glyph": 2, "IsVisible": false, "Decorators": null, "Foreground": {"R": 1, "G": 1, "B": 1, "A": 255}}]}}}"#;

#[test]
fn sadconsole_surfaces_are_read_plain_and_compressed() {
    let line = Decorator { glyph: Glyph::tile(95), color: Color::BLUE, flip: Flip::HORIZONTAL };
    let face = Cell::new(
        Glyph::tile(1),
        Color::RED.on(Color::rgba(0, 0, 9, 128)).with(Attributes::FLIP_VERTICAL).decorated(line),
    );
    for bytes in [
        SURFACE.into(),
        gzip(&SURFACE.chars().flat_map(|character| u32::from(character).to_le_bytes()).collect::<Vec<_>>()),
    ] {
        let cells = load("a.surface", bytes).unwrap().surface();
        assert_eq!((cells.row(0), cells.view()), (&[face, Cell::EMPTY][..], Rect::new(1, 0, 1, 1)));
    }
}
