//! What the tests share.

use std::path::Path;
use std::rc::Rc;

use runegrid_core::Storage;
use runegrid_saves::{Disk, Save, SaveError, SaveStore, Slots};

/// The slots of "game" at `version`, for a copy of the game that has just started.
pub fn slots_in(storage: Rc<dyn Storage>, version: u32) -> Slots {
    SaveStore::new(storage).slots("game", version)
}

pub fn slots_on_disk(folder: &Path) -> Slots {
    slots_in(Rc::new(Disk::new(folder)), 1)
}

/// A save that has `value` under the name "value".
pub fn save_with(value: impl serde::Serialize) -> Save {
    let mut save = Save::default();
    save.put("value", &value).unwrap();
    save
}

/// Unwraps the result of reading a slot, and returns the number that the save has under "value". `None` means an empty slot.
pub fn value_of(save: Result<Option<Save>, SaveError>) -> Option<u32> {
    save.unwrap().map(|save| save.get("value").unwrap())
}

/// The names in the game's folder, except the lock file that Windows needs.
pub fn file_names(storage: &dyn Storage) -> Vec<String> {
    let mut names = storage.list("game").unwrap();
    names.retain(|name| name != ".lock");
    names.sort();
    names
}
