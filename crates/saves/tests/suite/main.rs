//! Tests of slots and their files.

mod copies;

use std::collections::HashMap;
use std::rc::Rc;
use std::{fs, io};

use runegrid_core::*;
use runegrid_saves::*;

fn holding(value: impl serde::Serialize) -> Save {
    let mut save = Save::default();
    save.put("value", &value).unwrap();
    save
}

fn number(save: Result<Option<Save>, SaveError>) -> Option<u32> {
    save.unwrap().map(|save| save.get("value").unwrap())
}

/// The names in the game's folder, but for the lock that Windows needs.
fn files(storage: &dyn Storage) -> Vec<String> {
    let mut names = storage.list("game").unwrap();
    names.retain(|name| name != ".lock");
    names.sort();
    names
}

/// It has room for so many more writes.
struct Filling(MemoryStorage, std::cell::Cell<u32>);

impl Storage for Filling {
    fn read(&self, game: &str, file: &str) -> io::Result<Option<Vec<u8>>> {
        self.0.read(game, file)
    }
    fn write(&self, game: &str, file: &str, bytes: &[u8]) -> io::Result<()> {
        self.1.set(self.1.get().checked_sub(1).ok_or(io::ErrorKind::StorageFull)?);
        self.0.write(game, file, bytes)
    }
    fn remove(&self, game: &str, file: &str) -> io::Result<()> {
        self.0.remove(game, file)
    }
    fn list(&self, game: &str) -> io::Result<Vec<String>> {
        self.0.list(game)
    }
}

#[test]
fn a_slot_keeps_what_it_held_before() {
    let folder = tempfile::tempdir().unwrap();
    let slots = SaveStore::new(Rc::new(Disk::new(folder.path()))).slots("game", 1);
    assert_eq!((number(slots.read("Zoë 1")), slots.names().unwrap()), (None, vec![]));
    [1, 2, 2].into_iter().for_each(|value| slots.write("Zoë 1", &holding(value)).unwrap());
    assert_eq!([number(slots.read("Zoë 1")), number(slots.read_previous("Zoë 1"))], [Some(2), Some(1)]);
    assert_eq!(slots.names().unwrap(), ["Zoë 1"]);
    slots.remove("Zoë 1").unwrap();
    assert_eq!([number(slots.read("Zoë 1")), number(slots.read_previous("Zoë 1"))], [None, Some(2)]);
}

#[test]
fn what_would_load_as_none_is_refused() {
    #[derive(serde::Serialize)]
    struct Poisoned;
    let mut save = Save::default();
    assert!(
        save.put("hero", &[(1, Some(Poisoned))]).unwrap_err().to_string().contains("would load as `None`")
    );
    assert!(save.put("door", &Some(None::<u8>)).is_err());
    let near = (Some(Some(1)), Some(vec![None::<u8>]), Some(Ok::<(), u8>(())), None::<()>);
    assert_eq!(holding(&near).get("value").ok(), Some(near));
}

#[test]
fn every_number_and_any_key_comes_back() {
    let value = (f64::INFINITY, u128::MAX, 0.1f32, HashMap::from([(Point::new(1, 2), "long ".repeat(9999))]));
    assert_eq!(holding(&value).get::<(f64, u128, f32, HashMap<Point, String>)>("value").unwrap(), value);
    assert!(holding(f32::NAN).get::<f32>("value").unwrap().is_nan());
    assert_eq!(holding(1).get::<u8>("gold").unwrap_err().to_string(), "the save has no \"gold\"");
    assert!(holding(1).get::<String>("value").unwrap_err().to_string().contains("expected string"));
}

#[test]
fn what_could_not_be_read_back_is_not_stored() {
    #[derive(serde::Serialize)]
    struct Chain(Vec<Chain>);
    let deep = (0..300).fold(Chain(vec![]), |inner, _| Chain(vec![inner]));
    assert!(
        Save::default().put("chain", &deep).unwrap_err().to_string().ends_with("nested more than 256 deep")
    );
}

#[test]
fn a_uniform_surface_takes_under_two_kilobytes() {
    let surface = Surface::filled((240, 67), Cell::new('.', Color::GRAY.on(Color::NAVY)));
    let file = holding(&surface).to_bytes(1).unwrap();
    assert!(file.len() < 2048);
    assert_eq!(Save::from_bytes(&file, 1).unwrap().0.get::<Surface>("value").unwrap(), surface);
}

#[test]
fn an_older_save_goes_through_each_step_of_the_migration() {
    let storage = Rc::new(MemoryStorage::default());
    SaveStore::new(storage.clone()).slots("game", 2).write("a", &holding(7)).unwrap();
    let slots = SaveStore::new(storage)
        .slots("game", 4)
        .migrating(|save, from| save.put("value", &(save.get::<u32>("value")? * 10 + from)).map(drop));
    assert_eq!(number(slots.read("a")), Some(723));
}

#[test]
fn a_damaged_or_newer_save_is_refused_and_is_not_overwritten() {
    let whole = holding(1).to_bytes(1).unwrap();
    let cut = (0..whole.len()).map(|length| (whole[..length].to_vec(), "the save game/a.save is damaged"));
    let flipped = (0..whole.len()).map(|at| {
        (
            (0..).zip(&whole).map(|(index, byte)| byte ^ u8::from(index == at)).collect(),
            "the save game/a.save is damaged",
        )
    });
    let mut future = [&b"RUNESAVE"[..], &[2, 0, 0, 0, 1, 0, 0, 0]].concat();
    let mut sum = flate2::Crc::new();
    sum.update(&future[8..]);
    future.extend(sum.sum().to_le_bytes());
    let newer = [
        (holding(1).to_bytes(2).unwrap(), "its version is 2, and this one reads up to 1"),
        (future, "its format is 2, and this one reads up to 1"),
    ];
    for (file, reason) in cut.chain(flipped).chain(newer) {
        let storage = Rc::new(MemoryStorage::default());
        storage.write("game", "a.save", &file).unwrap();
        let (slots, before) = (SaveStore::new(storage.clone()).slots("game", 1), (*storage).clone());
        for error in [slots.read("a").err(), slots.write("a", &holding(2)).err(), slots.remove("a").err()] {
            assert!(error.unwrap().to_string().contains(reason));
        }
        assert_eq!(*storage, before);
        assert_eq!(slots.set_aside("a").unwrap().unwrap(), "a.kept-1");
        slots.write("a", &holding(2)).unwrap();
        assert_eq!(storage.read("game", "a.kept-1").unwrap(), Some(file));
    }
}

#[test]
fn no_name_leaves_the_folder() {
    let storage = Rc::new(MemoryStorage::default());
    for name in [
        "",
        "..",
        "../a",
        "/etc/a",
        "a/b",
        "a\\b",
        "C:a",
        "a.save",
        "nul",
        "COM1",
        "a ",
        "a\0",
        &"a".repeat(61),
    ] {
        for (game, slot) in [("game", name), (name, "a")] {
            assert!(
                matches!(
                    SaveStore::new(storage.clone()).slots(game, 1).write(slot, &holding(1)),
                    Err(SaveError::Name(_))
                ),
                "{name}"
            );
        }
    }
    assert_eq!(*storage, MemoryStorage::default());
}

#[test]
fn a_full_disk_or_an_unusable_folder_is_an_error_and_costs_nothing() {
    for room in [1, 2] {
        let slots = SaveStore::new(Rc::new(Filling(MemoryStorage::default(), room.into()))).slots("game", 1);
        slots.write("a", &holding(1)).unwrap();
        assert_eq!(
            slots.write("a", &holding(2)).unwrap_err().to_string(),
            "the saves cannot be used: no storage space"
        );
        assert_eq!(number(slots.read("a")), Some(1));
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    let error =
        SaveStore::new(Rc::new(Disk::new(file.path()))).slots("game", 1).write("a", &holding(1)).unwrap_err();
    assert!(error.to_string().contains(&*file.path().to_string_lossy()), "{error}");
}

#[test]
fn a_process_that_is_killed_while_it_saves_leaves_a_whole_save() {
    const FOLDER: &str = "RUNEGRID_TEST_SAVES";
    let slots = |folder: &std::path::Path| SaveStore::new(Rc::new(Disk::new(folder))).slots("game", 1);
    let noise = |seed: u64| {
        std::iter::repeat_with({
            let mut random = Random::new(seed);
            move || random.bits()
        })
        .take(2000)
        .collect::<Vec<_>>()
    };
    // The test runs itself as the process that is killed.
    if let Some(folder) = std::env::var_os(FOLDER) {
        (1..9999).for_each(|seed| slots(folder.as_ref()).write("a", &holding((seed, noise(seed)))).unwrap());
        return;
    }
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(1));
    slots(folder.path()).write("a", &holding((0, noise(0)))).unwrap();
    for _ in 0..40 {
        let file = || fs::read(folder.path().join("game/a.save")).unwrap();
        let (before, mut command) = (file(), std::process::Command::new(std::env::current_exe().unwrap()));
        let mut child = command
            .arg("killed_while_it_saves")
            .env(FOLDER, folder.path())
            .stdout(std::process::Stdio::null())
            .spawn()
            .unwrap();
        while file() == before && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        std::thread::sleep(std::time::Duration::from_micros(random.u64(..20_000)));
        child.kill().and(child.wait()).unwrap();
        for save in [slots(folder.path()).read("a"), slots(folder.path()).read_previous("a")] {
            let (seed, numbers): (u64, Vec<u64>) = save.unwrap().unwrap().get("value").unwrap();
            assert_eq!(numbers, noise(seed));
        }
    }
    slots(folder.path()).write("a", &holding(0)).unwrap();
    assert_eq!(files(&Disk::new(folder.path())), ["a.previous", "a.save"]);
}

#[test]
fn a_write_clears_away_what_a_kill_left_and_nothing_of_a_persons() {
    let folder = tempfile::tempdir().unwrap();
    let disk = Disk::new(folder.path());
    for name in [".a.save.Xq3f9Z", ".b.previous.000000", ".a.save.backup", "notes.txt"] {
        disk.write("game", name, b"?").unwrap();
    }
    SaveStore::new(Rc::new(disk.clone())).slots("game", 1).write("a", &holding(1)).unwrap();
    assert_eq!(files(&disk), [".a.save.backup", "a.save", "notes.txt"]);
}

#[test]
fn a_migration_is_told_its_slot() {
    let store = SaveStore::new(Rc::new(MemoryStorage::default()));
    for slot in ["level", "settings"] {
        store.slots("game", 1).write(slot, &holding(1)).unwrap();
    }
    let slots = store.slots("game", 2).migrating(|save, _| {
        if save.slot() == "level" {
            save.put("value", &100)?;
        }
        Ok(())
    });
    assert_eq!([number(slots.read("level")), number(slots.read("settings"))], [Some(100), Some(1)]);
}

#[test]
fn a_save_that_could_not_be_used_is_set_aside_by_the_next_write() {
    let storage = Rc::new(MemoryStorage::default());
    let slots = SaveStore::new(storage.clone()).slots("game", 1);
    slots.write("a", &holding(1)).unwrap();
    slots.write("a", &holding("whole, but not a number")).unwrap();
    let unusable = storage.read("game", "a.save").unwrap();

    let recovered = slots.recover("a", |save| save.get::<u32>("value"));
    assert_eq!((recovered.value, recovered.fault.is_some()), (Some(1), true));
    for value in 2..5 {
        slots.write("a", &holding(value)).unwrap();
    }
    assert_eq!(files(&*storage), ["a.kept-1", "a.previous", "a.save"]);
    assert_eq!(storage.read("game", "a.kept-1").unwrap(), unusable);
}

#[test]
fn a_save_that_cannot_be_set_aside_is_not_written_over() {
    let storage = Rc::new(Filling(MemoryStorage::default(), 1.into()));
    let slots = SaveStore::new(storage.clone()).slots("game", 1);
    slots.write("a", &holding("whole, but not a number")).unwrap();
    let before = storage.0.clone();
    assert!(slots.recover("a", |save| save.get::<u32>("value")).fault.is_some());
    assert!(slots.write("a", &holding(2)).is_err());
    assert!(slots.remove("a").is_err());
    assert_eq!(storage.0, before);
}

#[test]
fn a_newer_versions_previous_save_is_not_lost() {
    let storage = Rc::new(MemoryStorage::default());
    let [old, new] = [1, 2].map(|version| SaveStore::new(storage.clone()).slots("game", version));
    new.write("a", &holding(9)).and_then(|()| new.remove("a")).unwrap();
    [1, 2, 3].into_iter().for_each(|value| old.write("a", &holding(value)).unwrap());
    assert_eq!(storage.read("game", "a.kept-1").unwrap(), holding(9).to_bytes(2).ok());
}
