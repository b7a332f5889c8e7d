//! `runegrid serve`, and joining from the command line.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use runegrid::host::signals;
use runegrid::net::*;
use runegrid::{Error, Result, RunOptions};
use runegrid_flight::{Plan, protocol};

#[derive(clap::Args)]
pub struct Password {
    /// The server's password. It is not encrypted on the way
    #[arg(long, env = "RUNEGRID_PASSWORD", hide_env_values = true)]
    password: Option<String>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "For flight")]
pub struct Join {
    /// Join the server at this address, without the lobby
    #[arg(long, value_name = "ADDR", conflicts_with_all = ["record", "replay"])]
    pub join: Option<String>,
    /// Send only what a Neo3dEngine host understands
    #[arg(long, requires = "join", conflicts_with = "password")]
    neo3d: bool,
    /// What the others see you as
    #[arg(long = "name", value_name = "NAME")]
    player: Option<String>,
    #[command(flatten)]
    password: Password,
}

pub fn fly(Join { join, neo3d, player, password }: Join, run: &RunOptions) -> Result<()> {
    let options = ClientOptions {
        neo3d,
        password: password.password.unwrap_or_default(),
        ..ClientOptions::named(&player.unwrap_or_default())
    };
    run.run(runegrid_flight::game(Some(Plan {
        address: join.unwrap_or_default(),
        hosts: false,
        within: None,
        options,
    })))
}

pub fn serve(address: &str, origins: Vec<String>, Password { password }: Password) -> Result<()> {
    if password.as_ref().is_some_and(|password| password.trim().is_empty()) {
        return Err(Error::new(
            "the password is empty, which would let anyone in: give one, or leave out --password and unset RUNEGRID_PASSWORD",
        ));
    }
    // The server is then dropped, which tells the players.
    let is_stopped = Arc::new(AtomicBool::new(false));
    let own = Arc::clone(&is_stopped);
    let _listener = signals::listen(move |_| own.store(true, Ordering::Relaxed))?;
    crate::server_log::start()?;
    let port = Tcp::listen(address)?.allowing(origins);
    writeln!(io::stdout(), "listening on {}", port.address())?;
    let mut server = Server::new(
        port,
        protocol()?,
        ServerOptions { password: password.unwrap_or_default(), ..ServerOptions::default() },
    );
    server.subscribe::<ChatPacket>();

    while !is_stopped.load(Ordering::Relaxed) {
        for incoming in server.poll(Duration::MAX) {
            // Names and chat have lost their control characters on the way in, and each line begins with the true id.
            let line = match (incoming.packet(), incoming) {
                (Some((from, ChatPacket(text))), _) => format!("{from} says: {text}"),
                (_, Incoming::Joined(peer)) => format!("{} joins as {}", peer.id, peer.name),
                (_, Incoming::Left(peer, reason)) => format!("{} is gone: {reason}", peer.id),
                _ => continue,
            };
            log::info!(target: "net", "{line}");
        }
    }
    log::logger().flush();
    Ok(())
}

/// A browser names a page by its scheme, host and port alone, so anything else would never match.
pub fn origin(text: &str) -> Result<String, &'static str> {
    match text.trim_end_matches('/').split_once("://") {
        Some(("http" | "https", host)) if !host.is_empty() && !host.contains(['/', '*', '?', '#']) => {
            Ok(text.to_owned())
        }
        _ => Err("an origin is a scheme, a host and perhaps a port, such as http://127.0.0.1:8000"),
    }
}
