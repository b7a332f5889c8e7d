//! A run, as its starting conditions and its input.

#[cfg(feature = "serde")]
pub(crate) mod file;
mod recorder;

use std::collections::BTreeMap;

use runegrid_core::{Abilities, Event, Size};

pub(crate) use recorder::Recorder;

/// A recorded run: the conditions that a game started in and all its input, which is enough to run it again exactly.
///
/// [`Setup::record`](crate::Setup::record) makes one, and [`Setup::replay`](crate::Setup::replay) plays it. With the feature
/// `saves` it can be written to a file and loaded again.
///
/// ```
/// use runegrid::prelude::*;
///
/// fn dice(cx: &mut Context) {
///     if cx.input.pressed(Key::Space) {
///         cx.screen.print((0, 0), cx.random.range(1..1000).to_string(), Color::WHITE);
///     }
/// }
///
/// let mut live = Harness::with(dice, Setup { seed: 7, record: true, ..Setup::default() });
/// live.press(Key::Space);
///
/// let replay = live.game().recording();
/// let mut again = Harness::with(dice, Setup { replay, ..Setup::default() });
/// assert_eq!(again.advance(1).rows(), live.rows());
/// ```
#[doc(alias = "Recording", alias = "Demo")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// The [format](Self::FORMAT) that the run was recorded in.
    pub format: u32,
    /// The seed of [`Context::random`](crate::Context::random).
    pub seed: u64,
    /// The size of the screen at the start.
    pub size: Size,
    /// What the host could do at the start.
    pub abilities: Abilities,
    /// How many ticks the run lasted.
    pub ticks: u64,
    /// The input, in order: the number of a tick, and an event that it took.
    pub events: Vec<(u64, Event)>,
    /// The save files as they were when the run began, keyed by game and then by file name.
    pub saves: BTreeMap<String, BTreeMap<String, Vec<u8>>>,
}

impl Replay {
    /// The format of a new recording.
    ///
    /// Format 1 is played by the rules for input that it was recorded under: a tick takes all the events that have come, no
    /// binding has modifiers, and a latched axis runs until a key stops it.
    pub const FORMAT: u32 = 2;
}
