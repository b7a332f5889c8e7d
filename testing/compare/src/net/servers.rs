//! The two relays.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Condvar, Mutex, RwLock};
use std::thread;
use std::time::Duration;

use runegrid::Result;
use runegrid::net::{Frame, FrameReader, PeerId, Protocol, Server, ServerOptions, Tcp};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Relay {
    Ours,
    Threads,
}

pub fn protocol() -> Result<Protocol> {
    Ok(Protocol::new("compare", "1").with_neo3d()?)
}

/// Prints its address, and runs until it is killed.
pub fn serve(relay: Relay) -> Result<()> {
    super::keep_to_core(1);
    if let Relay::Threads = relay {
        return threads();
    }
    let port = Tcp::listen("127.0.0.1:0")?;
    println!("{}", port.address());
    let mut server = Server::new(port, protocol()?, ServerOptions::default());
    loop {
        server.poll(Duration::MAX);
    }
}

type Queue = Arc<(Mutex<Vec<u8>>, Condvar)>;

/// Each client has a thread that passes on all that it can read at once, and one that sends all that has gathered for it in one write.
fn threads() -> Result<()> {
    let port = TcpListener::bind("127.0.0.1:0")?;
    println!("{}", port.local_addr()?);
    let queues = Arc::new(RwLock::new(Vec::<Queue>::new()));
    for (id, stream) in port.incoming().enumerate() {
        let (stream, queue, queues) = (stream?, Queue::default(), Arc::clone(&queues));
        stream.set_nodelay(true)?;
        queues.write().into_iter().for_each(|mut queues| queues.push(Arc::clone(&queue)));
        let writer = stream.try_clone()?;
        thread::spawn(move || write_all(writer, &queue));
        thread::spawn(move || read_all(stream, id, &queues));
    }
    Ok(())
}

fn read_all(mut stream: TcpStream, id: usize, queues: &RwLock<Vec<Queue>>) -> Option<()> {
    let (mut reader, mut buffer, mut has_greeted) = (FrameReader::default(), [0; 4096], false);
    loop {
        let count = stream.read(&mut buffer).ok().filter(|&count| count > 0)?;
        reader.push(&buffer[..count]);
        let mut frames = Vec::new();
        while let Some(frame) = reader.next(1 << 16).ok()? {
            if std::mem::replace(&mut has_greeted, true) {
                frames.extend(Frame { sender: PeerId(id as i32), ..frame }.to_bytes());
            }
        }
        for (_, queue) in
            queues.read().ok()?.iter().enumerate().filter(|&(other, _)| other != id && !frames.is_empty())
        {
            let mut bytes = queue.0.lock().ok()?;
            bytes.extend_from_slice(&frames);
            if bytes.len() == frames.len() {
                drop(bytes);
                queue.1.notify_one();
            }
        }
    }
}

fn write_all(mut stream: TcpStream, queue: &Queue) -> Option<()> {
    let mut batch = Vec::new();
    loop {
        batch.clear();
        std::mem::swap(
            &mut batch,
            &mut *queue.1.wait_while(queue.0.lock().ok()?, |bytes| bytes.is_empty()).ok()?,
        );
        stream.write_all(&batch).ok()?;
    }
}
