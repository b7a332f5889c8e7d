//! A terminal that gives two columns to characters of ambiguous width: finding that out, and drawing for it.

use std::time::Instant;

use runegrid_core::*;
use runegrid_engine::{Context, Game, Setup, TICK};
use runegrid_terminal::{Painter, Quirks, Session};
use unicode_width::UnicodeWidthChar;

use crate::emulator::{Emulator, blank};

/// The letters and modifiers that Unicode's `EastAsianWidth.txt` calls ambiguous. `width_cjk` knows all the other characters.
const AMBIGUOUS_LETTERS: &str = "¨ª´¸ºÆÐØÞßàáæèéêìíðòóøùúüþāđēěĦħīıĲĳĸĿŀŁłńňŉŊŋōŒœŦŧūǎǐǒǔǖǘǚǜɑɡ˄ˇˉˊˋˍː˘˙˚˛˝˟\
    ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩαβγδεζηθικλμνξοπρστυφχψω\
    ЁАБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯабвгдежзийклмнопрстуфхцчшщъыьэюяёⁿℓ\u{2126}\u{212b}";

const NARROW_ANSWER: &[u8] = b"\x1b[2;3R";
const WIDE_ANSWER: &[u8] = b"\x1b[2;5R";

fn is_ambiguous(character: char) -> bool {
    AMBIGUOUS_LETTERS.contains(character) || character.width() != character.width_cjk()
}

fn emulator(depth: ColorDepth) -> Emulator {
    let mut emulator = Emulator::new(depth);
    emulator.set_quirks(Quirks { has_wide_ambiguous: true, ..Quirks::default() });
    emulator
}

fn shown_text(text: &str) -> String {
    let mut cells = blank((40, 1));
    cells.print((0, 0), text, Style::new());
    let mut emulator = emulator(ColorDepth::TrueColor);
    emulator.send(&cells, None);
    let shown: String = (0..40).map(|x| emulator.cell((x, 0)).glyph.to_string()).collect();
    shown.trim_end().to_owned()
}

fn shown_cell(glyph: char, style: Style, depth: ColorDepth) -> Cell {
    let mut cells = blank((2, 1));
    cells.put((0, 0), glyph, style);
    let mut emulator = emulator(depth);
    emulator.send(&cells, None);
    emulator.cell((0, 0))
}

#[test]
fn no_ambiguous_character_is_ever_sent() {
    let characters = (' '..='\u{1ffff}').filter(|&character| is_ambiguous(character)).map(Glyph::from);
    let glyphs = characters.chain((0..256).map(Glyph::tile)).chain([Glyph::from("и\u{301}")]);
    let mut cells = blank((200, 50));
    for (at, glyph) in cells.area().points().zip(glyphs) {
        cells.put(at, glyph, Color::GOLD.on(Color::NAVY));
    }

    for depth in [ColorDepth::TrueColor, ColorDepth::Palette16, ColorDepth::None] {
        let sent = String::from_utf8(emulator(depth).send(&cells, None)).unwrap();
        assert_eq!(sent.matches(is_ambiguous).collect::<String>(), "", "{depth:?}");
    }
}

#[test]
fn borders_become_dashed_lines() {
    assert_eq!(shown_text("┌─┬─┐│╔═╗║╭╯"), "+╌+╌+╎+╍+╏++");
}

#[test]
fn arrows_keep_their_direction() {
    assert_eq!(shown_text("←↑→↓▲▼"), "⇠⇡⇢⇣▴▾");
}

#[test]
fn accented_letters_keep_their_accents() {
    assert_eq!(shown_text("fête über ça"), "fe\u{302}te u\u{308}ber ça");
}

#[test]
fn cyrillic_stays_readable() {
    assert_eq!(shown_text("Привет, ми\u{301}р"), "Ԥpᴎʙeᴛ, ᴍᴎ\u{301}p");
}

#[test]
fn wide_and_narrow_characters_stay_as_they_are() {
    assert_eq!(shown_text("勇者 ░▐▚⣿ ñ"), "勇者 ░▐▚⣿ ñ");
}

#[test]
fn a_half_block_becomes_the_mix_of_its_colours() {
    let shown = shown_cell('▀', Color::rgb(200, 0, 0).on(Color::rgb(0, 0, 100)), ColorDepth::TrueColor);
    assert_eq!((shown.glyph, shown.background), (Glyph::SPACE, Color::rgb(100, 0, 50)));
}

#[test]
fn a_half_block_of_high_contrast_keeps_its_edge() {
    let style = Color::WHITE.on(Color::NAVY);
    assert_eq!(shown_cell('▀', style, ColorDepth::TrueColor), Cell::new('▛', style));
}

#[test]
fn a_full_block_keeps_its_colour() {
    let shown = shown_cell('█', Color::GOLD.on(Color::NAVY), ColorDepth::TrueColor);
    assert_eq!((shown.glyph, shown.background), (Glyph::SPACE, Color::GOLD));
}

#[test]
fn a_left_half_is_the_right_half_reversed() {
    let style = Color::GOLD.on(Color::NAVY);
    assert_eq!(
        shown_cell('▌', style, ColorDepth::TrueColor),
        Cell::new('▐', style.with(Attributes::REVERSE))
    );
}

#[test]
fn a_half_block_keeps_a_shape_where_there_are_no_colours() {
    assert_eq!(shown_cell('▄', Color::GOLD.on(Color::NAVY), ColorDepth::None).glyph, Glyph::from('▖'));
}

fn session(setting: Option<&str>, size: Size) -> Session {
    let variable = |name: &str| setting.filter(|_| name == "RUNEGRID_AMBIGUOUS").map(str::to_owned);
    Session::new(size, variable, Instant::now())
}

/// The frames of a game that draws a line and sleeps: the first, and the one after the terminal has sent `late_answer`.
fn frames(setting: Option<&str>, early_answer: &[u8], late_answer: &[u8]) -> [String; 2] {
    let scene = |cx: &mut Context| {
        cx.screen.print((0, 0), "─", Color::WHITE);
        cx.wait();
    };
    let mut session = session(setting, Size::new(8, 2));
    let mut game = Game::new(scene, Setup { size: session.size(), ..Setup::default() });
    let mut now = Instant::now();

    [early_answer, late_answer].map(|answer| {
        let mut bytes = Vec::new();
        session.receive(answer, now);
        while session.deadline(&game).is_some() {
            now += TICK;
            session.advance(&mut game, now, &mut bytes);
            session.note_sent();
        }
        String::from_utf8(bytes).unwrap().matches(['─', '╌']).collect()
    })
}

#[test]
fn an_answer_before_the_start_decides_the_first_frame() {
    assert_eq!(frames(None, WIDE_ANSWER, b""), ["╌", ""]);
}

#[test]
fn a_late_answer_repaints_a_sleeping_game() {
    assert_eq!(frames(None, b"", WIDE_ANSWER), ["─", "╌"]);
}

#[test]
fn an_ordinary_terminals_answer_costs_no_frame() {
    assert_eq!(frames(None, b"", NARROW_ANSWER), ["─", ""]);
}

#[test]
fn the_players_setting_wins_over_the_answer() {
    assert_eq!(frames(Some("wide"), NARROW_ANSWER, b""), ["╌", ""]);
    assert_eq!(frames(Some("narrow"), WIDE_ANSWER, b""), ["─", ""]);
}

#[test]
fn the_probe_leaves_no_mark() {
    let cells = blank((8, 2));
    let mut emulator = Emulator::new(ColorDepth::TrueColor);
    emulator.send(&cells, None);
    emulator.feed(&session(None, cells.size()).queries());
    assert_eq!([emulator.cell((0, 1)), emulator.cell((1, 1))], [Cell::BLANK; 2]);
}

#[test]
fn a_terminal_of_one_row_is_not_probed_since_its_answer_would_be_a_key() {
    assert_eq!(session(None, Size::new(80, 1)).queries(), Painter::QUERIES);
}
