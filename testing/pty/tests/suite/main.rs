//! Games in a real pseudo-terminal, whose other end is Alacritty's emulator.

#![cfg(unix)]

mod endings;
mod leaving;
mod terminal;

const CTRL_C: &str = "\x03";
const CTRL_Z: &str = "\x1a";
const GAME: &str = env!("CARGO_BIN_EXE_pty-tests");
const ENTER_ALTERNATE_SCREEN: &str = "\x1b[?1049h";

/// The exit code of a Rust program that panics.
const PANIC_EXIT_CODE: i32 = 101;
// The exit codes of a game that is stuck: 128 plus the number of the signal, as a shell would give.
const SIGINT_EXIT_CODE: i32 = 130;
const SIGTERM_EXIT_CODE: i32 = 143;
