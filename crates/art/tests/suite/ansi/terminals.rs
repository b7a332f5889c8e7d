//! Art in a DOS code page that was made in a terminal.

use runegrid_art::{Ansi, Encoding};

use super::{cells, rows};
use crate::fixtures::SauceRecord;

const FULL_ROW: [u8; 80] = [0xdf; 80];
const TRUE_COLOR: &[u8] = b"\x1b[38;2;9;0;90;48;2;0;20;60m";

/// Three full rows, each between `codes` and a line break.
fn full_rows(codes: &[u8]) -> Vec<u8> {
    [codes, &FULL_ROW, b"\x1b[m\r\n"].concat().repeat(3)
}

#[test]
fn art_from_a_terminal_has_no_blank_row_after_a_full_one() {
    for codes in [TRUE_COLOR, b"\x1b[48:5:17m", b"\x1b[39;49m", b"\x1b[91m", b"\x1b(B", b"\x1b]0;sky\x07"] {
        assert_eq!(rows(full_rows(codes)), vec!["▀".repeat(80); 3], "{}", codes.escape_ascii());
    }
}

#[test]
fn ascii_art_from_unix_has_no_blank_row_after_a_full_one() {
    assert_eq!(cells(format!("\x1b[31m{}\n", "#".repeat(80)).repeat(3)).height(), 3);
}

#[test]
fn dos_art_keeps_its_blank_row_after_a_full_one() {
    for codes in [&b"\x1b[1;34m"[..], b"\x1b[1;38;5;48t"] {
        assert_eq!(cells(full_rows(codes)).height(), 5, "{}", codes.escape_ascii());
    }
}

#[test]
fn the_height_in_a_sauce_record_shows_which_wrap_the_art_counts_on() {
    for height in [3, 5] {
        let file = SauceRecord { rows: height, ..SauceRecord::default() }.appended_to(&full_rows(TRUE_COLOR));
        assert_eq!(cells(file).height(), i32::from(height));
    }
}

#[test]
fn a_height_that_suits_neither_wrap_is_passed_over() {
    let file = SauceRecord { rows: 25, ..SauceRecord::default() }.appended_to(&full_rows(TRUE_COLOR));
    assert_eq!(cells(file).height(), 3);
}

#[test]
fn a_height_that_counts_a_single_blank_row_keeps_it() {
    let art = [TRUE_COLOR, &FULL_ROW, b"\r\nend\r\n"].concat();
    assert_eq!(cells(SauceRecord { rows: 3, ..SauceRecord::default() }.appended_to(&art)).height(), 3);
}

#[test]
fn art_from_a_wide_terminal_is_as_wide_as_its_rows() {
    let links = b"\x1b]8;;file:///sky\x07\x1b]8;;\x1b\\";
    for codes in [TRUE_COLOR, b"\x1b[38;5;17m", b"\x1b[91m", links] {
        for width in [81, 132, 160] {
            let row = [codes, b"\x1b[2C", &vec![0xdf; width - 2], b"\x1b[m\r\n"].concat();
            let wanted = vec![format!("  {}", "▀".repeat(width - 2)); 3];
            assert_eq!(rows([b"\x1b[2J\x1b[H".as_slice(), &row.repeat(3)].concat()), wanted);
        }
    }
}

#[test]
fn art_in_true_colour_with_ragged_lines_wraps_at_80_columns() {
    let art = [TRUE_COLOR, &[0xdf; 170], b"\r\n", &[0xdf; 90], b"\r\n"].concat();
    let lengths: Vec<usize> = rows(art).iter().map(|row| row.chars().count()).collect();
    assert_eq!(lengths, [80, 80, 10, 80, 10]);
}

#[test]
fn art_in_true_colour_may_move_on_from_a_full_row() {
    assert_eq!(rows([TRUE_COLOR, &FULL_ROW, b"\x1b[2Cx"].concat()), ["▀".repeat(80), "  x".into()]);
}

const SIGNS: [&[u8]; 6] = [
    b"\x1b[33m\xb2 \x1b]8;;file:///notes\x07the inn\x1b]8;;\x07 \xb2\r\n",
    b"\xb2 \x1b]8;id=1;file:///notes\x1b\\the inn\x1b]8;;\x1b\\ \xb2",
    b"\x1b]0;caf\x82\x07\xb2 the inn \xb2",
    b"\xb2 the\x1b]104\x07 inn \xb2",
    b"\xb2 the\x1bPq#0;2;0;0;0~~\x1b\\ inn \xb2",
    b"\xb2 the\x1b_Ga=T;AAAA\x1b\\ inn \xb2",
];

#[test]
fn links_titles_and_images_are_not_printed() {
    for sign in SIGNS {
        assert_eq!(rows(sign), ["▓ the inn ▓"], "{}", sign.escape_ascii());
    }
}

#[test]
fn a_link_may_be_cut_anywhere() {
    for sign in SIGNS {
        let mut ansi = Ansi::new(Encoding::Cp437, None);
        for piece in sign.chunks(1) {
            ansi.feed(piece).unwrap();
        }
        assert_eq!(ansi.into_surface(), cells(sign), "{}", sign.escape_ascii());
    }
}

#[test]
fn what_does_not_end_as_a_control_string_is_drawn() {
    assert_eq!(rows(b"\xb2\x1b]one\x07\r\n\x1bP\xb0\x1b[31m\xb1\r\n\x1b]5;end"), ["▓]one•", "P░▒", "]5;end"]);
    assert_eq!(rows(b"\xb2\x1b_kept\x1alost"), ["▓_kept"]);
}
