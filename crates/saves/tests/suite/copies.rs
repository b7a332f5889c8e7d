//! Two copies of a game that share a slot.

use std::path::Path;
use std::rc::Rc;

use runegrid_core::{MemoryStorage, Storage};
use runegrid_saves::{Disk, Save, SaveError, Slots};

use crate::helpers::{files, holding, number, slots_in, slots_on_disk};

/// Has `check` play with two copies that have both read a save at turn 2: in memory, and on disk.
fn with_two_copies(check: impl Fn(Slots, Slots, &dyn Storage)) {
    let folder = tempfile::tempdir().unwrap();
    let storages: [Rc<dyn Storage>; 2] =
        [Rc::new(MemoryStorage::default()), Rc::new(Disk::new(folder.path()))];
    for storage in storages {
        slots_in(storage.clone(), 1).write("run", &holding(2)).unwrap();
        let start_copy = || {
            let copy = slots_in(storage.clone(), 1);
            assert_eq!(number(copy.read("run")), Some(2));
            copy
        };
        check(start_copy(), start_copy(), &*storage);
    }
}

fn stored(storage: &dyn Storage, file: &str) -> u32 {
    let bytes = storage.read("game", file).unwrap().unwrap();
    let (save, _version) = Save::from_bytes(&bytes, 1).unwrap();
    save.get("value").unwrap()
}

#[test]
fn a_copy_that_lay_idle_leaves_the_newer_save_alone_and_says_nothing() {
    with_two_copies(|idle, played, storage| {
        played.write("run", &holding(17)).unwrap();
        idle.write("run", &holding(2)).unwrap();
        assert_eq!(stored(storage, "run.save"), 17);
        assert_eq!(files(storage), ["run.previous", "run.save"]);
    });
}

#[test]
fn when_both_have_played_both_are_kept() {
    with_two_copies(|late, early, storage| {
        early.write("run", &holding(17)).unwrap();
        assert!(late.write("run", &holding(3)).is_err());
        assert!(late.write("run", &holding(4)).is_err());
        assert_eq!(files(storage), ["run.conflict-1", "run.previous", "run.save"]);
        assert_eq!(stored(storage, "run.save"), 17);
        assert_eq!(stored(storage, "run.conflict-1"), 4);
    });
}

#[test]
fn the_copy_that_is_refused_is_told_where_its_progress_is() {
    with_two_copies(|late, early, _| {
        early.write("run", &holding(17)).unwrap();
        assert_eq!(
            late.write("run", &holding(3)).unwrap_err().to_string(),
            "another copy of the game has changed the save game/run.save, so it is left as it is; \
             this copy's progress is beside it, in run.conflict-1"
        );
    });
}

#[test]
fn dying_in_one_copy_does_not_remove_the_others_run() {
    with_two_copies(|dead, alive, storage| {
        alive.write("run", &holding(17)).unwrap();
        assert!(matches!(dead.remove("run"), Err(SaveError::Changed { kept: None, .. })));
        assert!(matches!(dead.set_aside("run"), Err(SaveError::Changed { kept: None, .. })));
        assert_eq!(stored(storage, "run.save"), 17);
    });
}

#[test]
fn a_slot_that_the_other_copy_has_emptied_is_free_again() {
    with_two_copies(|alive, dead, storage| {
        dead.write("run", &holding(17)).unwrap();
        assert!(alive.write("run", &holding(3)).is_err());
        dead.remove("run").unwrap();
        alive.write("run", &holding(4)).unwrap();
        assert_eq!(stored(storage, "run.save"), 4);
        assert_eq!(files(storage), ["run.previous", "run.save"]);
    });
}

#[test]
fn a_copy_that_has_read_the_slot_again_may_write_it() {
    with_two_copies(|late, early, storage| {
        early.write("run", &holding(17)).unwrap();
        assert_eq!(number(late.read("run")), Some(17));
        late.write("run", &holding(18)).unwrap();
        assert_eq!(stored(storage, "run.save"), 18);
    });
}

#[test]
fn a_slot_that_was_empty_when_it_was_read_is_guarded_too() {
    with_two_copies(|late, early, storage| {
        assert_eq!(number(late.read("other")), None);
        early.write("other", &holding(17)).unwrap();
        assert!(late.write("other", &holding(1)).is_err());
        assert_eq!(stored(storage, "other.save"), 17);
    });
}

/// Tries forty times to add one to the saved count, and says how often that worked.
fn count_up(folder: &Path, name: &str) -> u32 {
    let slots = slots_on_disk(folder);
    let mut written = 0;
    for _ in 0..40 {
        let count = number(slots.read("run")).unwrap_or(0);
        let mut save = holding(count + 1);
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
    assert_eq!(number(slots_on_disk(folder.path()).read("run")), Some(written));
}
