//! Waking a game when its files are saved.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};
use runegrid_core::{Waker, loose_name};

use crate::folder::Folder;

/// An editor saves in several steps, and the game should not look until they are over.
const QUIET_TIME: Duration = Duration::from_millis(50);
/// A file that never stops changing must not put that off for good.
const MAX_DELAY: Duration = Duration::from_millis(500);

/// Keeps [a folder watched](Folder::watch), until it is dropped.
#[derive(Debug)]
#[must_use = "dropping it ends the watching"]
pub struct Watcher {
    _system: RecommendedWatcher,
    has_news: Arc<AtomicBool>,
}

impl Watcher {
    /// Whether it has called its waker since this was last asked. It touches no file, so it may be asked in every tick.
    pub fn take_change(&self) -> bool {
        self.has_news.swap(false, Ordering::SeqCst)
    }
}

impl Folder {
    /// Calls `waker` whenever one of the files that have been asked for so far has been saved, made or removed since it
    /// was read, and when a folder that a missing one needs is made. Watch again after each change, to take in new files.
    ///
    /// It fails if the system will watch no more files. Changes that another computer makes to a network drive are missed.
    pub fn watch(&self, waker: Waker) -> io::Result<Watcher> {
        // Their folders are watched, since many editors save by renaming a new file over the old one.
        let mut folders = BTreeSet::new();
        let mut names = BTreeSet::new();
        for file in self.files_read() {
            let link_target = file.canonicalize().ok();
            for path in [Some(std::path::absolute(&file)?), link_target].into_iter().flatten() {
                folders.extend(path.ancestors().skip(1).find(|folder| folder.is_dir()).map(Path::to_owned));
                names.extend(path.iter().map(comparable));
            }
        }

        let (sender, changes) = mpsc::sync_channel(1);
        let first = sender.clone();
        let on_event = move |event: notify::Result<notify::Event>| {
            let is_ours =
                |path: &PathBuf| path.file_name().is_some_and(|name| names.contains(&comparable(name)));
            // An error, or an event with no path, means that some were lost.
            let is_others =
                event.is_ok_and(|event| !event.paths.is_empty() && !event.paths.iter().any(is_ours));
            if !is_others {
                note_change(&sender);
            }
        };
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let mut system = RecommendedWatcher::new(on_event, config).map_err(io::Error::other)?;
        for folder in folders {
            system.watch(&folder, RecursiveMode::NonRecursive).map_err(io::Error::other)?;
        }
        if self.has_changed() {
            note_change(&first);
        }

        let has_news = Arc::new(AtomicBool::new(false));
        let own = Arc::clone(&has_news);
        let tell = move || {
            while wait_for_quiet(&changes) {
                own.store(true, Ordering::SeqCst);
                waker.wake();
            }
        };
        std::thread::Builder::new().name("file watcher".into()).spawn(tell)?;
        Ok(Watcher { _system: system, has_news })
    }
}

fn note_change(changes: &mpsc::SyncSender<()>) {
    // If the channel is full, a wake-up is on its way already.
    _ = changes.try_send(());
}

fn comparable(name: &OsStr) -> String {
    loose_name(&name.to_string_lossy())
}

/// Waits for a change, and then until no more come. Says whether there was one, and not the end of the watching.
fn wait_for_quiet(changes: &mpsc::Receiver<()>) -> bool {
    if changes.recv().is_err() {
        return false;
    }
    let began = Instant::now();
    while changes.recv_timeout(QUIET_TIME).is_ok() && began.elapsed() < MAX_DELAY {}
    true
}
