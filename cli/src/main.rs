//! The `runegrid` command.

mod art;
mod check;
mod files;
mod font;
mod help;
mod map;
mod model;
mod network;
mod new;
mod output;
mod print;
mod server_log;
#[cfg(feature = "ssh")]
mod ssh;
mod viewers;
mod web;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand, ValueEnum};
use runegrid::host::signals::Signal;
use runegrid::{Result, RunOptions};
use runegrid_platformer::Platformer;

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
    New(new::New),
    /// Play a sample game
    Demo {
        /// Which one
        name: Sample,
        #[command(flatten)]
        run: RunOptions,
        #[command(flatten)]
        join: network::Join,
    },
    /// Play a Tiled level as a platformer
    Play {
        /// A .tmx, .tmj or .json map
        map: PathBuf,
        /// Take this layer as the ground, whatever the map says; repeat it for more
        #[arg(long, value_name = "LAYER")]
        solid: Vec<String>,
        #[command(flatten)]
        run: RunOptions,
    },
    /// Look at art, an image, a font, a map or a model; or, into a pipe, print it
    View(files::View),
    /// Describe any of those
    Info(files::Info),
    /// Draw any of those to a file
    Convert(files::Convert),
    /// Load a game's assets, and report their faults
    Check(check::Check),
    /// Print markup, or draw it to a file
    Print(print::Print),
    /// Run a server for `demo flight`, with no screen
    Serve {
        /// Where to listen. Only this computer can reach the default; 0.0.0.0:7777 is open to the network
        #[arg(long, value_name = "ADDR", default_value = runegrid::net::DEFAULT_ADDRESS)]
        listen: String,
        /// Let a browser join from pages of this origin, such as http://127.0.0.1:8000; repeat it for more
        #[arg(long, value_name = "ORIGIN", value_parser = network::origin)]
        allow_origin: Vec<String>,
        #[command(flatten)]
        password: network::Password,
    },
    /// Serve a sample game over SSH
    #[cfg(feature = "ssh")]
    Ssh(ssh::Ssh),
    /// Serve a sample game over SSH; not in this build
    #[cfg(not(feature = "ssh"))]
    Ssh {
        #[arg(hide = true, trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Build the game in the current folder for a browser
    Web(web::Web),
    /// Print a script that lets a shell complete this command
    Completions {
        /// Which shell
        shell: clap_complete::Shell,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum Sample {
    /// Three levels of running and jumping
    Platformer,
    /// A roguelike of five floors
    Dungeon,
    /// A page for each thing that there is to draw with
    Gallery,
    /// Fly through a ray-traced garden, alone or together
    Flight,
}

fn command_line() -> clap::Command {
    help::with_examples(Arguments::command())
}

fn execute(command: Command) -> Result<()> {
    match command {
        Command::Demo { name: Sample::Flight, run, join } => network::fly(join, &run),
        Command::Demo { join: network::Join { join: Some(_), .. }, .. } => command_line()
            .error(clap::error::ErrorKind::ArgumentConflict, "only `demo flight` can --join")
            .exit(),
        Command::Demo { name: Sample::Platformer, run, .. } => run.run(Platformer::new()?),
        Command::Demo { name: Sample::Gallery, run, .. } => run.run(runegrid_gallery::Gallery::default()),
        Command::Demo { name: Sample::Dungeon, run, .. } => run.run(runegrid_dungeon::game()),
        Command::Check(check) => check.run(),
        Command::Serve { listen, allow_origin, password } => network::serve(&listen, allow_origin, password),
        #[cfg(feature = "ssh")]
        Command::Ssh(ssh) => ssh.run(),
        #[cfg(not(feature = "ssh"))]
        Command::Ssh { .. } => {
            Err(runegrid::Error::new("this build has no SSH server: build it with `--features ssh`"))
        }
        Command::New(new) => new.run(),
        Command::Completions { shell } => {
            // Into memory, since it panics when a write fails.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command_line(), "runegrid", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
        Command::Web(web) => web.run(),
        Command::Print(print) => print.run(),
        Command::Play { map, solid, run } => map::play(&map, &solid, &run),
        Command::View(view) => view.run(),
        Command::Info(info) => info.run(),
        Command::Convert(convert) => convert.run(),
    }
}

fn main() -> ExitCode {
    let Arguments { command, run } = runegrid::parse_args(command_line());
    let Err(error) = command.map_or_else(|| run.run(runegrid_arcade::arcade()), execute) else {
        return ExitCode::SUCCESS;
    };
    if let Some(signal) = error.downcast_ref::<Signal>() {
        return ExitCode::from(signal.exit_code());
    } else if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    // Not `eprintln!`, which panics when the terminal is gone.
    _ = writeln!(io::stderr(), "runegrid: {error}");
    ExitCode::FAILURE
}
