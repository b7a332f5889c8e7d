//! Taking connections, and carrying each game's frames to its player.

use std::collections::VecDeque;
use std::io;
use std::net::{IpAddr, Shutdown, SocketAddr, TcpListener};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use runegrid_engine::Scene;
use runegrid_remote::address_group;
use runegrid_run::signals;
use runegrid_saves::SaveError;
use runegrid_terminal::Painter;
use russh::keys::HashAlg;
use russh::server::{Config, RunningSession, run_stream};
use russh::{MethodKind, MethodSet};
use tokio::net::TcpStream;
use tokio::sync::{mpsc, oneshot};
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::{sleep, timeout};

use crate::door::{Arrival, Door};
use crate::keys::AuthorizedKeys;
use crate::options::{Access, Limits, ServerOptions, Visitor};
use crate::play::{Output, Visit};
use crate::roster::Roster;
use crate::saves::{Quota, Vault};
use crate::{SshError, keys};

/// For how long a client may take to hang up once its game is over.
const LINGER: Duration = Duration::from_secs(3);
/// For how long games may take to save when the server stops.
const GRACE: Duration = Duration::from_secs(10);
/// An address may bring this many keys whose saves are kept, for each player that it may have at once.
const NEW_KEYS_A_PLACE: usize = 4;
/// How often a signal is looked for.
const PAUSE: Duration = Duration::from_millis(100);
/// How often the keys of those who are playing are looked for in their file.
const KEY_CHECK_INTERVAL: Duration = Duration::from_secs(1);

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
    /// With none, anyone may come in.
    keys: Option<Arc<AuthorizedKeys>>,
    vault: Arc<Vault>,
    options: ServerOptions,
    roster: Roster,
}

impl Server {
    /// Reads the keys, or makes the host's, and listens.
    pub fn bind(options: ServerOptions) -> Result<Self, SshError> {
        let limits = options.limits;
        let mut keys = None;
        let mut quota = None;
        let mut methods = vec![MethodKind::PublicKey];
        match &options.access {
            Access::Keys(file) => keys = Some(Arc::new(AuthorizedKeys::open(file)?)),
            Access::Anyone => {
                quota = Some(Quota {
                    keys: limits.saved_keys,
                    new_keys_an_address: limits.per_address.saturating_mul(NEW_KEYS_A_PLACE),
                    bytes_a_key: limits.saved_bytes,
                });
                methods.push(MethodKind::KeyboardInteractive);
            }
        }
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
        config.methods = MethodSet::from(&methods[..]);
        // A client begins by trying with no key, and then offers each of its own.
        config.auth_rejection_time = Duration::from_millis(100);
        config.auth_rejection_time_initial = Some(Duration::ZERO);
        config.window_size = 64 << 10;
        config.max_channels = 1;
        // A game times its player, and a stalled line is timed by its frames.
        config.inactivity_timeout = None;
        config.keepalive_interval = Some(Duration::from_secs(20));
        config.nodelay = true;
        let saves = folder.join("saves");
        let vault = Vault::open(&saves, quota)
            .map_err(|cause| SshError::Keys { file: saves, cause: cause.to_string() })?;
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
                roster: Roster::new(limits),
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

    /// Serves until the process is [told to end](runegrid_run::signals), and then ends every game, so that they save.
    /// `factory` makes each player's game, on that game's own thread, and may hold what all of them share. A panic ends only
    /// the game that it is in.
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
        let own = Arc::clone(&is_stopped);
        let _listener = signals::listen(move |_| own.store(true, Ordering::Relaxed))?;
        let house = Arc::new(self.house);
        let factory = Arc::new(factory);
        tokio::runtime::Builder::new_multi_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            let mut logins = Logins::default();
            let mut visits = JoinSet::new();
            let mut key_check = KeyCheck::new();
            while !is_stopped.load(Ordering::Relaxed) {
                while visits.try_join_next().is_some() {}
                key_check.run_if_due(&house);
                match timeout(PAUSE, listener.accept()).await {
                    Ok(Ok((stream, from))) => {
                        let address = address_group(from.ip());
                        let login = tokio::spawn(log_in(stream, address, Arc::clone(&house)));
                        logins.add(address, login.abort_handle(), house.options.limits);
                        let house = Arc::clone(&house);
                        let factory = Arc::clone(&factory);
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
            house.roster.close();
            for (_, login) in logins.0 {
                login.abort();
            }
            let ended = async {
                visits.join_all().await;
                // A game whose connection is gone may still be saving.
                while !house.roster.places().is_empty() {
                    sleep(PAUSE).await;
                }
            };
            if timeout(GRACE, ended).await.is_err() {
                log::warn!(target: "ssh", "some games did not end in time");
            }
            Ok(())
        })
    }
}

/// The connections that have not yet begun to play, oldest first, each with its address.
#[derive(Default)]
struct Logins(VecDeque<(IpAddr, AbortHandle)>);

impl Logins {
    /// The oldest makes room, so that silent strangers cannot keep players out; and one address only pushes out its own.
    fn add(&mut self, address: IpAddr, login: AbortHandle, limits: Limits) {
        self.0.retain(|(_, login)| !login.is_finished());
        let is_own = |(other, _): &(IpAddr, AbortHandle)| *other == address;
        let oldest = if self.0.iter().filter(|login| is_own(login)).count() >= limits.per_address {
            self.0.iter().position(is_own)
        } else if self.0.len() >= limits.connections {
            Some(0)
        } else {
            None
        };
        if let Some((_, oldest)) = oldest.and_then(|index| self.0.remove(index)) {
            oldest.abort();
        }
        self.0.push_back((address, login));
    }
}

/// Ends the games of keys that have been taken out of their file.
struct KeyCheck {
    last_run: Instant,
    /// The keys of players that were not there at the last look. An editor may empty the file for a moment as it saves, so it
    /// takes two looks.
    missing: Vec<String>,
}

impl KeyCheck {
    fn new() -> Self {
        Self { last_run: Instant::now(), missing: Vec::new() }
    }

    fn run_if_due(&mut self, house: &House) {
        let Some(keys) = house.keys.as_ref().filter(|_| self.last_run.elapsed() >= KEY_CHECK_INTERVAL) else {
            return;
        };
        self.last_run = Instant::now();
        let allowed = keys.current();
        let missing_before = std::mem::take(&mut self.missing);
        for place in house.roster.places() {
            let Some(key) = place.key.as_ref().filter(|key| !allowed.contains(key)) else { continue };
            if missing_before.contains(key) {
                place.line.end("this key may no longer play here");
            }
            self.missing.push(key.clone());
        }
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

async fn log_in(stream: TcpStream, address: IpAddr, house: Arc<House>) -> Option<Guest> {
    stream.set_nodelay(true).ok()?;
    let (stream, limits) = (stream.into_std().ok()?, house.options.limits);
    let (hangup, stream) = (Hangup(stream.try_clone().ok()?), TcpStream::from_std(stream).ok()?);
    let (arrival, arrived) = oneshot::channel();
    let login = async {
        let door = Door::new(house.keys.clone(), limits, address, arrival);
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
    let line = Arc::clone(&visit.line);
    let limits = house.options.limits;
    let place = match house.roster.admit(visit.address, visit.visitor.key.clone(), Arc::clone(&line)) {
        Ok(place) => place,
        Err(refusal) => {
            log::warn!(target: "ssh", "{from} is turned away: {refusal}");
            let farewell = async {
                channel.data_bytes(format!("{refusal}\r\n").into_bytes()).await.ok()?;
                channel.exit_status(1).await.ok()?;
                channel.close().await.ok()?;
                session.await.ok()
            };
            return timeout(LINGER, farewell).await.ok()?;
        }
    };
    log::info!(target: "ssh", "{from} plays as {}", visit.visitor.name);
    timeout(limits.stall_time, channel.data_bytes([Painter::ENTER, Painter::QUERIES].concat()))
        .await
        .ok()?
        .ok()?;
    let (frames, mut to_send) = mpsc::unbounded_channel();
    let (ended, ending) = oneshot::channel();
    // A game that is stuck keeps its place, so that there cannot be ever more of them.
    let own_place = Arc::clone(&place);
    let game_thread = move || {
        own_place.intern_quota.apply_to_thread();
        let ending = play(&visit, &house, &*factory, &Output(frames));
        log::info!(target: "ssh", "{from} is gone: {}", ending.unwrap_or("left"));
        ended.send(ending)
    };
    std::thread::Builder::new().name("ssh game".to_owned()).spawn(game_thread).ok()?;

    while let Some(frame) = to_send.recv().await {
        match timeout(limits.stall_time, channel.data_bytes(frame)).await {
            Ok(Ok(())) => line.note_sent(),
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

/// Plays one game, gives the player's terminal back, and gives the reason for the end if that was not their wish.
fn play<S: Scene>(
    visit: &Visit,
    house: &House,
    factory: &impl Fn(&Visitor) -> S,
    output: &Output,
) -> Option<&'static str> {
    let played = panic::catch_unwind(AssertUnwindSafe(|| {
        visit.play(factory(&visit.visitor), &house.options, &house.vault, output)
    }));
    let ending = match played {
        Ok(Ok(ending)) => ending,
        Ok(Err(error)) => {
            // It may name the server's files, so it is not for the player.
            log::error!(target: "ssh", "the game of {} failed: {error}", visit.visitor.name);
            if error.downcast_ref::<SaveError>().is_some() {
                Some("the game could not be saved")
            } else {
                Some("the game has failed")
            }
        }
        Err(_) => Some("the game has crashed"),
    };
    output.send(Painter::LEAVE.to_vec());
    if let Some(reason) = ending {
        output.send(format!("Ended: {reason}.\r\n").into_bytes());
    }
    ending
}
