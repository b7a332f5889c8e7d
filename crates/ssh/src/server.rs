//! Taking connections, and carrying each game's frames to its player.

use std::collections::VecDeque;
use std::net::{Shutdown, SocketAddr, TcpListener};
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use runegrid_engine::Scene;
use runegrid_terminal::Painter;
use russh::keys::HashAlg;
use russh::server::{Config, RunningSession, run_stream};
use russh::{MethodKind, MethodSet};
use signal_hook::consts::{SIGINT, SIGTERM};
use tokio::net::TcpStream;
use tokio::sync::{Semaphore, mpsc, oneshot};
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::{sleep, timeout};

use crate::door::{Arrival, Door};
use crate::options::{Access, ServerOptions, Visitor};
use crate::play::Line;
use crate::saves::Vault;
use crate::{SshError, keys};

/// For how long a client may take to hang up once its game is over.
const LINGER: Duration = Duration::from_secs(3);
/// For how long games may take to save when the server stops.
const GRACE: Duration = Duration::from_secs(10);
/// How often a signal is looked for.
const PAUSE: Duration = Duration::from_millis(100);

/// A port that is listened on, with its keys read.
///
/// ```no_run
/// # use runegrid_ssh::*;
/// let server = Server::bind(ServerOptions::new(Access::Keys("players.pub".into())))?;
/// server.serve(|_visitor| runegrid_engine::Context::wait)?;
/// # Ok::<(), SshError>(())
/// ```
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    house: House,
}

/// What all connections share.
struct House {
    config: Arc<Config>,
    keys: Option<Arc<[String]>>,
    vault: Arc<Vault>,
    options: ServerOptions,
    places: Arc<Semaphore>,
    lines: Mutex<Vec<Weak<Line>>>,
}

impl Server {
    /// Reads the keys, or makes the host's, and listens.
    pub fn bind(options: ServerOptions) -> Result<Self, SshError> {
        let keys = if let Access::Keys(file) = &options.access {
            Some(keys::authorised(file)?.into())
        } else {
            None
        };
        let homeless = || SshError::Keys {
            file: "host_key".into(),
            cause: "this user has no folder for data, so name one".to_owned(),
        };
        let folder = options
            .folder
            .clone()
            .or_else(|| Some(dirs::data_dir()?.join("runegrid").join("ssh")))
            .ok_or_else(homeless)?;
        let mut config = Config::default();
        config.keys = vec![keys::host_key(&folder.join("host_key"))?];
        config.methods = MethodSet::from(&[MethodKind::PublicKey][..]);
        // A client begins by trying with no key, and then offers each of its own.
        config.auth_rejection_time = Duration::from_millis(100);
        config.window_size = 64 << 10;
        config.max_channels = 1;
        // A game times its player, and a stalled line is timed by its frames.
        config.inactivity_timeout = None;
        config.keepalive_interval = Some(Duration::from_secs(20));
        config.nodelay = true;
        let saves = folder.join("saves");
        let vault =
            Vault::open(&saves).map_err(|cause| SshError::Keys { file: saves, cause: cause.to_string() })?;
        let places = Arc::new(Semaphore::new(options.limits.connections.min(Semaphore::MAX_PERMITS)));
        let listen = || {
            let listener = TcpListener::bind(&options.listen)?;
            listener.set_nonblocking(true)?;
            Ok((listener.local_addr()?, listener))
        };
        let (address, listener) =
            listen().map_err(|cause| SshError::Listen { address: options.listen.clone(), cause })?;
        Ok(Self {
            listener,
            address,
            house: House {
                config: Arc::new(config),
                keys,
                vault: Arc::new(vault),
                options,
                places,
                lines: Mutex::default(),
            },
        })
    }

    /// Where it listens, with the real port.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Its key's fingerprint, as a client shows it the first time.
    pub fn fingerprint(&self) -> String {
        self.house.config.keys[0].public_key().fingerprint(HashAlg::Sha256).to_string()
    }

    /// Serves until Ctrl+C or SIGTERM, and then ends every game, so that they save. `factory` makes each player's game, on
    /// that game's own thread, and may hold what all of them share. A panic ends only the game that it is in.
    pub fn serve<S: Scene>(
        self,
        factory: impl Fn(&Visitor) -> S + Send + Sync + 'static,
    ) -> Result<(), SshError> {
        let fault = |cause| SshError::Listen { address: self.address.to_string(), cause };
        let is_stopped = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            // A second one kills.
            signal_hook::flag::register_conditional_default(signal, Arc::clone(&is_stopped))
                .map_err(fault)?;
            signal_hook::flag::register(signal, Arc::clone(&is_stopped)).map_err(fault)?;
        }
        let (house, factory) = (Arc::new(self.house), Arc::new(factory));
        tokio::runtime::Builder::new_multi_thread().enable_all().build().map_err(fault)?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener).map_err(fault)?;
            let (mut logins, mut visits) = (VecDeque::<AbortHandle>::new(), JoinSet::new());
            while !is_stopped.load(Ordering::Relaxed) {
                while visits.try_join_next().is_some() {}
                match timeout(PAUSE, listener.accept()).await {
                    Ok(Ok((stream, from))) => {
                        // The oldest makes room, so that silent strangers cannot keep players out.
                        logins.retain(|login| !login.is_finished());
                        if logins.len() >= house.options.limits.connections {
                            logins.pop_front().inspect(AbortHandle::abort);
                        }
                        let login = tokio::spawn(log_in(stream, Arc::clone(&house)));
                        logins.push_back(login.abort_handle());
                        let (house, factory) = (Arc::clone(&house), Arc::clone(&factory));
                        visits.spawn(async move {
                            match login.await {
                                Ok(Some(guest)) => _ = attend(guest, from, house, factory).await,
                                _ => log::info!(target: "ssh", "{from} was refused, or left before playing"),
                            }
                        });
                    }
                    // The process is out of files, for now.
                    Ok(Err(_)) => sleep(PAUSE).await,
                    Err(_) => {}
                }
            }
            house.places.close();
            logins.iter().for_each(AbortHandle::abort);
            house
                .lines
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .iter()
                .filter_map(Weak::upgrade)
                .for_each(|line| line.end("the server has stopped"));
            // A game whose connection is gone may still be saving.
            let ended = async {
                visits.join_all().await;
                while Arc::strong_count(&factory) > 1 {
                    sleep(PAUSE).await;
                }
            };
            _ = timeout(GRACE, ended).await;
            Ok(())
        })
    }
}

/// Closes a socket, though russh's own task still has it.
struct Hangup(std::net::TcpStream);

impl Drop for Hangup {
    fn drop(&mut self) {
        _ = self.0.shutdown(Shutdown::Both);
    }
}

type Guest = (Hangup, RunningSession<Door>, Arrival);

async fn log_in(stream: TcpStream, house: Arc<House>) -> Option<Guest> {
    stream.set_nodelay(true).ok()?;
    let (stream, limits) = (stream.into_std().ok()?, house.options.limits);
    let (hangup, stream) = (Hangup(stream.try_clone().ok()?), TcpStream::from_std(stream).ok()?);
    let (arrival, arrived) = oneshot::channel();
    let login = async {
        let door = Door::new(house.keys.clone(), limits, arrival);
        let session = run_stream(Arc::clone(&house.config), stream, door).await.ok()?;
        match arrived.await {
            Ok(arrival) => Some((hangup, session, arrival)),
            // It may still have a refusal to send.
            Err(_) => timeout(LINGER, session).await.ok().and(None),
        }
    };
    timeout(limits.login_time, login).await.ok()?
}

async fn attend<S: Scene>(
    (_hangup, session, (visit, channel)): Guest,
    from: SocketAddr,
    house: Arc<House>,
    factory: Arc<impl Fn(&Visitor) -> S + Send + Sync + 'static>,
) -> Option<()> {
    let (line, name, limits) = (Arc::clone(&visit.line), visit.visitor.name.clone(), house.options.limits);
    {
        let mut lines = house.lines.lock().unwrap_or_else(PoisonError::into_inner);
        lines.retain(|line| line.strong_count() > 0);
        lines.push(Arc::downgrade(&line));
    }
    let Ok(place) = Arc::clone(&house.places).try_acquire_owned() else {
        log::warn!(target: "ssh", "{from} is turned away: the server is full");
        let farewell = async {
            channel.data_bytes(&b"The server is full. Try again later.\r\n"[..]).await.ok()?;
            channel.exit_status(1).await.ok()?;
            channel.close().await.ok()?;
            session.await.ok()
        };
        return timeout(LINGER, farewell).await.ok()?;
    };
    let ((frames, mut to_send), (ended, ending)) = (mpsc::unbounded_channel(), oneshot::channel());
    log::info!(target: "ssh", "{from} plays as {name}");
    let place = Arc::new(place);
    let own_place = Arc::clone(&place);
    let play = move || {
        // A game that is stuck keeps its place, so that there cannot be ever more of them.
        let _place = own_place;
        _ = frames.send([Painter::ENTER, Painter::QUERIES].concat());
        let played = panic::catch_unwind(AssertUnwindSafe(|| {
            let scene = factory(&visit.visitor);
            visit.play(scene, &house.options, &house.vault, &frames)
        }));
        let ending = played.unwrap_or(Some("the game has crashed"));
        log::info!(target: "ssh", "{from} is gone: {}", ending.unwrap_or("left"));
        _ = frames.send(
            [
                Painter::LEAVE,
                ending.map(|reason| format!("Ended: {reason}.\r\n")).unwrap_or_default().as_bytes(),
            ]
            .concat(),
        );
        ended.send(ending)
    };
    std::thread::Builder::new().name("ssh game".to_owned()).spawn(play).ok()?;

    while let Some(frame) = to_send.recv().await {
        match timeout(limits.stall_time, channel.data_bytes(frame)).await {
            Ok(Ok(())) => line.free(),
            failure => {
                line.end(if failure.is_err() {
                    "the screen was not read"
                } else {
                    "the connection was lost"
                });
                return None;
            }
        }
    }
    let farewell = async {
        channel.exit_status(ending.await.ok()?.is_some().into()).await.ok()?;
        channel.close().await.ok()?;
        session.await.ok()
    };
    timeout(LINGER, farewell).await.ok()?
}
