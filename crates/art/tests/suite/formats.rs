//! Telling a file's format, whatever it is called.

use fastrand::Rng;
use runegrid_art::{ArtFormat, ArtOptions, Artwork, Content, Encoding, Sample};
use runegrid_core::{Color, Embedded, Size};

use crate::fixtures::{SADCONSOLE_SURFACE, SauceRecord, gzip, load_error, png, rexpaint_layers, xbin};

fn content(name: &str, file: &[u8]) -> Content {
    Sample::of(file).identify(name.as_ref()).content
}

fn noise(length: usize, seed: u64) -> Vec<u8> {
    let mut bytes = vec![0; length];
    Rng::with_seed(seed).fill(&mut bytes);
    bytes
}

fn load(name: &str, file: &[u8]) -> Artwork {
    Artwork::load(&Embedded::new().with(name, file.to_vec()), name).unwrap()
}

#[test]
fn a_misnamed_file_is_read_as_what_it_is() {
    let files = [
        ("a.png", png((5, 5), |_| Color::RED)),
        ("a.xb", xbin()),
        ("a.xp", gzip(&rexpaint_layers())),
        ("a.surface", SADCONSOLE_SURFACE.into()),
        ("a.ans", b"\x1b[31mred".into()),
    ];
    for (name, file) in files {
        for wrong_name in ["a", "a.dat", "a.ans", "a.xp", "a.jpg"] {
            assert_eq!(load(wrong_name, &file).frames, load(name, &file).frames, "{name} as {wrong_name}");
        }
    }
}

#[test]
fn a_sheet_is_not_taken_for_playscii_art_by_the_names_of_its_layers() {
    let sheet =
        br#"{"frames": [], "meta": {"layers": [{"name": "tiles"}, {"name": "char"}, {"name": "fg"}]}}"#;
    assert_eq!(content("town.json", sheet), Content::Json);
}

#[test]
fn what_is_plainly_not_art_is_refused_by_its_name() {
    let files: [(&str, &[u8], &str); 7] = [
        ("ship.glb", b"glTF\x02\0\0\0\x20\0\0\0", "a glTF model"),
        ("jump", b"RIFF\x24\0\0\0WAVEfmt ", "a WAV sound"),
        ("slot.save", b"RUNESAVE\x01\0\0\0", "a Runegrid save"),
        ("main.rs", b"fn main() {}", "source code"),
        ("level.tmj", b"\xef\xbb\xbf{ \"height\": 1", "JSON"),
        ("level.tmx", b"<map width=\"1\">", "an XML document"),
        ("notes.gz", &gzip(b"Some notes"), "a gzip archive"),
    ];
    for (name, file, found) in files {
        assert_eq!(load_error(name, file), format!("{name}: this is {found}, not art"));
    }
}

#[test]
fn random_bytes_are_not_art_under_any_name() {
    for seed in 0..100 {
        for name in ["noise", "NOISE.DAT", "noise.ans", "noise.bin"] {
            assert_eq!(content(name, &noise(4000, seed)), Content::Binary, "{name}, seed {seed}");
        }
    }
}

#[test]
fn a_stated_encoding_makes_any_bytes_text_art() {
    let assets = Embedded::new().with("faces", [1; 100].to_vec());
    let options = ArtOptions { encoding: Some(Encoding::Cp437), ..ArtOptions::default() };
    assert_eq!(Artwork::load_with(&assets, "faces", &options).unwrap().size(), Size::new(80, 2));
}

#[test]
fn plain_text_with_an_unknown_extension_loads_as_art() {
    assert_eq!(load("title.art", b"Hello").surface().text_rows(), ["Hello"]);
}

#[test]
fn art_is_known_without_an_extension_of_art() {
    let signed = SauceRecord::default().appended_to(b"Hello");
    let files: [(&str, &[u8]); 6] = [
        ("LOGO.CIA", b"Hello"),
        ("colours", b"\x1b[1;31mHello"),
        ("credited", &signed),
        ("dos", b"\xdb\xdb\xb2\xb1\xb0 Hello \xb0\xb1\xb2\xdb\xdb"),
        ("unicode", "╔═══════╗\n║ Hello ║".as_bytes()),
        ("ascii", b" /\\_/\\\n( o.o )\n > ^ <"),
    ];
    for (name, file) in files {
        assert_eq!(content(name, file), Content::Art(ArtFormat::Ansi), "{name}");
    }
}

#[test]
fn a_chart_of_all_the_glyphs_is_art() {
    let chart: Vec<u8> = (0..=255).collect();
    assert_eq!(content("chart.ans", &chart), Content::Art(ArtFormat::Ansi));
}

#[test]
fn prose_is_only_text() {
    for file in
        [&b"Permission is hereby granted, free of charge"[..], b"Cr\xe8me br\xfbl\xe9e \xe0 la fa\xe7on"]
    {
        assert_eq!(content("LICENSE", file), Content::Text);
    }
}

#[test]
fn a_notice_in_capitals_is_not_a_groups_art() {
    assert_eq!(content("LICENSE.MIT", b"Free to use"), Content::Text);
}

#[test]
fn russian_in_an_old_code_page_is_not_blocks() {
    let koi8 = b"\xd0\xd2\xc9\xd7\xc5\xd4, \xc4\xcf\xd2\xcf\xc7\xcf\xca \xc4\xd2\xd5\xc7";
    assert_eq!(content("letter", koi8), Content::Text);
}

#[test]
fn fortran_is_not_a_raw_font() {
    assert_eq!(content("VGA.F08", &[0; 2048]), Content::Font);
    assert_eq!(content("solver.f08", b"program solver\nend program"), Content::Text);
}
