//! Reading ANSI art.

mod named_fonts;
mod terminals;

use runegrid_art::{Ansi, ArtErrorKind, ArtOptions, Artwork, Encoding};
use runegrid_core::{Color, Embedded, Size, Style, Surface};

use crate::fixtures::{SauceRecord, load, load_error, load_surface};

fn cells(bytes: impl AsRef<[u8]>) -> Surface {
    load_surface("a.ans", bytes)
}

fn rows(bytes: impl AsRef<[u8]>) -> Vec<String> {
    cells(bytes).text_rows()
}

fn first_style(bytes: impl AsRef<[u8]>) -> Style {
    cells(bytes).row(0)[0].style()
}

fn colors(foreground: u32, background: u32) -> Style {
    Color::hex(foreground).on(Color::hex(background))
}

#[test]
fn the_width_in_a_sauce_record_is_where_it_wraps() {
    let file = SauceRecord { columns: 220, ..SauceRecord::default() }.appended_to(&[b'x'; 221]);
    assert_eq!(rows(file), ["x".repeat(220), "x".into()]);
}

#[test]
fn control_codes_in_a_sauce_title_become_glyphs() {
    let file = SauceRecord { title: b"Wide \x1b[2J\x82", ..SauceRecord::default() }.appended_to(b"x");
    assert_eq!(load("a.ans", file).unwrap().sauce.unwrap().title, "Wide ←[2Jé");
}

#[test]
fn a_sauce_record_is_found_before_padding_and_without_the_comments_that_it_claims() {
    let file = SauceRecord { columns: 132, comment_count: 3, ..SauceRecord::default() }.appended_to(b"x");
    for padding in [&b""[..], b"\r\n", &[0x1a; 90]] {
        assert_eq!(cells([&file, padding].concat()).size(), Size::new(132, 1));
    }
}

#[test]
fn dos_art_wraps_as_soon_as_its_last_column_is_written() {
    assert_eq!(rows(b"\x1b[79C#\x1b[73CX"), [format!("{:>80}", '#'), format!("{:>74}", 'X')]);
}

#[test]
fn utf8_art_is_as_wide_as_its_longest_line() {
    let line = "é".repeat(100);
    assert_eq!(rows(format!("{line}\nb")), [&line, "b"]);
}

#[test]
fn the_cursor_moves_and_goes_back_to_where_it_was_saved() {
    let art = b"abc\r\ndef\x1b[s\x1b[1;2HX\x1b[uY\x1b[2B\x1b[3DZ\x1b[A!";
    assert_eq!(rows(art), ["aXc", "defY", "  !", " Z"]);
}

#[test]
fn nothing_is_drawn_after_the_end_of_a_dos_file() {
    assert_eq!(rows(b"kept\x1alost"), ["kept"]);
}

#[test]
fn the_display_is_erased_in_whole_or_from_or_to_the_cursor() {
    assert_eq!(rows(b"gone\x1b[2Jabc"), ["abc"]);
    assert_eq!(rows(b"abc\ndef\nghi\x1b[2;2H\x1b[J"), ["abc", "d", ""]);
    assert_eq!(rows(b"abc\ndef\x1b[2D\x1b[1J"), ["", "  f"]);
}

#[test]
fn erasing_paints_in_the_background_colour() {
    for art in [&b"\x1b[44m\x1b[Kone\r\n\x1b[Ktwo"[..], b"\x1b[44m\x1b[2Jone\r\ntwo"] {
        let cells = cells(art);
        assert_eq!(cells.height(), 2);
        assert_eq!(cells.row(1)[79].background, Color::hex(0x0000aa));
    }
}

#[test]
fn utf8_art_may_begin_with_a_bar_of_colour_below_its_first_row() {
    assert_eq!(rows("\n\x1b[44m\x1b[Ké"), ["", "é"]);
}

#[test]
fn the_last_glyph_can_be_repeated() {
    assert_eq!(rows(b"x\x1b[2b"), ["xxx"]);
}

#[test]
fn control_codes_that_are_not_commands_are_drawn_as_glyphs() {
    assert_eq!(rows(b"\x01\x07\x0e\x7f\xb0"), ["☺•♫⌂░"]);
    assert_eq!(rows(b"a\x01\x10"), ["a☺►"]);
}

#[test]
fn a_tab_in_dos_art_is_eight_columns_from_anywhere() {
    assert_eq!(rows(b"\xb0\tx"), ["░        x"]);
}

#[test]
fn a_stray_escape_swallows_nothing() {
    assert_eq!(rows(b"\xdb one\r\n\x1b_two"), ["█ one", "_two"]);
}

#[test]
fn music_is_not_drawn() {
    assert_eq!(rows(b"\xdb \x1b[MFT120CDE\x0ethree"), ["█ three"]);
}

#[test]
fn lines_may_end_in_a_carriage_return_alone() {
    assert_eq!(rows(b"one\rtwo\r"), ["one", "two"]);
}

#[test]
fn sixteen_256_and_true_colour_codes_are_read() {
    let cases = [
        ("\x1b[33;44m", colors(0xaa5500, 0x0000aa)),
        ("\x1b[33;44m\x1b[1m", colors(0xffff55, 0x0000aa)),
        ("\x1b[1;33;44m\x1b[0;7m", colors(0x000000, 0xaaaaaa)),
        ("\x1b[38;5;196;48:2::1:2:3m", colors(0xff0000, 0x010203)),
        ("\x1b[1;9;8;7t\x1b[0;6;5;4t", colors(0x090807, 0x060504)),
        ("\x1b[1;9;8;7t\x1b[0;6;5;4t\x1b[92m", colors(0x55ff55, 0x060504)),
    ];
    for (codes, expected) in cases {
        assert_eq!(first_style(format!("{codes}x")), expected, "{codes:?}");
    }
}

#[test]
fn only_what_is_written_while_blink_is_on_blinks() {
    let mut cells = cells(b"\x1b[5;41ma\x1b[0mb");
    cells.advance_effects(0.3);
    assert_eq!(cells.shown((0, 0)).unwrap().glyph.to_char(), ' ');
    assert_eq!(cells.shown((1, 0)).unwrap().glyph.to_char(), 'b');
}

#[test]
fn with_ice_colours_blink_is_a_bright_background() {
    let file = SauceRecord { has_ice_colors: true, ..SauceRecord::default() }.appended_to(b"\x1b[5;41ma");
    assert_eq!(first_style(file), colors(0xaaaaaa, 0xff5555));
}

#[test]
fn the_encoding_is_found_from_the_bytes() {
    let cp437 = b"\xdb\x82\xdb\r\n".to_vec();
    let utf8 = "█é█".into();
    let utf8_with_bom = "\u{feff}█é█".into();
    let utf16 = "\u{feff}█é█\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [cp437, utf8, utf8_with_bom, utf16] {
        assert_eq!(rows(file), ["█é█"]);
    }
}

#[test]
fn an_encoding_in_the_options_overrides_the_bytes() {
    let also_valid_utf8 = Embedded::new().with("a", b"\xc4\xbf");
    let options = ArtOptions { encoding: Some(Encoding::Cp437), ..ArtOptions::default() };
    let art = Artwork::load_with(&also_valid_utf8, "a", &options).unwrap();
    assert_eq!(art.surface().text_rows(), ["─┐"]);
}

/// Text with a wide glyph, two graphemes of several characters, a window title and a right-to-left override.
const AWKWARD_TEXT: &str = "\x1b[38;2;1;2;3m勇e\u{301}👩\u{200d}🔬\x1b]0;title\x07\x1b[2Cx\n\u{202e}y";

#[test]
fn graphemes_stay_whole_and_what_has_no_width_is_left_out() {
    assert_eq!(rows(AWKWARD_TEXT), ["勇e\u{301}👩\u{200d}🔬  x", "y"]);
}

#[test]
fn pieces_may_be_cut_anywhere() {
    for length in 1..8 {
        let mut ansi = Ansi::new(Encoding::Utf8, None);
        for piece in AWKWARD_TEXT.as_bytes().chunks(length) {
            ansi.feed(piece).unwrap();
        }
        assert_eq!(ansi.into_surface(), cells(AWKWARD_TEXT), "pieces of {length}");
    }
}

#[test]
fn huge_moves_and_repeats_are_clamped() {
    assert_eq!(cells(b"\x1b[2147483648Bx").size(), Size::new(80, 256));
    assert_eq!(cells(b"x\x1b[2147483648b").size(), Size::new(80, 2));
}

#[test]
fn art_that_grows_past_the_limit_is_refused() {
    let error = load("a.ans", b"\x1b[999Bx".repeat(999)).unwrap_err();
    assert!(matches!(error.cause, ArtErrorKind::TooLarge(_)), "{error}");
}

#[test]
fn endless_erasing_is_refused() {
    let file = [b"\x1b[255Bx".repeat(99), b"\x1b[1J".repeat(99_999)].concat();
    assert_eq!(
        load_error("a.ans", file),
        "a.ans: it repeats and erases far more than a file of its length needs to"
    );
}

#[test]
fn ten_times_the_art_takes_at_most_thirteen_times_the_memory() {
    let peak_bytes = |rows: usize| {
        let assets = Embedded::new().with("a.ans", b"\x1b[31m\xb0\x1b[32m\xb1".repeat(40 * rows));
        allocation_counter::measure(|| drop(Artwork::load(&assets, "a.ans").unwrap())).bytes_max
    };
    for rows in [100, 171, 252] {
        let short = peak_bytes(rows);
        let long = peak_bytes(10 * rows);
        assert!(long <= 13 * short, "{rows} rows take {short} bytes, and ten times as many {long}");
    }
}
