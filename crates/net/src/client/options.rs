//! How a client joins.

use std::time::Duration;

use crate::foreign::ForeignServer;
use crate::limits::Limits;
use crate::neo3d::Neo3dHost;

/// How a [`Client`](crate::Client) joins a server. Begin with [`ClientOptions::named`].
#[derive(Clone)]
pub struct ClientOptions {
    /// What the player would like to be called. The server may change it: [`Client::me`](crate::Client::me) returns the final
    /// name.
    pub name: String,
    /// The server's password, if it has one.
    pub password: String,
    /// How long the client waits to be let in.
    pub connect_timeout: Duration,
    /// How long the server may be silent once it has let the client in.
    #[doc(alias = "idle_timeout")]
    pub silence: Duration,
    /// Whether the other end is a Neo3dEngine host, which can be sent only a `TransformPacket` or a `ChatPacket`.
    pub neo3d: bool,
}

impl ClientOptions {
    /// Creates the default options for a player called `name`: no password, 5 seconds to connect, and up to 15 seconds of
    /// silence.
    pub fn named(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            password: String::new(),
            connect_timeout: Duration::from_secs(5),
            silence: Limits::default().silence,
            neo3d: false,
        }
    }

    /// The adapter that these options ask for, if the server is not one of ours.
    pub(super) fn foreign_server(&self) -> Option<&'static dyn ForeignServer> {
        if self.neo3d { Some(&Neo3dHost) } else { None }
    }
}
