//! A run, as its starting conditions and its input.

#[cfg(feature = "serde")]
pub(crate) mod file;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::rc::Rc;

use runegrid_core::{Abilities, Event, Size, Storage};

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

/// By game, and then by name.
pub(crate) type Files = BTreeMap<String, BTreeMap<String, Vec<u8>>>;

/// Storage that notes how each game's folder was before it was first used, so that a replay can begin with that.
pub(crate) struct Witnessed {
    pub(crate) storage: Rc<dyn Storage>,
    pub(crate) first: RefCell<Files>,
}

impl Witnessed {
    fn noting(&self, game: &str) -> io::Result<&dyn Storage> {
        if !self.first.borrow().contains_key(game) {
            let is_read = |name: &String| name.ends_with(".save") || name.ends_with(".previous");
            let read = |name: String| Some((name.clone(), self.storage.read(game, &name).ok()??));
            let files = self.storage.list(game)?.into_iter().filter(is_read).filter_map(read).collect();
            self.first.borrow_mut().insert(game.to_owned(), files);
        }
        Ok(&*self.storage)
    }
}

impl Storage for Witnessed {
    fn read(&self, game: &str, file: &str) -> io::Result<Option<Vec<u8>>> {
        self.noting(game)?.read(game, file)
    }

    fn write(&self, game: &str, file: &str, bytes: &[u8]) -> io::Result<()> {
        self.noting(game)?.write(game, file, bytes)
    }

    fn remove(&self, game: &str, file: &str) -> io::Result<()> {
        self.noting(game)?.remove(game, file)
    }

    fn list(&self, game: &str) -> io::Result<Vec<String>> {
        self.noting(game)?.list(game)
    }
}
