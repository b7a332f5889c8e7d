//! The `ssh` suite: three hundred players of the platformer on one server, without compression and with it.
//!
//! The server is a process of its own. Each game shows its tick in a corner, so that every frame differs and is sent. The
//! clients share the machine with the server, so they run on one thread and do little but decrypt and count.

use std::borrow::Cow;
use std::io;
use std::path::Path;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::task::{self, Poll, ready};
use std::time::{Duration, Instant};

use runegrid::prelude::*;
use runegrid::ssh::{Access, GUEST_NAME, Limits, Server, ServerOptions};
use runegrid::{Error, Result};
use runegrid_platformer::Platformer;
use russh::client::{self, Handle, Handler, Msg};
use russh::keys::PublicKeyOrCertificate;
use russh::{ChannelId, ChannelWriteHalf, compression};
use tokio::io::{AsyncRead, BufReader, ReadBuf};
use tokio::net::TcpStream;
use tokio::net::tcp::OwnedReadHalf;

use crate::report::Report;
use crate::server_process::ServerProcess;

const PLAYERS: usize = 300;
const CASES: [(&str, compression::Name); 2] =
    [("300", compression::NONE), ("300-zlib", compression::ZLIB_LEGACY)];
const WARM_UP: Duration = Duration::from_secs(4);
const MEASURED: Duration = Duration::from_secs(10);
const TARGET_FRAME_MS: f64 = 1000.0 / 30.0;

const END_OF_FRAME: &[u8] = b"\x1b[?2026l";
/// What a terminal with the kitty keyboard protocol answers to the host's query.
const KITTY_ANSWER: &[u8] = b"\x1b[?31u";
/// Two moves in the kitty keyboard protocol: run right and jump, and then run left and jump.
const MOVES: [&[u8]; 2] =
    [b"\x1b[1;1:3D\x1b[C\x1b[32u\x1b[32;1:3u", b"\x1b[1;1:3C\x1b[D\x1b[32u\x1b[32;1:3u"];
const TIME_PER_MOVE: Duration = Duration::from_millis(300);

pub fn run(report: &Report) -> Result<()> {
    for (case, compression) in CASES {
        if report.wants(case) {
            let folder = tempfile::tempdir()?;
            let server = ServerProcess::start(&["ssh", "--serve", &folder.path().to_string_lossy()])?;
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
            runtime.block_on(measure(report, case, &server, compression))?;
        }
    }
    Ok(())
}

async fn measure(
    report: &Report,
    case: &str,
    server: &ServerProcess,
    compression: compression::Name,
) -> Result<()> {
    let all_received = start_players(server.address(), compression).await?;
    tokio::time::sleep(WARM_UP).await;

    for received in &all_received {
        received.reset();
    }
    let start = Instant::now();
    let cpu_before = server.cpu_seconds();
    tokio::time::sleep(MEASURED).await;
    let cpu_seconds = server.cpu_seconds() - cpu_before;
    let seconds = start.elapsed().as_secs_f64();

    let mut min_frames = f64::MAX;
    let mut total_frames = 0.0;
    let mut total_kilobytes = 0.0;
    for received in all_received {
        let frames = received.frames.load(Ordering::Relaxed) as f64;
        min_frames = min_frames.min(frames);
        total_frames += frames;
        total_kilobytes += received.bytes.load(Ordering::Relaxed) as f64 / 1000.0;
    }
    if min_frames == 0.0 {
        return Err(Error::new("a player was sent no frames"));
    }

    let players = PLAYERS as f64;
    report.row(
        case,
        "slowest_frame_ms",
        1000.0 * seconds / min_frames,
        &[("the target", TARGET_FRAME_MS)],
    )?;
    report.row(case, "mean_frame_ms", 1000.0 * seconds * players / total_frames, &[])?;
    report.row(case, "cpu_us_a_frame", 1e6 * cpu_seconds / total_frames, &[])?;
    report.row(case, "mb_a_player", server.peak_megabytes() / players, &[])?;
    report.row(case, "kb_a_frame", total_kilobytes / total_frames, &[])?;
    report.row(case, "kb_a_second", total_kilobytes / players / seconds, &[])?;
    Ok(())
}

/// Runs the server: prints its address, and serves until the process is killed.
pub fn serve(folder: &Path) -> Result<()> {
    let options = ServerOptions {
        listen: "127.0.0.1:0".to_owned(),
        folder: Some(folder.to_owned()),
        limits: Limits { connections: PLAYERS, per_address: PLAYERS, ..Limits::default() },
        ..ServerOptions::new(Access::Anyone)
    };
    let server = Server::bind(options)?;
    let (name, level) = runegrid_platformer::levels()?.swap_remove(0);
    println!("{}", server.address());

    server.serve(move |_| {
        let mut game = Platformer::of_level(level.clone(), &name);
        with_start(move |cx| {
            game.try_start(cx)?;
            cx.scenes.register("clock", || show_tick);
            cx.scenes.open("clock");
            Ok(())
        })
    })?;
    Ok(())
}

fn show_tick(cx: &mut Context) {
    cx.screen.print((0, 0), cx.time.tick.to_string(), Color::WHITE);
}

/// Logs everybody in, and then starts their games. They play until the runtime is dropped.
async fn start_players(address: &str, compression: compression::Name) -> Result<Vec<Arc<Received>>> {
    let mut config = client::Config::default();
    config.preferred.compression = Cow::Owned(vec![compression]);
    let config = Arc::new(config);

    let mut all_received = Vec::new();
    let mut players = Vec::new();
    for _ in 0..PLAYERS {
        let received = Arc::new(Received::default());
        players.push(Player::log_in(address, Arc::clone(&config), Arc::clone(&received)).await?);
        all_received.push(received);
    }
    for (index, player) in players.into_iter().enumerate() {
        // Real players do not all press their keys at the same moment.
        let delay = TIME_PER_MOVE * index as u32 / PLAYERS as u32;
        // A player whose connection fails gets no more frames, which the figures show.
        tokio::spawn(player.play(delay));
    }
    Ok(all_received)
}

/// What one player has been sent.
#[derive(Default)]
struct Received {
    frames: AtomicUsize,
    /// The bytes on the wire, with SSH's own.
    bytes: AtomicUsize,
}

impl Received {
    fn reset(&self) {
        self.frames.store(0, Ordering::Relaxed);
        self.bytes.store(0, Ordering::Relaxed);
    }
}

struct Player {
    /// The connection lasts as long as this does.
    _session: Handle<FrameCounter>,
    channel: ChannelWriteHalf<Msg>,
}

impl Player {
    async fn log_in(address: &str, config: Arc<client::Config>, received: Arc<Received>) -> Result<Self> {
        let socket = TcpStream::connect(address).await?;
        socket.set_nodelay(true)?;
        let (socket, writer) = socket.into_split();
        // Without the buffer, russh makes two system calls for each packet.
        let reader = BufReader::new(ByteCounter { socket, received: Arc::clone(&received) });
        let stream = tokio::io::join(reader, writer);

        let mut session = client::connect_stream(config, stream, FrameCounter { received }).await?;
        session.authenticate_none(GUEST_NAME).await?;
        // The handler is given the output, so the half that reads is not needed.
        let (_, channel) = session.channel_open_session().await?.split();
        Ok(Self { _session: session, channel })
    }

    async fn play(self, delay: Duration) -> Result<(), russh::Error> {
        tokio::time::sleep(delay).await;
        let wants_reply = false;
        self.channel.request_pty(wants_reply, "xterm-direct", 80, 24, 0, 0, &[]).await?;
        self.channel.request_shell(wants_reply).await?;
        self.channel.data_bytes(KITTY_ANSWER).await?;

        let mut turns = tokio::time::interval(TIME_PER_MOVE);
        loop {
            for keys in MOVES {
                turns.tick().await;
                self.channel.data_bytes(keys).await?;
            }
        }
    }
}

struct FrameCounter {
    received: Arc<Received>,
}

impl Handler for FrameCounter {
    type Error = russh::Error;

    /// Accepts any key, since the server is our own.
    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }

    async fn data(&mut self, _: ChannelId, bytes: &[u8], _: &mut client::Session) -> Result<(), Self::Error> {
        // The server starts a new packet for each frame, so only the end of a packet need be looked at.
        if bytes.ends_with(END_OF_FRAME) {
            self.received.frames.fetch_add(1, Ordering::Relaxed);
        }
        Ok(())
    }
}

struct ByteCounter {
    socket: OwnedReadHalf,
    received: Arc<Received>,
}

impl AsyncRead for ByteCounter {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut task::Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        let length_before = buffer.filled().len();
        ready!(Pin::new(&mut self.socket).poll_read(cx, buffer))?;
        self.received.bytes.fetch_add(buffer.filled().len() - length_before, Ordering::Relaxed);
        Poll::Ready(Ok(()))
    }
}
