//! FIGlet's and TOIlet's fonts.

use std::io::Write;

use flate2::write::{DeflateEncoder, GzEncoder};
use flate2::{Compression, Crc};
use runegrid_art::{ArtError, ArtErrorKind, Banner, BannerKind};
use runegrid_core::{Color, Embedded, Size};

// The end of a header: the old layout, the lines of comment, and perhaps the direction and the full layout.
const FULL_WIDTH: &str = "-1 1";
const KERNING: &str = "0 1";
const UNIVERSAL: &str = "0 1 0 128";
const ALL_RULES: &str = "63 1 0 191";

/// A font with these `letters`, whose rows are separated by `\n`. Each other letter is empty.
fn font(layout: &str, letters: &[(char, &str)]) -> String {
    let height = letters[0].1.split('\n').count();
    let mut lines = vec![format!("flf2a$ {height} {height} 20 {layout}"), "A comment.".to_owned()];
    for character in (' '..='~').chain("ÄÖÜäöüß".chars()) {
        match letters.iter().find(|letter| letter.0 == character) {
            Some((_, rows)) => lines.push(format!("{}@@", rows.replace('\n', "@\n"))),
            None => lines.extend(vec!["@".to_owned(); height]),
        }
    }
    lines.join("\n") + "\n"
}

fn load(file: impl Into<Vec<u8>>) -> Result<Banner, ArtError> {
    Banner::load(&Embedded::new().with("tiny.flf", file.into()), "tiny.flf")
}

fn draw(file: impl Into<Vec<u8>>, text: &str) -> Vec<String> {
    load(file).unwrap().draw(text, Color::RED).unwrap().text_rows()
}

fn error_of(file: impl Into<Vec<u8>>) -> String {
    load(file).unwrap_err().to_string()
}

/// What a letter that ends in `left` and one that begins with `right` make.
fn joined(layout: &str, left: char, right: char) -> String {
    draw(font(layout, &[('a', &format!("a{left}")), ('b', &format!("{right}b"))]), "ab").concat()
}

fn slanted(layout: &str) -> String {
    font(layout, &[('a', "  / \n /  ")])
}

fn zipped(file: &[u8]) -> Vec<u8> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(file).unwrap();
    let packed = encoder.finish().unwrap();
    let mut checksum = Crc::new();
    checksum.update(file);
    let sizes = [checksum.sum(), packed.len() as u32, file.len() as u32].map(u32::to_le_bytes);
    [b"PK\x03\x04\x14\0\0\0\x08\0\0\0\0\0", sizes.as_flattened(), b"\x01\0\0\0-", &packed].concat()
}

#[test]
fn a_font_is_told_by_its_content_and_named_for_its_file() {
    let assets = Embedded::new().with("fonts/lean.tdf", slanted(KERNING).into_bytes());
    let banner = Banner::load(&assets, "fonts/lean.tdf").unwrap();
    assert_eq!((banner.kind, banner.name.as_str()), (BannerKind::Figlet, "lean"));
}

#[test]
fn at_full_width_letters_keep_their_margins() {
    assert_eq!(draw(slanted(FULL_WIDTH), "aa"), ["  /   /", " /   /"]);
}

#[test]
fn kerned_letters_move_together_until_they_touch() {
    assert_eq!(draw(slanted(KERNING), "aa"), [" //", "//"]);
}

#[test]
fn spacing_sets_letters_apart_at_their_full_widths() {
    let mut banner = load(slanted(KERNING)).unwrap();
    banner.spacing = 1;
    assert_eq!(banner.draw("aa", Color::RED).unwrap().text_rows(), ["  /    /", " /    /"]);
}

#[test]
fn each_rule_smushes_its_pairs_and_no_other_rule_does() {
    let cases = [
        (1, '#', '#', "a#b"),
        (2, '_', '/', "a/b"),
        (2, '<', '_', "a<b"),
        (4, '|', '[', "a[b"),
        (4, '(', '\\', "a(b"),
        (8, ']', '[', "a|b"),
        (8, '(', ')', "a|b"),
        (16, '/', '\\', "a|b"),
        (16, '\\', '/', "aYb"),
        (16, '>', '<', "aXb"),
        (32, '$', '$', "a b"),
    ];
    for (rule, left, right, smushed) in cases {
        assert_eq!(joined(&format!("0 1 0 {}", 128 + rule), left, right), smushed);
        assert_eq!(joined(&format!("0 1 0 {}", 191 - rule), left, right).len(), 4, "{left}{right}");
    }
}

#[test]
fn the_old_layout_gives_the_rules_if_there_is_no_other() {
    assert_eq!(joined("2 1", '_', '|'), "a|b");
}

#[test]
fn universal_smushing_shows_the_later_character_unless_it_is_a_hard_blank() {
    assert_eq!([joined(UNIVERSAL, 'x', 'y'), joined(UNIVERSAL, 'x', '$')], ["ayb", "axb"]);
}

#[test]
fn a_hard_blank_keeps_letters_apart() {
    assert_eq!(joined(ALL_RULES, '$', '|'), "a |b");
}

#[test]
fn a_letter_of_one_column_is_not_smushed() {
    assert_eq!(draw(font(ALL_RULES, &[('l', "|")]), "ll"), ["||"]);
}

#[test]
fn a_font_may_run_from_right_to_left() {
    assert_eq!(draw(font("16 1 1", &[('a', "/a"), ('b', "b\\")]), "ab"), ["bYa"]);
}

#[test]
fn each_line_of_text_has_its_own_rows() {
    assert_eq!(draw(slanted(KERNING), "a\r\n\naa"), [" /", "/", "", "", " //", "//"]);
}

#[test]
fn german_and_tagged_letters_are_drawn() {
    let tags = "233 decimal\n1@\n-2\nunreachable@\n0x416\n2@\n0361 octal\n3@\n";
    assert_eq!(draw(font(KERNING, &[('ß', "ss")]) + tags, "ßéЖñ"), ["ss123"]);
}

#[test]
fn a_missing_character_is_left_out() {
    assert_eq!(draw(font(FULL_WIDTH, &[('a', "a")]), "aAЖa"), ["aa"]);
}

#[test]
fn letter_zero_stands_for_a_missing_character() {
    assert_eq!(draw(font(FULL_WIDTH, &[('a', "a")]) + "0\n?@\n", "aЖ"), ["a?"]);
}

#[test]
fn has_is_false_for_an_empty_letter() {
    let banner = load(slanted(KERNING)).unwrap();
    assert_eq!(['a', 'b', 'Ж'].map(|character| banner.has(character)), [true, false, false]);
}

#[test]
fn wide_glyphs_and_accents_take_their_columns() {
    let banner = load(font(FULL_WIDTH, &[('a', "Ａe\u{301}")])).unwrap();
    assert_eq!(banner.draw("aa", Color::RED).unwrap().size(), Size::new(6, 1));
}

#[test]
fn a_font_is_read_however_it_was_saved() {
    let file = font(KERNING, &[('a', "´¯\n·é")]);
    let mut gzipped = GzEncoder::new(Vec::new(), Compression::fast());
    gzipped.write_all(file.as_bytes()).unwrap();
    let variants: [(&str, Vec<u8>); 9] = [
        ("CRLF", file.replace('\n', "\r\n").into()),
        ("CR", file.replace('\n', "\r").into()),
        ("trailing spaces", file.replace('\n', " \n").into()),
        ("no last newline", file.trim_end().into()),
        ("a byte-order mark", format!("\u{feff}{file}").into()),
        ("UTF-16", format!("\u{feff}{file}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("Latin-1", file.chars().map(|character| character as u8).collect()),
        ("zip", zipped(file.as_bytes())),
        ("gzip", gzipped.finish().unwrap()),
    ];
    for (name, variant) in variants {
        assert_eq!(draw(variant, "aa"), ["´¯´¯", "·é·é"], "{name}");
    }
}

#[test]
fn a_toilet_font_keeps_its_own_colours_and_takes_the_rest() {
    let file = font(FULL_WIDTH, &[('a', "\x1b[0;1;33;44mx\x1b[0my")]).replace("flf2", "tlf2");
    let cells = load(file).unwrap().draw("a", Color::RED.on(Color::BLACK)).unwrap();
    let styles: Vec<_> = cells.row(0).iter().map(|cell| cell.style()).collect();
    assert_eq!(styles, [Color::hex(0xffff55).on(Color::hex(0x0000aa)), Color::RED.on(Color::BLACK)]);
}

#[test]
fn a_colour_code_may_follow_the_end_mark() {
    let file = font(FULL_WIDTH, &[('a', "\x1b[31mx")]).replace("x@@", "x@@\x1b[0m");
    assert_eq!(draw(file, "aa"), ["xx"]);
}

#[test]
fn a_font_that_is_cut_short_is_refused() {
    let file: String = slanted(KERNING).split_inclusive('\n').take(69).collect();
    assert_eq!(error_of(file), "tiny.flf: the file is cut short: it ends at line 69, in the letter 'A'");
}

#[test]
fn a_bad_header_is_refused() {
    assert_eq!(error_of("flf2a$ 6 five"), "tiny.flf: line 1: the header has no number for the baseline");
}

#[test]
fn other_text_is_refused() {
    assert_eq!(error_of("flf"), "tiny.flf: it does not begin as a FIGlet font does");
}

#[test]
fn letters_that_are_too_tall_are_refused() {
    let message = "tiny.flf: line 1: the letters are 2000000000 rows high, and must be from 1 to 512";
    assert_eq!(error_of("flf2a$ 2000000000 1 1 0 0"), message);
}

#[test]
fn a_letter_that_is_too_wide_is_refused() {
    let file = font(KERNING, &[(' ', &"x".repeat(1025))]);
    assert_eq!(error_of(file), "tiny.flf: line 3: a letter is 1025 wide, and the limit is 1024");
}

#[test]
fn a_zip_that_unpacks_to_too_much_is_refused() {
    let message = "tiny.flf: it unpacks to more than the limit of 16777216 bytes";
    assert_eq!(error_of(zipped(&vec![b' '; (1 << 24) + 1])), message);
}

#[test]
fn text_that_is_too_large_is_refused() {
    let banner = load(slanted(FULL_WIDTH)).unwrap();
    for text in ["a".repeat(99_999), "\n".repeat(99_999)] {
        let error = banner.draw(&text, Color::RED).unwrap_err();
        assert!(matches!(error, ArtErrorKind::TooLarge(_)), "{error}");
    }
}

#[test]
fn a_damaged_font_is_refused_by_name_or_draws_no_control_character() {
    let plain = font(ALL_RULES, &[('a', "\x1b[31m/$ \n _勇"), ('b', "  |\n\\  ")]) + "0xe9\nx@\ny@@\n";
    let files = [
        plain.clone().into_bytes(),
        plain.replace("63 1 0", "63 1 1").into_bytes(),
        zipped(plain.as_bytes()),
    ];
    let mut random = fastrand::Rng::with_seed(20);
    for _ in 0..3000 {
        let mut file = random.choice(&files).unwrap().clone();
        for _ in 0..random.usize(1..8) {
            let at = random.usize(..file.len());
            file[at] = if random.bool() { random.u8(..) } else { random.choice(*b" \n@$19-").unwrap() };
        }
        if random.usize(..8) == 0 {
            file.truncate(random.usize(..file.len()));
        }
        match load(file) {
            Ok(banner) => {
                let drawn = banner.draw("ab é\n!ba0123~", Color::RED).unwrap().text_rows().concat();
                assert_eq!(drawn.find(char::is_control), None);
            }
            Err(error) => assert_eq!(error.file.to_str(), Some("tiny.flf")),
        }
    }
}
