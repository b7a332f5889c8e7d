//! Waking a sleeping game from another thread.

use std::fmt;
use std::sync::Arc;

/// A handle that wakes a waiting game from any thread, so that the game runs a tick.
///
/// Get one from `cx.waker()`, and pass it to the thread that will have something for the game. Any number of calls
/// between two ticks cause only one tick. The default waker does nothing.
///
/// ```
/// use std::sync::mpsc;
/// use std::thread;
///
/// use runegrid::prelude::*;
///
/// let mut game = Harness::new(Context::wait);
/// let waker = game.context().waker();
/// let (sender, scores) = mpsc::channel();
///
/// thread::spawn(move || {
///     // Send first, so that the score is there when the game wakes.
///     sender.send(1200).unwrap();
///     waker.wake();
/// });
/// assert_eq!(scores.recv(), Ok(1200));
/// ```
#[derive(Clone, Default)]
pub struct Waker(Option<Arc<dyn Fn() + Send + Sync>>);

impl Waker {
    /// Makes a waker that calls `wake`, which must not block. A host makes one that interrupts its own wait.
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(wake)))
    }

    /// Wakes the game. It never blocks, and does nothing once the game is gone.
    pub fn wake(&self) {
        if let Some(wake) = &self.0 {
            wake();
        }
    }
}

impl fmt::Debug for Waker {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Waker")
    }
}
