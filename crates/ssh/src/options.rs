//! How a server is run.

use std::path::PathBuf;
use std::time::Duration;

use runegrid_core::{Embedded, Size};

/// Where a server listens unless it is told otherwise: only this computer can reach it.
pub const DEFAULT_ADDRESS: &str = "127.0.0.1:2222";

/// Who may play.
#[derive(Clone, Debug)]
pub enum Access {
    /// Those whose public keys are in this file, one a line, as in OpenSSH's `authorized_keys`.
    Keys(PathBuf),
    /// Whoever can reach the server.
    Anyone,
}

/// What a server allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Players. As many again may be logging in, and past that the oldest of those is closed.
    pub connections: usize,
    /// A game's screen. A larger terminal shows it in a corner.
    pub screen: Size,
    /// The bytes that a player may send in a second. Four seconds' worth may come at once.
    pub input_rate: u32,
    /// From connecting to playing.
    pub login_time: Duration,
    /// Between one input and the next.
    pub idle_time: Duration,
    /// For one frame to be taken.
    pub stall_time: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            connections: 128,
            screen: Size::new(320, 100),
            input_rate: 32 << 10,
            login_time: Duration::from_secs(60),
            idle_time: Duration::from_secs(15 * 60),
            stall_time: Duration::from_secs(60),
        }
    }
}

/// How a server is run.
#[derive(Clone, Debug)]
pub struct ServerOptions {
    /// Who may play.
    pub access: Access,
    /// An address and a port.
    pub listen: String,
    /// The folder of the server's `host_key`, which is made if it is not there, and of its players' saves. With none, it is
    /// `runegrid/ssh` in the platform's folder for data.
    pub folder: Option<PathBuf>,
    /// All the files that the games can read.
    pub assets: Embedded,
    /// What a player may do.
    pub limits: Limits,
}

impl ServerOptions {
    /// On loopback, with no assets.
    pub fn new(access: Access) -> Self {
        Self {
            access,
            listen: DEFAULT_ADDRESS.to_owned(),
            folder: None,
            assets: Embedded::new(),
            limits: Limits::default(),
        }
    }
}

/// Someone who has come to play.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Visitor {
    /// The user name that they gave, short and with no control characters. Anyone can give any.
    pub name: String,
    /// The SHA-256 of the key that they proved, in hexadecimal. With [`Access::Anyone`] there is none.
    pub key: Option<String>,
}
