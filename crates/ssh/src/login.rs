//! A connection, from when it is accepted until it asks for a game.

use std::collections::VecDeque;
use std::io;
use std::net::{IpAddr, Shutdown};
use std::sync::Arc;
use std::time::Duration;

use russh::server::{RunningSession, run_stream};
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio::task::AbortHandle;
use tokio::time::timeout;

use crate::handler::{ConnectionHandler, ShellRequest};
use crate::options::Limits;
use crate::state::ServerState;
use crate::throttle::Throttle;

/// How long a client may take to hang up, once it has been refused or its game is over.
pub(crate) const LINGER_TIME: Duration = Duration::from_secs(3);

/// Closes a socket when it is dropped, though russh's own task still has it.
pub(crate) struct SocketGuard(std::net::TcpStream);

impl SocketGuard {
    /// Returns the stream, with a guard for it.
    fn attach(stream: TcpStream) -> io::Result<(TcpStream, Self)> {
        let stream = stream.into_std()?;
        let guard = Self(stream.try_clone()?);
        Ok((TcpStream::from_std(stream)?, guard))
    }
}

impl Drop for SocketGuard {
    fn drop(&mut self) {
        // It fails only if the socket is closed already.
        _ = self.0.shutdown(Shutdown::Both);
    }
}

/// A client that has logged in, and has asked for a game.
pub(crate) struct LoggedIn {
    pub(crate) socket_guard: SocketGuard,
    pub(crate) session: RunningSession<ConnectionHandler>,
    pub(crate) shell: ShellRequest,
}

/// Runs the SSH protocol on `stream` until its client asks for a game. It fails if the client leaves, is refused or is too slow.
pub(crate) async fn log_in(
    stream: TcpStream,
    address: IpAddr,
    server: Arc<ServerState>,
) -> Result<LoggedIn, russh::Error> {
    timeout(server.options.limits.login_time, wait_for_shell_request(stream, address, &server)).await?
}

async fn wait_for_shell_request(
    stream: TcpStream,
    address: IpAddr,
    server: &ServerState,
) -> Result<LoggedIn, russh::Error> {
    stream.set_nodelay(true)?;
    let (stream, socket_guard) = SocketGuard::attach(stream)?;
    let (reader, writer) = stream.into_split();
    let stream = tokio::io::join(Throttle::new(reader, &server.options.limits), writer);

    let (shell_sender, shell_receiver) = oneshot::channel();
    let handler =
        ConnectionHandler::new(server.authorized_keys.clone(), server.options.limits, address, shell_sender);
    let session = run_stream(Arc::clone(&server.ssh_config), stream, handler).await?;

    let Ok(shell) = shell_receiver.await else {
        // The handler has gone, but the session may still have a refusal to send.
        timeout(LINGER_TIME, session).await??;
        return Err(russh::Error::Disconnect);
    };
    Ok(LoggedIn { socket_guard, session, shell })
}

struct PendingLogin {
    address: IpAddr,
    task: AbortHandle,
}

/// The connections that have not yet begun to play, oldest first.
#[derive(Default)]
pub(crate) struct PendingLogins(VecDeque<PendingLogin>);

impl PendingLogins {
    /// Adds a login. If there are too many, the oldest is closed, so that silent connections cannot keep players out.
    pub(crate) fn add(&mut self, address: IpAddr, task: AbortHandle, limits: &Limits) {
        self.0.retain(|login| !login.task.is_finished());
        if let Some(index) = self.index_to_evict(address, limits)
            && let Some(evicted) = self.0.remove(index)
        {
            evicted.task.abort();
        }
        self.0.push_back(PendingLogin { address, task });
    }

    /// Chooses a login to close, if a limit has been reached. An address that is at its own limit loses its own oldest login.
    fn index_to_evict(&self, address: IpAddr, limits: &Limits) -> Option<usize> {
        let from_address = self.0.iter().filter(|login| login.address == address).count();
        if from_address >= limits.per_address {
            self.0.iter().position(|login| login.address == address)
        } else if self.0.len() >= limits.connections {
            Some(0)
        } else {
            None
        }
    }

    pub(crate) fn abort_all(self) {
        for login in self.0 {
            login.task.abort();
        }
    }
}
