//! What a context keeps from one save to the next.

mod bindings;
pub(crate) mod sheets;
#[cfg(feature = "sound")]
mod volumes;

use std::cell::RefCell;
use std::rc::Rc;

use runegrid_core::Storage;
use runegrid_saves::{SaveStore, Slots};

use super::Context;
use sheets::SheetCache;

/// Where a game's saves go, and what is known of the pictures in them.
pub(crate) struct Saves {
    store: SaveStore,
    pub(crate) sheets: RefCell<SheetCache>,
    /// The folder in which what the player rebinds is kept, if it is.
    pub(crate) bindings_folder: Option<String>,
    /// What is kept of the player's volumes, if they are kept.
    #[cfg(feature = "sound")]
    volumes: Option<volumes::Remembered>,
}

impl Saves {
    pub(crate) fn new(storage: Rc<dyn Storage>) -> Self {
        Self {
            store: SaveStore::new(storage),
            sheets: RefCell::default(),
            bindings_folder: None,
            #[cfg(feature = "sound")]
            volumes: None,
        }
    }
}

impl Context {
    /// Opens a game's save slots. `game` names their folder. `version` is the version of the game's save data, which is written
    /// in each save.
    ///
    /// This needs the feature `saves`.
    pub fn slots(&self, game: &str, version: u32) -> Slots {
        self.host.saves.store.slots(game, version)
    }
}
