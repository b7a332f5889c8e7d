//! The game's one watcher of files, which starts when the first file is read.

use std::cell::RefCell;
use std::io;
use std::path::Path;

use runegrid_core::Waker;
use runegrid_core::text::Printable;
use runegrid_files::{Changes, FileWatcher};

pub(super) struct Watch {
    state: RefCell<State>,
    /// The first reason why a file could not be watched.
    failure: RefCell<Option<String>>,
}

enum State {
    Off,
    NotStarted(Waker),
    Running(FileWatcher),
}

impl Watch {
    /// With no `waker`, nothing is ever watched.
    pub(super) fn new(waker: Option<Waker>) -> Self {
        let state = match waker {
            Some(waker) if FileWatcher::IS_AVAILABLE => State::NotStarted(waker),
            _ => State::Off,
        };
        Self { state: RefCell::new(state), failure: RefCell::default() }
    }

    pub(super) fn add(&self, path: &Path) {
        if let Err(cause) = self.try_add(path)
            && self.failure.borrow().is_none()
        {
            let message = format!("cannot watch {}: {}", Printable(path.display()), Printable(cause));
            log::error!(target: "assets", "{message}");
            self.failure.replace(Some(message));
        }
    }

    fn try_add(&self, path: &Path) -> io::Result<()> {
        let mut state = self.state.borrow_mut();
        if let State::NotStarted(waker) = &*state {
            let waker = waker.clone();
            // A watcher that fails to start is not tried again for each file.
            *state = State::Off;
            *state = State::Running(FileWatcher::new(waker)?);
        }
        match &mut *state {
            State::Running(watcher) => watcher.watch(path),
            State::Off | State::NotStarted(_) => Ok(()),
        }
    }

    pub(super) fn take_changes(&self) -> Option<Changes> {
        match &mut *self.state.borrow_mut() {
            State::Running(watcher) => watcher.take_changes(),
            State::Off | State::NotStarted(_) => None,
        }
    }

    pub(super) fn failure(&self) -> Option<String> {
        self.failure.borrow().clone()
    }
}
