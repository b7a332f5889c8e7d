//! Components that every player's world has a copy of.

mod changes;
mod component;
mod copies;
mod smooth;

use std::time::Duration;

use runegrid_ecs::World;

use crate::error::NetError;
pub(crate) use changes::Changes;
pub(crate) use component::Update;
pub use component::{Replicate, Shared};
pub(crate) use copies::Copies;
pub use copies::Remote;
pub use smooth::{Blend, Smooth};

/// The two steps of synchronising one type of component, for code that does not know its Rust type.
#[derive(Clone, Copy)]
pub(crate) struct SharedComponent {
    pub(crate) update_copies: fn(&mut Copies, &mut World, now: Duration),
    pub(crate) find_changes: fn(&mut Changes, &mut World, max_payload: usize) -> Result<(), NetError>,
}

impl SharedComponent {
    pub(crate) fn of<T: Replicate>() -> Self {
        Self { update_copies: Copies::update::<T>, find_changes: Changes::find::<T> }
    }
}
