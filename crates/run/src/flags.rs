//! Reading flags: from the command line, or in a browser from the page's address.

use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::{Args, Command, FromArgMatches};
use runegrid_core::text::Printable;

use crate::options::RunOptions;

/// Whether this process has read its command line.
pub(crate) static HAS_READ: AtomicBool = AtomicBool::new(false);

/// A game's own flags, and the run flags after them.
#[derive(Args)]
#[command(about = None, long_about = None)]
struct Combined<Own: Args> {
    #[command(flatten)]
    own: Own,
    #[command(flatten)]
    run: RunOptions,
}

impl RunOptions {
    /// The options that the command line gives, or in a browser the page's address, as in `?seed=7`. A wrong call exits with
    /// code 2.
    pub fn from_args() -> Self {
        parse_args(Self::augment_args(Command::new("game")))
    }

    /// As [`from_args`](Self::from_args), for a game that has flags of its own too: a struct that derives `clap::Args`.
    pub fn from_args_and<Own: Args>() -> (Self, Own) {
        let Combined { own, run } = parse_args(Combined::<Own>::augment_args(Command::new("game")));
        (run, own)
    }
}

/// Reads the command line as `command` does, but with no control character in what it says of a wrong call: a file's name may
/// hold commands for the terminal.
pub fn parse_args<T: FromArgMatches>(command: Command) -> T {
    HAS_READ.store(true, Ordering::Relaxed);
    let arguments = arguments(&command);
    let parsed =
        command.clone().try_get_matches_from(&arguments).and_then(|matches| T::from_arg_matches(&matches));
    parsed.unwrap_or_else(|error| {
        let safe = arguments.iter().map(|argument| Printable(argument.to_string_lossy()).to_string());
        let plain = || clap::Error::raw(error.kind(), format!("{}\n", Printable(error.render())));
        refuse(&command.try_get_matches_from(safe).err().unwrap_or_else(plain))
    })
}

#[cfg(not(target_family = "wasm"))]
fn arguments(_: &Command) -> Vec<OsString> {
    std::env::args_os().collect()
}

#[cfg(not(target_family = "wasm"))]
fn refuse(error: &clap::Error) -> ! {
    error.exit()
}

/// Whatever else is in the query is left alone, since it may be the page's own, and links gain words of other people's.
#[cfg(target_family = "wasm")]
fn arguments(command: &Command) -> Vec<OsString> {
    let run_flags = RunOptions::augment_args(Command::new("game"));
    let mut arguments = vec![command.get_name().into()];
    for flag in command.get_arguments() {
        let Some(name) = flag.get_long() else { continue };
        let Some(value) = runegrid_window::page_query(name) else { continue };
        if run_flags.get_arguments().any(|run_flag| run_flag.get_long() == Some(name)) {
            let is_valid =
                run_flags.clone().try_get_matches_from(["game", &format!("--{name}={value}")]).is_ok();
            if !is_valid || !["frames", "seed", "size"].contains(&name) {
                continue;
            }
        }
        if flag.get_action().takes_values() {
            arguments.push(format!("--{name}={value}").into());
        } else if value != "false" && value != "0" {
            arguments.push(format!("--{name}").into());
        }
    }
    arguments
}

#[cfg(target_family = "wasm")]
fn refuse(error: &clap::Error) -> ! {
    runegrid_window::show_on_page(error.render());
    std::process::abort()
}
