//! Art files that are damaged, or whose headers are false.

use fastrand::Rng;
use runegrid_art::{ArtError, Artwork, Banner};
use runegrid_core::{Color, Embedded};

use crate::animations::{animated_webp, webp};
use crate::fixtures::{
    PLAYSCII, PLAYSCII_PATH, SADCONSOLE_SURFACE, SauceRecord, gif, gzip, little_endian, load_error,
    playscii_assets, png, rexpaint_layers, thedraw_fonts, xbin,
};
use crate::images::tga;

/// Checks that the error names the file and begins with `cause`, and that finding it took under a megabyte.
#[track_caller]
fn assert_refused_cheaply(name: &str, bytes: &[u8], cause: &str) {
    let mut error = String::new();
    let peak_bytes = allocation_counter::measure(|| error = load_error(name, bytes)).bytes_max;
    assert!(error.starts_with(&format!("{name}: {cause}")), "{error}");
    assert!(peak_bytes < 1 << 20, "{name} took {peak_bytes} bytes");
}

#[test]
fn a_false_size_is_refused() {
    let rexpaint = gzip(&little_endian(&[-1, 1, 100_000, 100_000]));
    assert_refused_cheaply("a.xp", &rexpaint, "it is 100000x100000 cells, and the limit is 4194304");

    assert_refused_cheaply("a.xb", b"XBIN\x1a\xff\xff\xff\xff\x10\x04", "it is 65535x65535 cells");

    let playscii = PLAYSCII.replace(r#""width": 2, "height": 1"#, r#""width": 100000, "height": 100000"#);
    assert_refused_cheaply("a.psci", playscii.as_bytes(), "it is 100000x100000 cells");

    let mut gif = gif(1, 2);
    let side = 8192_u16.to_le_bytes();
    gif[6..8].copy_from_slice(&side);
    gif[8..10].copy_from_slice(&side);
    assert_refused_cheaply("a.gif", &gif, "the animation has 2 frames of 8192x8192 pixels");
}

#[test]
fn a_gzip_bomb_is_refused() {
    assert_refused_cheaply("a.xp", &gzip(&vec![0; 1 << 22]), "it claims 0 layers");
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    assert_refused_cheaply("a.xp", &gzip(&rexpaint_layers()[..30]), "the file is cut short");
    assert_refused_cheaply("a.xb", &xbin()[..200], "the file is cut short");
}

#[test]
fn the_error_for_a_file_in_the_wrong_format_names_its_real_format() {
    assert_refused_cheaply("a.ans", b"%PDF-1.4", "this is a PDF document, not ANSI art");
    assert_refused_cheaply("a.png", &thedraw_fonts(), "this is a TheDraw font, not a picture");
    assert_refused_cheaply("a.xp", b"PK\x03\x04", "this is a zip archive, not REXPaint art");
}

/// A name and a valid file in each format. The REXPaint art is not yet compressed.
fn valid_files() -> [(&'static str, Vec<u8>); 13] {
    let commands = b"\x1b[1;5;44m\xdb\x1b[3;4H\x1b[s\x1b[2J\x1b[9C\x1b[0;1;2;3ta\x1b[u\x1b[K\x1b[3b\x1b[1J";
    let ansi = SauceRecord { title: b"Title", columns: 9, ..SauceRecord::default() }.appended_to(commands);
    [
        ("a.ans", ansi.clone()),
        ("a.txt", "\x1b[38;5;9m勇e\u{301}\t\x1b[2D\x1b[4X\n".into()),
        ("a.bin", ansi),
        ("a.xb", xbin()),
        ("a.xp", rexpaint_layers()),
        (PLAYSCII_PATH, PLAYSCII.into()),
        ("a.png", png((5, 5), |_| Color::RED)),
        ("a.gif", gif(3, 2)),
        ("a.tga", tga(8, [255, 9])),
        ("a.webp", webp("RG.B")),
        ("b.webp", animated_webp(&["RG", ".B"])),
        ("a.tdf", thedraw_fonts()),
        ("a.surface", SADCONSOLE_SURFACE.into()),
    ]
}

pub fn damaged(valid: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut bytes = valid.to_vec();
    for _ in 0..random.usize(1..4) {
        let at = random.usize(..bytes.len());
        match random.u8(..8) {
            0 => bytes.truncate(at + 1),
            1..3 => bytes[at] = random.u8(b'0'..=b'9'),
            3..6 => bytes[at] = random.u8(..),
            _ => bytes[at] = valid[random.usize(..valid.len())],
        }
    }
    bytes
}

/// All the text that a program could print from the file `name`.
fn text_of(assets: &Embedded, name: &str) -> Result<String, ArtError> {
    if name != "a.tdf" {
        let art = Artwork::load(assets, name)?;
        return Ok(art.surface().to_string() + &art.sauce.unwrap_or_default().title);
    }
    let mut text = String::new();
    for banner in Banner::load_all(assets, name)? {
        text += &banner.name;
        text += &match banner.draw("A!~", Color::RED) {
            Ok(cells) => cells.to_string(),
            Err(error) => error.to_string(),
        };
    }
    Ok(text)
}

#[test]
fn no_damaged_file_panics_or_gives_a_control_character() {
    let mut random = Rng::with_seed(9);
    let assets = playscii_assets();
    for (name, valid) in valid_files() {
        let mut has_loaded = false;
        for _ in 0..200 {
            let mut bytes = damaged(&valid, &mut random);
            // Damage to the compressed bytes would seldom get past gzip.
            if name == "a.xp" {
                bytes = gzip(&bytes);
            }
            let result = text_of(&assets.clone().with(name, bytes), name);
            has_loaded |= result.is_ok();

            let text = result.unwrap_or_else(|error| error.to_string());
            let control = text.chars().find(|&character| character.is_control() && character != '\n');
            assert_eq!(control, None, "{name}");
        }
        assert!(has_loaded, "no {name} got past its header");
    }
}
