//! Work that must not hold up the ticks.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, mpsc};

use crate::context::Context;

/// How often a waiting game looks at a task, in seconds.
const PATIENCE: f64 = 0.05;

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
pub struct Progress(Arc<AtomicU32>);

impl Progress {
    /// Says that this share is done, from 0 to 1.
    pub fn set(&self, share: f32) {
        self.0.store(share.to_bits(), Ordering::Relaxed);
    }
}

impl<T: Send + 'static> Task<T> {
    /// Starts `work`. If the task is dropped, the work runs on and its result is lost.
    pub fn start(cx: &Context, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let ((sender, result), progress) = (mpsc::channel(), Progress::default());
        let own = progress.clone();
        let run =
            move || _ = sender.send(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| work(&own))));
        if cx.has_threads {
            drop(std::thread::spawn(run))
        } else {
            run()
        }
        Self { result, progress }
    }

    /// The result, once. Until then it keeps a waiting game looking. If the work panicked, so does this.
    pub fn poll(&self, cx: &mut Context) -> Option<T> {
        let result = self.result.try_recv();
        if matches!(result, Err(mpsc::TryRecvError::Empty)) {
            cx.wake_in(PATIENCE);
        }
        Some(result.ok()?.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }

    /// The share that the work says is done.
    pub fn progress(&self) -> f32 {
        f32::from_bits(self.progress.0.load(Ordering::Relaxed))
    }
}
