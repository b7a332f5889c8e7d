//! What crosses between a game and its host.

use std::sync::mpsc;
use std::time::Duration;

use runegrid_core::{Size, Waker};
use runegrid_engine::Request;
use runegrid_engine::{Context, Game, Harness, Setup, TICK, Task, with_start};

const TIMEOUT: Duration = Duration::from_secs(20);

/// Returns a channel that receives a message each time the game wakes its host.
fn wake_ups(game: &mut Game) -> mpsc::Receiver<()> {
    let (sender, woken) = mpsc::channel();
    game.set_host_waker(Waker::new(move || {
        // A test that has ended no longer listens.
        _ = sender.send(());
    }));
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
}

#[test]
fn a_request_is_given_only_once() {
    let mut game = Game::new(|cx: &mut Context| cx.copy("a"), Setup::default());
    game.step(TICK, []);
    game.take_requests();
    assert_eq!(game.take_requests(), []);
}

#[test]
fn a_frame_has_the_windows_settings_before_anything_is_drawn() {
    let scene = with_start(|cx| {
        cx.window.size = Some(Size::new(30, 10));
        Ok(())
    });
    assert_eq!(Game::new(scene, Setup::default()).frame().window.size, Some(Size::new(30, 10)));
}

/// A scene that waits, and logs each tick that runs by copying a line to the clipboard.
fn sleeper(cx: &mut Context) {
    cx.copy(&format!("{} with {} events", cx.time.tick, cx.input.events().len()));
    cx.wait();
}

fn wake_three_times_from_another_thread(game: &Game) {
    let waker = game.context().waker();
    let thread = std::thread::spawn(move || {
        for _ in 0..3 {
            waker.wake();
        }
    });
    thread.join().unwrap();
}

#[test]
fn a_waker_wakes_the_host_once_however_often_it_is_called() {
    let mut game = Game::new(sleeper, Setup::default());
    let woken = wake_ups(&mut game);
    game.step(TICK, []);
    wake_three_times_from_another_thread(&game);
    assert_eq!(woken.try_iter().count(), 1);
}

#[test]
fn a_waker_brings_a_sleeping_game_one_tick() {
    let mut game = Game::new(sleeper, Setup::default());
    game.step(TICK, []);
    wake_three_times_from_another_thread(&game);
    game.step(10 * TICK, []);
    assert_eq!(game.take_requests(), copies(&["0 with 0 events", "10 with 0 events"]));
    assert_eq!(game.wake(), None);
}

#[test]
fn a_replay_has_the_ticks_that_a_waker_brought() {
    let mut live = Harness::with(sleeper, Setup { record: true, ..Setup::default() });
    live.advance(5);
    live.game().context().waker().wake();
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
        if let Some(task) = &task
            && let Some(word) = task.poll(cx)
        {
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
