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

/// How long the files must stay unchanged before the game is woken. An editor saves in several steps, and the game should not
/// read a file until they are over.
const QUIET_TIME: Duration = Duration::from_millis(50);
/// The longest that a wake-up is delayed, so that a file which never stops changing still wakes the game.
const MAX_DELAY: Duration = Duration::from_millis(500);

/// Keeps [a folder watched](Folder::watch), until it is dropped. It needs the feature `watch`.
#[derive(Debug)]
#[must_use = "dropping it ends the watching"]
pub struct Watcher {
    _system: RecommendedWatcher,
    has_changed: Arc<AtomicBool>,
}

impl Watcher {
    /// Returns whether the watcher has called its waker since the last call of this method. It touches no file, so it may be
    /// called in every tick.
    pub fn take_change(&self) -> bool {
        self.has_changed.swap(false, Ordering::SeqCst)
    }
}

impl Folder {
    /// Calls `waker` whenever a file that has been requested so far is modified, created or removed, or a folder on the path to
    /// a missing file is created. A change made between reading a file and this call counts too. Watch again after each change,
    /// to include newly requested files.
    ///
    /// Changes that another computer makes to a network drive are missed. It needs the feature `watch`.
    ///
    /// # Errors
    ///
    /// If the system's limit on watched files has been reached, or a thread cannot be started.
    #[doc(alias = "hot_reload")]
    pub fn watch(&self, waker: Waker) -> io::Result<Watcher> {
        let mut watched = Watched::default();
        for file in self.files_read() {
            watched.add(&std::path::absolute(&file)?);
            // If the file is a link, its target is watched too. A file that is missing has no target.
            if let Ok(target) = file.canonicalize() {
                watched.add(&target);
            }
        }

        let (sender, changes) = mpsc::sync_channel(1);
        let system = watched.start(sender.clone()).map_err(io::Error::other)?;
        // A file may have been saved between its reading and now.
        if self.has_changed() {
            note_change(&sender);
        }

        let has_changed = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&has_changed);
        let wake_after_changes = move || {
            while wait_for_quiet(&changes) {
                flag.store(true, Ordering::SeqCst);
                waker.wake();
            }
        };
        std::thread::Builder::new().name("file watcher".into()).spawn(wake_after_changes)?;
        Ok(Watcher { _system: system, has_changed })
    }
}

/// What to watch. Folders are watched instead of files, since many editors save by renaming a new file over the old one.
#[derive(Default)]
struct Watched {
    folders: BTreeSet<PathBuf>,
    /// The loose names of the files, and of the folders on the way to them.
    names: BTreeSet<String>,
}

impl Watched {
    fn add(&mut self, file: &Path) {
        // The file's own folder may not have been made yet.
        if let Some(nearest) = file.ancestors().skip(1).find(|folder| folder.is_dir()) {
            self.folders.insert(nearest.to_owned());
        }
        self.names.extend(file.iter().map(loose));
    }

    /// Starts the system's watcher, which sends to `changes` for each event that may matter.
    fn start(self, changes: mpsc::SyncSender<()>) -> notify::Result<RecommendedWatcher> {
        let Self { folders, names } = self;
        let on_event = move |event: notify::Result<notify::Event>| {
            let may_matter = match event {
                Ok(event) if !event.paths.is_empty() => event.paths.iter().any(|path| is_among(path, &names)),
                // An error, or an event with no path, means that some events were lost.
                _ => true,
            };
            if may_matter {
                note_change(&changes);
            }
        };
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let mut system = RecommendedWatcher::new(on_event, config)?;
        for folder in folders {
            system.watch(&folder, RecursiveMode::NonRecursive)?;
        }
        Ok(system)
    }
}

fn note_change(changes: &mpsc::SyncSender<()>) {
    // If the channel is full, a wake-up is on its way already.
    _ = changes.try_send(());
}

fn loose(name: &OsStr) -> String {
    loose_name(&name.to_string_lossy())
}

fn is_among(path: &Path, loose_names: &BTreeSet<String>) -> bool {
    path.file_name().is_some_and(|name| loose_names.contains(&loose(name)))
}

/// Waits for a change, and then until no more come. Returns `false` if the watcher has been dropped.
fn wait_for_quiet(changes: &mpsc::Receiver<()>) -> bool {
    if changes.recv().is_err() {
        return false;
    }
    let began = Instant::now();
    loop {
        let is_quiet = changes.recv_timeout(QUIET_TIME).is_err();
        if is_quiet || began.elapsed() >= MAX_DELAY {
            return true;
        }
    }
}
