//! How a server is run.

use std::path::PathBuf;
use std::time::Duration;

use runegrid_core::{Embedded, Size};

/// Where a server listens unless it is told otherwise: only this computer can reach it.
pub const DEFAULT_ADDRESS: &str = "127.0.0.1:2222";

/// With [`Access::Anyone`], somebody who gives this user name is let in without being asked for a key.
pub const GUEST_NAME: &str = "guest";

/// Who may play.
#[derive(Clone, Debug)]
pub enum Access {
    /// Those whose public keys are in this file, one a line, as in OpenSSH's `authorized_keys`. A change to the file
    /// counts at once.
    Keys(PathBuf),
    /// Whoever can reach the server. One who has a key keeps their saves, within the [`Limits`].
    Anyone,
}

/// What a server allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Players. As many again may be logging in, and past that the oldest of those is closed.
    pub connections: usize,
    /// The same from one address, or from one IPv6 network.
    pub per_address: usize,
    /// Players with one key.
    pub per_key: usize,
    /// With [`Access::Anyone`], the keys whose saves are kept. Later ones play as if they had none.
    pub saved_keys: usize,
    /// With [`Access::Anyone`], the bytes of one key's saves. Each file counts for 4 KiB at least.
    pub saved_bytes: u64,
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
            per_address: 16,
            per_key: 4,
            saved_keys: 4096,
            saved_bytes: 1 << 20,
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
    /// The seed of every game's random numbers, as for a daily challenge. With none, each game has a new one.
    pub seed: Option<u64>,
    /// A fixed size for every game's screen. With none, it is that of the player's terminal.
    pub size: Option<Size>,
    /// A recorded run for every visitor to watch, in place of playing.
    pub replay: Option<PathBuf>,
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
            seed: None,
            size: None,
            replay: None,
        }
    }
}

/// Someone who has come to play.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Visitor {
    /// The user name that they gave, short and with no control characters. Anyone can give any.
    pub name: String,
    /// The SHA-256 of the key that they proved, in hexadecimal. With [`Access::Anyone`] they may have none.
    pub key: Option<String>,
}
