//! Playing on Windows and macOS, through cpal.
//!
//! The system's callback only copies from a queue, which the sound's thread keeps filled. Decoding then never holds it up.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use runegrid_audio::Stereo;

use super::output::{Opener, Output, Room, TIMEOUT};

/// On Windows, cpal keeps a COM object that belongs to the first thread to ask for a device. That thread must never end, or the
/// next game in this process would use the object after its apartment has gone.
fn ask_from_a_lasting_thread() {
    static ASKED: Once = Once::new();
    ASKED.call_once(|| {
        let (asking, asked) = mpsc::channel::<()>();
        let keeper = thread::Builder::new().name("sound keeper".into()).spawn(move || {
            cpal::default_host().default_output_device();
            drop(asking);
            loop {
                thread::park();
            }
        });
        if keeper.is_ok() {
            // Nothing is sent: this returns as the sender is dropped.
            _ = asked.recv();
        }
    });
}

pub(super) fn opener() -> Opener {
    if cfg!(windows) {
        ask_from_a_lasting_thread();
    }
    Box::new(|latency| Ok(Box::new(Desktop::open(latency)?)))
}

/// What the system's callbacks and the sound's thread share.
#[derive(Default)]
struct Queue {
    samples: VecDeque<Stereo>,
    /// The most samples that the system has taken at once.
    largest_take: usize,
    /// Whether any samples have been queued. Until then an empty queue is no fault.
    has_begun: bool,
    has_run_dry: bool,
    fault: Option<String>,
}

impl Queue {
    fn take_into(&mut self, out: &mut [f32], channels: usize) {
        let count = out.len() / channels;
        self.largest_take = self.largest_take.max(count);
        self.has_run_dry |= self.has_begun && self.samples.len() < count;
        out.fill(0.0);
        for speakers in out.chunks_exact_mut(channels) {
            let sample = self.samples.pop_front().unwrap_or(Stereo::SILENCE);
            match speakers {
                [left, right, ..] => {
                    *left = sample.left;
                    *right = sample.right;
                }
                mono => mono.fill(f32::midpoint(sample.left, sample.right)),
            }
        }
    }
}

/// Ignores poisoning, since a panic leaves the queue usable.
fn lock(queue: &Mutex<Queue>) -> MutexGuard<'_, Queue> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Desktop {
    /// It plays until it is dropped.
    _stream: cpal::Stream,
    sample_rate: u32,
    /// How many samples the latency is.
    queue_length: usize,
    queue: Arc<Mutex<Queue>>,
    /// Tells that the system has taken samples, or has failed.
    changes: Receiver<()>,
}

impl Desktop {
    fn open(latency: Duration) -> io::Result<Self> {
        let Some(device) = cpal::default_host().default_output_device() else {
            return Err(io::Error::other("this computer has no sound output"));
        };
        let config = device.default_output_config().map_err(io::Error::other)?.config();
        let channels = usize::from(config.channels.max(1));
        let sample_rate = config.sample_rate;

        let queue = Arc::new(Mutex::new(Queue::default()));
        // If a notice cannot be sent, one is waiting already, or nobody listens any more.
        let (notify, changes) = mpsc::sync_channel(1);
        let take = {
            let queue = Arc::clone(&queue);
            let notify = notify.clone();
            move |out: &mut [f32], _: &cpal::OutputCallbackInfo| {
                lock(&queue).take_into(out, channels);
                _ = notify.try_send(());
            }
        };
        let fail = {
            let queue = Arc::clone(&queue);
            move |error: cpal::Error| {
                match error.kind() {
                    cpal::ErrorKind::Xrun => lock(&queue).has_run_dry = true,
                    // The stream goes on after these.
                    cpal::ErrorKind::DeviceChanged | cpal::ErrorKind::RealtimeDenied => {}
                    _ => lock(&queue).fault = Some(error.to_string()),
                }
                _ = notify.try_send(());
            }
        };
        let stream =
            device.build_output_stream(config, take, fail, Some(TIMEOUT)).map_err(io::Error::other)?;
        stream.play().map_err(io::Error::other)?;
        let queue_length = (latency.as_secs_f32() * sample_rate as f32) as usize;
        Ok(Self { _stream: stream, sample_rate, queue_length, queue, changes })
    }
}

impl Output for Desktop {
    fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    fn wait(&mut self) -> io::Result<Room> {
        if self.changes.recv_timeout(TIMEOUT).is_err() {
            return Err(io::Error::other("the sound output does not answer"));
        }
        let mut queue = lock(&self.queue);
        if let Some(fault) = queue.fault.take() {
            return Err(io::Error::other(fault));
        }
        let samples = self.queue_length.max(queue.largest_take).saturating_sub(queue.samples.len());
        Ok(Room { samples, has_run_dry: std::mem::take(&mut queue.has_run_dry) })
    }

    fn write(&mut self, samples: &[Stereo]) -> io::Result<()> {
        let mut queue = lock(&self.queue);
        queue.has_begun = true;
        queue.samples.extend(samples);
        Ok(())
    }
}
