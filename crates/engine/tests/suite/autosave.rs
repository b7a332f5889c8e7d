//! When a game's scenes are asked to save.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::time::Duration;

use runegrid_core::{Color, Event};
use runegrid_engine::{Context, Error, Harness, Result, Scene, Setup, TICK};

/// A scene that logs its saves and its end. It draws a random number in `update` and `autosave`, so that an extra or a missing
/// call would change its screen.
#[derive(Clone, Default)]
struct Saver {
    notes: Rc<RefCell<Vec<String>>>,
    is_busy: bool,
    fails: bool,
}

impl Saver {
    fn notes(&self) -> Vec<String> {
        self.notes.borrow().clone()
    }
}

impl Scene for Saver {
    fn update(&mut self, cx: &mut Context) {
        assert!(!cx.input.pressed('p'), "asked to panic");
        cx.screen.print((0, 0), cx.random.bits().to_string(), Color::WHITE);
        if !self.is_busy {
            cx.wait();
        }
    }

    fn autosave(&mut self, cx: &mut Context) -> Result<()> {
        cx.random.bits();
        self.notes.borrow_mut().push(format!("save {}", cx.time.tick));
        if self.fails { Err(Error::new("the disk is full")) } else { Ok(()) }
    }

    fn end(&mut self, _: &mut Context) {
        self.notes.borrow_mut().push("end".to_owned());
    }
}

fn game_with(saver: &Saver) -> Harness {
    Harness::with(saver.clone(), Setup { autosave: true, record: true, ..Setup::default() })
}

#[test]
fn a_game_that_has_gone_to_sleep_wakes_to_save_after_two_seconds() {
    assert_eq!(game_with(&Saver::default()).game().wake(), Some(119 * TICK));
}

#[test]
fn a_sleeping_game_saves_only_once() {
    let saver = Saver::default();
    let mut game = game_with(&saver);
    game.advance(3000);
    assert_eq!(saver.notes(), ["save 0"]);
    assert_eq!(game.game().wake(), None);
}

#[test]
fn a_busy_game_saves_every_ten_seconds() {
    let saver = Saver { is_busy: true, ..Saver::default() };
    game_with(&saver).advance(1300);
    assert_eq!(saver.notes(), ["save 599", "save 1199"]);
}

#[test]
fn a_game_saves_as_it_loses_the_focus_and_then_not_until_it_has_it_again() {
    let saver = Saver { is_busy: true, ..Saver::default() };
    let mut game = game_with(&saver);
    game.advance(9).send([Event::Focus(false)]).advance(2000);
    assert_eq!(saver.notes(), ["save 10"]);
    game.send([Event::Focus(true)]);
    assert_eq!(saver.notes(), ["save 10", "save 2011"]);
}

#[test]
fn a_host_can_ask_for_a_save_with_no_time_passing() {
    let saver = Saver::default();
    game_with(&saver).game().step(Duration::ZERO, [Event::Autosave]);
    assert_eq!(saver.notes(), ["save 0"]);
}

#[test]
fn a_scene_saves_just_before_it_ends() {
    let saver = Saver::default();
    game_with(&saver).game().finish().unwrap();
    assert_eq!(saver.notes(), ["save 0", "end"]);
}

#[test]
fn a_failed_autosave_does_not_end_the_game() {
    let mut game = game_with(&Saver { fails: true, ..Saver::default() });
    assert!(!game.advance(200).game().is_over());
}

#[test]
fn a_save_that_fails_at_the_end_is_the_games_error() {
    let mut game = game_with(&Saver { fails: true, ..Saver::default() });
    assert_eq!(game.game().finish().unwrap_err().to_string(), "the disk is full");
}

#[test]
fn a_replay_saves_where_its_run_did() {
    let mut live = game_with(&Saver::default());
    live.advance(150).press('a').advance(10).send([Event::Autosave]).press('b');

    let saver = Saver::default();
    let mut again =
        Harness::with(saver.clone(), Setup { replay: live.game().recording(), ..Setup::default() });
    assert_eq!(again.advance(500).rows(), live.rows());
    assert_eq!(saver.notes()[..2], ["save 0", "save 151"]);
}

#[test]
fn a_game_that_has_panicked_does_not_save_what_may_be_half_changed() {
    let saver = Saver::default();
    let mut game = game_with(&saver);
    let press_p = AssertUnwindSafe(|| {
        game.press('p');
    });
    assert!(catch_unwind(press_p).is_err());
    game.game().finish().unwrap();
    assert_eq!(saver.notes(), Vec::<String>::new());
}
