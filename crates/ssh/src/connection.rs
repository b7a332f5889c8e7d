//! A connection that has logged in: starting its game, and carrying the game's output to the player.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use runegrid_engine::Scene;
use runegrid_terminal::{Painter, Session};
use russh::server::{Msg, RunningSession};
use russh::{ChannelWriteHalf, Error};
use tokio::sync::{mpsc, oneshot};
use tokio::time::timeout;

use crate::end_reason::EndReason;
use crate::game_thread::GameThread;
use crate::handler::{ConnectionHandler, EXIT_FAILURE, EXIT_SUCCESS, ShellRequest};
use crate::login::{LINGER_TIME, LoggedIn};
use crate::mailbox::Mailbox;
use crate::options::Visitor;
use crate::players::{PlayerSlot, Refusal};
use crate::state::ServerState;

/// Gives a client its game, or tells it why it cannot play. The connection is closed when this returns.
pub(crate) async fn serve_player<S: Scene>(
    client: LoggedIn,
    from: SocketAddr,
    server: Arc<ServerState>,
    factory: Arc<impl Fn(&Visitor) -> S + Send + Sync + 'static>,
) -> Result<(), Error> {
    let LoggedIn { socket_guard: _socket_guard, session, shell } = client;
    let ShellRequest { game: request, channel } = shell;
    let connection = Connection { session, channel, stall_time: server.options.limits.stall_time };

    let admitted =
        server.players.admit(request.address, request.visitor.key.clone(), Arc::clone(&request.mailbox));
    let slot = match admitted {
        Ok(slot) => slot,
        Err(refusal) => {
            log::warn!(target: "ssh", "{from} is turned away: {refusal}");
            return timeout(LINGER_TIME, connection.refuse(refusal)).await?;
        }
    };
    log::info!(target: "ssh", "{from} plays as {}", request.visitor.name);

    let terminal = Session::new(request.size, |name| request.environment.get(name).cloned(), Instant::now())
        .with_max_size(server.options.limits.screen);
    let prepare_terminal = [Painter::ENTER, &terminal.queries()].concat();
    connection.send(prepare_terminal).await.map_err(|_| Error::Disconnect)?;

    let (output, frames) = mpsc::unbounded_channel();
    let game = GameThread { request, server, output };
    let ended = spawn_game(game, terminal, factory, Arc::clone(&slot), from)?;
    if let Err(reason) = connection.send_frames(frames, &slot.mailbox).await {
        slot.mailbox.end_game(reason);
        return Err(Error::Disconnect);
    }
    timeout(LINGER_TIME, connection.close_after_game(ended)).await?
}

/// Starts a game's thread. The receiver gets the reason for the game's end, or `None` if the player quit.
///
/// The thread holds the slot, so that a stuck game still counts against the limits, and stuck threads cannot pile up.
fn spawn_game<S: Scene>(
    game: GameThread,
    terminal: Session,
    factory: Arc<impl Fn(&Visitor) -> S + Send + Sync + 'static>,
    slot: Arc<PlayerSlot>,
    from: SocketAddr,
) -> io::Result<oneshot::Receiver<Option<EndReason>>> {
    let (end_sender, end_receiver) = oneshot::channel();
    std::thread::Builder::new().name("ssh game".to_owned()).spawn(move || {
        slot.intern_quota.apply_to_thread();
        let end_reason = game.run(terminal, &*factory);
        match end_reason {
            Some(reason) => log::info!(target: "ssh", "{from} is gone: {reason}"),
            None => log::info!(target: "ssh", "{from} is gone: left"),
        }
        // It fails only if the connection has ended first.
        _ = end_sender.send(end_reason);
    })?;
    Ok(end_receiver)
}

struct Connection {
    session: RunningSession<ConnectionHandler>,
    channel: ChannelWriteHalf<Msg>,
    stall_time: Duration,
}

impl Connection {
    async fn send(&self, bytes: Vec<u8>) -> Result<(), EndReason> {
        match timeout(self.stall_time, self.channel.data_bytes(bytes)).await {
            Ok(Ok(())) => Ok(()),
            Ok(Err(_channel_error)) => Err(EndReason::ConnectionLost),
            Err(_timed_out) => Err(EndReason::OutputStalled),
        }
    }

    /// Sends the game's output until it has no more.
    async fn send_frames(
        &self,
        mut frames: mpsc::UnboundedReceiver<Vec<u8>>,
        mailbox: &Mailbox,
    ) -> Result<(), EndReason> {
        while let Some(frame) = frames.recv().await {
            self.send(frame).await?;
            mailbox.mark_output_sent();
        }
        Ok(())
    }

    async fn refuse(self, refusal: Refusal) -> Result<(), Error> {
        self.channel.data_bytes(format!("{refusal}\r\n").into_bytes()).await?;
        self.close(EXIT_FAILURE).await
    }

    async fn close_after_game(self, ended: oneshot::Receiver<Option<EndReason>>) -> Result<(), Error> {
        let end_reason = ended.await.map_err(|_| Error::Disconnect)?;
        let exit_status = if end_reason.is_some() { EXIT_FAILURE } else { EXIT_SUCCESS };
        self.close(exit_status).await
    }

    /// Closes the channel, and waits for the client to hang up.
    async fn close(self, exit_status: u32) -> Result<(), Error> {
        self.channel.exit_status(exit_status).await?;
        self.channel.close().await?;
        self.session.await
    }
}
