//! Choosing a host, and handing it the game.

use std::io::{self, Write};

use runegrid_core::{Abilities, Assets, Blocks, Size};
use runegrid_engine::{Error, Result, Scene, run_headless};

use super::has_read_flags;
use super::outputs::last_frame;
use crate::launch::{DEFAULT_SIZE, Launch, Player};
use crate::options::{Host, RunOptions};

/// The pixels of a cell in a headless run with `--pixels`: those of the built-in font.
const HEADLESS_CELL_SIZE: Size = Size::new(8, 16);

pub(crate) fn play(options: &RunOptions, scene: impl Scene, assets: impl Assets + 'static) -> Result<()> {
    let host = match options.host {
        Some(host) => host,
        None => default_host()?,
    };
    let player = if host == Host::Headless { Player::Headless } else { Player::Local };
    let launch = Launch::prepare(options, assets, &player)?;
    let played = match host {
        #[cfg(feature = "terminal")]
        Host::Terminal => in_terminal(launch, scene),
        #[cfg(feature = "window")]
        Host::Window => in_window(launch, scene),
        Host::Headless => headless(launch, scene, options),
    };
    if has_read_flags() { played.map_err(suggest_other_hosts) } else { played }
}

/// If `error` is that there is no terminal or display, adds the flags that choose another host.
fn suggest_other_hosts(error: Error) -> Error {
    #[cfg(feature = "terminal")]
    if let Some(runegrid_terminal::TerminalError::Missing) = error.downcast_ref() {
        return Error::new(format!("{error}, or run it without a screen (`--host headless`)"));
    }
    #[cfg(feature = "window")]
    if let Some(runegrid_window::WindowError::NoDisplay(_)) = error.downcast_ref() {
        return Error::new(format!("{error}. Try `--host terminal`, or `--host headless` for no screen"));
    }
    error
}

/// The hosts with a screen that this build has, the preferred one first.
const SCREEN_HOSTS: &[Host] = &[
    #[cfg(feature = "terminal")]
    Host::Terminal,
    #[cfg(feature = "window")]
    Host::Window,
];

fn is_available(host: Host) -> bool {
    match host {
        #[cfg(feature = "terminal")]
        Host::Terminal => runegrid_terminal::is_available(),
        #[cfg(feature = "window")]
        Host::Window => runegrid_window::is_available(),
        Host::Headless => true,
    }
}

/// Returns the first host that is available. If none is, returns the first that is built in, so that its error says what is
/// missing.
fn default_host() -> Result<Host> {
    let available = SCREEN_HOSTS.iter().find(|&&host| is_available(host));
    match available.or(SCREEN_HOSTS.first()) {
        Some(&host) => Ok(host),
        None => Err(Error::new(
            "this build has no host with a screen: enable runegrid's `terminal` or `window` feature",
        )),
    }
}

#[cfg(feature = "terminal")]
fn in_terminal(launch: Launch, scene: impl Scene) -> Result<()> {
    let mut terminal = runegrid_terminal::Terminal::open(launch.lifecycle.alarm())?;
    let mut run = launch.start(scene, terminal.size(), terminal.abilities())?;
    let outcome = terminal.run(run.game());
    // The terminal is restored first, so that what the scenes print as they end can be read.
    drop(terminal);
    run.end_after(outcome.map_err(Error::from))
}

#[cfg(feature = "window")]
fn in_window(launch: Launch, scene: impl Scene) -> Result<()> {
    let mut run = launch.start(scene, DEFAULT_SIZE, runegrid_window::abilities())?;
    let mut end_result = Ok(());
    let loop_result = runegrid_window::run(&mut run, |run, outcome| {
        end_result = run.end_after(outcome.map_err(Error::from));
    });
    end_result?;
    // If the event loop could not start, the run has not been ended yet. Otherwise this just returns the loop's result.
    run.end_after(loop_result.map_err(Error::from))
}

fn headless(launch: Launch, scene: impl Scene, options: &RunOptions) -> Result<()> {
    let mut abilities = Abilities::default();
    if options.pixels {
        abilities.cell_size = Some(HEADLESS_CELL_SIZE);
        abilities.blocks = Blocks::Octants;
    }
    let has_screenshot = launch.lifecycle.has_screenshot();
    let mut run = launch.start(scene, DEFAULT_SIZE, abilities)?;
    run_headless(run.game());
    if has_screenshot {
        return run.end();
    }
    let screen = last_frame(run.game());
    let outcome = match write!(io::stdout(), "{screen}") {
        // A reader that has seen enough, such as `head`, is not an error.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    };
    run.end_after(outcome)
}
