//! Saves that cannot be used, and storage that is full.

use std::cell::Cell;
use std::io;
use std::rc::Rc;

use runegrid_core::{MemoryStorage, Storage};
use runegrid_saves::{Recovered, Slots};

use crate::helpers::{file_names, save_with, slots_in, value_of};

/// Storage that has room for only so many more writes.
struct NearlyFull {
    files: MemoryStorage,
    remaining_writes: Cell<u32>,
}

impl NearlyFull {
    fn with_room_for(writes: u32) -> Rc<Self> {
        Rc::new(Self { files: MemoryStorage::default(), remaining_writes: Cell::new(writes) })
    }
}

impl Storage for NearlyFull {
    fn read(&self, game: &str, file: &str) -> io::Result<Option<Vec<u8>>> {
        self.files.read(game, file)
    }

    fn write(&self, game: &str, file: &str, bytes: &[u8]) -> io::Result<()> {
        if self.remaining_writes.get() == 0 {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.remaining_writes.update(|remaining| remaining - 1);
        self.files.write(game, file, bytes)
    }

    fn remove(&self, game: &str, file: &str) -> io::Result<()> {
        self.files.remove(game, file)
    }

    fn list(&self, game: &str) -> io::Result<Vec<String>> {
        self.files.list(game)
    }
}

/// A file that a game at version 1 cannot use.
struct BadFile {
    bytes: Vec<u8>,
    /// A part of the error that it causes.
    reason: &'static str,
}

impl BadFile {
    fn in_slot_a(&self) -> Rc<MemoryStorage> {
        let storage = MemoryStorage::default();
        storage.write("game", "a.save", &self.bytes).unwrap();
        Rc::new(storage)
    }
}

/// A save cut at each length, and with a bit flipped in each byte; and saves of a newer game and a newer engine.
fn bad_files() -> Vec<BadFile> {
    const DAMAGED: &str = "the save game/a.save is damaged";
    let whole = save_with(1).to_bytes(1).unwrap();
    let mut files = Vec::new();
    for index in 0..whole.len() {
        files.push(BadFile { bytes: whole[..index].to_vec(), reason: DAMAGED });
        let mut flipped = whole.clone();
        flipped[index] ^= 1;
        files.push(BadFile { bytes: flipped, reason: DAMAGED });
    }
    let of_version_2 = save_with(1).to_bytes(2).unwrap();
    files.push(BadFile { bytes: of_version_2, reason: "its version is 2, and this one reads up to 1" });
    files.push(BadFile { bytes: file_of_format_2(), reason: "its format is 2, and this one reads up to 1" });
    files
}

fn file_of_format_2() -> Vec<u8> {
    let format_and_version = [2, 0, 0, 0, 1, 0, 0, 0];
    let mut crc = flate2::Crc::new();
    crc.update(&format_and_version);
    [b"RUNESAVE".as_slice(), &format_and_version, &crc.sum().to_le_bytes()].concat()
}

#[test]
fn reading_a_damaged_or_newer_save_is_an_error_that_says_which() {
    for file in bad_files() {
        let message = slots_in(file.in_slot_a(), 1).read("a").unwrap_err().to_string();
        assert!(message.contains(file.reason), "{message}");
    }
}

#[test]
fn a_damaged_or_newer_save_is_neither_overwritten_nor_removed() {
    for file in bad_files() {
        let storage = file.in_slot_a();
        let slots = slots_in(storage.clone(), 1);
        slots.read("a").unwrap_err();
        for refused in [slots.write("a", &save_with(2)), slots.remove("a")] {
            let message = refused.unwrap_err().to_string();
            assert!(message.contains(file.reason), "{message}");
        }
        assert_eq!(storage, file.in_slot_a());
    }
}

#[test]
fn a_damaged_or_newer_save_can_be_set_aside_to_free_its_slot() {
    for file in bad_files() {
        let storage = file.in_slot_a();
        let slots = slots_in(storage.clone(), 1);
        assert_eq!(slots.set_aside("a").unwrap().unwrap(), "a.kept-1");
        slots.write("a", &save_with(2)).unwrap();
        assert_eq!(storage.read("game", "a.kept-1").unwrap(), Some(file.bytes));
    }
}

#[test]
fn a_newer_versions_previous_save_is_not_lost() {
    let storage = Rc::new(MemoryStorage::default());
    let newer_game = slots_in(storage.clone(), 2);
    newer_game.write("a", &save_with(9)).unwrap();
    newer_game.remove("a").unwrap();

    let older_game = slots_in(storage.clone(), 1);
    for value in 1..=3 {
        older_game.write("a", &save_with(value)).unwrap();
    }
    assert_eq!(storage.read("game", "a.kept-1").unwrap().unwrap(), save_with(9).to_bytes(2).unwrap());
}

#[test]
fn a_write_to_a_full_disk_is_an_error_that_leaves_the_slot_as_it_was() {
    // With room for two, the previous save is written and the new one is not.
    for room in [1, 2] {
        let slots = slots_in(NearlyFull::with_room_for(room), 1);
        slots.write("a", &save_with(1)).unwrap();
        let error = slots.write("a", &save_with(2)).unwrap_err();
        assert_eq!(error.to_string(), "the saves cannot be used: no storage space");
        assert_eq!(value_of(slots.read("a")), Some(1));
    }
}

const NOT_A_NUMBER: &str = "whole, but not a number";

fn recover_number(slots: &Slots) -> Recovered<u32> {
    slots.recover("a", |save| save.get("value"))
}

#[test]
fn the_save_before_one_that_cannot_be_used_is_recovered() {
    let slots = slots_in(Rc::new(MemoryStorage::default()), 1);
    slots.write("a", &save_with(1)).unwrap();
    slots.write("a", &save_with(NOT_A_NUMBER)).unwrap();
    let recovered = recover_number(&slots);
    assert_eq!(recovered.value, Some(1));
    assert!(recovered.fault.is_some());
}

#[test]
fn a_save_that_could_not_be_used_is_set_aside_once_by_the_next_write() {
    let storage = Rc::new(MemoryStorage::default());
    let slots = slots_in(storage.clone(), 1);
    slots.write("a", &save_with(NOT_A_NUMBER)).unwrap();
    let unusable = storage.read("game", "a.save").unwrap();

    recover_number(&slots);
    for value in 2..5 {
        slots.write("a", &save_with(value)).unwrap();
    }
    assert_eq!(file_names(&*storage), ["a.kept-1", "a.previous", "a.save"]);
    assert_eq!(storage.read("game", "a.kept-1").unwrap(), unusable);
}

#[test]
fn a_save_that_cannot_be_set_aside_is_not_written_over() {
    let storage = NearlyFull::with_room_for(1);
    let slots = slots_in(storage.clone(), 1);
    slots.write("a", &save_with(NOT_A_NUMBER)).unwrap();
    let before = storage.files.clone();

    recover_number(&slots);
    slots.write("a", &save_with(2)).unwrap_err();
    slots.remove("a").unwrap_err();
    assert_eq!(storage.files, before);
}
