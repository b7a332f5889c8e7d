//! From text to glyphs: graphemes, control characters and the interners.

use std::borrow::Cow;
use std::thread;

use runegrid_core::text::ToText;
use runegrid_core::{Color, Decorator, Decorators, Glyph, InternQuota, Point, Style, Surface, Text, cp437};

/// The glyphs of a row of twelve dots after `text` is printed on it, without the tails of wide ones.
fn glyphs_printed_on_dots(text: &str) -> Vec<String> {
    let mut surface = Surface::from_text("............");
    surface.print((0, 0), text, Style::new());
    let heads = surface.row(0).iter().filter(|cell| cell.glyph != Glyph::TAIL);
    heads.map(|cell| cell.glyph.to_string()).collect()
}

#[test]
fn a_joined_emoji_is_one_wide_glyph() {
    let scientist = "\u{1f469}\u{200d}\u{1f52c}";
    let mut expected = vec![scientist];
    expected.extend(["."; 10]);
    assert_eq!(glyphs_printed_on_dots(scientist), expected);
}

#[test]
fn each_syllable_of_decomposed_hangul_is_one_wide_glyph() {
    let syllables =
        ["\u{1100}\u{1161}", "\u{1102}\u{1161}", "\u{1103}\u{1161}", "\u{1105}\u{1161}", "\u{1106}\u{1161}"];
    let mut expected = syllables.to_vec();
    expected.extend(["."; 2]);
    assert_eq!(glyphs_printed_on_dots(&syllables.concat()), expected);
}

#[test]
fn printed_control_characters_never_reach_a_cell() {
    let glyphs = glyphs_printed_on_dots("\x1b[2J\u{9b}\0\u{202e}\tb");
    assert_eq!(glyphs.concat(), "�[2J�� b....");
}

#[test]
fn every_control_character_converts_to_the_replacement_glyph() {
    for character in ('\0'..='\u{9f}').filter(|character| character.is_control()) {
        assert_eq!(Glyph::from(character), Glyph::REPLACEMENT, "{character:?}");
    }
}

#[test]
fn no_tile_stands_for_a_control_character() {
    for index in 0..=255 {
        assert!(!Glyph::tile(index).to_char().is_control(), "tile {index}");
    }
}

#[test]
fn a_newline_returns_to_the_starting_column() {
    let mut surface = Surface::new((6, 2));
    surface.print((2, 0), "one\r\ntwo", Style::new());
    assert_eq!(surface.text_rows(), ["  one", "  two"]);
}

#[test]
fn printing_returns_the_position_after_the_last_line() {
    let mut surface = Surface::new((6, 2));
    assert_eq!(surface.print((2, 0), "one\r\ntwo", Style::new()), Point::new(5, 1));
}

#[test]
fn styled_printing_takes_a_text_or_a_string_by_value_or_by_reference() {
    let text = Text::from("a");
    let string = String::from("b");
    let mut surface = Surface::new((5, 1));
    surface.print_text((0, 0), &text);
    surface.print_text((1, 0), text);
    surface.print_text((2, 0), &string);
    surface.print_text((3, 0), string);
    surface.print_text((4, 0), "c");
    assert_eq!(surface.text_rows(), ["aabbc"]);
}

#[test]
fn a_text_passed_by_reference_is_not_cloned() {
    let text = Text::from("a");
    let reference = &text;
    assert!(matches!(<&Text>::to_text(&reference), Cow::Borrowed(_)));
}

#[test]
fn an_overlong_grapheme_keeps_its_first_character() {
    let overlong = format!("e{}", "\u{301}".repeat(100));
    assert_eq!(Glyph::from(overlong.as_str()), Glyph::from('e'));
}

#[test]
fn code_page_437_maps_both_ways() {
    // Code 0 is a second space.
    for code in 1..=255 {
        assert_eq!(cp437::from_char(cp437::to_char(code)), Some(code));
    }
}

#[test]
fn a_character_has_a_tile_only_if_it_is_in_code_page_437() {
    assert_eq!(Glyph::from('░').tile_index(), Some(176));
    assert_eq!(Glyph::from('勇').tile_index(), None);
}

// The interners belong to the whole process, so each test below has graphemes of its own.

/// Runs `work` on a thread that may intern `limit` new values.
fn with_quota<T: Send + 'static>(limit: usize, work: fn() -> T) -> T {
    let player = thread::spawn(move || {
        InternQuota::new(limit).apply_to_thread();
        work()
    });
    player.join().unwrap()
}

fn shown(grapheme: &str) -> String {
    Glyph::from(grapheme).to_string()
}

#[test]
fn past_its_quota_a_thread_gets_only_the_first_character_of_a_new_grapheme() {
    let graphemes = with_quota(2, || ["q\u{350}", "q\u{351}", "q\u{352}"].map(shown));
    assert_eq!(graphemes, ["q\u{350}", "q\u{351}", "q"]);
}

#[test]
fn past_its_quota_a_thread_still_has_the_graphemes_that_are_interned() {
    shown("r\u{350}");
    assert_eq!(with_quota(0, || shown("r\u{350}")), "r\u{350}");
}

#[test]
fn past_its_quota_a_thread_gets_no_new_decorators() {
    let decorators = with_quota(0, || Decorators::new(&[Decorator::new('q', Color::hex(0x123456))]));
    assert_eq!(decorators, Decorators::NONE);
}

#[test]
fn past_its_quota_a_thread_can_still_read_rationed_chat() {
    let read_in_chat = with_quota(0, || shown(&runegrid::text::rationed("s\u{350}")));
    assert_eq!(read_in_chat, "s\u{350}");
}

#[test]
fn one_threads_quota_does_not_limit_another() {
    with_quota(0, || shown("t\u{350}"));
    assert_eq!(shown("t\u{350}"), "t\u{350}");
}
