//! The SSH host: each connection plays a game of its own, with nothing to install.
//!
//! This is `runegrid::ssh`, which needs the cargo feature `ssh`. [`ServerOptions`] says who may play, and a [`Server`] makes a
//! game for each [`Visitor`].
//!
//! ```no_run
//! use runegrid::prelude::*;
//! use runegrid::ssh::{Access, Server, ServerOptions};
//!
//! let server = Server::bind(ServerOptions::new(Access::Anyone))?;
//! server.serve(|visitor| {
//!     let greeting = format!("Hello, {}!", visitor.name);
//!     move |cx: &mut Context| {
//!         cx.screen.print((2, 1), &greeting, Color::GOLD);
//!     }
//! })?;
//! # Ok::<(), runegrid::ssh::SshError>(())
//! ```

// `server` accepts a connection. In `login`, its `handler` answers the client's requests until it asks for a shell. Then
// `connection` starts a `game_thread` and carries its output, while the handler puts the input in the game's `mailbox`.

mod authorized_keys;
mod connection;
mod end_reason;
mod error;
mod game_thread;
mod handler;
mod host_key;
mod login;
mod mailbox;
mod options;
mod players;
mod rate_meter;
mod revocation;
mod saves;
mod server;
mod state;
mod throttle;

pub use error::SshError;
pub use options::{Access, DEFAULT_ADDRESS, GUEST_NAME, Limits, ServerOptions, Visitor};
pub use server::Server;
