//! Reading, writing and migrating, when all goes well.

use std::rc::Rc;

use runegrid_core::MemoryStorage;
use runegrid_saves::{SaveError, SaveStore};

use crate::helpers::{save_with, slots_in, slots_on_disk, value_of};

const SLOT: &str = "Zoë 1";

#[test]
fn a_new_game_has_no_saves() {
    let folder = tempfile::tempdir().unwrap();
    let slots = slots_on_disk(folder.path());
    assert_eq!(value_of(slots.read(SLOT)), None);
    assert_eq!(slots.names().unwrap(), Vec::<String>::new());
}

#[test]
fn a_slot_keeps_the_last_different_save_as_its_previous_one() {
    let folder = tempfile::tempdir().unwrap();
    let slots = slots_on_disk(folder.path());
    for value in [1, 2, 2] {
        slots.write(SLOT, &save_with(value)).unwrap();
    }
    assert_eq!(value_of(slots.read(SLOT)), Some(2));
    assert_eq!(value_of(slots.read_previous(SLOT)), Some(1));
}

#[test]
fn a_slot_is_listed_once_whatever_files_it_has() {
    let folder = tempfile::tempdir().unwrap();
    let slots = slots_on_disk(folder.path());
    slots.write(SLOT, &save_with(1)).unwrap();
    slots.write(SLOT, &save_with(2)).unwrap();
    assert_eq!(slots.names().unwrap(), [SLOT]);
}

#[test]
fn a_save_that_is_removed_becomes_the_previous_one() {
    let folder = tempfile::tempdir().unwrap();
    let slots = slots_on_disk(folder.path());
    slots.write(SLOT, &save_with(2)).unwrap();
    slots.remove(SLOT).unwrap();
    assert_eq!(value_of(slots.read(SLOT)), None);
    assert_eq!(value_of(slots.read_previous(SLOT)), Some(2));
}

#[test]
fn an_older_save_goes_through_each_step_of_the_migration() {
    let storage = Rc::new(MemoryStorage::default());
    slots_in(storage.clone(), 2).write("a", &save_with(7)).unwrap();

    // Each step appends the version that it was given as a digit.
    let slots = slots_in(storage, 4).migrating(|save, from| {
        let value: u32 = save.get("value")?;
        save.put("value", &(value * 10 + from))?;
        Ok(())
    });
    assert_eq!(value_of(slots.read("a")), Some(723));
}

#[test]
fn a_migration_is_told_its_slot() {
    let storage = Rc::new(MemoryStorage::default());
    for slot in ["level", "settings"] {
        slots_in(storage.clone(), 1).write(slot, &save_with(1)).unwrap();
    }
    let slots = slots_in(storage, 2).migrating(|save, _| {
        if save.slot() == "level" {
            save.put("value", &100)?;
        }
        Ok(())
    });
    assert_eq!(value_of(slots.read("level")), Some(100));
    assert_eq!(value_of(slots.read("settings")), Some(1));
}

#[test]
fn a_name_that_is_not_a_safe_file_name_is_refused() {
    let too_long = "a".repeat(61);
    let names =
        ["", "..", "../a", "/etc/a", "a/b", "a\\b", "C:a", "a.save", "nul", "COM1", "a ", "a\0", &too_long];
    let storage = Rc::new(MemoryStorage::default());
    let store = SaveStore::new(storage.clone());
    for name in names {
        for (game, slot) in [("game", name), (name, "a")] {
            let written = store.slots(game, 1).write(slot, &save_with(1));
            assert!(matches!(written, Err(SaveError::Name(_))), "{name}");
        }
    }
    assert_eq!(*storage, MemoryStorage::default());
}
