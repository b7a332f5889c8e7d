//! Keeping what the player has rebound from one run to the next.

use runegrid_saves::{Save, SaveError};

use crate::context::Context;
use crate::input::Bindings;

const SLOT: &str = "keys";
const VALUE: &str = "bindings";
const VERSION: u32 = 1;

impl Context {
    /// Loads what the player has rebound in earlier runs, and makes a [`KeyMenu`](crate::KeyMenu) save each change from now on.
    /// Call it once as the game starts, before or after binding.
    ///
    /// The choices are kept in the folder `GAME-keys`, beside the game's saves. Only what the player has changed is stored, so a
    /// later version of the game can change the other defaults. If the file cannot be used, its previous version or the defaults
    /// are, the reason is logged, and the file is set aside and not overwritten.
    ///
    /// This needs the feature `saves`.
    pub fn remember_bindings(&mut self, game: &str) {
        let folder = format!("{game}-keys");
        let found = self.slots(&folder, VERSION).recover(SLOT, |save| save.get::<Bindings>(VALUE));
        if let Some(error) = found.fault {
            log::warn!(target: "runegrid", "the player's keys cannot be loaded: {error}");
        }
        if let Some(choices) = found.value {
            self.input.set_choices(choices);
        }
        self.host.saves.bindings_folder = Some(folder);
    }

    /// Saves what the player has [rebound](crate::Input::rebind), if the game [remembers that](Self::remember_bindings). A game
    /// needs this only if it has a menu of its own for rebinding.
    ///
    /// This needs the feature `saves`.
    ///
    /// # Errors
    ///
    /// Any error of [`Slots::write`](runegrid_saves::Slots::write), as when the disk is full.
    pub fn save_bindings(&self) -> Result<(), SaveError> {
        let Some(folder) = &self.host.saves.bindings_folder else { return Ok(()) };
        let slots = self.slots(folder, VERSION);
        // A write is refused if another copy of the game has written the slot since this one read it. The latest choice should
        // win here, and the other stays as the previous save.
        slots.recover(SLOT, |save| save.get::<Bindings>(VALUE));
        let mut save = Save::default();
        save.put(VALUE, &self.input.choices())?;
        slots.write(SLOT, &save)
    }
}
