//! The `runegrid` command.
//!
//! `commands` has a module for each subcommand. `files` has what they do with each kind of file, and `viewers` the scenes of
//! `runegrid view`.

mod commands;
mod files;
mod flags;
mod help;
mod output;
mod server_log;
mod studio;
mod viewers;
mod waveform;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};
use runegrid::host::signals::Signal;
use runegrid::{Error, Result, RunOptions};

use commands::{Check, Convert, Demo, Info, New, Play, Print, Serve, Ssh, View, Web};

/// Plays, describes and draws things made of cells. With no command it opens a menu of the sample games.
#[derive(Parser)]
#[command(name = "runegrid", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: RunOptions,
}

#[derive(Subcommand)]
enum Command {
    /// Make a game project
    New(New),
    /// Play a sample game
    Demo(Demo),
    /// Play a Tiled or LDtk level, or a world of them, as a platformer
    Play(Play),
    /// Look at art, an image, a font, a map or a model, or play a sound; or, into a pipe, print it
    View(View),
    /// Describe art, an image, a font, a map, a model, a sound or a save
    Info(Info),
    /// Convert art, an image, a font, a map, a model or a sound to another format
    Convert(Convert),
    /// Load a game's assets, and report their faults
    Check(Check),
    /// Print markup, or draw it to a file
    Print(Print),
    /// Run a server for `demo flight`, with no screen
    Serve(Serve),
    #[cfg_attr(feature = "ssh", doc = "Serve a sample game over SSH")]
    #[cfg_attr(not(feature = "ssh"), doc = "Serve a sample game over SSH; not in this build")]
    Ssh(Ssh),
    /// Build the game in the current folder for a browser
    Web(Web),
    /// Print a script that lets a shell complete this command
    Completions {
        /// Which shell
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    let arguments: Arguments = runegrid_run::parse_args(command_line());
    let result = match arguments.command {
        Some(command) => execute(command),
        None => arguments.run.run(runegrid_arcade::arcade()),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => report(&error),
    }
}

fn command_line() -> clap::Command {
    help::with_examples(Arguments::command())
}

fn execute(command: Command) -> Result<()> {
    match command {
        Command::New(new) => new.run(),
        Command::Demo(demo) if demo.joins_a_single_player_game() => {
            command_line().error(ErrorKind::ArgumentConflict, "only `demo flight` can --join").exit()
        }
        Command::Demo(demo) => demo.run(),
        Command::Play(play) => play.run(),
        Command::View(view) => view.run(),
        Command::Info(info) => info.run(),
        Command::Convert(convert) => convert.run(),
        Command::Check(check) => check.run(),
        Command::Print(print) => print.run(),
        Command::Serve(serve) => serve.run(),
        Command::Ssh(ssh) => ssh.run(),
        Command::Web(web) => web.run(),
        Command::Completions { shell } => print_completions(shell),
    }
}

fn print_completions(shell: clap_complete::Shell) -> Result<()> {
    // The script is generated in memory first, since `generate` panics when a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command_line(), "runegrid", &mut script);
    io::stdout().write_all(&script)?;
    Ok(())
}

/// Prints `error`, unless it is only a signal or a closed pipe, and returns the exit code for it.
fn report(error: &Error) -> ExitCode {
    if let Some(signal) = error.downcast_ref::<Signal>() {
        return ExitCode::from(signal.exit_code());
    }
    // A reader such as `head` has closed the pipe because it has read enough, which is not a failure.
    if let Some(error) = error.downcast_ref::<io::Error>()
        && error.kind() == io::ErrorKind::BrokenPipe
    {
        return ExitCode::SUCCESS;
    }
    // If the terminal is gone there is nobody to tell, and `eprintln!` would panic.
    _ = writeln!(io::stderr(), "runegrid: {error}");
    ExitCode::FAILURE
}
