//! What other threads can do with a game.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use runegrid_core::Waker;

use crate::replay::{Recorder, Replay};

/// A handle by which any thread can stop a [`Game`](crate::Game), see whether it is stuck, and get its recording even then.
#[derive(Clone)]
pub struct GameHandle(Arc<Shared>);

#[derive(Default)]
struct Shared {
    is_woken: AtomicBool,
    is_stopped: AtomicBool,
    has_panicked: AtomicBool,
    /// Incremented both on entering and on leaving the game's code, so it is odd while that code runs.
    calls: AtomicU64,
    host_waker: Mutex<Waker>,
    recorder: Option<Mutex<Recorder>>,
}

/// A guard that lives for as long as the game's own code runs.
pub(crate) struct Call(Arc<Shared>);

/// Locks `mutex` even if it is poisoned, since other threads need the recording and the waker after the game has panicked.
fn lock_despite_poison<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl GameHandle {
    pub(crate) fn new(recorder: Option<Recorder>) -> Self {
        Self(Arc::new(Shared { recorder: recorder.map(Mutex::new), ..Shared::default() }))
    }

    /// Makes the game [over](crate::Game::is_over) after its current tick, and wakes its host so that the host notices.
    pub fn stop(&self) {
        self.0.is_stopped.store(true, Ordering::SeqCst);
        self.wake_host();
    }

    /// A number that identifies the step, draw or hook that the game is running, if any. If the number stays the same for long,
    /// the game is stuck.
    pub fn current_call(&self) -> Option<u64> {
        let calls = self.0.calls.load(Ordering::SeqCst);
        if calls.is_multiple_of(2) { None } else { Some(calls) }
    }

    /// The run so far, including the tick in progress, if [`Setup::record`](crate::Setup::record) was set.
    pub fn recording(&self) -> Option<Replay> {
        self.recorder().map(|recorder| recorder.replay())
    }

    /// How many ticks the game's [`recording`](Self::recording) has. This is cheaper than taking the recording.
    pub fn recorded_ticks(&self) -> Option<u64> {
        self.recorder().map(|recorder| recorder.ticks())
    }

    pub(crate) fn recorder(&self) -> Option<MutexGuard<'_, Recorder>> {
        self.0.recorder.as_ref().map(lock_despite_poison)
    }

    pub(crate) fn waker(&self) -> Waker {
        let handle = self.clone();
        Waker::new(move || {
            let was_woken = handle.0.is_woken.swap(true, Ordering::SeqCst);
            if !was_woken {
                handle.wake_host();
            }
        })
    }

    pub(crate) fn set_host_waker(&self, waker: Waker) {
        *lock_despite_poison(&self.0.host_waker) = waker;
    }

    /// Makes the host step the game soon, so that it reads its [devices](crate::Device). This causes no tick by itself.
    pub fn wake_host(&self) {
        // The waker is cloned so that the lock is not held while the host's code runs.
        let waker = lock_despite_poison(&self.0.host_waker).clone();
        waker.wake();
    }

    pub(crate) fn is_woken(&self) -> bool {
        self.0.is_woken.load(Ordering::SeqCst)
    }

    /// Returns whether a waker has been called since the last call, and resets that flag.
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

    /// Notes that the game's own code runs, until the guard is dropped.
    pub(crate) fn enter(&self) -> Call {
        self.0.calls.fetch_add(1, Ordering::SeqCst);
        Call(Arc::clone(&self.0))
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.has_panicked.store(true, Ordering::SeqCst);
        }
        self.0.calls.fetch_add(1, Ordering::SeqCst);
    }
}
