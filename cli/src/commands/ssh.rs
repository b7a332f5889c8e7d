//! The `ssh` command.

use std::io::{self, Write};
use std::path::PathBuf;

use runegrid::Result;
use runegrid::prelude::*;
use runegrid::ssh::{Access, DEFAULT_ADDRESS, Limits, Server, ServerOptions};
use runegrid_platformer::Platformer;

use super::demo::Sample;
use crate::server_log;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("access").required(true).args(["keys", "anyone"]))]
pub struct Ssh {
    /// Which sample
    name: Sample,
    /// Where to listen. Only this computer can reach the default; 0.0.0.0:2222 is open to the network
    #[arg(long, value_name = "ADDR", default_value = DEFAULT_ADDRESS)]
    listen: String,
    /// Let in those whose public keys are in this file, such as ~/.ssh/id_ed25519.pub
    #[arg(long, value_name = "FILE")]
    keys: Option<PathBuf>,
    /// Let in whoever can reach the server
    #[arg(long)]
    anyone: bool,
    /// Keep the host key and the players' saves here; otherwise in the platform's folder for data
    #[arg(long, value_name = "DIR")]
    folder: Option<PathBuf>,
    /// The maximum number of players from one address. Raise it behind a proxy, or where many players share an address
    #[arg(long, value_name = "N", default_value_t = Limits::default().per_address, value_parser = at_least_one)]
    per_address: usize,
    /// The maximum number of games that one key may have open
    #[arg(long, value_name = "N", default_value_t = Limits::default().per_key, value_parser = at_least_one)]
    per_key: usize,
}

fn at_least_one(text: &str) -> Result<usize, &'static str> {
    match text.parse() {
        Ok(0) | Err(_) => Err("it must be a whole number, at least 1"),
        Ok(number) => Ok(number),
    }
}

impl Ssh {
    pub fn run(self) -> Result<()> {
        let access = self.keys.map_or(Access::Anyone, Access::Keys);
        let server = Server::bind(ServerOptions {
            listen: self.listen,
            folder: self.folder,
            limits: Limits { per_address: self.per_address, per_key: self.per_key, ..Limits::default() },
            ..ServerOptions::new(access)
        })?;
        writeln!(io::stdout(), "listening on {}\nhost key {}", server.address(), server.fingerprint())?;

        server_log::start()?;
        serve(server, self.name)?;
        log::logger().flush();
        Ok(())
    }
}

/// Gives each player who connects a game of `sample`, until a signal stops the server.
fn serve(server: Server, sample: Sample) -> Result<()> {
    match sample {
        Sample::Platformer => {
            // The levels are read once, so that all the games share their art.
            let levels = runegrid_platformer::levels()?;
            server.serve(move |_| Platformer::of_levels(levels.clone()))?;
        }
        Sample::Dungeon => server.serve(|_| runegrid_dungeon::game())?,
        Sample::Gallery => server.serve(|_| runegrid_gallery::Gallery::default())?,
        Sample::Flight => {
            let meeting = runegrid_flight::Meeting::open()?;
            server.serve(move |visitor| Box::new(meeting.game(&visitor.name)) as Box<dyn Scene>)?;
        }
    }
    Ok(())
}
