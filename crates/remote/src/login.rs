//! Telling whether the player is at this computer.

use std::process::{Command, Stdio};

/// An SSH server sets these for a login. mosh inherits them.
const LOGIN_VARIABLES: [&str; 3] = ["SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"];

/// Whether the player has logged in from another computer, so that the keyboard and the gamepads of this one are somebody else's.
/// `variable` looks up the process's environment variables by name.
pub fn is_ssh_login(variable: impl Fn(&str) -> Option<String>) -> bool {
    let is_set = |name| variable(name).is_some_and(|value| !value.is_empty());
    LOGIN_VARIABLES.into_iter().any(is_set) || (is_set("TMUX") && is_tmux_attached_by_ssh())
}

/// A pane keeps the variables that it was opened with, but tmux notes those of the last client to attach.
fn is_tmux_attached_by_ssh() -> bool {
    let answer =
        Command::new("tmux").args(["show-environment", "SSH_CONNECTION"]).stdin(Stdio::null()).output();
    // Without a tmux to ask, the pane's own variables are all that is known.
    answer.is_ok_and(|answer| answer.stdout.starts_with(b"SSH_CONNECTION="))
}
