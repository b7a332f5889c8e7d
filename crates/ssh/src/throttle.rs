//! Reading a client's socket no faster than a set rate.
//!
//! russh inflates a packet to 256 KiB at most, but a few hundred bytes are enough for that, and it drops some kinds of packet
//! without telling the handler. So only a limit on the socket itself bounds the work that a client can cause.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, ReadBuf};
use tokio::time::{Sleep, sleep};

use crate::options::Limits;
use crate::rate_meter::{MAX_BURST, RateMeter};

/// The bytes a second that leave room for SSH's own packets, however little input a server allows.
const MIN_RATE: u32 = 64 << 10;

/// A reader that pauses while its sender is too far ahead. Nothing is lost: the sender only has to wait.
pub(crate) struct Throttle<R> {
    reader: R,
    meter: RateMeter,
    pause: Option<Pin<Box<Sleep>>>,
}

impl<R> Throttle<R> {
    pub(crate) fn new(reader: R, limits: &Limits) -> Self {
        // A flood of input must get through faster than `input_rate`, or the handler would never see it as one.
        let rate = limits.input_rate.saturating_mul(2).max(MIN_RATE);
        Self { reader, meter: RateMeter::new(rate), pause: None }
    }
}

impl<R: AsyncRead + Unpin> AsyncRead for Throttle<R> {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        if let Some(pause) = &mut self.pause {
            ready!(pause.as_mut().poll(cx));
            self.pause = None;
        }

        let length_before = buffer.filled().len();
        ready!(Pin::new(&mut self.reader).poll_read(cx, buffer))?;
        let burst = self.meter.add(buffer.filled().len() - length_before);
        if let Some(excess) = burst.checked_sub(MAX_BURST) {
            self.pause = Some(Box::pin(sleep(excess)));
        }
        Poll::Ready(Ok(()))
    }
}

#[cfg(test)]
mod tests {
    use std::task::Waker;

    use super::*;

    /// Reads `length` bytes from an endless sender, and returns whether another read must then wait.
    fn pauses_after(length: usize, limits: &Limits) -> bool {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
        let _timers = runtime.enter();
        let mut throttle = Throttle::new(tokio::io::repeat(0), limits);
        let mut cx = Context::from_waker(Waker::noop());
        let mut read =
            |bytes: &mut [u8]| Pin::new(&mut throttle).poll_read(&mut cx, &mut ReadBuf::new(bytes));

        assert!(read(&mut vec![0; length]).is_ready());
        read(&mut [0]).is_pending()
    }

    #[test]
    fn the_longest_paste_that_is_allowed_is_read_at_once() {
        let limits = Limits { input_rate: 1 << 20, ..Limits::default() };
        assert!(!pauses_after(4 << 20, &limits));
    }

    #[test]
    fn a_low_input_rate_leaves_room_for_logging_in() {
        let limits = Limits { input_rate: 1, ..Limits::default() };
        assert!(!pauses_after(32 << 10, &limits));
    }

    #[test]
    fn a_sender_that_is_far_ahead_must_wait() {
        assert!(pauses_after(4 << 20, &Limits::default()));
    }
}
