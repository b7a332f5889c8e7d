//! The server's own key.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::Path;

use russh::keys::PrivateKey;
use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::Ed25519Keypair;

use crate::error::SshError;

/// The bits of a file's mode that are for anyone but its owner.
#[cfg(unix)]
const GROUP_AND_OTHERS: u32 = 0o077;

/// Loads the key in `file`. If the file is missing, it is first created with a new key, readable only by its owner.
pub(crate) fn load_or_create(file: &Path) -> Result<PrivateKey, SshError> {
    create_if_missing(file).map_err(|cause| SshError::in_file(file, cause))?;
    load(file).map_err(|cause| SshError::in_file(file, cause))
}

fn create_if_missing(file: &Path) -> Result<(), Box<dyn Error>> {
    if let Some(folder) = file.parent() {
        fs::create_dir_all(folder)?;
    }
    // The key is made first, so that a failure to make it leaves no empty file.
    let mut seed = [0; 32];
    getrandom::fill(&mut seed).map_err(|error| error.to_string())?;
    let text = PrivateKey::from(Ed25519Keypair::from_seed(&seed)).to_openssh(LineEnding::LF)?;

    match write_new_private_file(file, text.as_bytes()) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(()),
        result => Ok(result?),
    }
}

fn write_new_private_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    options.mode(0o600);

    let mut file = options.open(path)?;
    let written = file.write_all(bytes).and_then(|()| file.sync_all());
    if written.is_err() {
        // Half a key would stop every later start. If it cannot be removed, the write's error is still the one to report.
        _ = fs::remove_file(path);
    }
    written
}

fn load(file: &Path) -> Result<PrivateKey, Box<dyn Error>> {
    #[cfg(unix)]
    if file.metadata()?.mode() & GROUP_AND_OTHERS != 0 {
        return Err(
            "others can read this host key: `chmod 600` it, or remove it to have a new one made".into()
        );
    }
    Ok(PrivateKey::from_openssh(fs::read(file)?)?)
}
