//! Taking connections, and carrying each game's frames to its player.

use std::net::{Shutdown, SocketAddr, TcpListener};
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use runegrid_engine::Scene;
use runegrid_terminal::Painter;
use russh::keys::HashAlg;
use russh::server::{Config, run_stream};
use russh::{MethodKind, MethodSet};
use tokio::net::TcpStream;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc, oneshot};
use tokio::time::{sleep, timeout};

use crate::door::Door;
use crate::options::{Access, Options, Visitor};
use crate::{SshError, keys};

/// For how long a client may take to hang up once its game is over.
const LINGER: Duration = Duration::from_secs(3);

/// A port that is listened on, with its keys read.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    house: House,
}

/// What all connections share.
struct House {
    config: Arc<Config>,
    keys: Option<Arc<[String]>>,
    folder: PathBuf,
    options: Options,
}

impl Server {
    /// Reads the keys, or makes the host's, and listens.
    pub fn bind(options: Options) -> Result<Self, SshError> {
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
        config.nodelay = true;
        let listen = || {
            let listener = TcpListener::bind(&options.listen)?;
            listener.set_nonblocking(true)?;
            Ok((listener.local_addr()?, listener))
        };
        let (address, listener) =
            listen().map_err(|cause| SshError::Listen { address: options.listen.clone(), cause })?;
        Ok(Self { listener, address, house: House { config: Arc::new(config), keys, folder, options } })
    }

    /// Where it listens, with the real port.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Its key's fingerprint, as a client shows it the first time.
    pub fn fingerprint(&self) -> String {
        self.house.config.keys[0].public_key().fingerprint(HashAlg::Sha256).to_string()
    }

    /// Serves until the process ends. `factory` makes each player's game, on that game's own thread, and may hold what all
    /// of them share. A panic ends only the game that it is in.
    pub fn serve<S: Scene>(
        self,
        factory: impl Fn(&Visitor) -> S + Send + Sync + 'static,
    ) -> Result<(), SshError> {
        let fault = |cause| SshError::Listen { address: self.address.to_string(), cause };
        let places =
            Arc::new(Semaphore::new(self.house.options.limits.connections.min(Semaphore::MAX_PERMITS)));
        let (house, factory) = (Arc::new(self.house), Arc::new(factory));
        tokio::runtime::Builder::new_multi_thread().enable_all().build().map_err(fault)?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener).map_err(fault)?;
            loop {
                match (listener.accept().await, Arc::clone(&places).try_acquire_owned()) {
                    (Ok((stream, _)), Ok(place)) => {
                        drop(tokio::spawn(attend(stream, place, Arc::clone(&house), Arc::clone(&factory))))
                    }
                    (Ok((_, from)), Err(_)) => {
                        log::warn!(target: "ssh", "{from} is turned away: the server is full")
                    }
                    // The process is out of files, for now.
                    (Err(_), _) => sleep(Duration::from_millis(100)).await,
                }
            }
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

async fn attend<S: Scene>(
    stream: TcpStream,
    place: OwnedSemaphorePermit,
    house: Arc<House>,
    factory: Arc<impl Fn(&Visitor) -> S + Send + Sync + 'static>,
) -> Option<()> {
    let (from, limits, place) = (stream.peer_addr().ok()?, house.options.limits, Arc::new(place));
    stream.set_nodelay(true).ok()?;
    let stream = stream.into_std().ok()?;
    let (_hangup, stream) = (Hangup(stream.try_clone().ok()?), TcpStream::from_std(stream).ok()?);
    let (arrival, arrived) = oneshot::channel();
    let login = async {
        let session =
            run_stream(Arc::clone(&house.config), stream, Door::new(house.keys.clone(), limits, arrival))
                .await
                .ok()?;
        Some((session, arrived.await.ok()?))
    };
    let (session, (visit, channel)) = timeout(limits.login_time, login).await.ok()??;

    let (line, name, own_place) = (Arc::clone(&visit.line), visit.visitor.name.clone(), Arc::clone(&place));
    let ((frames, mut to_send), (ended, ending)) = (mpsc::unbounded_channel(), oneshot::channel());
    log::info!(target: "ssh", "{from} plays as {name}");
    let play = move || {
        // A game that is stuck keeps its place, so that there cannot be ever more of them.
        let _place = own_place;
        _ = frames.send([Painter::ENTER, Painter::QUERIES].concat());
        let played = panic::catch_unwind(AssertUnwindSafe(|| {
            let scene = factory(&visit.visitor);
            visit.play(scene, &house.options, &house.folder, &frames)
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
