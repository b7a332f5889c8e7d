use crate::*;

const CONTROL: Modifiers = Modifiers::CONTROL;

fn line(text: &str) -> Harness {
    form((10, 1), text.to_owned(), |ui, text| _ = ui.text_box("", text))
}

fn page(text: &str) -> Harness {
    form((10, 3), text.to_owned(), |ui, text| _ = TextBox::new("", text).multiline().show(ui))
}

fn text(game: &mut Harness) -> String {
    state::<String>(game).clone()
}

#[test]
fn it_edits_by_grapheme_and_scrolls_past_wide_ones() {
    let mut game = line("e\u{301}勇者勇者👩‍🚀");
    assert_eq!(game.rows(), ["›勇者👩‍🚀  ‹"]);
    assert_eq!(
        keys(&mut game, [Key::Backspace, Key::Home, Key::Right]).type_text("[c:b]").press(Key::Home).rows(),
        ["›e\u{301}[c:b]勇‹"]
    );
    assert_eq!(game.press(Key::Delete).rows(), ["›[c:b]勇 ‹"]);
    assert_eq!(text(game.click((7, 0)).type_text("!")), "[c:b]!勇者勇者");
}

#[test]
fn selection_clipboard_and_undo() {
    let mut game = line("");
    game.type_text("ab cd").press_with(CONTROL | Modifiers::SHIFT, Key::Left);
    assert!(game.game().claims_control_key('c'));
    assert_eq!(text(game.press_with(CONTROL, 'x').press(Key::Home).press_with(CONTROL, 'v')), "cdab ");
    assert!(!game.game().claims_control_key('c'));
    assert_eq!(game.requests().last(), Some(&Request::Copy("cd".to_owned())));
    assert_eq!([0; 4].map(|_| text(game.press_with(CONTROL, 'z'))), ["ab ", "ab cd", "ab", ""]);
    assert_eq!(
        text(game.press_with(CONTROL, 'y').press_with(CONTROL, 'y').drag((2, 0), (5, 0)).type_text("-")),
        "a-d"
    );
    // A window sends the key and then the system's text.
    let paste = [
        Event::Key(KeyEvent { key: 'v'.into(), state: KeyState::Press, modifiers: CONTROL }),
        Event::Paste("x\ty\x1b\n".into()),
    ];
    assert_eq!(text(game.click((1, 0)).click((1, 0)).send(paste)), "x y-d");
    *state::<String>(&mut game) = "é".into();
    assert_eq!(text(game.press_with(CONTROL, 'z').type_text("!")), "é!", "what the game sets is not undone");
}

#[test]
fn a_masked_text_is_not_copied_and_a_limit_counts_graphemes() {
    let mut game =
        form((10, 1), String::new(), |ui, text| _ = TextBox::new("", text).mask('*').limit(3).show(ui));
    game.send([Event::Paste("a勇eX".into())])
        .type_text("\u{301}b")
        .press_with(CONTROL, 'a')
        .press_with(CONTROL, 'c');
    assert_eq!((game.rows().remove(0), text(&mut game)), ("›***     ‹".into(), "a勇e\u{301}".into()));
    assert_eq!(game.requests(), []);
}

#[test]
fn text_that_is_not_valid_is_not_submitted() {
    let mut game = form((10, 2), (String::new(), 0), |ui, (text, count)| {
        *count += i32::from(
            TextBox::new("", text)
                .hint("Age")
                .validate(|text| text.parse::<u8>().map(drop).or(Err("Digits")))
                .show(ui)
                .submitted(),
        );
    });
    assert_eq!(game.press(Key::Enter).rows(), ["›Age     ‹", " Digits"]);
    assert_eq!(game.type_text("7\n").rows(), ["›7       ‹", ""]);
    assert_eq!(state::<(String, i32)>(&mut game).1, 1);
}

#[test]
fn many_lines_wrap_scroll_and_keep_their_column() {
    let mut game = page("");
    assert_eq!(game.type_text("first line\nab\nthird").rows(), ["›line    │", " ab      █", " third   █"]);
    assert_eq!(
        keys(&mut game, [Key::Up; 3]).type_text("!").rows(),
        ["›first!  █", " line    █", " ab      │"]
    );
    assert_eq!(text(game.scroll((3, 1), 1).drag((2, 0), (2, 2)).press(Key::Delete)), "first! lhird");
}

#[test]
fn editing_many_lines_shows_what_wrapping_anew_would() {
    let mut random = Random::new(1);
    let tall = |text: &str| {
        form((10, 90), text.to_owned(), |ui, text| _ = TextBox::new("", text).multiline().show(ui))
    };
    for _ in 0..30 {
        let mut game = tall("ab\r\n\ncd ef well-known and overlongwordsthatrunon 勇者  and   more\n");
        for _ in 0..60 {
            let key = *random
                .pick(&[Key::Left, Key::Up, Key::Down, Key::Home, Key::End, Key::Backspace, Key::Delete])
                .unwrap();
            match random.range(0..6) {
                0 => game.press_with(Modifiers::SHIFT, key),
                1 => game.press_with(CONTROL, 'z'),
                2 | 3 => game.press(key),
                _ => game.send([Event::Paste(
                    (*random.pick(&["a", " ", "\n", "勇勇", "\u{301}", "long word\nx"]).unwrap()).into(),
                )]),
            };
            assert_eq!(game.rows(), tall(&text(&mut game)).rows());
        }
    }
}

#[test]
fn a_megabyte_can_be_pasted_edited_and_undone() {
    for (mut game, shown) in [(line(""), "›ord 勇! ‹"), (page(""), " 勇!     █")] {
        game.send([Event::Paste("word 勇".repeat(1 << 17))]).type_text("!");
        assert_eq!((game.rows().pop().unwrap(), text(&mut game).len()), (shown.to_owned(), (1 << 20) + 1));
        assert_eq!(text(game.press_with(CONTROL, 'z').press_with(CONTROL, 'z')), "");
    }
}

#[test]
fn a_number_box_steps_filters_and_keeps_to_its_range() {
    let mut game = form((14, 3), 5, |ui, value: &mut i8| {
        _ = (NumberBox::new("", value, -20..=20).default(1).show(ui), ui.button("Next"))
    });
    assert_eq!(game.type_text("-1x.2").rows()[0], "›-12 ‹ -  +");
    assert_eq!(*state::<i8>(game.press(Key::Up).click((10, 0)).click((10, 0)).click((7, 0))), -10);
    assert_eq!(game.type_text("999").rows()[0], "›999 ‹ -  +");
    assert_eq!(game.press(Key::Tab).rows()[0], " 20    -  +");
    assert_eq!(*state::<i8>(keys(&mut game, [Key::Tab, Key::Delete, Key::Enter])), 1);
    let mut decimal =
        form((14, 1), 0.0, |ui, value: &mut f64| _ = NumberBox::new("", value, 0.0..=9.0).step(0.1).show(ui));
    assert_eq!(*state::<f64>(decimal.type_text("0.25").press(Key::Up)), 0.35);
}

#[test]
fn a_game_that_tidies_the_text_leaves_the_caret_alone() {
    let mut game = form((10, 1), String::from("ABC"), |ui, text| {
        ui.text_box("", text);
        *text = text.to_uppercase();
    });
    assert_eq!(text(game.press(Key::Home).type_text("xy")), "XYABC");
    assert_eq!(text(page("").send([Event::Paste("a\rb\r\nc".into())])), "a\nb\nc");
}

#[test]
fn numbers_show_as_they_are() {
    let mut game = form((20, 5), 50, |ui, value| {
        ui.number_box("", value, 10..=99);
        ui.number_box("", &mut (1.0f32 / 3.0), 0.0..=1.0);
        Slider::new("", &mut 0.5, 0.5..=5.5).step(1.0).show(ui);
    });
    assert!(game.shows(" 0.33 ") && game.shows("─ 0.5"));
    assert_eq!(*state::<i32>(game.type_text("123")), 99);
}
