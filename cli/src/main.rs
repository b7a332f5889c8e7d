//! The `runegrid` command.

mod font;
mod kind;
mod map;
mod model;
mod network;
mod print;
mod viewers;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand, ValueEnum};
use runegrid::raster::{Font, GlyphMode};
use runegrid::terminal::TerminalError;
use runegrid::{Error, FontFlags, Result, RunOptions, Size};
use runegrid_platformer::Platformer;

use kind::Kind;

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
    /// Look at an OBJ model or a font
    View {
        /// The file
        file: PathBuf,
        /// How to show a picture in cells; otherwise the best way that the terminal surely has
        #[arg(long, value_name = "MODE", value_parser = glyph_modes())]
        glyphs: Option<GlyphMode>,
        #[command(flatten)]
        run: RunOptions,
    },
    /// Describe a Tiled map, an OBJ model or a font
    Info {
        /// The file
        file: PathBuf,
        /// Print JSON, for scripts
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        fonts: FontFlags,
    },
    /// Draw a Tiled map, an OBJ model or a font to a file
    Convert {
        /// The file
        file: PathBuf,
        /// The .png, .txt or .json file to write
        #[arg(short, long, value_name = "OUT", value_parser = PathBufValueParser::new().try_map(print::check_format))]
        output: PathBuf,
        /// Draw a map's tile objects too
        #[arg(long)]
        objects: bool,
        /// Draw a model in cells, in this way
        #[arg(long, value_name = "MODE", value_parser = glyph_modes())]
        glyphs: Option<GlyphMode>,
        /// Draw a model in this many cells; otherwise 80x30
        #[arg(long, value_name = "COLSxROWS", value_parser = RunOptions::parse_size)]
        size: Option<Size>,
        #[command(flatten)]
        fonts: FontFlags,
    },
    /// Print markup, or draw it to a file
    Print(print::Print),
    /// Run a server for `demo flight`, with no screen
    Serve {
        /// Where to listen. Only this computer can reach the default; 0.0.0.0:7777 is open to the network
        #[arg(long, value_name = "ADDR", default_value = runegrid::net::DEFAULT_ADDRESS)]
        listen: String,
        #[command(flatten)]
        password: network::Password,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum Sample {
    /// Three levels of running and jumping
    Platformer,
    /// A page for each thing that there is to draw with
    Gallery,
    /// Fly through a ray-traced garden, alone or together
    Flight,
}

fn glyph_modes() -> impl TypedValueParser<Value = GlyphMode> {
    let named =
        |name: String| GlyphMode::ALL.into_iter().find(|mode| mode.name() == name).ok_or("no such mode");
    PossibleValuesParser::new(GlyphMode::ALL.map(GlyphMode::name)).try_map(named)
}

fn execute(command: Command) -> Result<()> {
    match command {
        Command::Demo { name: Sample::Flight, run, join } => network::fly(join, &run),
        Command::Demo { join: network::Join { join: Some(_), .. }, .. } => {
            <Arguments as clap::CommandFactory>::command()
                .error(clap::error::ErrorKind::ArgumentConflict, "only `demo flight` can --join")
                .exit()
        }
        Command::Demo { name: Sample::Platformer, run, .. } => run.run(Platformer::new()?),
        Command::Demo { name: Sample::Gallery, run, .. } => run.run(runegrid_gallery::Gallery::default()),
        Command::Serve { listen, password } => network::serve(&listen, password),
        Command::Print(print) => print.run(),
        Command::Play { map, solid, run } => map::play(&map, &solid, &run),
        Command::View { file, glyphs, run } => match Kind::of(&file) {
            Kind::Font => font::view(&file, &run),
            Kind::Model => model::view(&file, glyphs, &run),
            Kind::Map => Err(Error::new("only models and fonts can be viewed; `runegrid play` shows a map")),
        },
        Command::Info { file, json, fonts } => {
            let text = match Kind::of(&file) {
                Kind::Map => map::describe(&file, json)?,
                Kind::Font => font::describe(&file, &fonts, json)?,
                Kind::Model => model::describe(&file, json)?,
            };
            Ok(io::stdout().write_all(text.as_bytes())?)
        }
        Command::Convert { file, output, objects, glyphs, size, fonts } => match Kind::of(&file) {
            Kind::Map => map::convert(&file, &output, objects),
            Kind::Font => font::convert(&file, &fonts, &output),
            Kind::Model => model::convert(
                &file,
                &output,
                size,
                glyphs,
                &fonts.load([&*output])?.unwrap_or_else(Font::built_in),
            ),
        },
    }
}

fn main() -> ExitCode {
    let Arguments { command, run } = Arguments::parse();
    let Err(error) = command.map_or_else(|| run.run(runegrid_arcade::arcade()), execute) else {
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
