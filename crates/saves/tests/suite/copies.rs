//! Two copies of a game that share a slot.

use std::path::Path;
use std::rc::Rc;

use runegrid_core::{MemoryStorage, Storage};
use runegrid_saves::{Disk, Save, SaveError, Slots};

use crate::helpers::{file_names, save_with, slots_in, slots_on_disk, value_of};

/// Calls `check` with two copies of a game that have both read the value 2 from the slot "run". It does so twice: with storage
/// in memory, and on disk.
fn with_two_copies(check: impl Fn(Slots, Slots, &dyn Storage)) {
    let folder = tempfile::tempdir().unwrap();
    let storages: [Rc<dyn Storage>; 2] =
        [Rc::new(MemoryStorage::default()), Rc::new(Disk::new(folder.path()))];
    for storage in storages {
        slots_in(storage.clone(), 1).write("run", &save_with(2)).unwrap();
        let start_copy = || {
            let copy = slots_in(storage.clone(), 1);
            assert_eq!(value_of(copy.read("run")), Some(2));
            copy
        };
        check(start_copy(), start_copy(), &*storage);
    }
}

fn value_in_file(storage: &dyn Storage, file: &str) -> u32 {
    let bytes = storage.read("game", file).unwrap().unwrap();
    let (save, _version) = Save::from_bytes(&bytes, 1).unwrap();
    save.get("value").unwrap()
}

#[test]
fn an_idle_copy_leaves_the_newer_save_alone_with_no_error() {
    with_two_copies(|idle, played, storage| {
        played.write("run", &save_with(17)).unwrap();
        idle.write("run", &save_with(2)).unwrap();
        assert_eq!(value_in_file(storage, "run.save"), 17);
        assert_eq!(file_names(storage), ["run.previous", "run.save"]);
    });
}

#[test]
fn when_both_copies_make_progress_both_saves_are_kept() {
    with_two_copies(|late, early, storage| {
        early.write("run", &save_with(17)).unwrap();
        // Both writes are refused, and the second replaces the first in the conflict file.
        late.write("run", &save_with(3)).unwrap_err();
        late.write("run", &save_with(4)).unwrap_err();
        assert_eq!(file_names(storage), ["run.conflict-1", "run.previous", "run.save"]);
        assert_eq!(value_in_file(storage, "run.save"), 17);
        assert_eq!(value_in_file(storage, "run.conflict-1"), 4);
    });
}

#[test]
fn the_copy_that_is_refused_is_told_where_its_progress_is() {
    with_two_copies(|late, early, _| {
        early.write("run", &save_with(17)).unwrap();
        assert_eq!(
            late.write("run", &save_with(3)).unwrap_err().to_string(),
            "another copy of the game has changed the save game/run.save, so it is left as it is; \
             this copy's progress is beside it, in run.conflict-1"
        );
    });
}

#[test]
fn one_copy_cannot_remove_a_save_that_the_other_has_written() {
    with_two_copies(|late, early, storage| {
        early.write("run", &save_with(17)).unwrap();
        assert!(matches!(late.remove("run"), Err(SaveError::Changed { kept: None, .. })));
        assert!(matches!(late.set_aside("run"), Err(SaveError::Changed { kept: None, .. })));
        assert_eq!(value_in_file(storage, "run.save"), 17);
    });
}

#[test]
fn a_slot_that_the_other_copy_has_emptied_is_free_again() {
    with_two_copies(|late, early, storage| {
        early.write("run", &save_with(17)).unwrap();
        assert!(late.write("run", &save_with(3)).is_err());
        early.remove("run").unwrap();
        late.write("run", &save_with(4)).unwrap();
        assert_eq!(value_in_file(storage, "run.save"), 4);
        assert_eq!(file_names(storage), ["run.previous", "run.save"]);
    });
}

#[test]
fn a_copy_that_has_read_the_slot_again_may_write_it() {
    with_two_copies(|late, early, storage| {
        early.write("run", &save_with(17)).unwrap();
        assert_eq!(value_of(late.read("run")), Some(17));
        late.write("run", &save_with(18)).unwrap();
        assert_eq!(value_in_file(storage, "run.save"), 18);
    });
}

#[test]
fn a_slot_that_was_empty_when_it_was_read_is_guarded_too() {
    with_two_copies(|late, early, storage| {
        assert_eq!(value_of(late.read("other")), None);
        early.write("other", &save_with(17)).unwrap();
        assert!(late.write("other", &save_with(1)).is_err());
        assert_eq!(value_in_file(storage, "other.save"), 17);
    });
}

/// Tries forty times to add one to the saved count, and returns how often that worked.
fn count_up(folder: &Path, name: &str) -> u32 {
    let slots = slots_on_disk(folder);
    let mut written = 0;
    for _ in 0..40 {
        let count = value_of(slots.read("run")).unwrap_or(0);
        let mut save = save_with(count + 1);
        // Otherwise the two copies' saves could be the same, and both would count as written.
        save.put("by", name).unwrap();
        if slots.write("run", &save).is_ok() {
            written += 1;
        }
    }
    written
}

#[test]
fn copies_that_write_at_the_same_moment_lose_no_change() {
    let folder = tempfile::tempdir().unwrap();
    let written = std::thread::scope(|scope| {
        let other = scope.spawn(|| count_up(folder.path(), "other"));
        let written_here = count_up(folder.path(), "one");
        written_here + other.join().unwrap()
    });
    assert_eq!(value_of(slots_on_disk(folder.path()).read("run")), Some(written));
}
