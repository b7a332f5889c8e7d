//! Loading files again when they are saved.
//!
//! A loader is a function that has read some files: an author's, or the engine's own for a picture or a sound. It reads through a
//! [`Tracker`], which notes what each file held. When the watcher reports a change, the loaders whose files differ run again.

#[cfg(feature = "art")]
mod art;
mod files;
mod live;
mod replacements;
mod watch;

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::rc::Rc;

use runegrid_core::text::Printable;
use runegrid_core::{Assets, Waker};
use runegrid_files::Changes;

use super::Context;
use super::scenes::{SceneId, Scenes};
use crate::error::Result;
use crate::setup::Setup;
use crate::time::TICKS_PER_SECOND;
use files::{Disk, Tracker, Version};
pub use live::Live;
pub(crate) use replacements::Replacements;
use watch::Watch;

/// How long the screen says that files cannot be watched. No save can mend that, so it does not stay.
const WATCH_FAILURE_TICKS: u64 = 5 * TICKS_PER_SECOND;

/// A game's loaders.
pub(crate) struct Reloader {
    is_on: bool,
    disk: Rc<Disk>,
    loaders: RefCell<Vec<Loader>>,
    /// The number of loaders at which those that have ended are next cleared out.
    next_clearing: Cell<usize>,
    /// The tracker of the loader that is running.
    current: RefCell<Option<Rc<Tracker>>>,
    /// Whether a test has asked for every file to be checked.
    is_check_due: Cell<bool>,
    /// The tick in which the failure to watch was first shown.
    watch_failure_tick: Cell<Option<u64>>,
}

/// How long a loader lasts.
pub(crate) enum Lifetime {
    /// As long as its scene, or as long as the game if it has none.
    Scene,
    /// As long as this function says that what it loads is in use.
    While(Box<dyn Fn() -> bool>),
}

impl Lifetime {
    /// The lifetime of a loader that lasts as long as `value`.
    pub(crate) fn of<T: 'static>(value: &Rc<T>) -> Self {
        let value = Rc::downgrade(value);
        Self::While(Box::new(move || value.strong_count() > 0))
    }
}

type Reload = Box<dyn FnMut(&mut Context) -> Result<()>>;

pub(crate) struct Loader {
    /// The scene whose fields it runs with.
    pub(crate) scene: Option<SceneId>,
    lifetime: Lifetime,
    reading: Reading,
    reload: Reload,
}

/// The files that a loader read when it last ran, and what was wrong with them.
pub(crate) struct Reading {
    files: Rc<Tracker>,
    error: Option<String>,
}

/// The outcome of a loader's first run.
pub(crate) struct Loaded<T, E> {
    pub(crate) outcome: Result<T, E>,
    /// What to [`add`](Reloader::add) the loader with. This is `None` if it would never run again.
    pub(crate) reading: Option<Reading>,
}

impl Reloader {
    pub(crate) fn new(setup: &Setup, waker: Waker) -> Self {
        // A replay holds no files, and would go another way if they changed.
        let is_on = setup.reload && !setup.record && setup.replay.is_none();
        let watch = Watch::new(if setup.threads { Some(waker) } else { None });
        Self {
            is_on,
            disk: Rc::new(Disk::new(watch)),
            loaders: RefCell::default(),
            next_clearing: Cell::new(0),
            current: RefCell::default(),
            is_check_due: Cell::new(false),
            watch_failure_tick: Cell::new(None),
        }
    }

    /// Runs `load` for the first time, with assets that note what it reads from `assets`.
    ///
    /// If it fails on files that were loaded well before, it is run again with those. A scene that opens while a save is broken
    /// then goes on, as one does that was open already.
    pub(crate) fn load<T, E: Display>(
        &self,
        assets: &Rc<dyn Assets>,
        mut load: impl FnMut(Rc<dyn Assets>) -> Result<T, E>,
    ) -> Loaded<T, E> {
        if !self.is_on {
            return Loaded { outcome: load(Rc::clone(assets)), reading: None };
        }
        let outer = self.running_tracker(assets);
        let files = match &outer {
            Some(outer) => self.tracker(&outer.assets, outer.version),
            None => self.tracker(assets, Version::Current),
        };
        let mut outcome = self.track(&files, &mut load);

        let mut error = None;
        match (&outer, &outcome) {
            // Only the outermost loader can tell whether the files are good.
            (Some(outer), _) => outer.include(&files),
            (None, Ok(_)) => files.remember_as_good(),
            (None, Err(cause)) if files.suspect().is_some() => {
                if let Ok(value) = self.track(&self.tracker(assets, Version::LastGood), &mut load) {
                    error = Some(log_failure(cause, &files));
                    outcome = Ok(value);
                }
            }
            (None, Err(_)) => {}
        }
        let reading = if files.is_empty() { None } else { Some(Reading { files, error }) };
        Loaded { outcome, reading }
    }

    fn tracker(&self, assets: &Rc<dyn Assets>, version: Version) -> Rc<Tracker> {
        Rc::new(Tracker::new(Rc::clone(assets), version, Rc::clone(&self.disk)))
    }

    fn track<T>(&self, files: &Rc<Tracker>, load: impl FnOnce(Rc<dyn Assets>) -> T) -> T {
        let outer = self.current.replace(Some(Rc::clone(files)));
        let outcome = load(Rc::<Tracker>::clone(files));
        self.current.replace(outer);
        outcome
    }

    /// Whether `assets` are those of a loader that is running.
    pub(crate) fn is_loading(&self, assets: &Rc<dyn Assets>) -> bool {
        self.running_tracker(assets).is_some()
    }

    /// The tracker of the running loader, if that is what `assets` is.
    fn running_tracker(&self, assets: &Rc<dyn Assets>) -> Option<Rc<Tracker>> {
        let current = self.current.borrow().clone()?;
        if std::ptr::addr_eq(Rc::as_ptr(&current), Rc::as_ptr(assets)) { Some(current) } else { None }
    }

    /// The game's own assets, even while a loader runs and `assets` is its tracker.
    #[cfg(feature = "sound")]
    pub(crate) fn untracked(&self, assets: &Rc<dyn Assets>) -> Rc<dyn Assets> {
        match self.running_tracker(assets) {
            Some(tracker) => Rc::clone(&tracker.assets),
            None => Rc::clone(assets),
        }
    }

    /// Calls `reload` whenever a file of `reading` changes, with the fields of `scene` in the context.
    pub(crate) fn add(
        &self,
        reading: Reading,
        scene: Option<SceneId>,
        lifetime: Lifetime,
        reload: impl FnMut(&mut Context) -> Result<()> + 'static,
    ) {
        self.loaders.borrow_mut().push(Loader { scene, lifetime, reading, reload: Box::new(reload) });
    }

    /// Gives the loaders of `scene` to the whole game.
    pub(crate) fn keep_for_game(&self, scene: SceneId) {
        for loader in self.loaders.borrow_mut().iter_mut() {
            if loader.scene == Some(scene) {
                loader.scene = None;
            }
        }
    }

    /// Ends the loaders that would last for the whole game, as one game gives way to another.
    pub(crate) fn end_game(&self) {
        self.loaders.borrow_mut().retain(|loader| !matches!(loader.lifetime, Lifetime::Scene));
    }

    /// Makes the next tick check every file, whether or not a watcher has seen it change.
    pub(crate) fn check_all(&self) {
        self.is_check_due.set(true);
    }

    /// Takes out the loaders whose files have changed. Each must be [`run`](Self::run), which puts it back.
    pub(crate) fn take_due(&self, scenes: &Scenes) -> Vec<Loader> {
        let mut changes = self.disk.watch.take_changes();
        if self.is_check_due.take() {
            changes = Some(Changes::everything());
        }
        let mut loaders = self.loaders.borrow_mut();
        // Clearing only once their number has doubled keeps the cost of a tick constant.
        if changes.is_some() || loaders.len() > self.next_clearing.get() {
            loaders.retain(|loader| loader.is_alive(scenes));
            self.next_clearing.set(2 * loaders.len());
        }
        let Some(changes) = changes else { return Vec::new() };
        loaders.extract_if(.., |loader| loader.reading.files.is_out_of_date(&changes)).collect()
    }

    /// Runs a loader again. The fields of its scene must be in `cx`.
    pub(crate) fn run(&self, mut loader: Loader, cx: &mut Context) {
        // A loader that ran before it may have replaced what it loads.
        if !loader.is_alive(&cx.scenes) {
            return;
        }
        let files = self.tracker(&loader.reading.files.assets, Version::Current);
        let error = match self.track(&files, |assets| cx.with_assets(assets, &mut loader.reload)) {
            Ok(()) => {
                files.remember_as_good();
                None
            }
            Err(cause) => Some(log_failure(&cause, &files)),
        };
        loader.reading = Reading { files, error };
        self.loaders.borrow_mut().push(loader);
    }

    /// What the screen must say about files that have not been reloaded.
    pub(crate) fn errors(&self, cx: &Context) -> Vec<String> {
        let mut errors = Vec::new();
        for loader in self.loaders.borrow().iter() {
            if let Some(error) = &loader.reading.error
                && loader.is_alive(&cx.scenes)
                && !errors.contains(error)
            {
                errors.push(error.clone());
            }
        }
        if self.watch_failure_end(cx.clock.tick).is_some() {
            errors.extend(self.disk.watch.failure());
        }
        errors
    }

    /// The tick at which the screen stops saying that files cannot be watched, if it says so at `tick`.
    pub(crate) fn watch_failure_end(&self, tick: u64) -> Option<u64> {
        if self.watch_failure_tick.get().is_none() && self.disk.watch.failure().is_some() {
            self.watch_failure_tick.set(Some(tick));
        }
        let end = self.watch_failure_tick.get()? + WATCH_FAILURE_TICKS;
        if tick < end { Some(end) } else { None }
    }
}

impl Loader {
    fn is_alive(&self, scenes: &Scenes) -> bool {
        match &self.lifetime {
            Lifetime::Scene => self.scene.is_none_or(|scene| scenes.position_of(scene).is_some()),
            Lifetime::While(is_in_use) => is_in_use(),
        }
    }
}

/// Logs why a file was not reloaded, and returns that as the screen shows it.
fn log_failure(cause: &dyn Display, files: &Tracker) -> String {
    let mut error = Printable(cause).to_string();
    // The error of an author's own parser may not say which file it is about.
    if !files.is_named_in(&error)
        && let Some(file) = files.suspect()
    {
        error = format!("{}: {error}", Printable(file.display()));
    }
    log::error!(target: "assets", "not reloaded: {error}");
    error
}

impl Context {
    /// Calls `work` while `assets` are the game's assets.
    fn with_assets<T>(&mut self, assets: Rc<dyn Assets>, work: impl FnOnce(&mut Self) -> T) -> T {
        let lent = Rc::as_ptr(&assets);
        let own = std::mem::replace(&mut self.assets, assets);
        let outcome = work(self);
        // The work may have given the game other assets for good.
        if std::ptr::addr_eq(Rc::as_ptr(&self.assets), lent) {
            self.assets = own;
        }
        outcome
    }
}
