//! Ending connections: by the server's choice, because they have broken, and because they are silent.

use std::time::Duration;

use super::Server;
use super::slots::Phase;
use crate::control::Control;
use crate::error::Reason;
use crate::incoming::Incoming;

/// How long a dropped client may read what was left for it.
const LINGER_TIME: Duration = Duration::from_secs(5);

impl Server {
    /// Drops a client, and tells it and the other players why.
    pub(super) fn disconnect(&mut self, token: usize, reason: Reason) {
        let Some(client) = self.clients.get_mut(token) else { return };
        if let Phase::Closing { .. } = client.phase {
            return;
        }
        client.say_goodbye(&reason);
        let closing = Phase::Closing { deadline: self.now + LINGER_TIME };
        let Phase::Playing(player) = std::mem::replace(&mut client.phase, closing) else { return };

        for client in self.clients.iter_mut() {
            client.connection.drop_states_of(player.peer.id);
        }
        self.clients.announce(&Control::Left(player.peer.id, reason.clone()));
        self.incoming.push(Incoming::Left(player.peer, reason));
    }

    /// Removes a client whose link has ended, and tells the other players.
    pub(super) fn remove_lost(&mut self, token: usize) {
        let Some(client) = self.clients.get(token) else { return };
        // A foreign client has no other way to say goodbye.
        let reason = if client.foreign.is_some() { Reason::Quit } else { Reason::Lost };
        self.disconnect(token, reason);
        self.clients.remove(token);
    }

    /// Ends a connection that has been silent, or closing, for too long.
    pub(super) fn check_timeout(&mut self, token: usize) {
        let Some(client) = self.clients.get(token) else { return };
        let limits = &self.options.limits;
        let max_silence = match (&client.phase, &client.foreign) {
            (Phase::Handshake, _) => limits.greeting_time,
            (Phase::Playing(_), None) => limits.silence,
            (Phase::Playing(_), Some(foreign)) => foreign.max_silence(limits.silence),
            (Phase::Closing { deadline }, _) => {
                if self.now >= *deadline {
                    self.clients.remove(token);
                }
                return;
            }
        };
        if client.connection.silence(self.now) > max_silence {
            self.disconnect(token, Reason::TimedOut);
        }
    }
}
