//! The clients, and what they measure.

use std::io::{ErrorKind, Read, Write};
use std::time::{Duration, Instant};

use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Token};
use runegrid::net::*;
use runegrid::{Error, Result};

const INTERVAL: Duration = Duration::from_millis(50);
/// Each client sends this many positions, of which the first are not measured; and a line of chat with every twentieth.
const POSITIONS: usize = 100;
const WARM_UP: usize = 20;
const CHAT_EVERY: usize = 20;
const PATIENCE: Duration = Duration::from_secs(25);
/// Delays are counted in steps of this many microseconds.
const STEP: u128 = 50;

struct Player {
    stream: TcpStream,
    reader: FrameReader,
    /// For each sender, how many positions have come or been overtaken, and how many lines of chat have come.
    seen: Vec<[usize; 2]>,
}

#[derive(Default)]
struct Tally {
    /// How many positions took each delay.
    delays: Vec<u64>,
    arrived: u64,
    /// Of positions and of chat, overtaken ones included.
    accounted: usize,
}

/// What a real client sends first.
fn greeting() -> Result<Vec<u8>> {
    let (mut network, mut bytes) = (Memory::default(), vec![0; 1024]);
    let mut client = Client::new(network.link(), super::servers::protocol()?, ClientOptions::named(""));
    client.flush();
    let count = network.accept(0).ok_or_else(|| Error::new("no link"))?.read(&mut bytes)?;
    Ok(bytes[..count].to_vec())
}

fn frame<P: Packet>(packet: &P) -> Vec<u8> {
    let mut payload = Vec::new();
    packet.write(&mut payload);
    Frame { type_id: type_id(P::NAME), sender: PeerId(0), payload: &payload }.to_bytes()
}

impl Player {
    /// `due` has when each position was to be sent, so that a client which is itself late does not hide a delay.
    fn take(
        &mut self,
        now: Duration,
        due: impl Fn(usize, usize) -> Duration,
        tally: &mut Tally,
    ) -> Result<()> {
        let [place_id, chat_id] = [TransformPacket::NAME, ChatPacket::NAME].map(type_id);
        while let Some(Frame { type_id, payload, .. }) = self.reader.next(1024)? {
            if type_id == place_id
                && let Some(place) = TransformPacket::read(payload)
            {
                let (sender, number) = (place.position[0] as usize, place.position[1] as usize);
                for overtaken in std::mem::replace(&mut self.seen[sender][0], number + 1)..=number {
                    let step = (now.saturating_sub(due(sender, overtaken)).as_micros() / STEP) as usize;
                    tally.delays.resize(tally.delays.len().max(step + 1), 0);
                    tally.delays[step] += u64::from(overtaken >= WARM_UP);
                    tally.accounted += 1;
                }
                tally.arrived += 1;
            } else if type_id == chat_id
                && let Some(ChatPacket(text)) = ChatPacket::read(payload)
            {
                let (sender, number) = text.split_once(' ').unwrap_or_default();
                let (sender, number): (usize, usize) = (sender.parse()?, number.parse()?);
                if std::mem::replace(&mut self.seen[sender][1], number + 1) != number {
                    return Err(Error::new("chat was lost or reordered"));
                }
                tally.accounted += 1;
            }
        }
        Ok(())
    }
}

/// Gives the delay at the 99th percentile in milliseconds, and the share of positions that arrived.
pub fn run(address: &str, clients: usize) -> Result<(f64, f64)> {
    let (mut poll, mut players, greeting) = (Poll::new()?, Vec::new(), greeting()?);
    for index in 0..clients {
        let mut stream = std::net::TcpStream::connect(address)?;
        stream.write_all(&greeting).and(stream.set_nodelay(true)).and(stream.set_nonblocking(true))?;
        let mut stream = TcpStream::from_std(stream);
        poll.registry().register(&mut stream, Token(index), Interest::READABLE)?;
        players.push(Player { stream, reader: FrameReader::default(), seen: vec![[0; 2]; clients] });
    }
    std::thread::sleep(Duration::from_millis(500));

    let (start, mut events, mut buffer, mut tally, mut sent) =
        (Instant::now(), Events::with_capacity(16), vec![0; 1 << 18], Tally::default(), 0);
    let due = |sender: usize, number: usize| {
        Duration::from_nanos(INTERVAL.as_nanos() as u64 * (number * clients + sender) as u64 / clients as u64)
    };
    let pairs = clients * (clients - 1);
    while tally.accounted < pairs * (POSITIONS + POSITIONS / CHAT_EVERY) {
        while sent < POSITIONS * clients && start.elapsed() >= due(sent % clients, sent / clients) {
            let (sender, number) = (sent % clients, sent / clients);
            let mut bytes =
                frame(&TransformPacket { position: [sender as f32, number as f32, 0.0], rotation: [0.0; 3] });
            if (number + sender) % CHAT_EVERY == 0 {
                bytes.extend(frame(&ChatPacket(format!("{sender} {}", number / CHAT_EVERY))));
            }
            players[sender].stream.write_all(&bytes)?;
            sent += 1;
        }
        if start.elapsed() > PATIENCE {
            return Err(Error::new("not everything arrived"));
        }
        poll.poll(&mut events, Some(Duration::from_millis(1)))?;
        for player in events.iter().map(|event| event.token().0) {
            let player = &mut players[player];
            loop {
                match player.stream.read(&mut buffer) {
                    Ok(0) => return Err(Error::new("the server closed a connection")),
                    Ok(count) => {
                        player.reader.push(&buffer[..count]);
                        player.take(start.elapsed(), due, &mut tally)?;
                        if count < buffer.len() {
                            break;
                        }
                    }
                    Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                    Err(error) => return Err(error.into()),
                }
            }
        }
    }
    let (all, mut below) = (tally.delays.iter().sum::<u64>(), 0);
    let step = tally
        .delays
        .iter()
        .take_while(|&&count| {
            below += count;
            below * 100 < all * 99
        })
        .count()
        + 1;
    Ok((step as f64 * STEP as f64 / 1000.0, tally.arrived as f64 / (pairs * POSITIONS) as f64))
}
