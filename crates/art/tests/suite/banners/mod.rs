//! TheDraw's fonts. FIGlet's are in a module of their own.

mod figlet;

use runegrid_art::{ArtErrorKind, Banner, BannerKind};
use runegrid_core::{Color, Embedded, Surface};

use crate::fixtures::thedraw_fonts;

fn banner(kind: BannerKind) -> Banner {
    let assets = Embedded::new().with("a.tdf", thedraw_fonts());
    Banner::load_all(&assets, "a.tdf").unwrap().into_iter().find(|banner| banner.kind == kind).unwrap()
}

fn draw_in_red(kind: BannerKind, text: &str) -> Surface {
    banner(kind).draw(text, Color::RED).unwrap()
}

#[test]
fn all_three_kinds_are_drawn() {
    assert_eq!(draw_in_red(BannerKind::Outline, "AA").text_rows(), ["╒═╗ ╒═╗", "│   │"]);
    assert_eq!(draw_in_red(BannerKind::Block, "AA").text_rows(), ["▄▄ ▄▄", "█  █"]);
    assert_eq!(draw_in_red(BannerKind::Color, "AA").text_rows(), ["xy xy"]);
}

#[test]
fn a_missing_letter_is_taken_from_the_other_case() {
    assert_eq!(draw_in_red(BannerKind::Block, "a"), draw_in_red(BannerKind::Block, "A"));
}

#[test]
fn has_is_false_for_a_letter_that_is_missing_in_both_cases() {
    assert!(!banner(BannerKind::Outline).has('B'));
}

#[test]
fn a_block_font_takes_the_colour_that_it_is_given() {
    assert_eq!(draw_in_red(BannerKind::Block, "A").row(0)[0].foreground, Color::RED);
}

#[test]
fn a_colour_font_keeps_its_own_colours() {
    let yellow_on_blue = Color::hex(0xffff55).on(Color::hex(0x0000aa));
    assert_eq!(draw_in_red(BannerKind::Color, "A").row(0)[0].style(), yellow_on_blue);
}

#[test]
fn text_that_is_too_large_is_refused() {
    let error = banner(BannerKind::Outline).draw(&"A".repeat(99_999), Color::RED).unwrap_err();
    assert!(matches!(error, ArtErrorKind::TooLarge(_)), "{error}");
}
