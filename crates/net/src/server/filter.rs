//! The game's own checks on packets, before they are relayed.

use foldhash::HashMap;

use crate::frame::type_id;
use crate::packet::{Packet, payload_of};
use crate::peer::{Peer, To};

/// Where a packet that a [filter](crate::Server::filter) sees is from, and where it is going.
#[derive(Debug)]
#[non_exhaustive]
pub struct Relay<'a> {
    /// The player whose connection the packet came over.
    pub from: &'a Peer,
    /// Whom the packet is for. A filter may change this.
    pub to: To,
}

/// A filter on payloads, which returns the payload to pass on, or `None` to drop the packet.
type Filter = Box<dyn FnMut(&[u8], &mut Relay) -> Option<Vec<u8>> + Send>;

#[derive(Default)]
pub(super) struct Filters {
    by_type_id: HashMap<i32, Vec<Filter>>,
}

impl Filters {
    pub(super) fn add<P: Packet>(
        &mut self,
        mut filter: impl FnMut(&mut P, &mut Relay) -> bool + Send + 'static,
    ) {
        let filter_payload = move |payload: &[u8], relay: &mut Relay| {
            let mut packet = P::read(payload)?;
            let is_kept = filter(&mut packet, relay);
            if is_kept { Some(payload_of(&packet)) } else { None }
        };
        self.by_type_id.entry(type_id(P::NAME)).or_default().push(Box::new(filter_payload));
    }

    /// Runs the filters of this type in the order in which they were added, until one drops the packet.
    pub(super) fn apply(&mut self, type_id: i32, mut payload: Vec<u8>, relay: &mut Relay) -> Option<Vec<u8>> {
        if let Some(filters) = self.by_type_id.get_mut(&type_id) {
            for filter in filters {
                payload = filter(&payload, relay)?;
            }
        }
        Some(payload)
    }
}
