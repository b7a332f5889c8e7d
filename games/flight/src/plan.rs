//! What the player has asked the lobby to do, from its windows or from the command line.

use runegrid::net::{ClientOptions, Memory};

/// A request to host or join a multiplayer flight, or only to fill in the lobby's form.
#[derive(Clone)]
pub struct Plan {
    /// What to do.
    pub intent: Intent,
    /// The player's name, the password, and whether the host is Neo3dEngine.
    pub options: ClientOptions,
}

/// What a [`Plan`] asks the lobby to do.
#[derive(Clone)]
pub enum Intent {
    /// Start a server that listens at this address, and join it.
    Host(String),
    /// Join the server at this address.
    Join(String),
    /// Join a server in this process, over this in-memory network.
    JoinInProcess(Memory),
    /// Copy the plan's options into the lobby's form, and connect to nothing.
    FillInForm,
}
