//! Waking a sleeping game from another thread.

use std::fmt;
use std::sync::Arc;

/// Wakes a game that waits, so that it has a tick. Get one from `cx.waker()`, and give it to whatever thread has news.
///
/// Any number of calls between two ticks bring one tick. The default waker wakes nothing.
///
/// ```
/// # use runegrid_core::Waker;
/// let (sender, news) = std::sync::mpsc::channel();
/// let waker = Waker::new(move || sender.send("wake up").unwrap());
/// std::thread::spawn(move || waker.wake());
/// assert_eq!(news.recv(), Ok("wake up"));
/// ```
#[derive(Clone, Default)]
pub struct Waker(Option<Arc<dyn Fn() + Send + Sync>>);

impl Waker {
    /// A waker that calls `wake`, which must not block. A host makes one that interrupts its own wait.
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
