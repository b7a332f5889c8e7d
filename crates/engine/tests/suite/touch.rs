//! Buttons on a touch screen, and a finger as the mouse.

use runegrid::input::{TouchEvent, TouchPhase};
use runegrid::prelude::*;

fn level(cx: &mut Context) {
    cx.input.bind_axis("run", Axis::horizontal());
    cx.input.bind_axis("climb", Axis::vertical());
    cx.input.bind("jump", [Key::Space]);
    cx.input.bind("pause", [Key::Escape]);
    cx.input.bind("unused", ['u']);

    let state = format!("{} {} {}", cx.input.axis("run"), cx.input.axis("climb"), cx.input.held("jump"));
    cx.screen.print((0, 0), state, Color::WHITE);
    if cx.input.pressed("pause") {
        cx.scenes.push("pause");
    }
}

fn pause(ui: &mut Ui, cx: &mut Context) {
    if ui.button("Resume").clicked() {
        cx.scenes.pop();
    }
}

fn start(abilities: Abilities) -> Harness {
    let scenes = Scenes::new().with("level", || level).with("pause", || with_ui(pause));
    Harness::with(scenes, Setup { size: Size::new(48, 24), abilities, ..Setup::default() })
}

fn on_phone() -> Harness {
    start(Abilities { touch: true, ..Abilities::default() })
}

fn finger(finger: u64, phase: TouchPhase, at: impl Into<Point>) -> Event {
    Event::Touch(TouchEvent { finger, phase, position: at.into(), pixel: None })
}

fn tap(at: impl Into<Point> + Copy) -> [Event; 2] {
    [finger(9, TouchPhase::Start, at), finger(9, TouchPhase::End, at)]
}

fn state(game: &mut Harness) -> String {
    game.screen().read((0, 0, 20, 1)).trim_end().to_owned()
}

const LEFT: (i32, i32) = (3, 18);
const RIGHT: (i32, i32) = (15, 18);
const JUMP: (i32, i32) = (42, 21);
const PAUSE: (i32, i32) = (42, 1);

#[test]
fn the_actions_that_a_scene_asks_about_get_buttons() {
    let rows = on_phone().rows();
    assert_eq!(
        rows[..3],
        [
            "0 0 false                             ╭───────╮",
            "                                      │ pause │",
            "                                      ╰───────╯"
        ]
    );
    assert_eq!(
        rows[14..],
        [
            "       ╭────╮",
            "       │ ▲  │",
            "       ╰────╯",
            " ╭────╮      ╭────╮",
            " │ ◄  │      │ ►  │",
            " ╰────╯      ╰────╯",
            "       ╭────╮                          ╭──────╮",
            "       │ ▼  │                          │ jump │",
            "       ╰────╯                          ╰──────╯",
            "",
        ]
    );
}

#[test]
fn a_screen_with_a_keyboard_has_buttons_from_a_touch_to_the_next_key() {
    let mut game = start(Abilities::default());
    assert!(!game.shows("jump"));
    assert!(game.send(tap((20, 5))).shows("jump"));
    assert!(!game.press('x').shows("jump"));
}

#[test]
fn several_fingers_work_at_once() {
    let mut game = on_phone();
    game.send([finger(1, TouchPhase::Start, RIGHT), finger(2, TouchPhase::Start, JUMP)]);
    assert_eq!(state(&mut game), "1 0 true");
    assert_eq!(state(game.send([finger(2, TouchPhase::End, JUMP)])), "1 0 false");
}

#[test]
fn a_thumb_slides_over_the_cross_and_beyond_its_edge() {
    let mut game = on_phone();
    game.send([finger(1, TouchPhase::Start, RIGHT)]);
    assert_eq!(state(game.send([finger(1, TouchPhase::Move, LEFT)])), "-1 0 false");
    assert_eq!(state(game.send([finger(1, TouchPhase::Move, (25, 10))])), "1 -1 false");
}

#[test]
fn a_finger_beside_the_buttons_is_the_mouse_while_another_steers() {
    let mut game = on_phone();
    game.send([finger(1, TouchPhase::Start, RIGHT)]).send(tap((20, 5)));
    assert!(game.context().input.pressed(MouseButton::Left));
    assert_eq!(game.context().input.mouse(), Some(Point::new(20, 5)));
}

#[test]
fn a_finger_on_a_button_is_no_click() {
    assert!(!on_phone().send(tap(JUMP)).context().input.pressed(MouseButton::Left));
}

#[test]
fn a_menu_has_no_buttons_over_it_and_they_return_after_it() {
    let mut game = on_phone();
    assert!(!game.send(tap(PAUSE)).shows("jump"));
    let resume = game.find("Resume").unwrap();
    assert!(game.send(tap(resume)).shows("jump"));
}

#[test]
fn a_game_can_choose_its_buttons() {
    let mut game = on_phone();
    game.context().input.set_touch_buttons(["run"]);
    assert!(!game.advance(1).shows("jump"));
    assert!(game.shows("◄"));
}

#[test]
fn a_tap_that_brings_the_focus_still_ends() {
    let mut game = on_phone();
    let [start, end] = tap((20, 5));
    assert!(!game.send([start, Event::Focus(true), end]).advance(1).context().input.held(MouseButton::Left));
}
