//! Breaking text into rows.

use runegrid_core::{Align, Cursor, Surface, Text, text};

fn wrapped(source: &str, width: i32) -> Vec<&str> {
    text::wrap(source, width).into_iter().map(|row| &source[row]).collect()
}

#[test]
fn rows_break_at_spaces_hyphens_and_newlines() {
    let rows = wrapped("  a well-known   tale\r\n\nends ", 9);
    assert_eq!(rows, ["  a well-", "known", "tale", "", "ends "]);
}

#[test]
fn a_row_is_measured_in_columns_and_never_starts_with_closing_punctuation() {
    assert_eq!(wrapped("勇者は。e\u{301}e\u{301}", 6), ["勇者", "は。e\u{301}e\u{301}"]);
}

#[test]
fn with_no_room_each_glyph_has_a_row() {
    assert_eq!(wrapped("勇a", 0), ["勇", "a"]);
}

#[test]
fn empty_text_has_one_row() {
    assert_eq!(wrapped("", 5), [""]);
}

/// Checks that a string, styled text and a cursor all break `source` into `rows`.
#[track_caller]
fn assert_breaks_into(source: &str, width: i32, rows: &[&str]) {
    let visible = |row: &&str| Text::from(*row).to_string();
    assert_eq!(wrapped(source, width).iter().map(visible).collect::<Vec<_>>(), rows, "a string");

    let mut printed = Surface::new((width, rows.len() as i32));
    printed.print_wrapped(printed.area(), source, Align::Left);
    assert_eq!(printed.text_rows(), rows, "styled text");

    let mut written = Surface::new(printed.size());
    Cursor::default().on(&mut written).write(source);
    assert_eq!(written.text_rows(), rows, "a cursor");

    let mut typed = Surface::new(printed.size());
    let mut cursor = Cursor::default();
    for letter in Text::from(source).letters() {
        cursor.on(&mut typed).write_letter(letter);
    }
    assert_eq!(typed.text_rows(), rows, "a cursor, a letter at a time");
}

#[test]
fn no_row_ends_in_an_opening_bracket() {
    assert_breaks_into("彼は「はい」と言う", 6, &["彼は", "「は", "い」と", "言う"]);
}

#[test]
fn no_row_starts_with_a_small_kana_or_a_long_vowel() {
    assert_breaks_into("あのショート", 8, &["あの", "ショート"]);
}

#[test]
fn a_zero_width_space_is_a_break() {
    assert_breaks_into("iron\u{200b}sword", 7, &["iron", "sword"]);
}

#[test]
fn a_soft_hyphen_is_a_break() {
    assert_breaks_into("Lang\u{ad}schwert", 8, &["Lang", "schwert"]);
}

#[test]
fn a_word_joiner_forbids_a_break() {
    assert_breaks_into("an x-\u{2060}ray", 6, &["an", "x-ray"]);
}

#[test]
fn a_no_break_space_is_no_break() {
    assert_breaks_into("pay 10\u{a0}gp", 7, &["pay", "10\u{a0}gp"]);
}

#[test]
fn rows_break_after_dashes_and_slashes_but_not_inside_numbers() {
    assert_breaks_into("yes—and/or", 5, &["yes—", "and/", "or"]);
    assert_breaks_into("hp -10/20", 7, &["hp", "-10/20"]);
}

#[test]
fn punctuation_after_a_space_stays_with_its_word() {
    assert_breaks_into("ah oui !", 7, &["ah", "oui !"]);
}

#[test]
fn a_space_is_a_break_if_the_rules_allow_no_other() {
    assert_breaks_into("use .config", 8, &["use", ".config"]);
}

#[test]
fn rows_break_beside_flags_and_emoji() {
    assert_breaks_into("ab🇫🇷🇩🇪🎵cde", 4, &["ab🇫🇷", "🇩🇪🎵", "cde"]);
}

#[test]
fn a_word_that_moves_down_and_still_does_not_fit_is_cut() {
    assert_breaks_into("-勇」」」", 7, &["-", "勇」」", "」"]);
}

struct Case {
    source: String,
    width: i32,
}

fn random_cases() -> Vec<Case> {
    const PIECES: [&str; 12] = ["a", "bc", " ", "  ", "勇", "e\u{301}", "\n", "-", "。", "「", "!", "/"];
    let mut random = fastrand::Rng::with_seed(5);
    let mut cases = Vec::new();
    for _ in 0..20_000 {
        let length = random.usize(..12);
        let source = (0..length).map(|_| random.choice(PIECES).unwrap()).collect();
        cases.push(Case { source, width: random.i32(2..8) });
    }
    cases
}

#[test]
fn every_row_fits() {
    for Case { source, width } in random_cases() {
        for row in wrapped(&source, width) {
            assert!(text::width(row) <= width, "{row:?} of {source:?} is wider than {width}");
        }
    }
}

#[test]
fn wrapping_loses_nothing_but_spaces_and_newlines() {
    for Case { source, width } in random_cases() {
        let joined = wrapped(&source, width).concat();
        assert_eq!(joined.replace(' ', ""), source.replace([' ', '\n'], ""), "at {width}");
    }
}

#[test]
fn styled_text_takes_as_many_rows_as_a_string() {
    for Case { source, width } in random_cases() {
        let styled_rows = Text::from(&source).wrap(width);
        assert_eq!(styled_rows.len(), wrapped(&source, width).len(), "{source:?} at {width}");
    }
}
