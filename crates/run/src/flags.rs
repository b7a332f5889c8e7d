//! Reading flags: from the command line, or in a browser from the page's address.

use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::{Args, Command, FromArgMatches};
use runegrid_core::text::Printable;

use crate::options::RunOptions;

/// The run flags that a page's address may set.
#[cfg(target_family = "wasm")]
const PAGE_FLAGS: [&str; 4] = ["frames", "mute", "seed", "size"];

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
    /// Reads the run flags from the command line, or in a browser from the page's address, as in `?seed=7`. A usage error exits
    /// with code 2. It needs the feature `flags`.
    pub fn from_args() -> Self {
        parse_args(Self::augment_args(Command::new("game")))
    }

    /// Reads the run flags and a game's own flags, which are a struct that derives `clap::Args`. A usage error exits with code
    /// 2. It needs the feature `flags`.
    pub fn from_args_and<Own: Args>() -> (Self, Own) {
        let Combined { own, run } = parse_args(Combined::<Own>::augment_args(Command::new("game")));
        (run, own)
    }
}

/// Parses the command line with `command`. Control characters are escaped in error messages, since an argument such as a file
/// name may hold escape sequences for the terminal. A usage error exits with code 2. It needs the feature `flags`.
pub fn parse_args<T: FromArgMatches>(command: Command) -> T {
    HAS_READ.store(true, Ordering::Relaxed);
    let arguments = arguments(&command);
    let matches = command.clone().try_get_matches_from(&arguments);
    match matches.and_then(|matches| T::from_arg_matches(&matches)) {
        Ok(parsed) => parsed,
        Err(error) => exit_with(&printable_error(&error, command, &arguments)),
    }
}

/// Reproduces `error` by parsing arguments whose control characters are escaped, which keeps clap's layout and colours.
fn printable_error(error: &clap::Error, command: Command, arguments: &[OsString]) -> clap::Error {
    let escaped = arguments.iter().map(|argument| Printable(argument.to_string_lossy()).to_string());
    match command.try_get_matches_from(escaped) {
        Err(escaped_error) => escaped_error,
        // The escaped arguments are valid, so the whole of the original message is escaped instead.
        Ok(_) => clap::Error::raw(error.kind(), format!("{}\n", Printable(error.render()))),
    }
}

#[cfg(not(target_family = "wasm"))]
fn arguments(_: &Command) -> Vec<OsString> {
    std::env::args_os().collect()
}

#[cfg(not(target_family = "wasm"))]
fn exit_with(error: &clap::Error) -> ! {
    error.exit()
}

/// Builds arguments from the page's query string. Unknown parameters are ignored, since they may be the page's own, or have
/// been added to a link by another site.
#[cfg(target_family = "wasm")]
fn arguments(command: &Command) -> Vec<OsString> {
    let mut arguments = vec![command.get_name().into()];
    for flag in command.get_arguments() {
        let Some(name) = flag.get_long() else { continue };
        let Some(value) = runegrid_window::page_query(name) else { continue };
        if !may_come_from_page(name, &value) {
            continue;
        }
        if flag.get_action().takes_values() {
            arguments.push(format!("--{name}={value}").into());
        } else if value != "false" && value != "0" {
            arguments.push(format!("--{name}").into());
        }
    }
    arguments
}

/// Whether the page's address may set this flag. A game's own flags are always allowed. A run flag is allowed only if it means
/// something in a browser, and has a valid value.
#[cfg(target_family = "wasm")]
fn may_come_from_page(name: &str, value: &str) -> bool {
    let run_flags = RunOptions::augment_args(Command::new("game"));
    let Some(run_flag) = run_flags.get_arguments().find(|flag| flag.get_long() == Some(name)) else {
        return true;
    };
    let is_switch = !run_flag.get_action().takes_values();
    let argument = format!("--{name}={value}");
    PAGE_FLAGS.contains(&name) && (is_switch || run_flags.try_get_matches_from(["game", &argument]).is_ok())
}

#[cfg(target_family = "wasm")]
fn exit_with(error: &clap::Error) -> ! {
    runegrid_window::show_on_page(error.render());
    std::process::abort()
}
