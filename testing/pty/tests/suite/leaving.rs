//! What the shell finds after a game: no reports at its prompt, and no picture on its screen.

use std::time::Duration;

use pty_tests::{Session, Signal};

use crate::{CTRL_C, CTRL_Z, ENTER_ALTERNATE_SCREEN, GAME};

const IDENTITY_QUERY: &str = "\x1b[c";
const DELAY: Duration = Duration::from_millis(400);
/// The release of Q by the kitty keyboard protocol, a move of the mouse, and the loss of the focus.
const REPORTS: &str = "\x1b[113;1:3u\x1b[<35;10;5M\x1b[O";

/// A shell in a terminal that answers queries.
fn shell() -> Session {
    let mut shell = Session::start_answering("sh", &["-i"]);
    shell.wait_for("prompt>");
    shell
}

fn start_game(shell: &mut Session) {
    shell.send(&format!("'{GAME}'\n")).wait_for("releases=true");
}

/// The shell's last row, after `keys` have ended the game over a slow link, and reports have followed them.
fn last_row_after(keys: &str) -> String {
    let mut shell = shell();
    start_game(&mut shell);
    shell.set_delay(DELAY).send(keys).read_for(DELAY / 2);
    shell.send(REPORTS);
    shell.wait_until("the shell is back", |shell| shell.text().contains("\nprompt>"));
    shell.send("end").wait_for("end");
    shell.text().lines().last().unwrap().to_owned()
}

#[test]
fn reports_that_follow_quitting_do_not_reach_the_shell() {
    assert_eq!(last_row_after("q"), "prompt>end");
}

#[test]
fn reports_that_follow_ctrl_c_do_not_reach_the_shell() {
    assert_eq!(last_row_after(CTRL_C), "prompt>end");
}

#[test]
fn reports_that_follow_ctrl_z_do_not_reach_the_shell() {
    assert_eq!(last_row_after(CTRL_Z), "prompt>end");
}

#[test]
fn reports_that_follow_a_panic_do_not_reach_the_shell() {
    assert_eq!(last_row_after("p"), "prompt>end");
}

#[test]
fn reports_that_follow_a_signal_are_not_echoed() {
    let mut game = Session::start_answering(GAME, &[]);
    game.wait_for("releases=true").set_delay(DELAY).send(REPORTS).signal(Signal::TERM);
    game.wait_for_exit();
    game.read_for(2 * DELAY);
    assert_eq!(game.text(), "Error: ended by signal 15");
}

#[test]
fn a_terminal_that_never_answered_is_not_asked_again() {
    let mut game = Session::start(GAME, &[]);
    game.wait_for("ready").send("q").wait_for_exit();
    assert_eq!(game.count(IDENTITY_QUERY), 1);
}

#[test]
fn a_terminal_that_has_stopped_answering_is_restored() {
    let mut game = Session::start_answering(GAME, &[]);
    game.wait_for("releases=true").stop_answering().send("q").wait_for_exit();
    game.assert_restored();
}

#[test]
fn a_terminal_gets_its_old_content_back() {
    let mut game = Session::start_answering("sh", &["-c", "printf 'one\\n\\ntwo '; \"$0\"", GAME]);
    game.wait_for("ready").send("q").wait_for_exit();
    assert_eq!(game.text(), "one\n\ntwo goodbye");
}

#[test]
fn a_terminal_with_no_alternate_screen_is_left_clean() {
    let mut game = Session::start_answering(GAME, &[]);
    game.remove_alternate_screen().wait_for("ready").send("b").wait_for("####").send("q").wait_for_exit();
    assert_eq!(game.text(), "goodbye");
}

#[test]
fn a_terminal_with_no_alternate_screen_shows_no_picture_while_the_game_is_suspended() {
    let mut shell = shell();
    start_game(shell.remove_alternate_screen());
    shell.send("b").wait_for("####").send(CTRL_Z).wait_for("Stopped");
    assert_eq!(shell.text().matches('#').count(), 0);
}

#[test]
fn a_game_that_is_continued_does_not_erase_a_screen_that_another_program_has_restored() {
    let script = "trap 'printf \"\\033[?1049l\\nkept\"; kill -CONT $!' USR1; \"$0\" </dev/tty & wait; wait";
    let mut game = Session::start_answering("sh", &["-c", script, GAME]);
    game.wait_for("releases=true").signal(Signal::USR1);
    game.wait_until("the terminal is taken again", |game| game.count(ENTER_ALTERNATE_SCREEN) == 2);
    game.wait_for("ready").send("q").wait_for_exit();
    assert_eq!(game.text(), "goodbye\nkept");
}
