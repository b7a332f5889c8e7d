//! The watcher that the system tells of changes.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::{Duration, Instant};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use runegrid_core::Waker;

use super::changes::{Changes, loose, with_link_target};

/// How long the files must stay unchanged before the game is woken. An editor saves in several steps, and the game should not
/// read a file until they are over.
const QUIET_TIME: Duration = Duration::from_millis(50);
/// The longest that a wake-up is delayed, so that a file which never stops changing still wakes the game.
const MAX_DELAY: Duration = Duration::from_millis(500);

/// Watches any number of files through one of the system's watchers, of which a user has few.
///
/// It watches the folders that the files are in, since many editors save by renaming a new file over the old one. Changes that
/// another computer makes to a network drive are missed.
pub struct FileWatcher {
    system: RecommendedWatcher,
    folders: BTreeSet<PathBuf>,
    shared: Arc<Mutex<Shared>>,
}

/// What the game's thread, the system's and the one that waits for quiet have in common.
#[derive(Default)]
struct Shared {
    /// The loose names of all that is watched, and of the folders on the way to it.
    names: BTreeSet<String>,
    /// The loose names of the folders in which every entry matters.
    listed_names: BTreeSet<String>,
    changes: Changes,
    /// Whether the changes are over, so that the game may take them.
    is_settled: bool,
}

impl FileWatcher {
    /// Whether this build can watch files. It needs the feature `watch`, and a browser cannot.
    pub const IS_AVAILABLE: bool = true;

    /// Starts a watcher that calls `waker` whenever it has changes to [take](Self::take_changes).
    ///
    /// # Errors
    ///
    /// If the system's limit on watchers has been reached, or a thread cannot be started.
    pub fn new(waker: Waker) -> io::Result<Self> {
        let shared = Arc::new(Mutex::new(Shared::default()));
        let (sender, signals) = mpsc::sync_channel(1);

        let for_events = Arc::clone(&shared);
        let on_event = move |event| {
            if lock(&for_events).note(event) {
                // If the channel is full, a wake-up is on its way already.
                _ = sender.try_send(());
            }
        };
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let system = RecommendedWatcher::new(on_event, config).map_err(io::Error::other)?;

        let for_waking = Arc::clone(&shared);
        let wake_after_changes = move || {
            while wait_for_quiet(&signals) {
                lock(&for_waking).is_settled = true;
                waker.wake();
            }
        };
        std::thread::Builder::new().name("file watcher".into()).spawn(wake_after_changes)?;
        Ok(Self { system, folders: BTreeSet::new(), shared })
    }

    /// Watches a file, or the entries of a folder. It need not exist yet, and nor need the folder that it is in.
    ///
    /// Call this before each reading, so that no later change is missed. That includes the reading after a change, since the
    /// folders on the way may be new.
    ///
    /// # Errors
    ///
    /// If the system's limit on watched folders has been reached, or a folder may not be watched.
    pub fn watch(&mut self, path: &Path) -> io::Result<()> {
        for path in with_link_target(path) {
            let mut shared = lock(&self.shared);
            shared.names.extend(path.iter().map(loose));
            if path.is_dir() {
                shared.listed_names.extend(path.file_name().map(loose));
            }
            // The system's thread needs the lock before it can answer.
            drop(shared);
            self.watch_nearest_folder(&path)?;
        }
        Ok(())
    }

    fn watch_nearest_folder(&mut self, path: &Path) -> io::Result<()> {
        // A nearer folder may be made before the watch begins, so the search is repeated.
        while let Some(nearest) = path.ancestors().find(|folder| folder.is_dir())
            && !self.folders.contains(nearest)
        {
            if let Err(error) = self.system.watch(nearest, RecursiveMode::NonRecursive) {
                if nearest.is_dir() {
                    return Err(io::Error::other(error));
                }
                // It has just been removed.
                continue;
            }
            self.folders.insert(nearest.to_owned());
        }
        Ok(())
    }

    /// Takes the changes for which the waker has been called. If there are none this touches no file, so it may be called in
    /// every tick.
    pub fn take_changes(&mut self) -> Option<Changes> {
        let mut shared = lock(&self.shared);
        if !shared.is_settled {
            return None;
        }
        shared.is_settled = false;
        let changes = std::mem::take(&mut shared.changes);
        drop(shared);

        // A watch stays with a folder that has been moved or removed, and misses the one that takes its place.
        for folder in self.folders.extract_if(.., |folder| changes.may_affect(folder)) {
            // The system has already forgotten a folder that was removed.
            _ = self.system.unwatch(&folder);
        }
        Some(changes)
    }
}

impl Shared {
    /// Adds `event` to the changes if it may matter, and returns whether it does.
    fn note(&mut self, event: notify::Result<notify::Event>) -> bool {
        let paths = match event {
            Ok(event) if !event.paths.is_empty() && !event.need_rescan() => event.paths,
            // Some events have been lost.
            _ => {
                self.changes.is_everything = true;
                return true;
            }
        };
        let mut matters = false;
        for path in paths {
            if let Some(name) = path.file_name().map(loose)
                && self.names.contains(&name)
            {
                self.changes.names.insert(name);
                matters = true;
            }
            if let Some(folder_name) = path.parent().and_then(Path::file_name).map(loose)
                && self.listed_names.contains(&folder_name)
            {
                self.changes.names.insert(folder_name);
                matters = true;
            }
        }
        matters
    }
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Waits for a change, and then until no more come. Returns `false` if the watcher has been dropped.
fn wait_for_quiet(signals: &mpsc::Receiver<()>) -> bool {
    if signals.recv().is_err() {
        return false;
    }
    let began = Instant::now();
    loop {
        let is_quiet = signals.recv_timeout(QUIET_TIME).is_err();
        if is_quiet || began.elapsed() >= MAX_DELAY {
            return true;
        }
    }
}
