//! Breaking text into rows.

use runegrid_core::{Text, text};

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

struct Case {
    source: String,
    width: i32,
}

fn random_cases() -> Vec<Case> {
    const PIECES: [&str; 9] = ["a", "bc", " ", "  ", "勇", "e\u{301}", "\n", "-", "。"];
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
