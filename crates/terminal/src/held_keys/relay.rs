//! Running the tracker on a thread of its own, so that a system that is slow, hung or gone never holds up a tick.

use std::collections::VecDeque;
use std::sync::mpsc::{self, RecvTimeoutError, TryRecvError};
use std::time::{Duration, Instant};
use std::{io, thread};

use runegrid_core::{Event, Waker};

use super::keyboard::Keyboard;
use super::tracker::{Read, Tracker};
use crate::decoder::Report;

/// How often held keys are asked about. This is half a tick.
const POLL_INTERVAL: Duration = Duration::from_millis(8);
/// How long input waits for the system's answer before it goes to the game without one.
const ANSWER_TIMEOUT: Duration = Duration::from_millis(250);

#[derive(Debug)]
enum Request {
    Track(Read),
    /// The relay has stopped waiting, and has told the game that there are no releases.
    Reset,
}

#[derive(Debug)]
enum Reply {
    /// The tracker has connected, or has been reset.
    Ready,
    /// The answer to the oldest [`Request::Track`].
    Tracked(Vec<Report>),
    Released(Vec<Report>),
}

/// A read that the tracker has yet to answer.
#[derive(Debug)]
struct Unanswered {
    read: Vec<Report>,
    deadline: Instant,
}

/// The game thread's end. Its methods add what is for the game to `reports`, and none of them blocks.
#[derive(Debug)]
pub(crate) struct Relay {
    requests: mpsc::Sender<Request>,
    replies: mpsc::Receiver<Reply>,
    unanswered: VecDeque<Unanswered>,
    /// While this is not set, input goes straight to the game.
    is_ready: bool,
    /// Whether the game has been told to expect releases.
    reports_releases: bool,
    has_focus: bool,
}

impl Relay {
    /// Starts the thread, which calls `connect`. It ends when the relay is dropped, or the keyboard fails.
    pub(super) fn start(
        connect: impl FnOnce() -> io::Result<Box<dyn Keyboard>> + Send + 'static,
        waker: Waker,
    ) -> Option<Self> {
        let (requests, incoming) = mpsc::channel();
        let (outgoing, replies) = mpsc::channel();
        let spawned = thread::Builder::new().name("held keys".into()).spawn(move || {
            let reply = |reply| {
                // If the relay has been dropped, the next wait for a request ends the thread.
                _ = outgoing.send(reply);
                waker.wake();
            };
            // Having no display is usual, and whatever fails, the game goes on as in any terminal without releases.
            _ = connect().and_then(|keyboard| serve(Tracker::new(keyboard), &incoming, reply));
            drop(outgoing);
            waker.wake();
        });
        spawned.ok()?;
        let unanswered = VecDeque::new();
        Some(Self {
            requests,
            replies,
            unanswered,
            is_ready: false,
            reports_releases: false,
            has_focus: true,
        })
    }

    /// Takes the reports of the terminal's read at `time`.
    pub(crate) fn send(&mut self, read: Vec<Report>, time: Instant, reports: &mut Vec<Report>) {
        self.collect(reports);
        let mut is_for_tracker = !self.unanswered.is_empty();
        for report in &read {
            if let Report::Event(Event::Focus(has_focus)) = report {
                self.has_focus = *has_focus;
                is_for_tracker = true;
            } else if report.key_event().is_some() {
                is_for_tracker = true;
            }
        }

        if self.is_ready && is_for_tracker {
            // If the thread has ended, the next `collect` finds that out.
            _ = self.requests.send(Request::Track(Read {
                reports: read.clone(),
                time,
                has_focus: self.has_focus,
            }));
            self.unanswered.push_back(Unanswered { read, deadline: Instant::now() + ANSWER_TIMEOUT });
        } else {
            reports.extend(read);
        }
    }

    /// When to [`collect`](Self::collect), if the waker is not woken first.
    pub(crate) fn deadline(&self) -> Option<Instant> {
        self.unanswered.front().map(|oldest| oldest.deadline)
    }

    /// Takes what the tracker has sent, and gives up on it if it is late.
    pub(crate) fn collect(&mut self, reports: &mut Vec<Report>) {
        loop {
            match self.replies.try_recv() {
                Ok(Reply::Ready) => self.is_ready = true,
                // This was on its way when the relay gave up.
                Ok(_) if !self.is_ready => {}
                Ok(Reply::Tracked(tracked)) => {
                    self.unanswered.pop_front();
                    for report in tracked {
                        if let Report::KeyReleases(reports_releases) = report {
                            self.reports_releases = reports_releases;
                        }
                        reports.push(report);
                    }
                }
                Ok(Reply::Released(releases)) => reports.extend(releases),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => return self.give_up(reports),
            }
        }
        if self.deadline().is_some_and(|deadline| Instant::now() >= deadline) {
            self.give_up(reports);
            // If the thread has ended meanwhile, there is nothing to reset.
            _ = self.requests.send(Request::Reset);
        }
    }

    /// Tells the game that there are no releases, which lets go of its keys, and stops waiting.
    pub(crate) fn give_up(&mut self, reports: &mut Vec<Report>) {
        if std::mem::take(&mut self.reports_releases) {
            reports.push(Report::KeyReleases(false));
        }
        self.stop_waiting(reports);
    }

    /// Passes on the input that has no answer yet, as it came.
    pub(crate) fn stop_waiting(&mut self, reports: &mut Vec<Report>) {
        self.is_ready = false;
        for unanswered in self.unanswered.drain(..) {
            reports.extend(unanswered.read);
        }
    }
}

/// Answers requests until the relay is dropped. While no key is held, this sleeps.
fn serve(mut tracker: Tracker, requests: &mpsc::Receiver<Request>, reply: impl Fn(Reply)) -> io::Result<()> {
    reply(Reply::Ready);
    let mut next_poll = Instant::now();
    loop {
        let timeout = if tracker.is_holding() {
            next_poll.saturating_duration_since(Instant::now())
        } else {
            Duration::MAX
        };
        match requests.recv_timeout(timeout) {
            Ok(Request::Track(read)) => {
                reply(Reply::Tracked(tracker.track(read, Instant::now())?));
            }
            Ok(Request::Reset) => {
                tracker.reset();
                reply(Reply::Ready);
            }
            Err(RecvTimeoutError::Timeout) => {
                let releases = tracker.poll(Instant::now())?;
                if !releases.is_empty() {
                    reply(Reply::Released(releases));
                }
                next_poll = Instant::now() + POLL_INTERVAL;
            }
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}
