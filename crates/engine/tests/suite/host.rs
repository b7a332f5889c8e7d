//! What crosses between a game and its host.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::mpsc;
use std::time::Duration;

use runegrid_core::*;
use runegrid_engine::*;

const TIMEOUT: Duration = Duration::from_secs(20);

/// Gives what the game's host would be woken by.
fn wake_ups(game: &mut Game) -> mpsc::Receiver<()> {
    let (sender, woken) = mpsc::channel();
    game.set_host_waker(Waker::new(move || _ = sender.send(())));
    woken
}

fn copies(texts: &[&str]) -> Vec<Request> {
    texts.iter().map(|&text| Request::Copy(text.to_owned())).collect()
}

#[test]
fn requests_come_in_order_though_no_frame_is_drawn() {
    let copier = |cx: &mut Context| {
        cx.copy(&format!("{}a", cx.time.tick));
        cx.copy(&format!("{}b", cx.time.tick));
    };
    let mut game = Game::new(copier, Setup::default());
    game.step(2 * TICK, []);
    assert_eq!(game.take_requests(), copies(&["0a", "0b", "1a", "1b"]));
    assert_eq!(game.take_requests(), []);
}

#[test]
fn a_frame_has_the_windows_settings_before_anything_is_drawn() {
    let scene = with_start(|cx| {
        cx.window.size = Some(Size::new(30, 10));
        Result::<()>::Ok(())
    });
    assert_eq!(Game::new(scene, Setup::default()).frame().window.size, Some(Size::new(30, 10)));
}

/// It notes each tick that runs, and waits.
fn sleeper(cx: &mut Context) {
    cx.copy(&format!("{} with {} events", cx.time.tick, cx.input.events().len()));
    cx.wait();
}

#[test]
fn a_waker_wakes_the_host_and_brings_one_tick() {
    let mut game = Game::new(sleeper, Setup::default());
    let woken = wake_ups(&mut game);
    game.step(TICK, []);
    let waker = game.context().waker();
    std::thread::spawn(move || (0..3).for_each(|_| waker.wake())).join().unwrap();
    assert_eq!(woken.try_iter().count(), 1);
    game.step(10 * TICK, []);
    assert_eq!(game.take_requests(), copies(&["0 with 0 events", "10 with 0 events"]));
    assert_eq!(game.wake(), None);
}

#[test]
fn a_replay_has_the_ticks_that_a_waker_brought() {
    let mut live = Harness::with(sleeper, Setup { record: true, ..Setup::default() });
    live.advance(5).game().context().waker().wake();
    let replay = live.advance(5).game().recording();
    let mut again = Harness::with(sleeper, Setup { replay, ..Setup::default() });
    assert_eq!(again.advance(20).requests(), copies(&["0 with 0 events", "6 with 0 events"]));
}

#[test]
fn a_game_sleeps_until_its_task_is_done() {
    let (release, released) = mpsc::channel();
    let mut released = Some(released);
    let mut task = None;
    let scene = move |cx: &mut Context| {
        if let Some(released) = released.take() {
            task = Some(Task::start(cx, move |_| released.recv().unwrap()));
        }
        if let Some(word) = task.as_ref().and_then(|task| task.poll(cx)) {
            cx.copy(word);
        }
        cx.wait();
    };
    let mut game = Game::new(scene, Setup { threads: true, ..Setup::default() });
    let woken = wake_ups(&mut game);
    game.step(TICK, []);
    assert_eq!(game.wake(), None);

    release.send("done").unwrap();
    woken.recv_timeout(TIMEOUT).unwrap();
    game.step(TICK, []);
    assert_eq!(game.take_requests(), copies(&["done"]));
}

#[test]
fn another_thread_can_stop_a_sleeping_game() {
    let mut game = Game::new(Context::wait, Setup::default());
    let woken = wake_ups(&mut game);
    let handle = game.handle();
    std::thread::spawn(move || handle.stop());
    woken.recv_timeout(TIMEOUT).unwrap();
    assert!(game.is_over());
}

type Notes = Rc<RefCell<Vec<String>>>;

/// It notes its hooks, each with a random number, so that one too many or too few would show later.
#[derive(Clone, Default)]
struct Saver {
    notes: Notes,
    is_busy: bool,
    fails: bool,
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

fn played(saver: &Saver) -> Harness {
    Harness::with(saver.clone(), Setup { autosave: true, record: true, ..Setup::default() })
}

#[test]
fn a_game_that_has_gone_to_sleep_saves_once_and_sleeps_on() {
    let saver = Saver::default();
    let mut game = played(&saver);
    assert_eq!(game.game().wake(), Some(119 * TICK));
    game.advance(3000);
    assert_eq!(*saver.notes.borrow(), ["save 0"]);
    assert_eq!(game.game().wake(), None);
}

#[test]
fn a_busy_game_saves_every_ten_seconds() {
    let saver = Saver { is_busy: true, ..Saver::default() };
    played(&saver).advance(1300);
    assert_eq!(*saver.notes.borrow(), ["save 599", "save 1199"]);
}

#[test]
fn a_game_saves_as_it_loses_the_focus_and_then_not_until_it_has_it_again() {
    let saver = Saver { is_busy: true, ..Saver::default() };
    let mut game = played(&saver);
    game.advance(9).send([Event::Focus(false)]).advance(2000);
    assert_eq!(*saver.notes.borrow(), ["save 10"]);
    game.send([Event::Focus(true)]);
    assert_eq!(*saver.notes.borrow(), ["save 10", "save 2011"]);
}

#[test]
fn a_host_can_ask_for_a_save_with_no_time_passing() {
    let saver = Saver::default();
    played(&saver).game().step(Duration::ZERO, [Event::Autosave]);
    assert_eq!(*saver.notes.borrow(), ["save 0"]);
}

#[test]
fn a_scene_saves_just_before_it_ends() {
    let saver = Saver::default();
    played(&saver).game().finish().unwrap();
    assert_eq!(*saver.notes.borrow(), ["save 0", "end"]);
}

#[test]
fn a_failed_save_ends_no_game_and_is_returned_at_the_end() {
    let mut game = played(&Saver { fails: true, ..Saver::default() });
    assert!(!game.advance(200).game().is_over());
    assert_eq!(game.game().finish().unwrap_err().to_string(), "the disk is full");
}

#[test]
fn a_replay_saves_where_its_run_did() {
    let saver = Saver::default();
    let mut live = played(&saver);
    live.advance(150).press('a').advance(10).send([Event::Autosave]).press('b');
    let replayer = Saver::default();
    let mut again =
        Harness::with(replayer.clone(), Setup { replay: live.game().recording(), ..Setup::default() });
    assert_eq!(again.advance(500).rows(), live.rows());
    assert_eq!(replayer.notes.borrow()[..2], ["save 0", "save 151"]);
}

#[test]
fn a_game_that_has_panicked_does_not_save_what_may_be_half_changed() {
    let saver = Saver::default();
    let mut game = played(&saver);
    assert!(catch_unwind(AssertUnwindSafe(|| _ = game.press('p'))).is_err());
    game.game().finish().unwrap();
    assert_eq!(*saver.notes.borrow(), [""; 0]);
}

fn clock(cx: &mut Context) {
    cx.screen.print((0, 0), format!("level {}", cx.time.tick), Color::WHITE);
    if cx.input.pressed('p') {
        cx.scenes.push("pause");
    }
}

fn pause(cx: &mut Context) {
    cx.screen.print((0, 1), format!("pause {}", cx.time.tick), Color::WHITE);
    if cx.input.pressed('p') {
        cx.scenes.pop();
    }
    cx.wait();
}

#[test]
fn a_scenes_time_stands_still_while_it_is_paused() {
    let mut game = Harness::with_size(Scenes::new().with("level", || clock).with("pause", || pause), (12, 2));
    game.advance(9).press('p').advance(100);
    assert_eq!(game.press('x').rows(), ["level 10", "pause 111"]);
    assert_eq!(game.press('p').rows(), ["level 11", ""]);
    assert_eq!(game.advance(4).rows(), ["level 15", ""]);
}

#[test]
fn a_scene_that_has_been_paused_still_wakes_when_it_asks_to() {
    let level = |cx: &mut Context| {
        clock(cx);
        cx.wait_for(1.0);
    };
    let mut game = Harness::new(Scenes::new().with("level", move || level).with("pause", || pause));
    game.press('p').advance(500).press('p').advance(1);
    assert_eq!(game.game().wake(), Some(60 * TICK));
}
