//! The two relays.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Condvar, Mutex, RwLock};
use std::thread;
use std::time::Duration;

use runegrid::Result;
use runegrid::net::{FrameReader, PeerId, Server, ServerOptions, Tcp, WireFrame};

use super::{SERVER_CORE, pin_to_core, protocol};

const ANY_LOOPBACK_PORT: &str = "127.0.0.1:0";
const MAX_PAYLOAD_BYTES: usize = 1 << 16;
const NOT_POISONED: &str = "no thread panics while it holds a lock";

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Relay {
    Ours,
    Threads,
}

/// Runs a relay: prints its address, and serves until the process is killed.
pub fn serve(relay: Relay) -> Result<()> {
    pin_to_core(SERVER_CORE);
    match relay {
        Relay::Ours => serve_ours(),
        Relay::Threads => serve_with_threads(),
    }
}

fn serve_ours() -> Result<()> {
    let listener = Tcp::listen(ANY_LOOPBACK_PORT)?;
    println!("{}", listener.address());
    let mut server = Server::new(listener, protocol()?, ServerOptions::default());
    loop {
        server.poll(Duration::MAX);
    }
}

/// The bytes that are waiting to be sent to one client.
#[derive(Default)]
struct Outbox {
    bytes: Mutex<Vec<u8>>,
    has_bytes: Condvar,
}

impl Outbox {
    fn push(&self, frames: &[u8]) {
        let mut bytes = self.bytes.lock().expect(NOT_POISONED);
        let was_empty = bytes.is_empty();
        bytes.extend_from_slice(frames);
        drop(bytes);
        if was_empty {
            self.has_bytes.notify_one();
        }
    }

    /// Waits until there are bytes, and swaps them into the empty `batch`.
    fn take_all(&self, batch: &mut Vec<u8>) {
        let bytes = self.bytes.lock().expect(NOT_POISONED);
        let mut bytes = self.has_bytes.wait_while(bytes, |bytes| bytes.is_empty()).expect(NOT_POISONED);
        std::mem::swap(batch, &mut bytes);
    }
}

/// Every client's outbox, by its id.
type Outboxes = RwLock<Vec<Arc<Outbox>>>;

/// Runs the peer relay, which has two threads for each client. One forwards everything that it can read at once, and the other
/// sends everything that is queued for the client in one write.
fn serve_with_threads() -> Result<()> {
    let listener = TcpListener::bind(ANY_LOOPBACK_PORT)?;
    println!("{}", listener.local_addr()?);
    let outboxes = Arc::new(Outboxes::default());
    for (id, stream) in listener.incoming().enumerate() {
        let stream = stream?;
        stream.set_nodelay(true)?;
        let outbox = Arc::new(Outbox::default());
        outboxes.write().expect(NOT_POISONED).push(Arc::clone(&outbox));

        // Nothing looks at the threads' errors, which say only that the client has gone.
        let write_half = stream.try_clone()?;
        thread::spawn(move || send_to_client(write_half, &outbox));
        let outboxes = Arc::clone(&outboxes);
        thread::spawn(move || relay_from_client(stream, id, &outboxes));
    }
    Ok(())
}

/// Puts the frames of client `id` in the outboxes of all the other clients. Its first frame is a greeting, and is not relayed.
fn relay_from_client(mut stream: TcpStream, id: usize, outboxes: &Outboxes) -> io::Result<()> {
    let mut reader = FrameReader::default();
    let mut buffer = [0; 4096];
    let mut has_greeted = false;
    loop {
        let length = stream.read(&mut buffer)?;
        if length == 0 {
            return Ok(());
        }
        reader.push(&buffer[..length]);

        let mut frames = Vec::new();
        while let Some(frame) = reader.next(MAX_PAYLOAD_BYTES).map_err(io::Error::other)? {
            if has_greeted {
                frames.extend(WireFrame { sender: PeerId(id as i32), ..frame }.to_bytes());
            }
            has_greeted = true;
        }
        if frames.is_empty() {
            continue;
        }

        let outboxes = outboxes.read().expect(NOT_POISONED);
        for (other_id, outbox) in outboxes.iter().enumerate() {
            if other_id != id {
                outbox.push(&frames);
            }
        }
    }
}

fn send_to_client(mut stream: TcpStream, outbox: &Outbox) -> io::Result<()> {
    let mut batch = Vec::new();
    loop {
        outbox.take_all(&mut batch);
        stream.write_all(&batch)?;
        batch.clear();
    }
}
