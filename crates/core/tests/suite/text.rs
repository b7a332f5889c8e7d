use runegrid_core::*;

fn printed(text: &str) -> Surface {
    let mut surface = Surface::new((12, 2));
    surface.print((0, 0), "aaaaaaaaaaaa", Style::new());
    surface.print((0, 0), text, Style::new());
    surface
}

#[test]
fn a_joined_emoji_is_one_wide_glyph() {
    let scientist = "\u{1f469}\u{200d}\u{1f52c}";
    let surface = printed(scientist);
    assert_eq!(surface.row(0)[0].glyph.to_string(), scientist);
    assert_eq!(surface.text_rows()[0], format!("{scientist}aaaaaaaaaa"));
}

#[test]
fn decomposed_hangul_is_five_syllables_over_ten_columns() {
    let syllables =
        ['\u{1100}', '\u{1102}', '\u{1103}', '\u{1105}', '\u{1106}'].map(|lead| format!("{lead}\u{1161}"));
    let surface = printed(&syllables.concat());
    let shown: Vec<_> = surface.row(0).iter().step_by(2).map(|cell| cell.glyph.to_string()).collect();
    assert_eq!(shown[..5], syllables);
    assert_eq!(surface.text_rows()[0], syllables.concat() + "aa");
}

#[test]
fn control_characters_never_reach_a_cell() {
    assert_eq!(printed("\x1b[2J\u{9b}\0\u{202e}\tb").text_rows()[0], "�[2J�� baaaa");
    for character in ('\0'..='\u{9f}').filter(|character| character.is_control()) {
        assert_eq!(Glyph::from(character), Glyph::REPLACEMENT);
    }
    assert!((0..=255).all(|code| !Glyph::tile(code).to_char().is_control()));
}

#[test]
fn a_newline_returns_to_the_starting_column() {
    let mut surface = Surface::new((6, 2));
    assert_eq!(surface.print((2, 0), "one\r\ntwo", Style::new()), Point::new(5, 1));
    assert_eq!(surface.text_rows(), ["  one", "  two"]);
}

#[test]
fn an_endless_grapheme_keeps_its_first_character() {
    assert_eq!(Glyph::from(format!("e{}", "\u{301}".repeat(100)).as_str()), Glyph::from('e'));
}

#[test]
fn code_page_437_maps_both_ways() {
    assert!((1..=255).all(|code| cp437::from_char(cp437::to_char(code)) == Some(code)));
    assert_eq!(Glyph::from('░').tile_index(), Some(176));
    assert_eq!(Glyph::from('勇').tile_index(), None);
}

#[test]
fn a_thread_past_its_quota_interns_nothing_new_and_others_still_can() {
    let shown = |text: &str| Glyph::from(text).to_string();
    let player = std::thread::spawn(move || {
        InternQuota::new(2).apply_to_thread();
        let own = ["q\u{350}", "q\u{351}", "q\u{352}", "q\u{350}"].map(shown);
        let decorators = Decorators::new(&[Decorator::new('q', Color::hex(0x123456))]);
        (own, decorators, shown(&runegrid::text::rationed("q\u{353}")))
    });
    let (own, decorators, read_in_chat) = player.join().unwrap();
    assert_eq!(own, ["q\u{350}", "q\u{351}", "q", "q\u{350}"]);
    assert_eq!(decorators, Decorators::NONE);
    assert_eq!(read_in_chat, "q\u{353}");
    assert_eq!(shown("q\u{352}"), "q\u{352}");
}
