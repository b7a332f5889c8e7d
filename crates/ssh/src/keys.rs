//! The server's own key, and those of its players.

use std::error::Error;
use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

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

/// What a file of public keys holds.
#[derive(Default)]
struct Listed {
    /// The file as it was, to tell when it has changed.
    text: String,
    fingerprints: Vec<String>,
    faults: Vec<String>,
}

impl Listed {
    fn parse(text: String) -> Self {
        let mut listed = Self::default();
        for (number, line) in (1..).zip(text.lines().map(str::trim)) {
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            match line.split_whitespace().collect::<Vec<_>>().join(" ").parse::<Entry>() {
                Ok(entry) if entry.config_opts().is_empty() => {
                    listed.fingerprints.push(fingerprint(entry.public_key()))
                }
                // Passing over `from=` or `expiry-time=` would let in more than was meant.
                Ok(_) => listed
                    .faults
                    .push(format!("line {number} has options before its key, which are not kept to here")),
                Err(error) => listed.faults.push(format!("line {number} is not a public key: {error}")),
            }
        }
        Self { text, ..listed }
    }
}

fn read_text(file: &Path) -> std::io::Result<String> {
    Ok(encoding_rs::UTF_8.decode(&fs::read(file)?).0.into_owned())
}

/// The keys that may play. Their file is read again whenever they are asked about.
pub(crate) struct AuthorizedKeys {
    file: PathBuf,
    last: Mutex<Listed>,
}

impl AuthorizedKeys {
    /// At the start, any fault in the file is an error.
    pub(crate) fn open(file: &Path) -> Result<Self, SshError> {
        let listed = naming(file, || {
            let listed = Listed::parse(read_text(file)?);
            if listed.text.contains("PRIVATE KEY-----") {
                return Err("this is a private key: give its `.pub` file".into());
            }
            match listed.faults.first() {
                Some(fault) => Err(fault.clone().into()),
                None if listed.fingerprints.is_empty() => Err("there is no key in it".into()),
                None => Ok(listed),
            }
        })?;
        Ok(Self { file: file.to_owned(), last: Mutex::new(listed) })
    }

    /// The fingerprints that are in the file now. A bad line lets nobody in, and a file that cannot be read has none.
    pub(crate) fn current(&self) -> Vec<String> {
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        let text = read_text(&self.file).unwrap_or_else(|error| {
            if !last.text.is_empty() {
                log::error!(target: "ssh", "{} cannot be read, so nobody can play: {error}", self.file.display());
            }
            String::new()
        });
        if text != last.text {
            *last = Listed::parse(text);
            for fault in &last.faults {
                log::error!(target: "ssh", "{}: {fault}", self.file.display());
            }
        }
        last.fingerprints.clone()
    }
}
