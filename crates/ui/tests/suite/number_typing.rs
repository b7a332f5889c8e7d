//! Typing numbers: what is read, and what the player is told.

use runegrid::prelude::*;
use runegrid::ui::Number;

use crate::support::{assert_hides, assert_shows, form, value};

/// A box that holds `number`, beneath an empty row for its note and above a button.
fn number_box<T: Number>(number: T, low: T, high: T) -> Harness {
    form((60, 5), number, move |ui, number| {
        ui.gap(0).column(|ui| {
            ui.label(" ");
            ui.number_box("", number, low..=high);
            ui.button("Next");
        });
    })
}

/// The value and the note after `text` has been typed over a 7, and the box left.
fn typed<T: Number + From<u8>>(text: &str, low: T, high: T) -> (T, String) {
    let mut game = number_box(T::from(7), low, high);
    game.type_text(text).press(Key::Tab);
    (*value::<T>(&mut game), game.rows()[0].trim().to_owned())
}

#[test]
fn a_fraction_is_read_with_either_mark_and_needs_no_note() {
    let cases = [
        ("2,5", 2.5),
        ("2.5", 2.5),
        (",5", 0.5),
        ("-0,25", -0.25),
        ("0,125", 0.125),
        ("1.250", 1.25),
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1 234,5", 1234.5),
        ("1'234.5", 1234.5),
        ("1,000,000", 1e6),
        (" +3 ", 3.0),
        ("−２，５", -2.5),
    ];
    for (text, number) in cases {
        assert_eq!(typed(text, -1e6, 1e6), (number, String::new()), "{text}");
    }
}

#[test]
fn a_whole_number_may_have_groups_or_a_fraction_of_nothing() {
    for (text, number) in [("1 000", 1000), ("1.000.000", 1_000_000), ("2,0", 2), ("007", 7), ("-0", 0)] {
        assert_eq!(typed(text, 0_u32, 9_999_999), (number, String::new()), "{text}");
    }
}

#[test]
fn a_comma_that_could_mean_two_things_says_how_it_was_read() {
    assert_eq!(typed("1,000", 0, 9999), (1000, r#""1,000" is read as 1000"#.to_owned()));
    assert_eq!(typed("1,250", 0.0, 9999.0), (1.25, r#""1,250" is read as 1.25"#.to_owned()));
    assert_eq!(typed("1,250", 100.0, 9999.0), (1250.0, r#""1,250" is read as 1250"#.to_owned()));
}

#[test]
fn a_fraction_in_a_box_for_whole_numbers_changes_nothing_and_says_why() {
    assert_eq!(typed("2,5", 1, 9), (7, r#""2,5" is not a whole number"#.to_owned()));
}

#[test]
fn text_that_is_no_number_changes_nothing_and_says_why() {
    for text in ["1x2", "1 2", "1,2,3", "1e3", "12,34.5", "--1", "-", "NaN"] {
        assert_eq!(typed(text, 0.0, 9999.0), (7.0, format!("\"{text}\" is not a number")));
    }
}

#[test]
fn a_number_out_of_range_says_which_end_it_became() {
    assert_eq!(typed("25", 1_u8, 9), (9, "The highest is 9".to_owned()));
    assert_eq!(typed("999", 1_u8, 9), (9, "The highest is 9".to_owned()));
    assert_eq!(typed("-5", 1_u8, 9), (1, "The lowest is 1".to_owned()));
}

#[test]
fn a_number_that_its_type_cannot_hold_exactly_says_so() {
    assert_eq!(typed("16777217", 0.0_f32, 1e9), (16_777_216.0, "This is rounded to 16777216".to_owned()));
}

#[test]
fn a_number_with_more_decimals_than_fit_says_that_it_is_kept() {
    assert_eq!(typed("0.123456", 0.0, 9.0), (0.123_456, "0.123456 is kept, but shown rounded".to_owned()));
}

#[test]
fn a_paste_with_a_line_ending_and_a_fixed_space_is_read() {
    let mut game = number_box(7.0, 0.0, 9999.0);
    game.send([Event::Paste("1\u{a0}234,5\r\n".to_owned())]);
    assert_eq!(*value::<f64>(&mut game), 1234.5);
}

#[test]
fn the_comma_of_the_keypad_is_a_decimal_mark() {
    let mut game = number_box(7.0, 0.0, 9.0);
    for character in "2,5".chars() {
        game.send([Event::key(Key::Keypad(character), KeyState::Press), Event::Text(character)]);
    }
    assert_eq!(*value::<f64>(&mut game), 2.5);
}

#[test]
fn a_sign_by_itself_is_not_yet_a_mistake() {
    assert_eq!(number_box(7, -9, 9).type_text("-").rows()[0], "");
}

#[test]
fn a_note_goes_when_the_text_is_mended() {
    assert_eq!(number_box(7, 1, 9).type_text("25").press(Key::Backspace).rows()[0], "");
}

#[test]
fn a_note_goes_a_few_seconds_after_the_box_is_left() {
    let mut game = number_box(7, 1, 9);
    assert_shows(game.type_text("25").press(Key::Tab).advance(200), "highest");
    assert_hides(game.advance(60), "highest");
}

#[test]
fn escape_takes_back_a_number_that_is_out_of_range() {
    let mut game = number_box(7, 1, 9);
    game.type_text("25").press(Key::Escape);
    assert_eq!(*value::<i32>(&mut game), 7);
}

#[test]
fn enter_submits_only_a_number_that_the_player_has_seen() {
    let mut game = form((30, 3), (7, Vec::new()), |ui, (number, submitted): &mut (i32, Vec<i32>)| {
        if ui.number_box("", number, 1..=9).submitted() {
            submitted.push(*number);
        }
    });
    game.type_text("25").press(Key::Enter);
    assert_eq!(value::<(i32, Vec<i32>)>(&mut game).1, [0; 0]);
    game.press(Key::Enter);
    assert_eq!(value::<(i32, Vec<i32>)>(&mut game).1, [9]);
}

#[test]
fn a_text_box_says_which_character_it_has_refused() {
    let mut game = form((40, 2), String::new(), |ui, text| {
        TextBox::new("", text).accept(|text| text.bytes().all(|byte| byte.is_ascii_digit())).show(ui)
    });
    assert_eq!(game.type_text("2,5").rows()[1], r#" "," cannot be typed here"#);
}

#[test]
fn a_text_box_says_that_it_has_cut_a_text_short() {
    let mut game = form((40, 2), String::new(), |ui, text| TextBox::new("", text).limit(3).show(ui));
    assert_eq!(game.type_text("1000").rows()[1], " The longest is 3 characters");
}

#[test]
fn a_colour_that_is_mistyped_changes_nothing_and_says_why() {
    let mut game = form((50, 12), Color::RED, |ui, color| ui.color_picker("Ink", color));
    game.focus("Hex").press_with(Modifiers::CONTROL, 'a').type_text("0,0,300\n");
    assert_eq!(*value::<Color>(&mut game), Color::RED);
    assert_shows(&game, r#""0,0,300" is not a colour"#);
}
