//! The font that a SAUCE record names.

use std::collections::HashMap;
use std::fs;

use runegrid_art::{ArtOptions, Artwork, Encoding};
use runegrid_core::{Embedded, Size};
use runegrid_raster::Font;

use super::rows;
use crate::fixtures::{SauceRecord, load, load_surface};

fn in_font(font: &str, body: &[u8]) -> Vec<u8> {
    SauceRecord { font, columns: 2, ..SauceRecord::default() }.appended_to(body)
}

fn picture_size(font_name: &str, font: &Font) -> Size {
    let art = load("a.ans", in_font(font_name, b"\x1b[31m\xdb\r\n\xb2")).unwrap();
    art.picture(0, font).unwrap().size()
}

#[test]
fn an_amiga_font_is_latin_1() {
    let file = SauceRecord { font: "Amiga Topaz 2+", ..SauceRecord::default() };
    assert_eq!(rows(file.appended_to(b"\xaf\xaf\xb7.\xa6 tower\xad\x85\x7f\r\n")), ["¯¯·.¦ tower- ▒"]);
}

#[test]
fn an_ibm_font_names_its_code_page() {
    let cases: [(&str, &[u8], &str); 12] = [
        ("IBM VGA", b"\x9b\xb5", "¢╡"),
        ("IBM VGA 850", b"\x9b\xb5", "øÁ"),
        ("IBM VGA50 866", b"\x86\xdb", "Ж█"),
        ("ibm ega 737  ", b"\x80\x01", "Α☺"),
        ("IBM VGA 857", b"\xd5\x98", " İ"),
        ("IBM VGA 858", b"\xd5\xd6", "€Í"),
        ("IBM VGA 720", b"\xaf\xf7", "»≈"),
        ("IBM VGA 775", b"\xfd\xcf", "²Ž"),
        ("IBM VGA KAM", b"\xad\xae", "§«"),
        ("IBM VGA MAZ", b"\xa7\xa8", "ż¿"),
        ("IBM VGA MIK", b"\xd8\xd9", "╝┘"),
        ("A font of the future", b"\x9b\xb5", "¢╡"),
    ];
    for (font, body, text) in cases {
        assert_eq!(rows(in_font(font, body)), [text], "{font}");
    }
}

#[test]
fn a_named_font_outweighs_bytes_that_are_utf8_by_chance() {
    assert_eq!(rows(in_font("IBM VGA50", b"\xdb\xb2")), ["█▓"]);
}

#[test]
fn blocks_in_utf8_outweigh_a_named_font() {
    assert_eq!(rows(in_font("IBM VGA", "█é".as_bytes())), ["█é"]);
}

#[test]
fn screen_memory_is_in_its_code_page_too() {
    assert_eq!(load_surface("a.bin", in_font("IBM VGA 866", b"\x86\x07")).text_rows(), ["Ж"]);
}

#[test]
fn an_encoding_in_the_options_overrides_the_code_page() {
    let assets = Embedded::new().with("a.ans", in_font("IBM VGA 866", b"\x86"));
    let options = ArtOptions { encoding: Some(Encoding::Cp437), ..ArtOptions::default() };
    assert_eq!(Artwork::load_with(&assets, "a.ans", &options).unwrap().surface().text_rows(), ["å"]);
}

#[test]
fn the_picture_has_the_height_of_the_named_font() {
    let names = ["IBM VGA", "IBM VGA50", "IBM EGA43 850", "IBM EGA", "IBM VGA25G", "Amiga mOsOul"];
    assert_eq!(names.map(|name| picture_size(name, &Font::built_in()).height), [32, 16, 16, 28, 38, 32]);
}

#[test]
fn a_font_from_a_file_keeps_its_own_height() {
    let font = Font::from_bitmaps(Size::new(9, 10), Vec::new(), HashMap::new()).unwrap();
    assert_eq!(picture_size("IBM VGA50", &font), Size::new(18, 20));
}

#[test]
fn art_is_saved_in_the_font_that_it_names() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.ans");
    load("a.ans", in_font("IBM VGA50 866", b"\x86\xdb")).unwrap().save(&path, &Font::built_in()).unwrap();

    let saved = load("a.ans", fs::read(path).unwrap()).unwrap();
    assert_eq!(saved.surface().text_rows(), ["Ж█"]);
    assert_eq!(saved.font_or(&Font::built_in()).cell_size(), Size::new(8, 8));
}
