//! Work that must not hold up the ticks.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, OnceLock, mpsc};

use runegrid_core::Waker;

use crate::context::Context;

/// Slow work on a thread of its own, such as making a map or loading a large file, while the game goes on.
///
/// [`start`](Self::start) it once, keep it in the scene, and [`poll`](Self::poll) it in each `update`. A scene that has polled
/// may [wait](Context::wait): the result wakes it, and so does each change of [`Progress`].
///
/// - `poll` returns the result only once, so store it.
/// - In a test, a headless run, a recording and a replay the work is done inside `start`, so that runs repeat exactly.
/// - The work has no `Context`. Give it a seed if it needs random numbers.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// fn add_up(progress: &runegrid::Progress) -> u32 {
///     let mut sum = 0;
///     for number in 1..=100 {
///         sum += number;
///         progress.set(number as f32 / 100.0);
///     }
///     sum
/// }
///
/// let mut task = None;
/// let mut sum = None;
/// let game = Harness::new(move |cx: &mut Context| {
///     let task = task.get_or_insert_with(|| Task::start(cx, add_up));
///     if let Some(result) = task.poll(cx) {
///         sum = Some(result);
///     }
///     let status = match sum {
///         Some(sum) => format!("The sum is {sum}"),
///         None => format!("{:.0}%", 100.0 * task.progress()),
///     };
///     cx.screen.print((0, 0), status, Color::WHITE);
///     cx.wait();
/// });
/// assert!(game.shows("The sum is 5050"));
/// ```
#[doc(alias = "Job", alias = "Future", alias = "thread")]
#[derive(Debug)]
pub struct Task<T> {
    result: mpsc::Receiver<std::thread::Result<T>>,
    progress: Progress,
}

/// The handle through which the work of a [`Task`] reports its progress.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    /// How much is done, as the bits of an `f32`.
    fraction: AtomicU32,
    /// Wakes the game, once the game has polled the task.
    waker: OnceLock<Waker>,
}

impl Progress {
    /// Reports what fraction of the work is done, from 0 to 1. A game that waits for the task wakes, so that it can show the
    /// progress.
    pub fn set(&self, fraction: f32) {
        self.0.fraction.store(fraction.to_bits(), Ordering::Relaxed);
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
        let reporter = progress.clone();
        let run = move || {
            let outcome = catch_unwind(AssertUnwindSafe(|| work(&reporter)));
            // If the task has been dropped, nobody wants the result.
            let is_wanted = sender.send(outcome).is_ok();
            if is_wanted {
                reporter.wake();
            }
        };
        if cx.host.has_threads {
            std::thread::spawn(run);
        } else {
            run();
        }
        Self { result, progress }
    }

    /// Returns the result of the work, only once. If the result is not ready, the game may wait, and is woken when it is ready.
    ///
    /// # Panics
    ///
    /// If the work panicked, with that panic.
    pub fn poll(&self, cx: &mut Context) -> Option<T> {
        // Set the waker first, so that a result which arrives just after `try_recv` still wakes the game.
        self.progress.0.waker.get_or_init(|| cx.waker());
        match self.result.try_recv() {
            Ok(Ok(result)) => Some(result),
            Ok(Err(panic)) => resume_unwind(panic),
            // The work is under way, or its result has been returned already.
            Err(_) => None,
        }
    }

    /// The fraction of the work that is done, as the work last [set](Progress::set) it.
    pub fn progress(&self) -> f32 {
        f32::from_bits(self.progress.0.fraction.load(Ordering::Relaxed))
    }
}
