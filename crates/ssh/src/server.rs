//! Listening, accepting connections, and stopping.

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use runegrid_engine::Scene;
use runegrid_remote::address_group;
use runegrid_run::signals;
use russh::keys::HashAlg;
use tokio::net::TcpStream;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use crate::connection::serve_player;
use crate::error::SshError;
use crate::login::{PendingLogins, log_in};
use crate::options::{ServerOptions, Visitor};
use crate::revocation::RevocationCheck;
use crate::state::ServerState;

/// How long games may take to save when the server stops.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(10);
/// How often the server looks for a signal and, as it stops, for games that have not ended.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// An SSH server, which gives each connection a game of its own.
///
/// [`bind`](Self::bind) reads the keys and opens the port, so that a mistake shows before anybody connects.
/// [`serve`](Self::serve) then runs until the process gets a signal such as Ctrl+C, and calls a factory for each [`Visitor`].
///
/// Each game has its own thread, screen size and colour depth, and each key has its own saves. All the games share whatever the
/// factory holds. A game can read only [`ServerOptions::assets`], and `cx.may_use_network()` is false. That is no sandbox: your
/// own code can still open files.
///
/// ```
/// use std::sync::atomic::{AtomicU32, Ordering};
///
/// use runegrid::prelude::*;
/// use runegrid::ssh::{Access, Server, ServerOptions, SshError};
///
/// fn greet_visitors(server: Server) -> Result<(), SshError> {
///     let visits = AtomicU32::new(1);
///     server.serve(move |visitor| {
///         let number = visits.fetch_add(1, Ordering::Relaxed);
///         let greeting = format!("Hello, {}. You are number {number}.", visitor.name);
///         move |cx: &mut Context| {
///             cx.screen.print((2, 1), &greeting, Color::GOLD);
///             cx.wait();
///         }
///     })
/// }
///
/// let folder = tempfile::tempdir()?;
/// let server = Server::bind(ServerOptions {
///     listen: "127.0.0.1:0".to_owned(),
///     folder: Some(folder.path().to_owned()),
///     ..ServerOptions::new(Access::Anyone)
/// })?;
/// assert_ne!(server.address().port(), 0);
/// assert!(server.fingerprint().starts_with("SHA256:"));
/// // A real program goes on with `greet_visitors(server)?`, which returns at Ctrl+C.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    state: ServerState,
}

impl Server {
    /// Reads the authorised keys and the host key, and listens. If there is no host key yet, it makes one.
    ///
    /// # Errors
    ///
    /// - [`SshError::Keys`] if the file of [`Access::Keys`](crate::Access::Keys) cannot be read, has no key or has a bad line;
    ///   if the host key cannot be made or read, or others can read it; or if the folder for saves cannot be made.
    /// - [`SshError::Listen`] if the address is malformed, is not this computer's, or is in use.
    pub fn bind(options: ServerOptions) -> Result<Self, SshError> {
        let state = ServerState::open(options)?;
        let address = state.options.listen.clone();
        Self::listen(state).map_err(|cause| SshError::Listen { address, cause })
    }

    fn listen(state: ServerState) -> io::Result<Self> {
        let listener = TcpListener::bind(&state.options.listen)?;
        listener.set_nonblocking(true)?;
        Ok(Self { address: listener.local_addr()?, listener, state })
    }

    /// The address that the server listens on, with the real port if the system chose it.
    #[doc(alias = "local_addr")]
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The fingerprint of the server's host key, as an SSH client shows it the first time that it connects.
    pub fn fingerprint(&self) -> String {
        let host_key = &self.state.ssh_config.keys[0];
        host_key.public_key().fingerprint(HashAlg::Sha256).to_string()
    }

    /// Serves games until the process is [told to end](runegrid_run::signals), and then ends them all, so that they save.
    ///
    /// `factory` makes each player's game, on that game's own thread, and may hold what all of them share. A panic or a
    /// failure ends only the game that it is in, and goes to the `log` crate.
    ///
    /// # Errors
    ///
    /// [`SshError::Listen`] if the server's threads cannot be started, or its signal handlers cannot be installed.
    pub fn serve<S: Scene>(
        self,
        factory: impl Fn(&Visitor) -> S + Send + Sync + 'static,
    ) -> Result<(), SshError> {
        let address = self.address.to_string();
        self.serve_until_signal(factory).map_err(|cause| SshError::Listen { address, cause })
    }

    fn serve_until_signal<S: Scene>(
        self,
        factory: impl Fn(&Visitor) -> S + Send + Sync + 'static,
    ) -> io::Result<()> {
        let is_stopped = Arc::new(AtomicBool::new(false));
        let _signal_guard = signals::listen({
            let is_stopped = Arc::clone(&is_stopped);
            move |_signal| is_stopped.store(true, Ordering::Relaxed)
        })?;

        let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            let mut connections = Connections::new(self.state);
            let factory = Arc::new(factory);
            while !is_stopped.load(Ordering::Relaxed) {
                connections.tidy_up();
                match timeout(POLL_INTERVAL, listener.accept()).await {
                    Ok(Ok((stream, from))) => connections.add(stream, from, Arc::clone(&factory)),
                    // The process is out of file descriptors, for now.
                    Ok(Err(_accept_error)) => sleep(POLL_INTERVAL).await,
                    Err(_timed_out) => {}
                }
            }
            if timeout(SHUTDOWN_TIMEOUT, connections.close_all()).await.is_err() {
                log::warn!(target: "ssh", "some games did not end in time");
            }
            Ok(())
        })
    }
}

/// The connections of a server that is running.
struct Connections {
    server: Arc<ServerState>,
    pending_logins: PendingLogins,
    /// A task for each connection, which lasts from its login to its end.
    tasks: JoinSet<()>,
    revocation_check: RevocationCheck,
}

impl Connections {
    fn new(server: ServerState) -> Self {
        Self {
            server: Arc::new(server),
            pending_logins: PendingLogins::default(),
            tasks: JoinSet::new(),
            revocation_check: RevocationCheck::new(),
        }
    }

    fn add<S: Scene>(
        &mut self,
        stream: TcpStream,
        from: SocketAddr,
        factory: Arc<impl Fn(&Visitor) -> S + Send + Sync + 'static>,
    ) {
        // The login is a task of its own, so that it can be aborted with no risk to a game.
        let address = address_group(from.ip());
        let login = tokio::spawn(log_in(stream, address, Arc::clone(&self.server)));
        self.pending_logins.add(address, login.abort_handle(), &self.server.options.limits);

        let server = Arc::clone(&self.server);
        self.tasks.spawn(async move {
            let Ok(Ok(client)) = login.await else {
                log::info!(target: "ssh", "{from} was refused, or left before playing");
                return;
            };
            // An error only cuts this connection short. A game that has begun logs why it has ended.
            _ = serve_player(client, from, server, factory).await;
        });
    }

    /// Forgets the connections that have ended, and ends the games of keys that may no longer play.
    fn tidy_up(&mut self) {
        while self.tasks.try_join_next().is_some() {}
        if let Some(authorized_keys) = &self.server.authorized_keys {
            self.revocation_check.run_if_due(authorized_keys, &self.server.players);
        }
    }

    /// Ends every game, and waits until all have saved.
    async fn close_all(self) {
        self.server.players.close();
        self.pending_logins.abort_all();
        self.tasks.join_all().await;
        // A game whose connection is gone may still be saving.
        while !self.server.players.slots().is_empty() {
            sleep(POLL_INTERVAL).await;
        }
    }
}
