//! The `ssh` suite: a hundred players of the platformer, on one server.
//!
//! The server is a process of its own. Each game shows its tick in a corner, so that every frame differs and is sent.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use runegrid::prelude::*;
use runegrid::ssh::{Access, GUEST_NAME, Limits, Server, ServerOptions};
use runegrid::{Error, Result};
use runegrid_platformer::Platformer;
use russh::ChannelMsg;
use russh::client::{self, Handler};
use russh::keys::PublicKeyOrCertificate;
use tokio::task::JoinSet;

use crate::report::Report;
use crate::server_process::ServerProcess;

const PLAYERS: usize = 100;
const WARM_UP: Duration = Duration::from_secs(6);
const MEASURED: Duration = Duration::from_secs(10);
/// A player who receives nothing for this long has failed.
const SILENCE_TIMEOUT: Duration = Duration::from_secs(5);

const END_OF_FRAME: &[u8] = b"\x1b[?2026l";
/// What a terminal with the kitty keyboard protocol answers to the host's query.
const KITTY_ANSWER: &[u8] = b"\x1b[?31u";
/// Two moves in the kitty keyboard protocol: run right and jump, and then run left and jump.
const MOVES: [&[u8]; 2] =
    [b"\x1b[1;1:3D\x1b[C\x1b[32u\x1b[32;1:3u", b"\x1b[1;1:3C\x1b[D\x1b[32u\x1b[32;1:3u"];
const MILLISECONDS_PER_MOVE: usize = 300;

pub fn run(report: &Report) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let server = ServerProcess::start(&["ssh", "--serve", &folder.path().to_string_lossy()])?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcomes = runtime.block_on(play_all(server.address()));
    drop(runtime);

    let mut min_frames = usize::MAX;
    let mut total_bytes = 0;
    for outcome in outcomes {
        let received = outcome.map_err(|error| Error::new(format!("a player failed: {error}")))?;
        min_frames = min_frames.min(received.frames);
        total_bytes += received.bytes;
    }

    let seconds = MEASURED.as_secs_f64();
    report.row("100", "slowest_frame_ms", 1000.0 * seconds / min_frames as f64, &[])?;
    report.row("100", "mb_a_player", server.peak_megabytes() / PLAYERS as f64, &[])?;
    report.row("100", "kb_a_second", total_bytes as f64 / 1000.0 / PLAYERS as f64 / seconds, &[])?;
    Ok(())
}

/// Runs the server: prints its address, and serves until the process is killed.
pub fn serve(folder: &Path) -> Result<()> {
    let options = ServerOptions {
        listen: "127.0.0.1:0".to_owned(),
        folder: Some(folder.to_owned()),
        limits: Limits { per_address: PLAYERS, ..Limits::default() },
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

/// A client that accepts any server's key, since the server is our own.
struct TrustingClient;

impl Handler for TrustingClient {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

/// What one player received in the measured time.
#[derive(Default)]
struct Received {
    frames: usize,
    bytes: usize,
}

async fn play_all(address: &str) -> Vec<Result<Received, russh::Error>> {
    let start = Instant::now();
    let mut players = JoinSet::new();
    for _ in 0..PLAYERS {
        players.spawn(play(address.to_owned(), start));
    }
    players.join_all().await
}

async fn play(address: String, start: Instant) -> Result<Received, russh::Error> {
    let mut config = client::Config::default();
    config.nodelay = true;
    let mut session = client::connect(Arc::new(config), address, TrustingClient).await?;
    session.authenticate_none(GUEST_NAME).await?;

    let mut channel = session.channel_open_session().await?;
    let wants_reply = false;
    channel.request_pty(wants_reply, "xterm-direct", 80, 24, 0, 0, &[]).await?;
    channel.request_shell(wants_reply).await?;
    channel.data_bytes(KITTY_ANSWER).await?;

    let mut received = Received::default();
    let mut last_turn = None;
    while start.elapsed() < WARM_UP + MEASURED {
        let turn = start.elapsed().as_millis() as usize / MILLISECONDS_PER_MOVE;
        if last_turn != Some(turn) {
            last_turn = Some(turn);
            channel.data_bytes(MOVES[turn % MOVES.len()]).await?;
        }

        let Ok(Some(message)) = tokio::time::timeout(SILENCE_TIMEOUT, channel.wait()).await else {
            return Err(russh::Error::Disconnect);
        };
        if let ChannelMsg::Data { data } = message
            && start.elapsed() > WARM_UP
        {
            received.frames += data.windows(END_OF_FRAME.len()).filter(|&part| part == END_OF_FRAME).count();
            received.bytes += data.len();
        }
    }
    Ok(received)
}
