//! The `ssh` suite: a hundred players of the platformer, on one server.
//!
//! The server is a process of its own. Each game shows its tick in a corner, so that every frame differs and is sent.

use std::sync::Arc;
use std::time::{Duration, Instant};

use runegrid::prelude::*;
use runegrid::ssh::{Access, GUEST_NAME, Limits, Server, ServerOptions};
use runegrid::{Error, Result};
use runegrid_platformer::Platformer;
use russh::ChannelMsg;
use russh::client::{self, Handler};
use russh::keys::PublicKeyOrCertificate;

use crate::net::{Running, megabytes};
use crate::report::Report;

const PLAYERS: usize = 100;
const WARM_UP: Duration = Duration::from_secs(6);
const MEASURED: Duration = Duration::from_secs(10);
const END_OF_FRAME: &[u8] = b"\x1b[?2026l";
/// In kitty's protocol: right and a jump, and then left and a jump.
const MOVES: [&[u8]; 2] =
    [b"\x1b[1;1:3D\x1b[C\x1b[32u\x1b[32;1:3u", b"\x1b[1;1:3C\x1b[D\x1b[32u\x1b[32;1:3u"];

/// Prints its address, and runs until it is killed.
pub fn serve(folder: &std::path::Path) -> Result<()> {
    let options = ServerOptions {
        listen: "127.0.0.1:0".to_owned(),
        folder: Some(folder.to_owned()),
        limits: Limits { per_address: PLAYERS, ..Limits::default() },
        ..ServerOptions::new(Access::Anyone)
    };
    let (server, (name, level)) = (Server::bind(options)?, runegrid_platformer::levels()?.swap_remove(0));
    println!("{}", server.address());
    let clock = |cx: &mut Context| _ = cx.screen.print((0, 0), cx.time.tick.to_string(), Color::WHITE);
    Ok(server.serve(move |_| {
        let mut game = Platformer::of_level(level.clone(), &name);
        with_start(move |cx| {
            game.start(cx);
            cx.scenes.register("clock", move || clock);
            cx.scenes.open("clock");
            Result::<()>::Ok(())
        })
    })?)
}

struct Trusting;

impl Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

/// The frames and the bytes that came in the measured time.
async fn play(address: String, start: Instant) -> Result<[usize; 2], russh::Error> {
    let mut config = client::Config::default();
    config.nodelay = true;
    let mut session = client::connect(Arc::new(config), address, Trusting).await?;
    session.authenticate_none(GUEST_NAME).await?;
    let mut channel = session.channel_open_session().await?;
    channel.request_pty(false, "xterm-direct", 80, 24, 0, 0, &[]).await?;
    channel.request_shell(false).await?;
    channel.data_bytes(&b"\x1b[?31u"[..]).await?;
    let (mut counts, mut turn) = ([0; 2], usize::MAX);
    while start.elapsed() < WARM_UP + MEASURED {
        let now = start.elapsed().as_millis() as usize / 300;
        if std::mem::replace(&mut turn, now) != now {
            channel.data_bytes(MOVES[now % 2]).await?;
        }
        match tokio::time::timeout(Duration::from_secs(5), channel.wait()).await {
            Ok(Some(ChannelMsg::Data { data })) if start.elapsed() > WARM_UP => {
                counts = [
                    counts[0] + data.windows(END_OF_FRAME.len()).filter(|part| *part == END_OF_FRAME).count(),
                    counts[1] + data.len(),
                ];
            }
            Ok(Some(_)) => {}
            _ => return Err(russh::Error::Disconnect),
        }
    }
    Ok(counts)
}

pub fn run(report: &mut Report) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (server, address) = Running::start(&["ssh", "--serve", &folder.path().to_string_lossy()])?;
    let counts = tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let start = Instant::now();
        tokio::task::JoinSet::from_iter((0..PLAYERS).map(|_| play(address.clone(), start))).join_all().await
    });
    let counts = counts
        .into_iter()
        .collect::<Result<Vec<_>, _>>()
        .map_err(|error| Error::new(format!("a player failed: {error}")))?;
    let (slowest, bytes) = (
        counts.iter().map(|count| count[0]).min().unwrap_or(0),
        counts.iter().map(|count| count[1]).sum::<usize>(),
    );
    report.row("100", "slowest_frame_ms", 1000.0 * MEASURED.as_secs_f64() / slowest as f64, &[])?;
    report.row("100", "mb_a_player", megabytes(&server) / PLAYERS as f64, &[])?;
    Ok(report.row(
        "100",
        "kb_a_second",
        bytes as f64 / 1000.0 / PLAYERS as f64 / MEASURED.as_secs_f64(),
        &[],
    )?)
}
