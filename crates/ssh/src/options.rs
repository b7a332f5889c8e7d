//! How a server is run, and who comes to it.

use std::path::PathBuf;
use std::time::Duration;

use runegrid_core::{Embedded, Size};

/// Where a server listens unless it is told otherwise: only this computer can reach it.
pub const DEFAULT_ADDRESS: &str = "127.0.0.1:2222";

/// With [`Access::Anyone`], somebody who gives this user name is let in without being asked for a key.
pub const GUEST_NAME: &str = "guest";

/// Who may play on an SSH server. There is no default, and no password.
#[derive(Clone, Debug)]
pub enum Access {
    /// Players whose public keys are in this file, one a line, as in OpenSSH's `authorized_keys`. A change to the file takes
    /// effect at once.
    Keys(PathBuf),
    /// Whoever can reach the server. A player who has a key keeps their saves, within the [`Limits`].
    Anyone,
}

/// What an SSH server allows its players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The most players at once. The same number of connections may also be logging in. Beyond that, the oldest login is
    /// closed.
    #[doc(alias = "max_connections")]
    pub connections: usize,
    /// The most players from one address or IPv6 network. The same number of connections may also be logging in from it. Behind
    /// a proxy all players have one address, so raise this.
    pub per_address: usize,
    /// The most players at once who have the same key.
    pub per_key: usize,
    /// With [`Access::Anyone`], the most keys whose saves are kept. Beyond that, a player with a new key plays as if they had
    /// no key.
    pub saved_keys: usize,
    /// With [`Access::Anyone`], the most bytes of one key's saves. Each file counts for 4 KiB at least.
    pub saved_bytes: u64,
    /// The largest screen that a game can have. A larger terminal shows it in a corner.
    pub screen: Size,
    /// The bytes that a player may send in a second. Four seconds' worth may come at once. Compressed input counts at its
    /// full size.
    pub input_rate: u32,
    /// The longest time from connecting to playing.
    #[doc(alias = "login_timeout")]
    pub login_time: Duration,
    /// The longest time between one input and the next. After it, the game is saved and ended.
    #[doc(alias = "idle_timeout")]
    pub idle_time: Duration,
    /// The longest time that a client may take to accept one frame. After it, the connection is closed.
    #[doc(alias = "write_timeout")]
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
            login_time: Duration::from_mins(1),
            idle_time: Duration::from_mins(15),
            stall_time: Duration::from_mins(1),
        }
    }
}

/// How an SSH [`Server`](crate::Server) is run: who may play, where it listens, and what its games are given.
///
/// Begin with [`ServerOptions::new`], and change the fields that you need. The defaults are the safe ones:
///
/// - Only this computer can connect until [`listen`](Self::listen) is changed.
/// - A game's `cx.assets` are empty until they are given as [`assets`](Self::assets). No folder on the server is read.
/// - All servers of one user have the same [`folder`](Self::folder), and so the same host key and saves. Give each game its own
///   name for its saves.
///
/// ```
/// use runegrid::prelude::*;
/// use runegrid::ssh::{Access, Limits, ServerOptions};
///
/// // A daily challenge for friends, who all get the same dungeon on the same screen.
/// let options = ServerOptions {
///     listen: "0.0.0.0:2222".to_owned(),
///     assets: Embedded::new().with("welcome.txt", b"Good luck!".to_vec()),
///     seed: Some(20270101),
///     size: Some(Size::new(80, 24)),
///     limits: Limits { per_key: 1, ..Limits::default() },
///     ..ServerOptions::new(Access::Keys("friends.pub".into()))
/// };
/// assert_eq!(options.limits.connections, 128);
/// assert_eq!(ServerOptions::new(Access::Anyone).listen, "127.0.0.1:2222");
/// ```
#[derive(Clone, Debug)]
pub struct ServerOptions {
    /// Who may play on the server.
    pub access: Access,
    /// The address and port to listen on. With port 0 the system chooses a port.
    pub listen: String,
    /// The folder of the server's `host_key`, which is made if it is not there, and of its players' saves. By default it is
    /// `runegrid/ssh` in the platform's folder for data.
    pub folder: Option<PathBuf>,
    /// All the files that the games can read.
    pub assets: Embedded,
    /// What the server allows its players.
    pub limits: Limits,
    /// The seed of every game's random numbers, as for a daily challenge. By default each game has a new seed.
    pub seed: Option<u64>,
    /// A fixed size for every game's screen. By default it is the size of the player's terminal.
    pub size: Option<Size>,
    /// A recorded run for every visitor to watch, in place of playing.
    pub replay: Option<PathBuf>,
}

impl ServerOptions {
    /// The options of a server that listens on [`DEFAULT_ADDRESS`], with no assets and the default limits.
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

/// Someone who has logged in to an SSH server, and for whom a game is to be made.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Visitor {
    /// The user name that the visitor gave, short and with no control characters. Anyone can give any name, so it proves nothing.
    pub name: String,
    /// The SHA-256 of the key that the visitor has proved to be theirs, in hexadecimal. With [`Access::Anyone`] they may have none.
    pub key: Option<String>,
}
