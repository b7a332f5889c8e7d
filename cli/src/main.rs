//! The `runegrid` command.

mod map;
mod print;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Parser, Subcommand, ValueEnum};
use runegrid::terminal::TerminalError;
use runegrid::{Result, RunOptions};
use runegrid_platformer::{Platformer, meadow};

/// Plays, describes and draws things made of cells. With no command it starts the sample platformer.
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
    /// Play a sample game
    Demo {
        /// Which one
        name: Sample,
        #[command(flatten)]
        run: RunOptions,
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
    /// Describe a Tiled map
    Info {
        /// The file
        file: PathBuf,
        /// Print JSON, for scripts
        #[arg(long)]
        json: bool,
    },
    /// Draw a Tiled map to a PNG, at its own pixel size
    Convert {
        /// The file
        file: PathBuf,
        /// The .png file to write
        #[arg(short, long, value_name = "OUT", value_parser = PathBufValueParser::new().try_map(check_png))]
        output: PathBuf,
        /// Draw the tile objects too
        #[arg(long)]
        objects: bool,
    },
    /// Print markup, or draw it to a file
    Print(print::Print),
}

#[derive(Clone, Copy, ValueEnum)]
enum Sample {
    /// Run and jump to the flag
    Platformer,
    /// A page for each thing that there is to draw with
    Gallery,
}

fn check_png(path: PathBuf) -> Result<PathBuf, &'static str> {
    let is_png = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    if is_png { Ok(path) } else { Err("the name must end in .png") }
}

fn execute(command: Command) -> Result<()> {
    match command {
        Command::Demo { name: Sample::Platformer, run } => run.run(Platformer::new(meadow()?, "Meadow")?),
        Command::Demo { name: Sample::Gallery, run } => run.run(runegrid_gallery::Gallery::default()),
        Command::Print(print) => print.run(),
        Command::Play { map, solid, run } => map::play(&map, &solid, &run),
        Command::Info { file, json } => Ok(io::stdout().write_all(map::describe(&file, json)?.as_bytes())?),
        Command::Convert { file, output, objects } => map::convert(&file, &output, objects),
    }
}

fn main() -> ExitCode {
    let Arguments { command, run } = Arguments::parse();
    let Err(error) = execute(command.unwrap_or(Command::Demo { name: Sample::Platformer, run })) else {
        return ExitCode::SUCCESS;
    };
    if let Some(&TerminalError::Signal(signal)) = error.downcast_ref() {
        return ExitCode::from(128 + signal as u8);
    } else if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    // Not `eprintln!`, which panics when the terminal is gone.
    _ = writeln!(io::stderr(), "runegrid: {error}");
    ExitCode::FAILURE
}
