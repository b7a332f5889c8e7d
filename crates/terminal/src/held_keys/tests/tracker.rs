use std::time::{Duration, Instant};

use super::fake::{COMMA, ESCAPE, FakeKeyboard, KEYPAD_4, LEFT, SPACE, Z, describe, read};
use crate::held_keys::keyboard::KeyCode;
use crate::held_keys::tracker::{Read, Tracker};

const LEFT_ARROW: &str = "\x1b[D";

struct Player {
    tracker: Tracker,
    keyboard: FakeKeyboard,
    has_focus: bool,
    now: Instant,
}

impl Player {
    fn new() -> Self {
        let keyboard = FakeKeyboard::default();
        Self {
            tracker: Tracker::new(Box::new(keyboard.clone())),
            keyboard,
            has_focus: true,
            now: Instant::now(),
        }
    }

    /// A player whose system has agreed with the terminal, and who holds no key.
    fn trusted() -> Self {
        let mut player = Self::new();
        player.press(SPACE, " ");
        player.release(SPACE);
        player.wait(1000);
        player.keyboard.state().asked.clear();
        player
    }

    /// A player who has held Z for a second.
    fn holding_z() -> Self {
        let mut player = Self::trusted();
        player.press(Z, "z");
        player.wait(1000);
        player
    }

    /// The terminal delivers `text`, whatever the keyboard does.
    fn deliver(&mut self, text: &str) -> String {
        self.deliver_late(text, 0)
    }

    /// The game takes `text`, which was read this many milliseconds ago.
    fn deliver_late(&mut self, text: &str, age: u64) -> String {
        let time = self.now.checked_sub(Duration::from_millis(age)).unwrap();
        let read = Read { reports: read(text), time, has_focus: self.has_focus };
        describe(&self.tracker.track(read, self.now).unwrap())
    }

    fn press(&mut self, code: KeyCode, text: &str) -> String {
        self.keyboard.state().down.push(code);
        self.deliver(text)
    }

    fn release(&mut self, code: KeyCode) -> String {
        self.keyboard.state().down.retain(|&other| other != code);
        self.wait(0)
    }

    fn wait(&mut self, milliseconds: u64) -> String {
        self.now += Duration::from_millis(milliseconds);
        describe(&self.tracker.poll(self.now).unwrap())
    }
}

#[test]
fn releases_are_announced_before_the_first_key_that_agrees() {
    assert_eq!(Player::new().press(Z, "z"), "KeyReleases(true), Press Z at W, 'z'");
}

#[test]
fn keys_are_untouched_while_the_system_has_never_agreed() {
    assert_eq!(Player::new().deliver("zz"), "Press Z, 'z', Press Z, 'z'");
}

#[test]
fn another_key_that_is_down_is_no_agreement() {
    assert_eq!(Player::new().press(SPACE, "z"), "Press Z, 'z'");
}

#[test]
fn a_held_key_repeats() {
    assert_eq!(Player::holding_z().deliver("z"), "Repeat Z at W, 'z'");
}

#[test]
fn a_key_stays_down_while_another_is_tapped() {
    let mut player = Player::holding_z();
    player.press(SPACE, " ");
    let steps = [player.release(SPACE), player.wait(5000), player.release(Z)];
    assert_eq!(steps, ["Release Space", "", "Release Z at W"]);
}

#[test]
fn a_tap_that_is_already_over_is_released_after_its_text() {
    assert_eq!(Player::trusted().deliver("z,"), "Press Z, 'z', Release Z, Press ,, ',', Release ,");
}

#[test]
fn a_second_tap_between_two_polls_is_a_press() {
    let mut player = Player::trusted();
    player.press(Z, "z");
    player.wait(12);
    assert_eq!(player.deliver("z"), "Release Z at W, Press Z at W, 'z'");
}

#[test]
fn a_repeat_that_comes_after_its_release_is_no_press() {
    let mut player = Player::holding_z();
    player.release(Z);
    player.wait(10);
    assert_eq!(player.deliver("z"), "'z'");
}

#[test]
fn a_tap_some_time_after_a_hold_is_a_press() {
    let mut player = Player::holding_z();
    player.release(Z);
    player.wait(100);
    assert_eq!(player.deliver("z"), "Press Z, 'z', Release Z");
}

#[test]
fn trust_ends_at_the_third_miss_in_a_row() {
    let mut player = Player::trusted();
    player.deliver("z");
    let steps = [player.deliver("z"), player.deliver("z")];
    assert_eq!(steps, ["Press Z, 'z', Release Z", "KeyReleases(false), Press Z, 'z'"]);
}

#[test]
fn trust_comes_back_with_the_next_key_that_agrees() {
    let mut player = Player::trusted();
    for _ in 0..3 {
        player.deliver("z");
    }
    assert_eq!(player.press(LEFT, LEFT_ARROW), "KeyReleases(true), Press Left");
}

#[test]
fn pastes_and_composed_letters_do_not_end_trust() {
    let mut player = Player::trusted();
    player.deliver("zzzzzzzz");
    for text in ["\x1b[200~z\x1b[201~", "ê"].repeat(3) {
        player.deliver(text);
    }
    assert_eq!(player.press(ESCAPE, "\x1b"), "Press Escape");
}

#[test]
fn taps_that_waited_for_a_busy_game_do_not_end_trust() {
    let mut player = Player::trusted();
    for age in [300, 200, 100] {
        player.deliver_late("z", age);
    }
    assert_eq!(player.press(LEFT, LEFT_ARROW), "Press Left");
}

#[test]
fn repeats_that_waited_for_a_busy_game_are_no_presses() {
    let mut player = Player::holding_z();
    player.release(Z);
    player.wait(300);
    assert_eq!([420, 380, 340].map(|age| player.deliver_late("z", age)), ["'z'"; 3]);
}

#[test]
fn keys_from_a_script_do_not_end_a_hold() {
    let mut player = Player::holding_z();
    for _ in 0..5 {
        player.deliver(" ");
    }
    assert_eq!(player.release(Z), "Release Z at W");
}

#[test]
fn a_key_stays_what_it_was_pressed_as_when_shift_goes_first() {
    let mut player = Player::trusted();
    player.press(COMMA, "?");
    player.wait(700);
    assert_eq!([player.deliver(","), player.release(COMMA)], ["Repeat ? at M, ','", "Release ? at M"]);
}

#[test]
fn the_keypad_is_told_from_the_arrows() {
    assert_eq!(Player::trusted().press(KEYPAD_4, LEFT_ARROW), "Press Left at Keypad 4");
}

#[test]
fn losing_the_focus_releases_the_keys() {
    let mut player = Player::holding_z();
    player.has_focus = false;
    assert_eq!(player.deliver("\x1b[O"), "Release Z at W, Focus(false)");
}

#[test]
fn the_focus_going_to_another_window_releases_the_keys() {
    let mut player = Player::holding_z();
    player.keyboard.state().window = 7;
    assert_eq!(player.wait(8), "Release Z at W");
}

#[test]
fn ctrl_z_releases_the_keys() {
    assert_eq!(Player::holding_z().deliver("\x1a"), "Release Z at W, Suspend, Release Z");
}

#[test]
fn nothing_is_asked_without_the_focus() {
    let mut player = Player::trusted();
    player.has_focus = false;
    player.press(Z, "z");
    player.wait(100);
    assert_eq!(player.keyboard.state().asked, Vec::<u16>::new());
}

#[test]
fn nothing_is_asked_while_no_delivered_key_is_down() {
    let mut player = Player::trusted();
    player.keyboard.state().down.push(Z);
    player.wait(100);
    assert_eq!(player.keyboard.state().asked, Vec::<u16>::new());
}

#[test]
fn only_delivered_keys_are_asked_about() {
    let mut player = Player::trusted();
    player.keyboard.state().down.push(COMMA);
    player.press(Z, "z");
    player.wait(8);
    assert_eq!(player.keyboard.state().asked, [Z, Z]);
}
