//! The `serve` command: the flight's server, with no screen.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use runegrid::host::signals;
use runegrid::net::{ChatPacket, DEFAULT_ADDRESS, Incoming, Server, ServerOptions, Tcp};
use runegrid::{Error, Result};

use crate::flags::PasswordFlag;
use crate::server_log;

#[derive(clap::Args)]
pub struct Serve {
    /// Where to listen. Only this computer can reach the default; 0.0.0.0:7777 is open to the network
    #[arg(long, value_name = "ADDR", default_value = DEFAULT_ADDRESS)]
    listen: String,
    /// Let a browser join from pages of this origin, such as http://127.0.0.1:8000; repeat it for more
    #[arg(long, value_name = "ORIGIN", value_parser = parse_origin)]
    allow_origin: Vec<String>,
    #[command(flatten)]
    password: PasswordFlag,
}

/// Checks an origin. A browser sends only a page's scheme, host and port, so an origin with anything more would never match.
fn parse_origin(text: &str) -> Result<String, &'static str> {
    let is_host = |host: &str| !host.is_empty() && !host.contains(['/', '*', '?', '#']);
    match text.trim_end_matches('/').split_once("://") {
        Some(("http" | "https", host)) if is_host(host) => Ok(text.to_owned()),
        _ => Err("an origin is a scheme, a host and perhaps a port, such as http://127.0.0.1:8000"),
    }
}

impl Serve {
    pub fn run(self) -> Result<()> {
        if self.password.is_given_but_blank() {
            return Err(Error::new(
                "the password is empty, which would let anyone in: give one, or leave out --password and unset \
                 RUNEGRID_PASSWORD",
            ));
        }

        // A signal only ends the loop below. The server is then dropped, which tells the players.
        let should_stop = Arc::new(AtomicBool::new(false));
        let _signal_listener = signals::listen({
            let should_stop = Arc::clone(&should_stop);
            move |_| should_stop.store(true, Ordering::Relaxed)
        })?;
        server_log::start()?;

        let listener = Tcp::listen(&self.listen)?.allowing(self.allow_origin);
        writeln!(io::stdout(), "listening on {}", listener.address())?;
        let options = ServerOptions { password: self.password.into_text(), ..ServerOptions::default() };
        let mut server = Server::new(listener, runegrid_flight::protocol()?, options);
        server.subscribe::<ChatPacket>();

        while !should_stop.load(Ordering::Relaxed) {
            for incoming in server.poll(Duration::MAX) {
                log_event(&incoming);
            }
        }
        log::logger().flush();
        Ok(())
    }
}

/// Logs a chat message, a join or a departure. A player cannot forge a line: control characters have already been removed
/// from names and chat, and each line begins with the sender's real id.
fn log_event(incoming: &Incoming) {
    if let Some((sender, ChatPacket(text))) = incoming.packet() {
        log::info!(target: "net", "{sender} says: {text}");
    }
    match incoming {
        Incoming::Joined(peer) => log::info!(target: "net", "{} joins as {}", peer.id, peer.name),
        Incoming::Left(peer, reason) => log::info!(target: "net", "{} is gone: {reason}", peer.id),
        _ => {}
    }
}
