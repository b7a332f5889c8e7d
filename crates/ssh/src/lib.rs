//! The SSH host: each connection plays a game of its own, with nothing to install.
//!
//! ```no_run
//! # use runegrid_core::*;
//! # use runegrid_engine::*;
//! use runegrid_ssh::{Access, ServerOptions, Server};
//!
//! Server::bind(ServerOptions::new(Access::Anyone))?.serve(|visitor| {
//!     let greeting = format!("Hello, {}!", visitor.name);
//!     move |cx: &mut Context| _ = cx.screen.print((2, 1), &greeting, Color::GOLD)
//! })?;
//! # Ok::<(), runegrid_ssh::SshError>(())
//! ```

mod door;
mod keys;
mod line;
mod options;
mod play;
mod roster;
mod saves;
mod server;

use std::path::PathBuf;

use runegrid_core::text::Printable;

pub use options::{Access, DEFAULT_ADDRESS, GUEST_NAME, Limits, ServerOptions, Visitor};
pub use server::Server;

/// The server could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SshError {
    /// The host key, its folder or the list of authorised keys cannot be used.
    #[error("{}: {}", Printable(file.display()), Printable(cause))]
    Keys {
        /// The file.
        file: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// The address cannot be listened on.
    #[error("cannot listen on {}: {cause}", Printable(address))]
    Listen {
        /// The address.
        address: String,
        /// Why not.
        cause: std::io::Error,
    },
}
