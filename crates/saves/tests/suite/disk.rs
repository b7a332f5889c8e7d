//! Saves on a real disk.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use runegrid_core::{Random, Storage};
use runegrid_saves::{Disk, Save};

use crate::helpers::{file_names, save_with, slots_on_disk};

#[test]
fn an_unusable_folder_is_an_error_that_names_it() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    let message = slots_on_disk(not_a_folder.path()).write("a", &save_with(1)).unwrap_err().to_string();
    assert!(message.contains(&*not_a_folder.path().to_string_lossy()), "{message}");
}

#[test]
fn a_write_removes_leftover_temporary_files_and_no_others() {
    let folder = tempfile::tempdir().unwrap();
    let disk = Disk::new(folder.path());
    for name in [".a.save.Xq3f9Z", ".b.previous.000000", ".a.save.backup", "notes.txt"] {
        disk.write("game", name, b"?").unwrap();
    }
    slots_on_disk(folder.path()).write("a", &save_with(1)).unwrap();
    assert_eq!(file_names(&disk), [".a.save.backup", "a.save", "notes.txt"]);
}

/// The test below runs itself as the process that is killed, which finds its folder in this variable.
const CHILD_FOLDER: &str = "RUNEGRID_TEST_SAVES";

/// A save that takes a while to write, and that can be checked against the seed in it.
fn noisy_save(seed: u64) -> Save {
    let mut random = Random::new(seed);
    let noise: Vec<u64> = (0..2000).map(|_| random.bits()).collect();
    let mut save = save_with(noise);
    save.put("seed", &seed).unwrap();
    save
}

#[track_caller]
fn assert_is_whole(save: &Save) {
    assert_eq!(*save, noisy_save(save.get("seed").unwrap()));
}

/// Starts a process that saves again and again, and kills it `delay` after its first save.
fn kill_a_saving_process(folder: &Path, delay: Duration) {
    let current_file = || fs::read(folder.join("game/a.save")).unwrap();
    let before = current_file();
    let mut child = Command::new(env::current_exe().unwrap())
        .arg("killed_while_it_saves")
        .env(CHILD_FOLDER, folder)
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    while current_file() == before && child.try_wait().unwrap().is_none() {
        thread::yield_now();
    }
    thread::sleep(delay);
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_process_that_is_killed_while_it_saves_leaves_a_whole_save() {
    if let Some(folder) = env::var_os(CHILD_FOLDER) {
        for seed in 1..9999 {
            slots_on_disk(folder.as_ref()).write("a", &noisy_save(seed)).unwrap();
        }
        return;
    }

    let folder = tempfile::tempdir().unwrap();
    slots_on_disk(folder.path()).write("a", &noisy_save(0)).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..40 {
        kill_a_saving_process(folder.path(), Duration::from_micros(random.u64(..20_000)));
        let slots = slots_on_disk(folder.path());
        assert_is_whole(&slots.read("a").unwrap().unwrap());
        assert_is_whole(&slots.read_previous("a").unwrap().unwrap());
    }

    // The next write clears away the temporary files that real kills leave.
    slots_on_disk(folder.path()).write("a", &save_with(0)).unwrap();
    let mut names = file_names(&Disk::new(folder.path()));
    // One random ending in 200 is all small letters. It is kept, since it looks like a word that a person has put there.
    let could_be_a_word = |name: &str| name.bytes().all(|byte| byte == b'.' || byte.is_ascii_lowercase());
    names.retain(|name| !(name.starts_with('.') && could_be_a_word(name)));
    assert_eq!(names, ["a.previous", "a.save"]);
}
