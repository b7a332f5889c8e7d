use runegrid_art::*;
use runegrid_core::*;
use runegrid_raster::{Font, SheetLayout};

const BDF: &str = "STARTFONT 2.1\r\nFONTBOUNDINGBOX 2 2 0 -1\r\nSTARTCHAR A\r\nENCODING 65\r\nDWIDTH 2 0\r\nBBX 1 1 1 0\r\nBITMAP\r\n80\r\nENDCHAR\r\nENDFONT\r\n";
const PSF2: &[u8] = b"\x72\xb5\x4a\x86\0\0\0\0\x20\0\0\0\x01\0\0\0\x02\0\0\0\x02\0\0\0\x02\0\0\0\x02\0\0\0\0\0\x40\0B\xfeA\xffaA\xff";
const LOOSE: &str = "\u{feff}{ // saved by hand\n filepath: 'art\\\\sheet.png', GlyphWidth: '2', GlyphHeight: 2, GlyphPadding: 1,
    Mapping: [{From: 65, To: 3}], GlyphDefinitions: {dot: {Glyph: 3, Mirror: 'Vertical'}}, }";

fn png(size: (i32, i32), paper: Color, ink: (i32, i32)) -> Vec<u8> {
    let (mut picture, folder) = (Picture::new(size), tempfile::tempdir().unwrap());
    picture
        .area()
        .points()
        .for_each(|at| picture.set(at, if at == ink.into() { Color::WHITE } else { paper }));
    save_png(&picture, folder.path().join("a.png")).unwrap();
    std::fs::read(folder.path().join("a.png")).unwrap()
}

fn load(bytes: impl Into<Vec<u8>>, layout: Option<SheetLayout>) -> Result<Font, String> {
    let assets = Embedded::new()
        .with("font", bytes.into())
        .with("art/sheet.png", png((7, 7), Color::TRANSPARENT, (5, 4)));
    load_font(&assets, "font", FontOptions { layout, ..FontOptions::default() })
        .map_err(|error| error.to_string())
}

#[test]
fn every_kind_of_bitmap_font_gives_the_same_letter() {
    let sheets = [Color::TRANSPARENT, Color::MAGENTA, Color::BLACK]
        .map(|paper| load(png((32, 32), paper, (3, 8)), None));
    let others = [
        load(png((64, 16), Color::BLACK, (1, 6)), Some(SheetLayout::Tcod)),
        load(BDF, None),
        load(BDF.replace('\n', ""), None),
        load(PSF2, None),
        load(LOOSE, None),
    ];
    for (index, font) in sheets.into_iter().chain(others).map(Result::unwrap).enumerate() {
        let letter = font.picture('A'.into(), Attributes::empty(), font.cell_size());
        assert_eq!(
            letter.pixels().iter().map(|pixel| pixel[3]).collect::<Vec<_>>(),
            [0, 255, 0, 0],
            "font {index}"
        );
    }
    assert_eq!(load(LOOSE, None).unwrap().named("dot"), Some((Glyph::tile(3), Flip::VERTICAL)));
    let old = load([&b"\x36\x04\0\x01"[..], &[0; 65], &[0x0f; 191]].concat(), None).unwrap();
    assert_eq!(
        (old.glyph_count(), old.picture('A'.into(), Attributes::empty(), old.cell_size()).get((4, 0))),
        (256, Color::WHITE)
    );
}

#[test]
fn a_console_font_with_no_table_has_all_its_glyphs_as_tiles() {
    let font = load([&b"\x36\x04\x01\x01"[..], &[0; 511], &[0x80]].concat(), None).unwrap();
    assert_eq!(font.glyphs().len(), 512);
    assert_eq!(
        font.picture(Glyph::tile(511), Attributes::empty(), font.cell_size()).pixels()[..2],
        [[255; 4], [255, 255, 255, 0]]
    );
}

#[test]
fn a_bdf_font_is_read_in_its_own_character_set_and_only_if_whole() {
    let sets = [
        ("KOI8", "R", 0xf6, 'Ж'),
        ("ISO8859", "5", 0xb6, 'Ж'),
        ("JISX0208.1983", "0", 0x2422, 'あ'),
        ("IBM", "CP437", 1, '☺'),
        ("ISO8859", "1", 0x416, 'Ж'),
    ];
    for (registry, encoding, code, character) in sets {
        let head = format!("CHARSET_REGISTRY \"{registry}\"\nCHARSET_ENCODING \"{encoding}\"\nSTARTCHAR");
        let text = BDF.replace("STARTCHAR", &head).replace("65", &code.to_string());
        assert_eq!(load(text, None).unwrap().glyphs(), [character.into()], "{registry}");
    }
    assert_eq!(
        load(BDF.replace("ENDFONT", ""), None).unwrap_err(),
        "font: the file ends too soon: it has no ENDFONT"
    );
    assert_eq!(
        load("STARTFONT 2.1\nFONTBOUNDINGBOX 8 16 0 -4\nENDFONT", None).unwrap_err(),
        "font: it has no glyphs"
    );
}

#[test]
fn a_font_that_does_not_fit_its_image_says_both_sizes() {
    let fault = |text: String| load(text, None).unwrap_err();
    assert_eq!(
        fault(LOOSE.replace("GlyphPadding: 1", "Columns: 16")),
        "font: art\\sheet.png: the image is 7x7 pixels, and its grid needs 32x6"
    );
    assert!(fault(LOOSE.replace("sheet", "gone")).starts_with(
        "font: cannot read the image art\\gone.png, which should hold its glyphs of 2x2 pixels"
    ));
    assert_eq!(
        load(png((33, 32), Color::BLACK, (0, 0)), None).unwrap_err(),
        "font: the image is 33x32 pixels, which does not divide into 16 columns and 16 rows; give the size of a tile, or its .font file"
    );
    assert_eq!(
        fault(BDF.replace("X 2 2", "X 2 99999")),
        "font: its glyphs are 2x99999 pixels, and each side must be from 1 to 256"
    );
    assert_eq!(fault("{a:".repeat(100_000)), "font: it is nested more deeply than the limit of 64");
}

#[test]
fn no_damaged_font_panics() {
    let (mut random, sheet) = (fastrand::Rng::with_seed(1), png((7, 7), Color::BLACK, (0, 0)));
    for whole in [BDF.as_bytes(), PSF2, LOOSE.as_bytes(), b"\0\x01\0\0\0\x01\0\0\0\0\0\0head"] {
        for _ in 0..2000 {
            let mut bytes = whole[..whole.len() - random.usize(..3)].to_vec();
            let at = random.usize(..bytes.len());
            bytes[at] = *random.choice(b"09-\xff\0 \x01").unwrap();
            let assets = Embedded::new().with("font", bytes).with("art/sheet.png", sheet.clone());
            if let Ok(font) = load_font(&assets, "font", FontOptions::default()) {
                assert_eq!(
                    font.picture('A'.into(), Attributes::BOLD, font.cell_size()).size(),
                    font.cell_size()
                );
            }
        }
    }
}
