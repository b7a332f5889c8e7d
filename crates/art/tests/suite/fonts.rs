//! Reading fonts.

use runegrid_art::{FontOptions, load_font};
use runegrid_core::{Attributes, Color, Embedded, Flip, Glyph, Point};
use runegrid_raster::{Font, SheetLayout};

use crate::fixtures::png;

// Each of these fonts has cells of 2x2, and an A that is only the top-right pixel.

const BDF: &str = "\
STARTFONT 2.1\r
FONTBOUNDINGBOX 2 2 0 -1\r
STARTCHAR A\r
ENCODING 65\r
DWIDTH 2 0\r
BBX 1 1 1 0\r
BITMAP\r
80\r
ENDCHAR\r
ENDFONT\r
";

/// A header of eight numbers, two glyphs, and a table in which the first has A only in a sequence.
const PSF2: &[u8] = b"\
    \x72\xb5\x4a\x86\0\0\0\0\x20\0\0\0\x01\0\0\0\x02\0\0\0\x02\0\0\0\x02\0\0\0\x02\0\0\0\
    \0\0\x40\0\
    B\xfeA\xffaA\xff";

const SADCONSOLE: &str = "\u{feff}{ // saved by hand
    filepath: 'art\\\\sheet.png', GlyphWidth: '2', GlyphHeight: 2, GlyphPadding: 1,
    Mapping: [{From: 65, To: 3}], GlyphDefinitions: {dot: {Glyph: 3, Mirror: 'Vertical'}}, }";

/// An image with one white pixel.
fn sheet(size: (i32, i32), background: Color, white_pixel: Point) -> Vec<u8> {
    png(size, |at| if at == white_pixel { Color::WHITE } else { background })
}

/// The image that [`SADCONSOLE`] names.
fn sadconsole_assets() -> Embedded {
    Embedded::new().with("art/sheet.png", sheet((7, 7), Color::TRANSPARENT, Point::new(5, 4)))
}

fn load_with(bytes: impl Into<Vec<u8>>, options: FontOptions) -> Result<Font, String> {
    let assets = sadconsole_assets().with("font", bytes.into());
    load_font(&assets, "font", options).map_err(|error| error.to_string())
}

fn load_named(name: &'static str, bytes: impl Into<Vec<u8>>) -> Result<Font, String> {
    let assets = sadconsole_assets().with(name, bytes.into());
    load_font(&assets, name, FontOptions::default()).map_err(|error| error.to_string())
}

fn load(bytes: impl Into<Vec<u8>>) -> Font {
    load_with(bytes, FontOptions::default()).unwrap()
}

fn load_error(bytes: impl Into<Vec<u8>>) -> String {
    load_with(bytes, FontOptions::default()).unwrap_err()
}

/// The alpha of each pixel of `glyph`, row by row.
fn coverage(font: &Font, glyph: impl Into<Glyph>) -> Vec<u8> {
    let picture = font.picture(glyph.into(), Attributes::empty(), font.cell_size());
    picture.pixels().iter().map(|&[.., alpha]| alpha).collect()
}

#[track_caller]
fn assert_has_expected_a(font: &Font) {
    assert_eq!(coverage(font, 'A'), [0, 255, 0, 0]);
}

#[test]
fn a_sheet_may_be_on_transparency_magenta_or_black() {
    for background in [Color::TRANSPARENT, Color::MAGENTA, Color::BLACK] {
        assert_has_expected_a(&load(sheet((32, 32), background, Point::new(3, 8))));
    }
}

#[test]
fn a_sheet_may_be_in_libtcods_layout() {
    let options = FontOptions { layout: Some(SheetLayout::Tcod), ..FontOptions::default() };
    assert_has_expected_a(&load_with(sheet((64, 16), Color::BLACK, Point::new(1, 6)), options).unwrap());
}

#[test]
fn libtcods_ending_of_a_name_gives_the_layout() {
    let cases = [
        ("blocky2x2_gs_as.png", (32, 32), Point::new(9, 2)),
        ("Blocky2x2_AA_AS (1).png", (32, 32), Point::new(9, 2)),
        ("blocky2x2_gs_ro.png", (32, 32), Point::new(3, 8)),
        ("blocky_tc.png", (64, 16), Point::new(1, 6)),
    ];
    for (name, size, white_pixel) in cases {
        assert_has_expected_a(&load_named(name, sheet(size, Color::BLACK, white_pixel)).unwrap());
    }
}

#[test]
fn the_tiles_of_a_sheet_in_columns_are_numbered_down_them() {
    let font = load_named("a_as.png", sheet((32, 32), Color::BLACK, Point::new(9, 2))).unwrap();
    assert_eq!(coverage(&font, Glyph::tile(65)), [0, 255, 0, 0]);
}

#[test]
fn with_no_such_ending_the_blank_tiles_give_the_layout() {
    // Each has a pixel of `!`, of the tile where code page 437 in rows has its space, and of `A`.
    let in_columns = ((32, 32), [(4, 2), (0, 4), (9, 2)]);
    let in_libtcods_order = ((64, 16), [(2, 0), (0, 2), (1, 6)]);
    for (size, ink) in [in_columns, in_libtcods_order] {
        let image = png(size, |at| if ink.contains(&(at.x, at.y)) { Color::WHITE } else { Color::BLACK });
        assert_has_expected_a(&load(image));
    }
}

#[test]
fn a_bdf_font_may_have_the_line_endings_of_windows_or_an_old_mac() {
    assert_has_expected_a(&load(BDF));
    assert_has_expected_a(&load(BDF.replace('\n', "")));
}

#[test]
fn a_bdf_font_is_read_in_its_own_character_set() {
    let cases = [
        ("KOI8", "R", 0xf6, 'Ж'),
        ("ISO8859", "5", 0xb6, 'Ж'),
        ("JISX0208.1983", "0", 0x2422, 'あ'),
        ("IBM", "CP437", 1, '☺'),
        ("ISO8859", "1", 0x416, 'Ж'),
    ];
    for (registry, encoding, code, character) in cases {
        let header = format!("CHARSET_REGISTRY \"{registry}\"\nCHARSET_ENCODING \"{encoding}\"\nSTARTCHAR");
        let text = BDF.replace("STARTCHAR", &header).replace("65", &code.to_string());
        assert_eq!(load(text).glyphs(), [character.into()], "{registry}-{encoding}");
    }
}

#[test]
fn a_bdf_font_may_lack_its_last_line() {
    assert_has_expected_a(&load(BDF.replace("ENDFONT", "")));
}

#[test]
fn a_bdf_font_that_is_cut_inside_a_glyph_is_refused() {
    let cut = &BDF[..BDF.find("ENDCHAR").unwrap()];
    assert_eq!(load_error(cut), "font: the file ends too soon: it stops inside glyph 1");
}

#[test]
fn a_bdf_font_that_is_cut_between_glyphs_is_refused() {
    let cut = BDF.replace("STARTCHAR", "CHARS 2\nSTARTCHAR").replace("ENDFONT", "");
    assert_eq!(load_error(cut), "font: the file ends too soon: it has 1 of its 2 glyphs");
}

#[test]
fn a_raw_vga_font_is_told_by_its_extension() {
    for (name, height) in [("THIN.F16", 16), ("thin.f08", 8), ("a.font.F14", 14)] {
        let mut bytes = vec![0; 256 * height];
        bytes[65 * height + 1] = 0x40;
        let font = load_named(name, bytes).unwrap();

        let mut expected = vec![0; 8 * height];
        expected[9] = 255;
        assert_eq!(coverage(&font, 'A'), expected, "{name}");
    }
}

#[test]
fn a_raw_vga_font_of_the_wrong_length_is_refused() {
    let error = load_named("thin.F16", vec![0; 4000]).unwrap_err();
    assert_eq!(error, "thin.F16: it has 4000 bytes, and a VGA font of 16 rows has 4096");
}

#[test]
fn a_font_with_no_glyphs_is_refused() {
    assert_eq!(load_error("STARTFONT 2.1\nFONTBOUNDINGBOX 8 16 0 -4\nENDFONT"), "font: it has no glyphs");
}

#[test]
fn a_font_with_huge_glyphs_is_refused() {
    assert_eq!(
        load_error(BDF.replace("FONTBOUNDINGBOX 2 2", "FONTBOUNDINGBOX 2 99999")),
        "font: its glyphs are 2x99999 pixels, and each side must be from 1 to 256"
    );
}

#[test]
fn a_psf2_font_is_read_by_its_table() {
    assert_has_expected_a(&load(PSF2));
}

#[test]
fn a_psf1_font_with_no_table_is_in_the_order_of_code_page_437() {
    let header_for_one_row: &[u8] = b"\x36\x04\0\x01";
    let before_a = [0; 65];
    let from_a = [0x0f; 191];
    let font = load([header_for_one_row, &before_a, &from_a].concat());
    assert_eq!(font.glyph_count(), 256);
    assert_eq!(coverage(&font, 'A'), [0, 0, 0, 0, 255, 255, 255, 255]);
}

#[test]
fn a_psf1_font_of_512_glyphs_has_them_all_as_tiles() {
    let header_for_512_of_one_row: &[u8] = b"\x36\x04\x01\x01";
    let font = load([header_for_512_of_one_row, &[0; 511], &[0x80]].concat());
    assert_eq!(font.glyphs().len(), 512);

    let last = font.picture(Glyph::tile(511), Attributes::empty(), font.cell_size());
    assert_eq!(last.pixels()[..2], [[255, 255, 255, 255], [255, 255, 255, 0]]);
}

#[test]
fn a_sadconsole_font_may_be_loose_json() {
    assert_has_expected_a(&load(SADCONSOLE));
}

#[test]
fn an_early_sadconsole_font_has_cells_for_glyphs() {
    let early = SADCONSOLE.replace("GlyphW", "CellW").replace("GlyphH", "CellH").replace("GlyphP", "CellP");
    assert_has_expected_a(&load(early));
}

#[test]
fn a_sadconsole_font_may_name_its_image_from_the_programs_folder() {
    assert_has_expected_a(&load_named("art/early.font", SADCONSOLE).unwrap());
}

#[test]
fn brackets_in_a_string_are_not_nesting() {
    let name = format!("Name: '{}', filepath", "[".repeat(100));
    assert_has_expected_a(&load(SADCONSOLE.replace("filepath", &name)));
}

#[test]
fn a_sadconsole_font_names_glyphs() {
    assert_eq!(load(SADCONSOLE).named("dot"), Some((Glyph::tile(3), Flip::VERTICAL)));
}

#[test]
fn a_sadconsole_font_that_does_not_fit_its_image_says_both_sizes() {
    assert_eq!(
        load_error(SADCONSOLE.replace("GlyphPadding: 1", "Columns: 16")),
        "font: art\\sheet.png: the image is 7x7 pixels, and its grid needs 32x6"
    );
}

#[test]
fn a_sadconsole_font_names_its_missing_image() {
    let error = load_error(SADCONSOLE.replace("sheet", "gone"));
    let expected = "font: cannot read the image art\\gone.png, which should hold its glyphs of 2x2 pixels";
    assert!(error.starts_with(expected), "{error}");
}

#[test]
fn deeply_nested_json_is_refused() {
    // A count of brackets would be deceived by those in strings and comments.
    for level in ["{a:", "{'}':", "{a: ['\\']]',", "{/* } */a:", "{// }\u{2028}a:"] {
        let error = load_error(level.repeat(100_000));
        assert!(error.starts_with("font: it is nested more deeply than the limit of 64 at line "), "{error}");
    }
}

#[test]
fn a_sheet_that_does_not_divide_into_tiles_says_what_to_give() {
    assert_eq!(
        load_error(sheet((33, 32), Color::BLACK, Point::ZERO)),
        "font: the image is 33x32 pixels, which does not divide into 16 columns and 16 rows; \
         give the size of a tile, or its .font file"
    );
}

#[test]
fn no_damaged_font_panics() {
    let truetype_header = b"\0\x01\0\0\0\x01\0\0\0\0\0\0head";
    let assets = sadconsole_assets();
    let mut random = fastrand::Rng::with_seed(1);
    for valid in [BDF.as_bytes(), PSF2, SADCONSOLE.as_bytes(), truetype_header] {
        for _ in 0..2000 {
            let length = valid.len() - random.usize(..3);
            let mut bytes = valid[..length].to_vec();
            let at = random.usize(..length);
            bytes[at] = *random.choice(b"09-\xff\0 \x01").unwrap();

            if let Ok(font) = load_font(&assets.clone().with("font", bytes), "font", FontOptions::default()) {
                let letter = font.picture('A'.into(), Attributes::BOLD, font.cell_size());
                assert_eq!(letter.size(), font.cell_size());
            }
        }
    }
}
