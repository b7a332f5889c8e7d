//! The clients, and what they measure.
//!
//! Each client sends a numbered position at a steady rate, and now and then a numbered line of chat. A server may skip a position
//! that a newer one has overtaken, but no chat.

use std::io::{ErrorKind, Read, Write};
use std::time::{Duration, Instant};

use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Token};
use runegrid::net::{
    ChatPacket, Client, ClientOptions, FrameReader, Listener, Memory, Packet, PeerId, TransformPacket,
    WireFrame, type_id,
};
use runegrid::{Error, Result};

/// How many positions each client sends.
const POSITIONS: usize = 100;
/// How many of the first positions are not measured.
const WARM_UP_POSITIONS: usize = 20;
const POSITIONS_PER_CHAT_LINE: usize = 20;
/// The time between two positions of one client.
const INTERVAL: Duration = Duration::from_millis(50);

/// The time that the server is given to let everyone in.
const JOIN_TIME: Duration = Duration::from_millis(500);
const TIMEOUT: Duration = Duration::from_secs(25);
const MAX_PAYLOAD_BYTES: usize = 1024;
const READ_BUFFER_BYTES: usize = 1 << 18;
/// Delays are counted in buckets of this many microseconds.
const BUCKET_MICROSECONDS: u128 = 50;

/// How well the server passed the positions on.
pub struct Delivery {
    /// The delay at the 99th percentile.
    pub p99_ms: f64,
    /// The share of positions that arrived, and were not overtaken.
    pub arrived_share: f64,
}

pub fn run(address: &str, client_count: usize) -> Result<Delivery> {
    let mut poll = Poll::new()?;
    let mut connections = connect_all(address, client_count, &poll)?;
    std::thread::sleep(JOIN_TIME);

    let schedule = Schedule { start: Instant::now(), client_count };
    let mut events = Events::with_capacity(16);
    let mut buffer = vec![0; READ_BUFFER_BYTES];
    let mut tally = Tally::default();
    let mut positions_sent = 0;

    let pairs = client_count * (client_count - 1);
    let packets_per_pair = POSITIONS + POSITIONS / POSITIONS_PER_CHAT_LINE;
    while tally.packets_accounted_for < pairs * packets_per_pair {
        while positions_sent < POSITIONS * client_count {
            let sender = positions_sent % client_count;
            let number = positions_sent / client_count;
            if schedule.start.elapsed() < schedule.due(sender, number) {
                break;
            }
            connections[sender].stream.write_all(&position_and_chat(sender, number))?;
            positions_sent += 1;
        }
        if schedule.start.elapsed() > TIMEOUT {
            return Err(Error::new("not everything arrived"));
        }

        poll.poll(&mut events, Some(Duration::from_millis(1)))?;
        for event in &events {
            let Token(index) = event.token();
            connections[index].receive(&mut buffer, &schedule, &mut tally)?;
        }
    }

    let arrived_share = tally.positions_arrived as f64 / (pairs * POSITIONS) as f64;
    Ok(Delivery { p99_ms: tally.p99_ms(), arrived_share })
}

/// Connects each client, with its index as its token in `poll`.
fn connect_all(address: &str, client_count: usize, poll: &Poll) -> Result<Vec<Connection>> {
    let greeting = greeting()?;
    let mut connections = Vec::new();
    for index in 0..client_count {
        let mut stream = std::net::TcpStream::connect(address)?;
        stream.write_all(&greeting)?;
        stream.set_nodelay(true)?;
        stream.set_nonblocking(true)?;

        let mut stream = TcpStream::from_std(stream);
        poll.registry().register(&mut stream, Token(index), Interest::READABLE)?;
        let seen = vec![Seen::default(); client_count];
        connections.push(Connection { stream, reader: FrameReader::default(), seen });
    }
    Ok(connections)
}

/// What a real client sends first.
fn greeting() -> Result<Vec<u8>> {
    let mut network = Memory::default();
    let mut client = Client::new(network.link(), super::protocol()?, ClientOptions::named(""));
    client.flush();

    let mut server_end = network.accept(0).ok_or_else(|| Error::new("no link"))?;
    let mut bytes = vec![0; 1024];
    let length = server_end.read(&mut bytes)?;
    bytes.truncate(length);
    Ok(bytes)
}

/// Encodes a position, which carries its sender and number as its x and y, followed by a line of chat if one is due.
fn position_and_chat(sender: usize, number: usize) -> Vec<u8> {
    let position = TransformPacket { position: [sender as f32, number as f32, 0.0], rotation: [0.0; 3] };
    let mut bytes = frame(&position);
    if (number + sender).is_multiple_of(POSITIONS_PER_CHAT_LINE) {
        let line_number = number / POSITIONS_PER_CHAT_LINE;
        bytes.extend(frame(&ChatPacket(format!("{sender} {line_number}"))));
    }
    bytes
}

fn frame<P: Packet>(packet: &P) -> Vec<u8> {
    let mut payload = Vec::new();
    packet.write(&mut payload);
    WireFrame { type_id: type_id(P::NAME), sender: PeerId(0), payload: &payload }.to_bytes()
}

/// When each position is to be sent. Delays are measured from that time, so that a client which sends late does not hide a delay.
struct Schedule {
    start: Instant,
    client_count: usize,
}

impl Schedule {
    /// When a position is due, measured from the start. The clients take turns, evenly through each interval.
    fn due(&self, sender: usize, number: usize) -> Duration {
        let turn = number * self.client_count + sender;
        Duration::from_nanos(INTERVAL.as_nanos() as u64 * turn as u64 / self.client_count as u64)
    }
}

/// What a client has received from one of the others.
#[derive(Clone, Default)]
struct Seen {
    /// How many positions have arrived or been overtaken.
    positions: usize,
    chat_lines: usize,
}

/// One client.
struct Connection {
    stream: TcpStream,
    reader: FrameReader,
    /// What has been received from each sender.
    seen: Vec<Seen>,
}

impl Connection {
    /// Reads and counts all that has come.
    fn receive(&mut self, buffer: &mut [u8], schedule: &Schedule, tally: &mut Tally) -> Result<()> {
        loop {
            let length = match self.stream.read(buffer) {
                Ok(0) => return Err(Error::new("the server closed a connection")),
                Ok(length) => length,
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(()),
                Err(error) => return Err(error.into()),
            };
            self.reader.push(&buffer[..length]);
            self.count_frames(schedule, tally)?;
            if length < buffer.len() {
                return Ok(());
            }
        }
    }

    fn count_frames(&mut self, schedule: &Schedule, tally: &mut Tally) -> Result<()> {
        let now = schedule.start.elapsed();
        let position_id = type_id(TransformPacket::NAME);
        let chat_id = type_id(ChatPacket::NAME);
        while let Some(frame) = self.reader.next(MAX_PAYLOAD_BYTES)? {
            if frame.type_id == position_id
                && let Some(packet) = TransformPacket::read(frame.payload)
            {
                self.count_position(&packet, now, schedule, tally);
            } else if frame.type_id == chat_id
                && let Some(ChatPacket(line)) = ChatPacket::read(frame.payload)
            {
                self.count_chat(&line, tally)?;
            }
        }
        Ok(())
    }

    /// Positions that this one has overtaken count as arriving with it.
    fn count_position(
        &mut self,
        packet: &TransformPacket,
        now: Duration,
        schedule: &Schedule,
        tally: &mut Tally,
    ) {
        let sender = packet.position[0] as usize;
        let newest = packet.position[1] as usize;
        for number in self.seen[sender].positions..=newest {
            if number >= WARM_UP_POSITIONS {
                tally.add_delay(now.saturating_sub(schedule.due(sender, number)));
            }
            tally.packets_accounted_for += 1;
        }
        self.seen[sender].positions = newest + 1;
        tally.positions_arrived += 1;
    }

    fn count_chat(&mut self, line: &str, tally: &mut Tally) -> Result<()> {
        let (sender, number) = line.split_once(' ').ok_or_else(|| Error::new("chat was garbled"))?;
        let sender: usize = sender.parse()?;
        let number: usize = number.parse()?;
        if number != self.seen[sender].chat_lines {
            return Err(Error::new("chat was lost or reordered"));
        }
        self.seen[sender].chat_lines += 1;
        tally.packets_accounted_for += 1;
        Ok(())
    }
}

/// The counts of all clients together.
#[derive(Default)]
struct Tally {
    /// A histogram: how many positions had a delay in each bucket.
    delays: Vec<u64>,
    positions_arrived: u64,
    /// How many positions and lines of chat have arrived, counting overtaken positions too.
    packets_accounted_for: usize,
}

impl Tally {
    fn add_delay(&mut self, delay: Duration) {
        let bucket = (delay.as_micros() / BUCKET_MICROSECONDS) as usize;
        if bucket >= self.delays.len() {
            self.delays.resize(bucket + 1, 0);
        }
        self.delays[bucket] += 1;
    }

    /// The upper edge of the bucket by which 99% of the delays have been counted.
    fn p99_ms(&self) -> f64 {
        let total: u64 = self.delays.iter().sum();
        let mut counted = 0;
        let mut buckets = 0;
        while counted * 100 < total * 99 {
            counted += self.delays[buckets];
            buckets += 1;
        }
        buckets as f64 * BUCKET_MICROSECONDS as f64 / 1000.0
    }
}
