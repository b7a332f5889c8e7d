//! Who is playing, and who may still come.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use runegrid_core::InternQuota;

use crate::line::Line;
use crate::options::Limits;

/// The new graphemes and lists of decorators that the games of one address may make, of the 65,535 that a process can have.
const INTERNED_PER_ADDRESS: usize = 2048;

/// One player's place, which is free again once this is dropped.
pub(crate) struct Place {
    address: IpAddr,
    pub(crate) key: Option<String>,
    pub(crate) line: Arc<Line>,
    pub(crate) intern_quota: InternQuota,
}

#[derive(Default)]
struct State {
    places: Vec<Weak<Place>>,
    /// They outlast a connection, or each new one would bring a new quota.
    intern_quotas: HashMap<IpAddr, InternQuota>,
    is_closed: bool,
}

pub(crate) struct Roster {
    limits: Limits,
    state: Mutex<State>,
}

impl Roster {
    pub(crate) fn new(limits: Limits) -> Self {
        Self { limits, state: Mutex::default() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A place for a player from `address`, or what to tell them.
    pub(crate) fn admit(
        &self,
        address: IpAddr,
        key: Option<String>,
        line: Arc<Line>,
    ) -> Result<Arc<Place>, &'static str> {
        let mut state = self.state();
        state.places.retain(|place| place.strong_count() > 0);
        let places: Vec<_> = state.places.iter().filter_map(Weak::upgrade).collect();
        if state.is_closed {
            return Err("The server is stopping.");
        } else if key.is_some()
            && places.iter().filter(|place| place.key == key).count() >= self.limits.per_key
        {
            return Err("This key has too many games open. Close one, and try again.");
        } else if places.iter().filter(|place| place.address == address).count() >= self.limits.per_address {
            return Err("This address has too many games open. Try again later.");
        } else if places.len() >= self.limits.connections {
            return Err("The server is full. Try again later.");
        }
        state.intern_quotas.retain(|_, quota| !quota.is_unused());
        let quota =
            state.intern_quotas.entry(address).or_insert_with(|| InternQuota::new(INTERNED_PER_ADDRESS));
        let place = Arc::new(Place { address, key, line, intern_quota: quota.clone() });
        state.places.push(Arc::downgrade(&place));
        Ok(place)
    }

    pub(crate) fn places(&self) -> Vec<Arc<Place>> {
        self.state().places.iter().filter_map(Weak::upgrade).collect()
    }

    /// Ends every game, and lets no other begin.
    pub(crate) fn close(&self) {
        self.state().is_closed = true;
        for place in self.places() {
            place.line.end("the server has stopped");
        }
    }
}
