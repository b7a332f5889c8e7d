//! A server on a thread of its own.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::Server;
use crate::incoming::Incoming;

/// A server that [runs on its own thread](Server::spawn). Dropping this closes the server.
#[derive(Debug)]
#[must_use = "dropping it closes the server"]
pub struct RunningServer {
    is_stopped: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Server {
    /// Runs the server on a thread of its own, so that a slow frame of the host's game delays nobody. `on_incoming` is called
    /// on that thread with each [`Incoming`] that [`poll`](Self::poll) returns.
    ///
    /// # Panics
    ///
    /// If no thread can be started, as in a browser.
    pub fn spawn(
        mut self,
        mut on_incoming: impl FnMut(&mut Self, Incoming) + Send + 'static,
    ) -> RunningServer {
        let is_stopped = Arc::new(AtomicBool::new(false));
        let thread = thread::spawn({
            let is_stopped = Arc::clone(&is_stopped);
            move || {
                while !is_stopped.load(Ordering::Relaxed) {
                    for incoming in self.poll(Duration::MAX) {
                        on_incoming(&mut self, incoming);
                    }
                }
            }
        });
        RunningServer { is_stopped, thread: Some(thread) }
    }
}

impl Drop for RunningServer {
    fn drop(&mut self) {
        self.is_stopped.store(true, Ordering::Relaxed);
        // The thread is joined so that the players are told, and the port is free, before the host goes on.
        if let Some(thread) = self.thread.take() {
            // The only error is a panic on that thread, which the panic hook has reported.
            _ = thread.join();
        }
    }
}
