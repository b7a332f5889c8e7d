use runegrid::Request;
use runegrid::prelude::*;

use crate::support::{double_click, form, press_all, value};

const CONTROL: Modifiers = Modifiers::CONTROL;

fn single_line(text: &str) -> Harness {
    form((10, 1), text.to_owned(), |ui, text| ui.text_box("", text))
}

fn multiline_of_height(height: i32, text: &str) -> Harness {
    form((10, height), text.to_owned(), |ui, text| TextBox::new("", text).multiline().show(ui))
}

fn multiline(text: &str) -> Harness {
    multiline_of_height(3, text)
}

fn text(game: &mut Harness) -> String {
    value::<String>(game).clone()
}

fn paste(game: &mut Harness, text: &str) {
    game.send([Event::Paste(text.to_owned())]);
}

#[test]
fn a_long_line_scrolls_by_whole_graphemes_to_show_the_caret() {
    let mut game = single_line("e\u{301}勇者勇者👩‍🚀");
    assert_eq!(game.rows(), ["›勇者👩‍🚀  ‹"]);
    assert_eq!(game.press(Key::Home).rows(), ["›e\u{301}勇者勇 ‹"]);
}

#[test]
fn backspace_deletes_a_whole_grapheme() {
    assert_eq!(text(single_line("a👩‍🚀").press(Key::Backspace)), "a");
}

#[test]
fn delete_deletes_a_whole_grapheme() {
    assert_eq!(text(single_line("e\u{301}勇").press(Key::Home).press(Key::Delete)), "勇");
}

#[test]
fn right_passes_a_whole_grapheme() {
    assert_eq!(
        text(single_line("e\u{301}勇").press(Key::Home).press(Key::Right).type_text("!")),
        "e\u{301}!勇"
    );
}

#[test]
fn typed_text_is_never_markup() {
    assert_eq!(single_line("").type_text("[c:b]").rows(), ["›[c:b]   ‹"]);
}

#[test]
fn a_click_on_the_second_half_of_a_wide_glyph_puts_the_caret_before_it() {
    let mut game = single_line("abcde勇者勇者");
    game.press(Key::Home).click((7, 0)).type_text("!");
    assert_eq!(text(&mut game), "abcde!勇者勇者");
}

#[test]
fn typing_replaces_what_a_drag_has_selected() {
    assert_eq!(text(single_line("ab cd").drag((2, 0), (5, 0)).type_text("-")), "a-d");
}

#[test]
fn a_double_click_selects_a_word() {
    let mut game = single_line("ab cd");
    double_click(&mut game, (1, 0));
    assert_eq!(text(game.type_text("x")), "x cd");
}

/// A box in which `ab cd` has been typed, and `cd` selected.
fn with_last_word_selected() -> Harness {
    let mut game = single_line("");
    game.type_text("ab cd").press_with(CONTROL | Modifiers::SHIFT, Key::Left);
    game
}

/// A box in which `ab cd` has been typed, and `cd` cut and pasted at the start.
fn with_last_word_moved() -> Harness {
    let mut game = with_last_word_selected();
    game.press_with(CONTROL, 'x').press(Key::Home).press_with(CONTROL, 'v');
    game
}

#[test]
fn ctrl_c_is_kept_from_the_terminal_only_while_text_is_selected() {
    let mut game = with_last_word_selected();
    assert!(game.game().claims_control_key('c'));
    game.press(Key::Home);
    assert!(!game.game().claims_control_key('c'));
}

#[test]
fn what_is_cut_can_be_pasted() {
    assert_eq!(text(&mut with_last_word_moved()), "cdab ");
}

#[test]
fn what_is_cut_goes_to_the_clipboard_of_the_host() {
    assert_eq!(with_last_word_moved().requests().last(), Some(&Request::Copy("cd".to_owned())));
}

#[test]
fn undo_takes_back_an_edit_or_a_typed_word_at_a_time() {
    let mut game = with_last_word_moved();
    for expected in ["ab ", "ab cd", "ab", ""] {
        assert_eq!(text(game.press_with(CONTROL, 'z')), expected);
    }
}

#[test]
fn redo_brings_back_what_was_undone() {
    let mut game = single_line("");
    game.type_text("ab cd").press_with(CONTROL, 'z').press_with(CONTROL, 'z');
    for expected in ["ab", "ab cd"] {
        assert_eq!(text(game.press_with(CONTROL, 'y')), expected);
    }
}

#[test]
fn what_the_game_sets_is_not_undone() {
    let mut game = with_last_word_moved();
    *value::<String>(&mut game) = "é".into();
    assert_eq!(text(game.press_with(CONTROL, 'z').type_text("!")), "é!");
}

#[test]
fn a_paste_that_follows_its_key_wins_over_what_the_game_copied() {
    let mut game = with_last_word_selected();
    game.press_with(CONTROL, 'x');
    // A window sends the key and then the system's text.
    let key =
        runegrid::KeyEvent { key: 'v'.into(), state: KeyState::Press, modifiers: CONTROL, physical: None };
    game.send([Event::Key(key), Event::Paste("xy".into())]);
    assert_eq!(text(&mut game), "ab xy");
}

#[test]
fn a_paste_into_one_line_loses_its_control_characters() {
    let mut game = single_line("");
    paste(&mut game, "x\ty\x1b\n");
    assert_eq!(text(&mut game), "x y");
}

#[test]
fn every_kind_of_pasted_line_end_becomes_a_newline() {
    let mut game = multiline("");
    paste(&mut game, "a\rb\r\nc");
    assert_eq!(text(&mut game), "a\nb\nc");
}

fn masked(text: &str) -> Harness {
    form((10, 1), text.to_owned(), |ui, text| TextBox::new("", text).mask('*').show(ui))
}

#[test]
fn a_mask_shows_for_each_grapheme() {
    assert_eq!(masked("a勇e\u{301}").rows(), ["›***     ‹"]);
}

#[test]
fn a_masked_text_is_not_copied() {
    let mut game = masked("secret");
    game.press_with(CONTROL, 'a').press_with(CONTROL, 'c');
    assert_eq!(game.requests(), []);
}

#[test]
fn a_limit_counts_graphemes() {
    let mut game = form((10, 1), String::new(), |ui, text| TextBox::new("", text).limit(3).show(ui));
    paste(&mut game, "a勇eX");
    game.type_text("\u{301}b");
    assert_eq!(text(&mut game), "a勇e\u{301}");
}

#[derive(Default)]
struct AgeForm {
    text: String,
    submissions: u32,
}

fn check_age(text: &str) -> Result<(), &'static str> {
    if text.parse::<u8>().is_ok() { Ok(()) } else { Err("Digits") }
}

fn age_form() -> Harness {
    form((10, 2), AgeForm::default(), |ui, form| {
        if TextBox::new("", &mut form.text).hint("Age").validate(check_age).show(ui).submitted() {
            form.submissions += 1;
        }
    })
}

#[test]
fn an_empty_box_shows_its_hint() {
    assert_eq!(age_form().rows()[0], "›Age     ‹");
}

#[test]
fn the_error_shows_beneath_until_the_text_is_valid() {
    let mut game = age_form();
    assert_eq!(game.rows()[1], " Digits");
    assert_eq!(game.type_text("7").rows(), ["›7       ‹", ""]);
}

#[test]
fn only_valid_text_is_submitted() {
    let mut game = age_form();
    assert_eq!(value::<AgeForm>(game.press(Key::Enter)).submissions, 0);
    assert_eq!(value::<AgeForm>(game.type_text("7\n")).submissions, 1);
}

#[test]
fn a_game_that_tidies_the_text_leaves_the_caret_alone() {
    let mut game = form((10, 1), String::from("ABC"), |ui, text| {
        ui.text_box("", text);
        *text = text.to_uppercase();
    });
    assert_eq!(text(game.press(Key::Home).type_text("xy")), "XYABC");
}

/// A box of three rows, into which four have been typed.
fn four_typed_rows() -> Harness {
    let mut game = multiline("");
    game.type_text("first line\nab\nthird");
    game
}

#[test]
fn many_lines_wrap_and_scroll_to_the_caret() {
    assert_eq!(four_typed_rows().rows(), ["›line    │", " ab      █", " third   █"]);
}

#[test]
fn up_keeps_its_column_past_shorter_rows() {
    let mut game = four_typed_rows();
    press_all(&mut game, &[Key::Up; 3]);
    assert_eq!(game.type_text("!").rows(), ["›first!  █", " line    █", " ab      │"]);
}

#[test]
fn a_drag_selects_across_the_rows_that_the_wheel_has_scrolled_to() {
    let mut game = four_typed_rows();
    game.press_with(CONTROL, Key::Home).scroll((3, 1), 1);
    game.drag((2, 0), (2, 2)).press(Key::Delete);
    assert_eq!(text(&mut game), "first lhird");
}

fn edit_at_random(game: &mut Harness, random: &mut Random) {
    let keys = [Key::Left, Key::Up, Key::Down, Key::Home, Key::End, Key::Backspace, Key::Delete];
    let pieces = ["a", " ", "\n", "勇勇", "\u{301}", "long word\nx"];
    let key = *random.pick(&keys).unwrap();
    match random.range(0..6) {
        0 => game.press_with(Modifiers::SHIFT, key),
        1 => game.press_with(CONTROL, 'z'),
        2 | 3 => game.press(key),
        _ => game.send([Event::Paste((*random.pick(&pieces).unwrap()).to_owned())]),
    };
}

#[test]
fn editing_many_lines_shows_what_wrapping_anew_would() {
    // The box is tall enough that it never scrolls.
    let tall_box = |text: &str| multiline_of_height(90, text);
    let mut random = Random::new(1);
    for _ in 0..30 {
        let mut game = tall_box("ab\r\n\ncd ef well-known and overlongwordsthatrunon 勇者  and   more\n");
        for _ in 0..60 {
            edit_at_random(&mut game, &mut random);
            let wrapped_anew = tall_box(&text(&mut game));
            assert_eq!(game.rows(), wrapped_anew.rows());
        }
    }
}

const MEGABYTE: usize = 1 << 20;

/// `game`, after a megabyte has been pasted into it and `!` typed.
fn with_a_megabyte(mut game: Harness) -> Harness {
    let piece = "word 勇";
    paste(&mut game, &piece.repeat(MEGABYTE / piece.len()));
    game.type_text("!");
    game
}

#[test]
fn the_end_of_a_pasted_megabyte_shows() {
    assert_eq!(with_a_megabyte(single_line("")).rows(), ["›ord 勇! ‹"]);
    assert_eq!(with_a_megabyte(multiline("")).rows()[2], " 勇!     █");
}

#[test]
fn a_megabyte_is_pasted_and_undone_whole() {
    for empty_box in [single_line(""), multiline("")] {
        let mut game = with_a_megabyte(empty_box);
        assert_eq!(text(&mut game).len(), MEGABYTE + 1);
        assert_eq!(text(game.press_with(CONTROL, 'z').press_with(CONTROL, 'z')), "");
    }
}

#[test]
fn the_page_keys_do_not_reach_the_game_from_a_text_box() {
    struct Form(String);

    impl Scene for Form {
        fn ui(&mut self, ui: &mut Ui, _: &mut Context) {
            ui.text_box("Name", &mut self.0);
        }

        fn update(&mut self, cx: &mut Context) {
            if cx.input.pressed(Key::PageDown) || cx.input.pressed(Key::PageUp) {
                cx.quit();
            }
        }
    }

    let mut game = Harness::new(Form(String::new()));
    assert!(!game.press(Key::PageDown).press(Key::PageUp).game().is_over());
}
