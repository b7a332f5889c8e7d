//! Held keys, with a keyboard that the test presses.

pub(crate) mod fake;
mod relay;
mod tracker;

use super::may_ask;

fn may_ask_with(name: &str, value: &str) -> bool {
    may_ask(|other| (other == name).then(|| value.to_owned()))
}

#[test]
fn a_local_player_is_asked_about() {
    assert!(may_ask_with("DISPLAY", ":0"));
}

#[test]
fn an_ssh_login_is_never_asked_about() {
    for name in ["SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"] {
        assert!(!may_ask_with(name, "set"), "{name}");
    }
}

#[test]
fn the_player_can_turn_it_off() {
    assert!(!may_ask_with("RUNEGRID_HELD_KEYS", "off"));
}
