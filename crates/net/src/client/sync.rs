//! Synchronising a world's shared entities through a client.

use runegrid_ecs::World;

use super::Client;
use crate::error::NetError;

impl Client {
    /// Sends the changes to the [`Shared`](crate::Shared) entities in `world`, and brings the [`Remote`](crate::Remote) ones up
    /// to date. Call it in every tick, after polling.
    ///
    /// If there are more changes than the server's rate limits allow, each change is sent less often.
    ///
    /// # Errors
    ///
    /// [`NetError::TooLarge`] or [`NetError::Invalid`] for the first component that cannot be sent, as when it has a number
    /// that is not finite. All the others are still synchronised. The failed component is tried again when it next changes.
    pub fn sync(&mut self, world: &mut World) -> Result<(), NetError> {
        let is_connected = self.me.is_some();
        let is_send_due = is_connected && self.changes.is_due(self.now);
        let mut result = Ok(());

        self.copies.restore_despawned(world);
        for component in self.protocol.shared_components.values() {
            (component.update_copies)(&mut self.copies, world, self.now);
            if is_send_due {
                let found = (component.find_changes)(&mut self.changes, world, self.max_payload);
                result = result.and(found);
            }
        }
        self.copies.despawn_stale(world, |owner| self.peers.contains_key(&owner));

        if is_send_due && let Some(connection) = &mut self.connection {
            self.changes.send(connection, self.now);
            self.flush();
        }

        // Changes are looked for only in a tick that sends, so the game must stay awake until the next such tick.
        let may_have_changes = is_connected && (!is_send_due || self.changes.has_pending());
        if may_have_changes || self.copies.is_gliding(self.now) {
            self.wake();
        }
        result
    }
}
