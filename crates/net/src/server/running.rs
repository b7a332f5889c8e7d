//! A server on a thread of its own.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::Server;
use crate::incoming::Incoming;

/// A server that [runs by itself](Server::spawn). Dropping this closes it.
#[derive(Debug)]
#[must_use = "dropping it closes the server"]
pub struct RunningServer {
    is_stopped: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Server {
    /// Runs it on a thread of its own, so that a slow frame of the host's game delays nobody. `game` is called there with
    /// all that [`poll`](Self::poll) gives.
    pub fn spawn(mut self, mut game: impl FnMut(&mut Self, Incoming) + Send + 'static) -> RunningServer {
        let is_stopped = Arc::new(AtomicBool::new(false));
        let own = Arc::clone(&is_stopped);
        let thread = thread::spawn(move || {
            while !own.load(Ordering::Relaxed) {
                self.poll(Duration::MAX).into_iter().for_each(|incoming| game(&mut self, incoming));
            }
        });
        RunningServer { is_stopped, thread: Some(thread) }
    }
}

impl Drop for RunningServer {
    fn drop(&mut self) {
        self.is_stopped.store(true, Ordering::Relaxed);
        // So that the players are told, and the port is free, before the host goes on.
        self.thread.take().into_iter().for_each(|thread| _ = thread.join());
    }
}
