//! Locking the pointer, and its motion.

use runegrid::Request;
use runegrid::prelude::*;

fn shooter() -> Harness {
    let look = |cx: &mut Context| {
        cx.lock_pointer();
        if cx.input.pressed('p') {
            cx.scenes.push("pause");
        }
    };
    Harness::new(Scenes::new().with("look", move || look).with("pause", || Context::wait))
}

#[test]
fn the_lock_is_asked_for_once_and_ends_while_the_scene_is_paused() {
    let mut game = shooter();
    game.advance(5).press('p').advance(5);
    assert_eq!(game.requests(), [Request::LockPointer(true), Request::LockPointer(false)]);
}

#[test]
fn the_motion_of_a_locked_pointer_adds_up_within_a_tick() {
    let mut game = shooter();
    game.send([Event::PointerLock(true), Event::Motion(Point::new(3, -1)), Event::Motion(Point::new(4, 0))]);
    assert_eq!(game.context().input.motion(), Point::new(7, -1));
    assert_eq!(game.advance(1).context().input.motion(), Point::ZERO);
}

#[test]
fn with_no_lock_only_a_drag_is_motion() {
    let mut game = shooter();
    assert_eq!(game.hover((5, 5)).hover((9, 9)).context().input.motion(), Point::ZERO);
    assert_eq!(game.hold(MouseButton::Left).hover((11, 8)).context().input.motion(), Point::new(16, -16));
}

#[test]
fn a_drag_goes_on_when_the_host_begins_to_report_releases() {
    let abilities = Abilities { key_releases: false, ..Abilities::default() };
    let mut game = Harness::with((), Setup { abilities, ..Setup::default() });
    game.hold(MouseButton::Left).send([Event::Abilities(Abilities::default())]).hover((2, 0));
    assert_eq!(game.context().input.drag(MouseButton::Left), Point::new(2, 0));
}
