//! What actions are bound to, and which of them a press sets off.

use runegrid::input::{Binding, Chord, Pad, Wheel};
use runegrid::prelude::*;
use runegrid::{Bindings, Input, KeyEvent, Replay};

const CONTROL: Modifiers = Modifiers::CONTROL;
const SHIFT: Modifiers = Modifiers::SHIFT;

/// A scene that shows the actions of each tick on its first row.
fn showing_actions(bind: impl Fn(&mut Input) + 'static) -> impl Scene {
    move |cx: &mut Context| {
        bind(&mut cx.input);
        cx.screen.print((0, 0), cx.input.actions().join(", "), Color::WHITE);
    }
}

fn game(bind: impl Fn(&mut Input) + 'static) -> Harness {
    Harness::new(showing_actions(bind))
}

fn actions(game: &mut Harness) -> String {
    game.rows().remove(0)
}

fn bind_walking(input: &mut Input) {
    input.bind("walk", [Key::Left]);
    input.bind("run", [SHIFT + Key::Left]);
    input.bind("leap", [(CONTROL | SHIFT) + Key::Left]);
}

/// The press of the key at `physical`, of which the layout makes `character`.
fn press_at(physical: Key, character: char) -> [Event; 1] {
    [Event::Key(KeyEvent::of_character(character, Some(physical), Modifiers::empty(), KeyState::Press))]
}

fn keypad_without_num_lock(digit: char) -> [Event; 1] {
    let key = Key::Keypad(digit);
    [Event::Key(KeyEvent {
        physical: Some(key),
        key: key.without_num_lock(),
        ..KeyEvent::new(key, KeyState::Press)
    })]
}

#[test]
fn the_binding_with_the_most_modifiers_wins() {
    let mut game = game(bind_walking);
    assert_eq!(actions(game.press(Key::Left)), "walk");
    assert_eq!(actions(game.press(SHIFT + Key::Left)), "run");
    assert_eq!(actions(game.press((CONTROL | SHIFT) + Key::Left)), "leap");
}

#[test]
fn a_modifier_that_no_binding_names_makes_no_difference() {
    assert_eq!(actions(game(bind_walking).press(Modifiers::ALT + Key::Left)), "walk");
}

#[test]
fn a_chord_is_released_even_if_its_modifier_came_up_first() {
    let mut game = game(bind_walking);
    game.hold(Key::Shift).hold(Key::Left).release(Key::Shift).release(Key::Left);
    assert!(game.context().input.released("run"));
}

#[test]
fn a_chord_does_not_move_the_axis_of_its_key() {
    for key_releases in [true, false] {
        let scene = showing_actions(|input| {
            input.bind_axis("climb", Axis::vertical());
            input.bind("save", [CONTROL + 's']);
        });
        let abilities = Abilities { key_releases, ..Abilities::default() };
        let mut game = Harness::with(scene, Setup { abilities, ..Setup::default() });
        assert_eq!(game.hold(CONTROL + 's').context().input.axis("climb"), 0.0);
    }
}

#[test]
fn case_tells_two_actions_apart() {
    let mut game = game(|input| {
        input.bind("drop", ['d']);
        input.bind("drop all", ['D']);
    });
    assert_eq!(actions(game.press('d')), "drop");
    assert_eq!(actions(game.press('D')), "drop all");
}

#[test]
fn a_letter_that_is_bound_in_one_case_works_in_both() {
    let mut game = game(|input| {
        input.bind("up", ['W']);
        input.bind("down", ['s']);
    });
    assert_eq!(actions(game.press('w')), "up");
    assert_eq!(actions(game.press('S')), "down");
}

#[test]
fn every_way_to_type_a_capital_gives_the_same_events() {
    let press = Event::Key(KeyEvent::of_character('D', None, Modifiers::empty(), KeyState::Press));
    let typed = |game: &mut Harness| game.context().input.events()[..2].to_vec();
    let expected = [press, Event::Text('D')];
    assert_eq!(typed(Harness::new(()).press('D')), expected);
    assert_eq!(typed(Harness::new(()).type_text("D")), expected);
    assert_eq!(typed(Harness::new(()).press_with(SHIFT, 'd')), expected);
    assert_eq!(typed(Harness::new(()).hold(Key::Shift).press('d')), expected);
}

#[test]
fn a_symbol_has_no_shift_on_any_host() {
    let event = KeyEvent::of_character('?', Some(Key::Place('/')), SHIFT, KeyState::Press);
    assert_eq!(event.modifiers, Modifiers::empty());
}

#[test]
fn mouse_buttons_the_wheel_and_pads_are_bound_like_keys() {
    let mut game = game(|input| input.bind("fire", (MouseButton::Right, Wheel::Up, Pad::South)));
    assert_eq!(actions(game.press(MouseButton::Right)), "fire");
    assert_eq!(actions(game.scroll((0, 0), -2)), "fire, fire");
    assert_eq!(actions(game.press(Pad::South)), "fire");
    assert_eq!(actions(game.scroll((0, 0), 1)), "");
}

#[test]
fn a_click_with_a_modifier_wins_over_a_plain_one() {
    let mut game = game(|input| {
        input.bind("select", [MouseButton::Left]);
        input.bind("add", [Binding::from(MouseButton::Left).with(CONTROL)]);
    });
    assert_eq!(actions(game.hold(Key::Control).press(MouseButton::Left)), "add");
}

fn bind_by_place(input: &mut Input) {
    input.bind("left", [Key::Place('a')]);
    input.bind("quit", ['q']);
}

#[test]
fn a_place_works_in_every_layout_and_wins_over_the_letter_there() {
    let mut game = game(bind_by_place);
    for character in ['a', 'q', 'ф', 'α'] {
        assert_eq!(actions(game.send(press_at(Key::Place('a'), character))), "left", "{character}");
    }
}

#[test]
fn a_letter_is_found_wherever_the_layout_has_it() {
    assert_eq!(actions(game(bind_by_place).send(press_at(Key::Place('x'), 'q'))), "quit");
}

#[test]
fn where_the_host_tells_no_places_they_are_guessed_from_the_letters() {
    let mut game = game(bind_by_place);
    assert_eq!(actions(game.type_text("a")), "left");
    assert_eq!(actions(game.type_text("ф")), "left");
    assert_eq!(actions(game.type_text("й")), "quit");
}

#[test]
fn a_letter_of_another_alphabet_can_be_bound() {
    assert_eq!(actions(game(|input| input.bind("forward", ['ц'])).type_text("ц")), "forward");
}

fn bind_digit_and_arrow(input: &mut Input) {
    input.bind("slot", ['4']);
    input.bind("cursor", [Key::Left]);
}

#[test]
fn an_unbound_keypad_acts_as_digits_and_arrows() {
    let mut game = game(bind_digit_and_arrow);
    assert_eq!(actions(game.press(Key::Keypad('4'))), "slot");
    assert_eq!(actions(game.send(keypad_without_num_lock('4'))), "cursor");
}

fn with_keypad_bound() -> Harness {
    game(|input| {
        bind_digit_and_arrow(input);
        input.bind("west", [Key::Keypad('4')]);
        input.bind("wait", [Key::Keypad('5')]);
    })
}

#[test]
fn a_bound_keypad_has_its_own_keys_with_num_lock_on_or_off() {
    let mut game = with_keypad_bound();
    assert_eq!(actions(game.press(Key::Keypad('4'))), "west");
    assert_eq!(actions(game.send(keypad_without_num_lock('4'))), "west");
    assert_eq!(actions(game.send(keypad_without_num_lock('5'))), "wait");
    assert_eq!(actions(game.press('4')), "slot");
}

#[test]
fn a_bound_key_of_the_keypad_is_not_its_digit() {
    assert!(!with_keypad_bound().press(Key::Keypad('4')).context().input.pressed('4'));
}

#[test]
fn left_and_right_modifiers_are_told_apart() {
    let mut game = game(|input| {
        input.bind("left flipper", [Key::LeftShift]);
        input.bind("right flipper", [Key::RightShift]);
    });
    assert_eq!(actions(game.hold(Key::LeftShift)), "left flipper");
    assert_eq!(actions(game.hold(Key::RightShift)), "right flipper");
}

#[test]
fn shift_is_held_until_both_its_keys_are_up() {
    let mut game = Harness::new(());
    game.hold(Key::LeftShift).hold(Key::RightShift).release(Key::LeftShift);
    assert!(game.context().input.held(Key::Shift));
}

#[test]
fn a_replay_of_format_1_knows_no_chords() {
    let mut live = Harness::with(showing_actions(bind_walking), Setup { record: true, ..Setup::default() });
    let replay =
        live.press(SHIFT + Key::Left).game().recording().map(|replay| Replay { format: 1, ..replay });
    let mut game = Harness::with(showing_actions(bind_walking), Setup { replay, ..Setup::default() });
    assert_eq!(actions(game.advance(1)), "walk");
}

fn bindings_of_each_kind() -> Bindings {
    let mut game = game(|input| {
        let zoom = Binding::from(Wheel::Up).with(CONTROL | SHIFT);
        input.bind("all", (Key::Function(3), 'D', CONTROL + 's', Key::Keypad('5'), MouseButton::Back, zoom));
        input.bind_axis("run", Axis::horizontal().stopped_by([Key::Down]));
        input.player_mut(1).bind("all", [Pad::North]);
    });
    game.context().input.bindings()
}

#[test]
fn bindings_of_each_kind_come_back_from_a_save() {
    let mut save = Save::default();
    save.put("keys", &bindings_of_each_kind()).unwrap();
    assert_eq!(save.get::<Bindings>("keys").unwrap(), bindings_of_each_kind());
}

#[test]
fn bindings_of_each_kind_come_back_from_json() {
    let json = serde_json::to_string(&bindings_of_each_kind()).unwrap();
    assert_eq!(serde_json::from_str::<Bindings>(&json).unwrap(), bindings_of_each_kind());
}

#[test]
fn the_name_of_a_chord_reads_back_as_that_chord() {
    let chords = [
        CONTROL + 's',
        CONTROL + '+',
        SHIFT + Key::Left,
        Key::Function(5).into(),
        Key::Keypad('5').into(),
        'ß'.into(),
    ];
    for chord in chords {
        assert_eq!(chord.to_string().parse::<Chord>(), Ok(chord));
    }
}

#[test]
fn a_label_names_the_keys_of_actions_and_axes() {
    let mut game = game(|input| {
        input.bind_axis("x", Axis::new([Key::Place('a')], [Key::Place('d')]));
        input.bind_axis("y", Axis::new([Key::Place('s')], [Key::Place('w')]));
        input.bind_axis("page", Axis::new([Key::PageUp], [Key::PageDown]));
        input.bind("save", [CONTROL + 's']);
    });
    let input = &game.context().input;
    assert_eq!(input.label("save").to_string(), "Ctrl+S");
    assert_eq!(input.label("x").to_string(), "AD");
    assert_eq!(input.label("page").to_string(), "PgUp/PgDn");
    assert_eq!(input.label_of_all(&["x", "y"]).to_string(), "WASD");
}

#[test]
fn a_fed_action_is_seen_in_the_next_tick_alone() {
    let mut game = game(bind_walking);
    game.context().input.feed_press("run");
    assert_eq!(actions(game.advance(1)), "run");
    assert_eq!(actions(game.advance(1)), "");
}

#[test]
fn an_action_that_is_held_by_the_program_is_pressed_once_and_stays_down() {
    let mut game = game(bind_walking);
    game.context().input.feed_hold("run");
    game.advance(1).context().input.feed_hold("run");
    assert_eq!(actions(game.advance(1)), "");
    assert!(game.send([Event::Focus(false)]).context().input.held("run"));
}

#[test]
fn a_fed_axis_stays_until_it_is_fed_zero() {
    let mut game = game(|input| input.bind_axis("run", Axis::horizontal()));
    game.context().input.feed_axis("run", 0.5);
    assert_eq!(game.hold(Key::Left).advance(9).context().input.axis("run"), 0.5);
    game.context().input.feed_axis("run", 0.0);
    assert_eq!(game.context().input.axis("run"), -1.0);
}

#[test]
fn a_waiting_game_wakes_for_what_it_has_fed() {
    let mut game = Harness::new(|cx: &mut Context| {
        cx.input.bind("next", [Key::Enter]);
        if cx.input.pressed('b') {
            cx.input.feed_press("next");
        }
        cx.screen.print((0, 0), cx.input.actions().join(""), Color::WHITE);
        cx.wait();
    });
    assert_eq!(actions(game.press('b').advance(1)), "next");
}

#[test]
fn a_chord_repeats_as_itself_after_its_modifier_has_come_up() {
    let mut game = game(bind_walking);
    game.hold(SHIFT + Key::Left).send([Event::key(Key::Left, KeyState::Repeat)]);
    assert_eq!(actions(&mut game), "run");
}

#[test]
fn in_a_replay_of_format_1_both_cases_of_a_letter_are_one_binding() {
    let bind = |input: &mut Input| {
        input.bind("small", ['x']);
        input.bind("big", ['X']);
    };
    let mut live = Harness::with(showing_actions(bind), Setup { record: true, ..Setup::default() });
    let replay = live.press('X').game().recording().map(|replay| Replay { format: 1, ..replay });
    let mut game = Harness::with(showing_actions(bind), Setup { replay, ..Setup::default() });
    assert_eq!(actions(game.advance(1)), "big, small");
}

#[test]
fn a_gui_with_no_controls_hears_an_action_in_either_case_and_on_a_pad() {
    for press in [Binding::from('q'), 'Q'.into(), Pad::Start.into()] {
        let mut game = Harness::new(with_ui(|ui, cx| {
            cx.input.bind("quit", ['Q']);
            cx.input.bind("leave", [Pad::Start]);
            if cx.input.shortcut(ui, "quit") || cx.input.shortcut(ui, "leave") {
                cx.quit();
            }
        }));
        assert!(game.press(press).game().is_over(), "{press}");
    }
}

#[test]
fn one_key_of_a_french_keyboard_gives_the_labels_its_letters() {
    let mut game = game(|input| {
        input.bind_axis("x", Axis::new([Key::Place('a')], [Key::Place('d')]));
        input.bind_axis("y", Axis::new([Key::Place('s')], [Key::Place('w')]));
    });
    game.send(press_at(Key::Place('w'), 'z'));
    assert_eq!(game.context().input.label_of_all(&["x", "y"]).to_string(), "ZQSD");
    game.send(press_at(Key::Place('w'), 'w'));
    assert_eq!(game.context().input.label_of_all(&["x", "y"]).to_string(), "WASD");
}

#[test]
fn a_letter_that_comes_with_no_place_has_the_one_that_it_had_before() {
    assert_eq!(actions(game(bind_by_place).send(press_at(Key::Place('a'), 'q')).press('q')), "left");
}

#[test]
fn a_russian_capital_on_a_symbols_key_is_the_shifted_symbol() {
    let mut game = game(|input| {
        input.bind("wait", ['.']);
        input.bind("descend", ['>']);
    });
    assert_eq!(actions(game.type_text("ю")), "wait");
    assert_eq!(actions(game.type_text("Ю")), "descend");
}
