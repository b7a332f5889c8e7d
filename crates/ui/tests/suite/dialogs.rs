use runegrid::prelude::*;

use crate::support::{assert_hides, assert_shows, cell_at, form, press_all, value};

#[derive(Default)]
struct Quitting {
    is_asking: bool,
    answers: Vec<bool>,
}

/// Two buttons, of which the second asks whether the player is sure.
fn quit_menu() -> Harness {
    form((24, 9), Quitting::default(), |ui, quitting| {
        ui.row(|ui| {
            ui.button("X");
            if ui.button("Quit").clicked() {
                quitting.is_asking = true;
            }
        });
        if let Some(answer) = ui.confirm("Sure?", "Really", &mut quitting.is_asking) {
            quitting.answers.push(answer);
        }
    })
}

fn confirmation() -> Harness {
    let mut game = quit_menu();
    game.click_on("Quit");
    game
}

fn answers(game: &mut Harness) -> &[bool] {
    &value::<Quitting>(game).answers
}

#[test]
fn a_dialog_opens_in_the_middle_with_the_focus_on_its_first_button() {
    assert_eq!(
        confirmation().rows()[1..8],
        [
            "  ╭─ Sure? ─────── × ╮",
            "  │                  │",
            "  │  Really          │",
            "  │                  │",
            "  │  › Yes ‹   No    │",
            "  │                  │",
            "  ╰──────────────────╯"
        ]
    );
}

#[test]
fn a_dialog_shades_what_is_beneath_it() {
    let brightness_of_button = |game: &Harness| cell_at(game, (8, 0)).foreground.brightness();
    let plain = brightness_of_button(&quit_menu());
    let shaded = brightness_of_button(&confirmation());
    assert!(shaded < plain, "{shaded} is not darker than {plain}");
}

#[test]
fn a_control_beneath_a_dialog_cannot_be_found() {
    assert_eq!(confirmation().find("X"), None);
}

#[test]
fn a_dialog_keeps_all_input_from_the_game() {
    let click = Event::mouse(MouseAction::Press(MouseButton::Left), (2, 0));
    let key = Event::key('w', KeyState::Press);
    let mut game = confirmation();
    game.send([click, key]);
    assert_eq!(game.context().input.events(), []);
}

#[test]
fn tab_goes_round_within_a_dialog() {
    let mut game = confirmation();
    press_all(&mut game, &[Key::Tab, Key::Tab]);
    assert_eq!(game.focused().as_deref(), Some("Yes"));
}

#[test]
fn the_first_button_answers_yes_once() {
    assert_eq!(answers(confirmation().press(Key::Enter)), [true]);
}

#[test]
fn the_second_button_answers_no_once() {
    assert_eq!(answers(confirmation().click_on("No")), [false]);
}

#[test]
fn escape_answers_no_once() {
    assert_eq!(answers(confirmation().press(Key::Escape)), [false]);
}

#[test]
fn a_dialog_gives_the_focus_back_when_it_closes() {
    assert_eq!(confirmation().click_on("No").focused().as_deref(), Some("Quit"));
}

#[test]
fn a_dialog_can_be_opened_again() {
    let mut game = confirmation();
    let answer_yes = Key::Enter;
    let answer_no = Key::Escape;
    game.press(answer_yes);

    // The focus is back on Quit each time, so Enter and Space both open the dialog again.
    game.press(Key::Enter).press(answer_no);
    game.press(Key::Space).click_on("No");
    assert_eq!(answers(&mut game), [true, false, false]);
}

struct Greeting {
    is_welcoming: bool,
    is_asking: bool,
    name: Option<String>,
}

/// A message, in front of a dialog that asks for a name.
fn welcome() -> Harness {
    form((36, 12), Greeting { is_welcoming: true, is_asking: true, name: None }, |ui, greeting| {
        let check = |text: &str| if text.is_empty() { Err("Say") } else { Ok(()) };
        if let Some(name) = Dialog::new("Name", "Who?", &mut greeting.is_asking).ask(ui, check) {
            greeting.name = Some(name);
        }
        ui.message("Hi", "Welcome", &mut greeting.is_welcoming);
    })
}

fn name_prompt() -> Harness {
    let mut game = welcome();
    game.click_on("OK");
    game
}

fn name(game: &mut Harness) -> Option<&str> {
    value::<Greeting>(game).name.as_deref()
}

#[test]
fn a_message_shows_until_its_button_is_pressed() {
    let mut game = welcome();
    assert_shows(&game, "Welcome");
    assert_hides(game.press(Key::Space), "Welcome");
}

#[test]
fn the_space_that_closes_one_dialog_is_not_typed_into_the_next() {
    assert_eq!(name(welcome().press(Key::Space).type_text("Ada\n")), Some("Ada"));
}

#[test]
fn a_prompt_stays_open_with_its_error_while_the_text_is_not_valid() {
    assert_shows(name_prompt().press(Key::Enter).click_on("OK"), "Say");
}

#[test]
fn the_first_button_of_a_prompt_gives_its_text() {
    assert_eq!(name(name_prompt().type_text("Ada").click_on("OK")), Some("Ada"));
}

#[test]
fn an_answer_clears_the_flag_of_a_prompt() {
    let mut game = name_prompt();
    game.type_text("Ada\n");
    assert!(!value::<Greeting>(&mut game).is_asking);
}

#[test]
fn a_prompt_that_is_opened_again_starts_empty() {
    let mut game = name_prompt();
    game.type_text("Ada\n");
    value::<Greeting>(&mut game).is_asking = true;
    assert_eq!(name(game.advance(1).type_text("Bo\n")), Some("Bo"));
}
