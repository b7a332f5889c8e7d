//! Work that must not hold up the ticks.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, OnceLock, mpsc};

use runegrid_core::Waker;

use crate::context::Context;

/// Work on a thread of its own, such as loading a large file.
///
/// In a test, a headless run, a recording and a replay it is done at once instead, so that runs repeat exactly.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_engine::*;
/// let mut sum = None;
/// let game = Harness::new(move |cx: &mut Context| {
///     let task = sum.get_or_insert_with(|| Task::start(cx, |_progress| (1..=100).sum::<u32>()));
///     let text = task.poll(cx).map_or(format!("{:.0}%", 100.0 * task.progress()), |sum| sum.to_string());
///     cx.screen.print((0, 0), text, Color::WHITE);
/// });
/// assert!(game.shows("5050"));
/// ```
#[derive(Debug)]
pub struct Task<T> {
    result: mpsc::Receiver<std::thread::Result<T>>,
    progress: Progress,
}

/// Where a [`Task`] says how far it has come.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    /// The bits of an `f32`.
    share: AtomicU32,
    /// The game, once it has asked for the result.
    waker: OnceLock<Waker>,
}

impl Progress {
    /// Says that this share is done, from 0 to 1. A game that waits for the task wakes, so that it can show that.
    pub fn set(&self, share: f32) {
        self.0.share.store(share.to_bits(), Ordering::Relaxed);
        self.wake();
    }

    fn wake(&self) {
        if let Some(waker) = self.0.waker.get() {
            waker.wake();
        }
    }
}

impl<T: Send + 'static> Task<T> {
    /// Starts `work`. If the task is dropped, the work runs on and its result is lost.
    pub fn start(cx: &Context, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        let progress = Progress::default();
        let own = progress.clone();
        let run = move || {
            let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| work(&own)));
            if sender.send(outcome).is_ok() {
                own.wake();
            }
        };
        if cx.host.has_threads {
            std::thread::spawn(run);
        } else {
            run();
        }
        Self { result, progress }
    }

    /// The result, once. If it is not there yet, the game may wait, and is woken when it is. If the work panicked, so does this.
    pub fn poll(&self, cx: &mut Context) -> Option<T> {
        // First, so that a result which comes just after the look below still wakes the game.
        self.progress.0.waker.get_or_init(|| cx.waker());
        match self.result.try_recv().ok()? {
            Ok(result) => Some(result),
            Err(panic) => std::panic::resume_unwind(panic),
        }
    }

    /// The share that the work says is done.
    pub fn progress(&self) -> f32 {
        f32::from_bits(self.progress.0.share.load(Ordering::Relaxed))
    }
}
