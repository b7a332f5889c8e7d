//! A shared flight for all the games in one process, such as the players of an SSH server.

use runegrid::net::{ClientOptions, Memory, NetError, RunningServer, Server, ServerOptions};
use runegrid::prelude::*;

use crate::plan::{Intent, Plan};
use crate::session::protocol;

/// A flight server on an in-memory network, which only games in this process can join. Dropping it stops the server.
pub struct Meeting {
    network: Memory,
    _server: RunningServer,
}

impl Meeting {
    /// Starts the server.
    ///
    /// # Errors
    ///
    /// Fails if [`protocol`] does.
    pub fn open() -> Result<Self, NetError> {
        let network = Memory::live();
        let server = Server::new(network.clone(), protocol()?, ServerOptions::default());
        // The server only relays packets between players, so it needs no handler of its own.
        Ok(Self { network, _server: server.spawn(|_, _| ()) })
    }

    /// Creates the game for one player, who joins this meeting at once.
    pub fn game(&self, name: &str) -> impl Scene + use<> {
        let options = ClientOptions::named(name);
        crate::game(Some(Plan { intent: Intent::JoinInProcess(self.network.clone()), options }))
    }
}
