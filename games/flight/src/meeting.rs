//! One garden for all the games of a process, as on an SSH server.

use runegrid::net::{ClientOptions, Memory, NetError, RunningServer, Server, ServerOptions};
use runegrid::prelude::*;

use crate::session::{Plan, protocol};

/// A server that no network reaches. Dropping it closes that.
pub struct Meeting {
    network: Memory,
    _server: RunningServer,
}

impl Meeting {
    /// Starts the server.
    ///
    /// # Errors
    ///
    /// As for [`protocol`].
    pub fn open() -> Result<Self, NetError> {
        let network = Memory::live();
        let server = Server::new(network.clone(), protocol()?, ServerOptions::default());
        Ok(Self { network, _server: server.spawn(|_, _| ()) })
    }

    /// The game for one player, who joins the others at once.
    pub fn game(&self, name: &str) -> impl Scene + use<> {
        let options = ClientOptions::named(name);
        crate::game(Some(Plan {
            address: "the others".to_owned(),
            hosts: false,
            within: Some(self.network.clone()),
            options,
        }))
    }
}
