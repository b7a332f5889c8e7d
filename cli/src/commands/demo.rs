//! The `demo` command: playing a sample game.

use runegrid::net::ClientOptions;
use runegrid::{Result, RunOptions};
use runegrid_flight::{Intent, Plan};
use runegrid_gallery::Gallery;
use runegrid_platformer::Platformer;

use crate::flags::PasswordFlag;

#[derive(clap::Args)]
pub struct Demo {
    /// Which one
    name: Sample,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    flight: FlightFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Sample {
    /// Three levels of running and jumping
    Platformer,
    /// A roguelike of five floors
    Dungeon,
    /// A tour of the drawing features and the controls
    Gallery,
    /// Fly through a ray-traced garden, alone or together
    Flight,
}

#[derive(clap::Args)]
#[command(next_help_heading = "For flight")]
struct FlightFlags {
    /// Join the server at this address, without the lobby
    #[arg(long, value_name = "ADDR", conflicts_with_all = ["record", "replay"])]
    join: Option<String>,
    /// Send only what a Neo3dEngine host understands
    #[arg(long, requires = "join", conflicts_with = "password")]
    neo3d: bool,
    /// Your name, as the other players see it
    #[arg(long = "name", value_name = "NAME")]
    player: Option<String>,
    #[command(flatten)]
    password: PasswordFlag,
}

impl FlightFlags {
    fn into_plan(self) -> Plan {
        let options = ClientOptions {
            neo3d: self.neo3d,
            password: self.password.into_text(),
            ..ClientOptions::named(&self.player.unwrap_or_default())
        };
        let intent = match self.join {
            Some(address) if !address.is_empty() => Intent::Join(address),
            _ => Intent::FillInForm,
        };
        Plan { intent, options }
    }
}

impl Demo {
    /// Returns whether `--join` was given for a game other than flight. This is a usage error that clap cannot check.
    pub fn joins_a_single_player_game(&self) -> bool {
        self.flight.join.is_some() && self.name != Sample::Flight
    }

    pub fn run(self) -> Result<()> {
        match self.name {
            Sample::Platformer => self.run.run(Platformer::new()?),
            Sample::Dungeon => self.run.run(runegrid_dungeon::game()),
            Sample::Gallery => self.run.run(Gallery::default()),
            Sample::Flight => self.run.run(runegrid_flight::game(Some(self.flight.into_plan()))),
        }
    }
}
