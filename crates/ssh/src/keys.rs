//! The server's own key, and those of its players.

use std::error::Error;
use std::fs;
use std::io::{ErrorKind, Write};
use std::path::Path;

use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::authorized_keys::Entry;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{HashAlg, PrivateKey, PublicKey};

use crate::SshError;

fn naming<T>(file: &Path, read: impl FnOnce() -> Result<T, Box<dyn Error>>) -> Result<T, SshError> {
    read().map_err(|cause| SshError::Keys { file: file.to_owned(), cause: cause.to_string() })
}

/// The key in `file`. If there is none, one is made that only its owner can read.
pub(crate) fn host_key(file: &Path) -> Result<PrivateKey, SshError> {
    naming(file, || {
        file.parent().map(fs::create_dir_all).transpose()?;
        let (mut options, mut seed) = (fs::File::options(), [0; 32]);
        getrandom::fill(&mut seed).map_err(|error| error.to_string())?;
        let new = PrivateKey::from(Ed25519Keypair::from_seed(&seed)).to_openssh(LineEnding::LF)?;
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        match options.write(true).create_new(true).open(file) {
            Ok(mut made) => made
                .write_all(new.as_bytes())
                .and_then(|()| made.sync_all())
                .inspect_err(|_| _ = fs::remove_file(file))?,
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error.into()),
        }
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::mode(&file.metadata()?) & 0o077 != 0 {
            return Err(
                "others can read this host key: `chmod 600` it, or remove it to have a new one made".into()
            );
        }
        Ok(PrivateKey::from_openssh(fs::read(file)?)?)
    })
}

pub(crate) fn fingerprint(key: &PublicKey) -> String {
    key.fingerprint(HashAlg::Sha256).as_bytes().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The fingerprints of the keys in `file`.
pub(crate) fn authorised(file: &Path) -> Result<Vec<String>, SshError> {
    naming(file, || {
        let bytes = fs::read(file)?;
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        if text.contains("PRIVATE KEY-----") {
            return Err("this is a private key: give its `.pub` file".into());
        }
        let lines = (1..)
            .zip(text.lines().map(str::trim))
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        let read = |(number, line): (u32, &str)| match line
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .parse::<Entry>()
        {
            Ok(entry) if entry.config_opts().is_empty() => Ok(fingerprint(entry.public_key())),
            // Passing over `from=` or `expiry-time=` would let in more than was meant.
            Ok(_) => Err(format!("line {number} has options before its key, which are not kept to here")),
            Err(error) => Err(format!("line {number} is not a public key: {error}")),
        };
        let keys = lines.map(read).collect::<Result<Vec<_>, _>>()?;
        if keys.is_empty() { Err("there is no key in it".into()) } else { Ok(keys) }
    })
}
