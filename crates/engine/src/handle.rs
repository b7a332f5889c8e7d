//! What other threads can do with a game.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use runegrid_core::Waker;

use crate::replay::{Recorder, Replay};

/// A way to a [`Game`](crate::Game) from any thread: to stop it, to see whether it is stuck, and to get its recording
/// even then.
#[derive(Clone)]
pub struct GameHandle(Arc<Shared>);

#[derive(Default)]
struct Shared {
    is_woken: AtomicBool,
    is_stopped: AtomicBool,
    has_panicked: AtomicBool,
    /// It goes up as the game's code is entered and as it is left, so it is odd meanwhile.
    calls: AtomicU64,
    host: Mutex<Waker>,
    recorder: Option<Mutex<Recorder>>,
}

/// The time for which the game's own code runs.
pub(crate) struct Call(GameHandle);

impl GameHandle {
    pub(crate) fn new(recorder: Option<Recorder>) -> Self {
        Self(Arc::new(Shared { recorder: recorder.map(Mutex::new), ..Shared::default() }))
    }

    /// Makes the game [over](crate::Game::is_over) after its current tick, and wakes its host to see that.
    pub fn stop(&self) {
        self.0.is_stopped.store(true, Ordering::SeqCst);
        self.wake_host();
    }

    /// A number for the step, the draw or the hook that the game is in, if any. A game that gives the same number for long
    /// is stuck.
    pub fn current_call(&self) -> Option<u64> {
        let calls = self.0.calls.load(Ordering::SeqCst);
        if calls.is_multiple_of(2) { None } else { Some(calls) }
    }

    /// The run so far, with the tick that it is in, if [`Setup::record`](crate::Setup::record) was set.
    pub fn recording(&self) -> Option<Replay> {
        self.recorder().map(|recorder| recorder.replay())
    }

    /// How many ticks that [`recording`](Self::recording) has, which is cheaper to ask.
    pub fn recorded_ticks(&self) -> Option<u64> {
        self.recorder().map(|recorder| recorder.ticks())
    }

    pub(crate) fn recorder(&self) -> Option<MutexGuard<'_, Recorder>> {
        self.0.recorder.as_ref().map(|recorder| recorder.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub(crate) fn waker(&self) -> Waker {
        let handle = self.clone();
        Waker::new(move || {
            if !handle.0.is_woken.swap(true, Ordering::SeqCst) {
                handle.wake_host();
            }
        })
    }

    pub(crate) fn set_host_waker(&self, waker: Waker) {
        *self.0.host.lock().unwrap_or_else(PoisonError::into_inner) = waker;
    }

    fn wake_host(&self) {
        let host = self.0.host.lock().unwrap_or_else(PoisonError::into_inner).clone();
        host.wake();
    }

    pub(crate) fn is_woken(&self) -> bool {
        self.0.is_woken.load(Ordering::SeqCst)
    }

    pub(crate) fn take_wake(&self) -> bool {
        self.0.is_woken.swap(false, Ordering::SeqCst)
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.0.is_stopped.load(Ordering::SeqCst)
    }

    /// Whether a panic has come out of the game's own code, which may have left it half changed.
    pub fn has_panicked(&self) -> bool {
        self.0.has_panicked.load(Ordering::SeqCst)
    }

    pub(crate) fn enter(&self) -> Call {
        self.0.calls.fetch_add(1, Ordering::SeqCst);
        Call(self.clone())
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        let shared = &self.0.0;
        shared.has_panicked.fetch_or(std::thread::panicking(), Ordering::SeqCst);
        shared.calls.fetch_add(1, Ordering::SeqCst);
    }
}
