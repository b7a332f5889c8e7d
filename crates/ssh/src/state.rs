//! What all the connections of a server share.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use russh::keys::PrivateKey;
use russh::server::Config;
use russh::{MethodKind, MethodSet, compression};

use crate::authorized_keys::AuthorizedKeys;
use crate::error::SshError;
use crate::host_key;
use crate::options::{Access, ServerOptions};
use crate::players::Players;
use crate::saves::{Quota, SaveStore};

const HOST_KEY_FILE: &str = "host_key";
const SAVES_FOLDER: &str = "saves";

pub(crate) struct ServerState {
    pub(crate) options: ServerOptions,
    pub(crate) ssh_config: Arc<Config>,
    /// If this is `None`, anyone may log in.
    pub(crate) authorized_keys: Option<Arc<AuthorizedKeys>>,
    pub(crate) saves: Arc<SaveStore>,
    pub(crate) players: Players,
}

impl ServerState {
    /// Reads the server's files, and makes those that are missing.
    pub(crate) fn open(options: ServerOptions) -> Result<Self, SshError> {
        let authorized_keys = match &options.access {
            Access::Keys(file) => Some(Arc::new(AuthorizedKeys::open(file)?)),
            Access::Anyone => None,
        };
        let folder = match &options.folder {
            Some(folder) => folder.clone(),
            None => default_folder()?,
        };
        let host_key = host_key::load_or_create(&folder.join(HOST_KEY_FILE))?;
        let saves = open_saves(&folder.join(SAVES_FOLDER), &options)?;

        Ok(Self {
            ssh_config: Arc::new(ssh_config(host_key, &options.access)),
            authorized_keys,
            saves: Arc::new(saves),
            players: Players::new(options.limits),
            options,
        })
    }
}

fn default_folder() -> Result<PathBuf, SshError> {
    let Some(data_folder) = dirs::data_dir() else {
        return Err(SshError::in_file(
            HOST_KEY_FILE.as_ref(),
            "this user has no folder for data, so name one",
        ));
    };
    Ok(data_folder.join("runegrid").join("ssh"))
}

fn open_saves(folder: &Path, options: &ServerOptions) -> Result<SaveStore, SshError> {
    let quota = match options.access {
        Access::Keys(_) => None,
        Access::Anyone => Some(Quota::from(&options.limits)),
    };
    SaveStore::open(folder, quota).map_err(|cause| SshError::in_file(folder, cause))
}

fn ssh_config(host_key: PrivateKey, access: &Access) -> Config {
    let methods: &[MethodKind] = match access {
        Access::Keys(_) => &[MethodKind::PublicKey],
        Access::Anyone => &[MethodKind::PublicKey, MethodKind::KeyboardInteractive],
    };
    let mut config = Config::default();
    config.keys = vec![host_key];
    config.methods = MethodSet::from(methods);
    // A client begins by trying with no key, and then offers each of its own, so a rejection must be quick.
    config.auth_rejection_time = Duration::from_millis(100);
    config.auth_rejection_time_initial = Some(Duration::ZERO);
    // russh would also offer plain `zlib`, which inflates the packets of a client that has not logged in. `ZLIB_LEGACY` is its
    // name for `zlib@openssh.com`, which begins only after the login.
    config.preferred.compression = Cow::Borrowed(&[compression::NONE, compression::ZLIB_LEGACY]);
    config.window_size = 64 << 10;
    config.max_channels = 1;
    // russh's own timeout is off: the game's thread times out an idle player, and `stall_time` times out a stalled connection.
    config.inactivity_timeout = None;
    config.keepalive_interval = Some(Duration::from_secs(20));
    config.nodelay = true;
    config
}
