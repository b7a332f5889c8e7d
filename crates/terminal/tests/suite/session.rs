//! A session, with no terminal and no clock.

use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use runegrid_core::*;
use runegrid_engine::*;
use runegrid_terminal::{Interruption, Session};

const BEGIN_FRAME: &str = "\x1b[?2026h";
const SET_CLIPBOARD: &str = "\x1b]52;c;";

/// Shows the tick, and copies the name of each key to the clipboard.
fn busy_scene(cx: &mut Context) {
    cx.screen.print((0, 0), cx.time.tick.to_string(), Color::WHITE);
    for event in cx.input.events().to_vec() {
        if let Event::Key(event) = event {
            cx.copy(&event.key.to_string());
        }
    }
}

/// Acts as [`busy_scene`] does, but sleeps until there is input.
fn waiting_scene(cx: &mut Context) {
    busy_scene(cx);
    cx.wait();
}

struct TestHost {
    session: Session,
    game: Game,
    now: Instant,
}

impl TestHost {
    /// A game whose first frame is still on its way to the terminal.
    fn behind(scene: fn(&mut Context)) -> Self {
        let now = Instant::now();
        let session = Session::new(Size::new(20, 2), |_| None, now);
        let setup = Setup { size: session.size(), abilities: session.abilities(), ..Setup::default() };
        let mut host = Self { session, game: Game::new(scene, setup), now };
        host.advance(Duration::ZERO);
        host.advance(TICK);
        host
    }

    /// A game whose first frame the terminal has taken.
    fn ready(scene: fn(&mut Context)) -> Self {
        let mut host = Self::behind(scene);
        host.session.note_sent();
        host
    }

    /// Lets `time` pass, and returns what is to be sent.
    fn advance(&mut self, time: Duration) -> String {
        self.now += time;
        let mut bytes = Vec::new();
        self.session.advance(&mut self.game, self.now, &mut bytes);
        String::from_utf8(bytes).unwrap()
    }

    fn type_in(&mut self, text: &str) {
        self.session.receive(text.as_bytes(), self.now);
    }
}

/// Each text that `output` puts on the clipboard.
fn copied(output: &str) -> Vec<String> {
    let mut texts = Vec::new();
    for rest in output.split(SET_CLIPBOARD).skip(1) {
        let (base64, _) = rest.split_once('\x07').unwrap();
        let bytes = BASE64_STANDARD.decode(base64).unwrap();
        texts.push(String::from_utf8(bytes).unwrap());
    }
    texts
}

/// What a terminal is sent when it catches up, after it has been behind for three ticks with a key in each.
fn output_after_catching_up() -> String {
    let mut host = TestHost::behind(busy_scene);
    for key in ["a", "b", "c"] {
        host.type_in(key);
        host.advance(TICK);
    }
    host.session.note_sent();
    host.advance(Duration::ZERO)
}

#[test]
fn a_waiting_game_has_no_deadline() {
    let host = TestHost::behind(waiting_scene);
    assert_eq!(host.session.deadline(&host.game), None);
}

#[test]
fn a_terminal_that_is_behind_is_sent_nothing() {
    let mut host = TestHost::behind(busy_scene);
    host.type_in("a");
    assert_eq!(host.advance(TICK), "");
}

#[test]
fn a_terminal_that_catches_up_is_sent_only_the_last_frame() {
    assert_eq!(output_after_catching_up().matches(BEGIN_FRAME).count(), 1);
}

#[test]
fn a_terminal_that_catches_up_is_sent_every_request() {
    assert_eq!(copied(&output_after_catching_up()), ["A", "B", "C"]);
}

#[test]
fn a_lone_escape_sets_a_deadline_of_50_ms() {
    let mut host = TestHost::ready(waiting_scene);
    host.type_in("\x1b");
    assert_eq!(host.session.deadline(&host.game), Some(host.now + Duration::from_millis(50)));
}

#[test]
fn a_lone_escape_is_a_key_once_its_deadline_has_come() {
    let mut host = TestHost::ready(waiting_scene);
    host.type_in("\x1b");
    let output = host.advance(Duration::from_millis(50));
    assert_eq!(copied(&output), ["Escape"]);
}

#[test]
fn escape_and_a_later_key_stay_two_keys_though_a_slow_tick_kept_both_waiting() {
    let mut host = TestHost::ready(waiting_scene);
    host.type_in("\x1b");
    host.now += Duration::from_millis(200);
    host.type_in("a");
    let output = host.advance(TICK);
    assert_eq!(copied(&output), ["Escape", "A"]);
}

#[test]
fn ctrl_c_asks_the_host_to_quit() {
    let mut host = TestHost::behind(waiting_scene);
    host.type_in("a\x03b");
    let interruption = host.session.advance(&mut host.game, host.now, &mut Vec::new());
    assert_eq!(interruption, Some(Interruption::Quit));
}

#[test]
fn only_the_keys_before_ctrl_c_are_played() {
    let mut host = TestHost::behind(waiting_scene);
    host.type_in("a\x03b");
    let mut bytes = Vec::new();
    host.session.advance(&mut host.game, host.now, &mut bytes);
    host.session.finish(&mut host.game, &mut bytes);
    assert_eq!(copied(&String::from_utf8(bytes).unwrap()), ["A"]);
}

/// A game with a GUI takes only one key in a tick.
struct BusySceneWithGui;

impl Scene for BusySceneWithGui {
    fn update(&mut self, cx: &mut Context) {
        busy_scene(cx);
    }

    fn ui(&mut self, ui: &mut runegrid::prelude::Ui, _: &mut Context) {
        ui.label("Paused");
    }
}

#[test]
fn keys_that_each_take_a_tick_all_reach_the_game_before_its_end() {
    let now = Instant::now();
    let mut session = Session::new(Size::new(20, 2), |_| None, now);
    let mut game = Game::new(BusySceneWithGui, Setup::default());
    session.receive(b"abc\x03", now);

    let mut bytes = Vec::new();
    session.advance(&mut game, now, &mut bytes);
    session.finish(&mut game, &mut bytes);
    assert_eq!(copied(&String::from_utf8(bytes).unwrap()), ["A", "B", "C"]);
}

#[test]
fn a_key_typed_before_the_kitty_protocol_began_does_not_stay_down() {
    let now = Instant::now();
    let mut session = Session::new(Size::new(20, 2), |_| None, now);
    session.receive(b"a\x1b[?31u\x1b[?62c", now);

    let scene = |cx: &mut Context| {
        if cx.time.tick > 3 {
            cx.copy(&cx.input.held('a').to_string());
        }
    };
    let setup = Setup { size: session.size(), abilities: session.abilities(), ..Setup::default() };
    let mut host = TestHost { session, game: Game::new(scene, setup), now };
    for _ in 0..6 {
        host.advance(TICK);
    }
    assert_eq!(host.game.take_requests().into_iter().last(), Some(Request::Copy("false".into())));
}

#[test]
fn only_putty_and_the_linux_console_get_their_numeric_keypad_back() {
    for (answer, expected) in [("\x1b[?6c", 1), ("\x1b[?64;1c", 0)] {
        let mut host = TestHost::ready(busy_scene);
        host.type_in(answer);
        let mut output = host.advance(TICK);
        host.session.note_sent();
        output += &host.advance(TICK);
        assert_eq!(output.matches("\x1b>").count(), expected, "{answer:?}");
    }
}
