//! A session, with no terminal and no clock.

use std::time::{Duration, Instant};

use runegrid_core::*;
use runegrid_engine::*;
use runegrid_terminal::{Interruption, Session};

struct Table {
    session: Session,
    game: Game,
    now: Instant,
}

/// It shows the tick, copies the name of each key, and waits unless it is `busy`.
fn table(is_busy: bool) -> Table {
    let scene = move |cx: &mut Context| {
        cx.screen.print((0, 0), cx.time.tick.to_string(), Color::WHITE);
        for event in cx.input.events().to_vec() {
            if let Event::Key(key) = event {
                cx.copy(&key.key.to_string());
            }
        }
        if !is_busy {
            cx.wait();
        }
    };
    let now = Instant::now();
    let session = Session::new(Size::new(20, 2), |_| None, now);
    let game =
        Game::new(scene, Setup { size: session.size(), abilities: session.abilities(), ..Setup::default() });
    let mut table = Table { session, game, now };
    table.wait(Duration::ZERO);
    table.wait(TICK);
    table
}

impl Table {
    /// Lets `time` pass, and gives what is to be sent.
    fn wait(&mut self, time: Duration) -> String {
        self.now += time;
        let mut bytes = Vec::new();
        self.session.advance(&mut self.game, self.now, &mut bytes);
        String::from_utf8(bytes).unwrap()
    }

    fn type_in(&mut self, text: &str) {
        self.session.receive(text.as_bytes(), self.now);
    }
}

/// What `bytes` put on the clipboard, in Base64.
fn copied(bytes: &str) -> Vec<&str> {
    bytes.split("\x1b]52;c;").skip(1).map(|rest| rest.split('\x07').next().unwrap()).collect()
}

#[test]
fn a_waiting_game_has_no_deadline() {
    let table = table(false);
    assert_eq!(table.session.deadline(&table.game), None);
}

#[test]
fn a_terminal_that_is_behind_loses_frames_and_no_request() {
    let mut table = table(true);
    for key in ["a", "b", "c"] {
        table.type_in(key);
        assert_eq!(table.wait(TICK), "");
    }
    table.session.note_sent();
    let bytes = table.wait(Duration::ZERO);
    assert_eq!(bytes.matches("\x1b[?2026h").count(), 1);
    assert_eq!(copied(&bytes), ["QQ==", "Qg==", "Qw=="]);
}

#[test]
fn a_lone_escape_is_a_key_once_its_deadline_has_come() {
    let mut table = table(false);
    table.session.note_sent();
    table.type_in("\x1b");
    let delay = table.session.deadline(&table.game).unwrap() - table.now;
    assert_eq!(delay, Duration::from_millis(50));
    assert_eq!(copied(&table.wait(delay)), ["RXNjYXBl"]);
}

#[test]
fn escape_and_a_later_key_stay_two_keys_though_a_slow_tick_kept_both_waiting() {
    let mut table = table(false);
    table.session.note_sent();
    table.type_in("\x1b");
    table.now += Duration::from_millis(200);
    table.type_in("a");
    assert_eq!(copied(&table.wait(TICK)), ["RXNjYXBl", "QQ=="]);
}

#[test]
fn the_keys_just_before_ctrl_c_are_played_and_those_after_it_are_not() {
    let mut table = table(false);
    table.type_in("a\x03b");
    let mut bytes = Vec::new();
    assert_eq!(table.session.advance(&mut table.game, table.now, &mut bytes), Some(Interruption::Quit));
    table.session.finish(&mut table.game, &mut bytes);
    assert_eq!(copied(&String::from_utf8(bytes).unwrap()), ["QQ=="]);
}
