//! Who is in a game, and whom a packet is for.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

use serde::{Deserialize, Serialize};

/// The name under which the server's own packets are sent. No player can have it.
pub(crate) const SERVER_NAME: &str = "Server";

/// The id of the player at the end of one connection. A server gives each player a different one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PeerId(pub i32);

impl PeerId {
    /// The id of the server itself.
    pub const SERVER: Self = Self(1);

    /// The ids that a client may choose for itself. A server assigns ids above this range, so the two never collide.
    pub(crate) const SELF_CHOSEN: Range<i32> = 2..10_000;

    pub(crate) fn choose_at_random() -> Self {
        // The standard library gives each hasher random keys, which spares a dependency.
        let random = RandomState::new().hash_one(());
        let offset = random % Self::SELF_CHOSEN.len() as u64;
        Self(Self::SELF_CHOSEN.start + offset as i32)
    }
}

impl fmt::Display for PeerId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// A player in a networked game: an id and a name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Peer {
    /// The player's id, which no other player has.
    pub id: PeerId,
    /// The player's name. It is short, has no control characters, and differs from every other player's name.
    pub name: String,
}

impl Peer {
    /// A player who has given no name, and so is named after their id.
    pub(crate) fn unnamed(id: PeerId) -> Self {
        Self { id, name: format!("Player {id}") }
    }

    pub(crate) fn server() -> Self {
        Self { id: PeerId::SERVER, name: SERVER_NAME.to_owned() }
    }
}

/// Whom a packet is for. It never comes back to its sender.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[doc(alias = "Recipient")]
pub enum To {
    /// Every other player, and the server's game code.
    #[doc(alias = "broadcast")]
    All,
    /// The server's game code alone.
    Server,
    /// One player.
    Peer(PeerId),
    /// The players who have [entered](crate::Client::enter) this room.
    Room(String),
}
