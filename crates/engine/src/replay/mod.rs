//! A run, as its starting conditions and its input.

#[cfg(feature = "serde")]
pub(crate) mod file;
mod recorder;

use std::collections::BTreeMap;

use runegrid_core::{Abilities, Event, Size};

pub(crate) use recorder::Recorder;

/// Everything needed to run a game again exactly.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_engine::*;
/// let mut game = Harness::with(Context::wait, Setup { record: true, ..Setup::default() });
/// let replay = game.press(Key::Space).game().recording();
///
/// let mut again = Harness::with(Context::wait, Setup { replay, ..Setup::default() });
/// assert!(again.advance(1).context().input.pressed(Key::Space));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// The seed of [`Context::random`](crate::Context::random).
    pub seed: u64,
    /// The size of the screen at the start.
    pub size: Size,
    /// What the host could do at the start.
    pub abilities: Abilities,
    /// How long the run lasted.
    pub ticks: u64,
    /// Each event after the tick that took it, in order.
    pub events: Vec<(u64, Event)>,
    /// The files of saves as the run found them: by game, and then by name.
    pub saves: BTreeMap<String, BTreeMap<String, Vec<u8>>>,
}
