//! The file of the public keys that may play.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{fs, io};

use russh::keys::ssh_key::authorized_keys::Entry;
use russh::keys::{HashAlg, PublicKey};

use crate::error::SshError;

/// The SHA-256 of `key`, in hexadecimal, so that it can name a folder.
pub(crate) fn fingerprint(key: &PublicKey) -> String {
    let mut hex = String::new();
    for byte in key.fingerprint(HashAlg::Sha256).as_bytes() {
        write!(hex, "{byte:02x}").expect("a string takes any text");
    }
    hex
}

/// What a file of public keys holds.
struct KeyList {
    /// The file as it was, to tell when it has changed.
    text: String,
    fingerprints: Vec<String>,
    /// A message for each bad line.
    errors: Vec<String>,
}

impl KeyList {
    fn parse(text: String) -> Self {
        let mut fingerprints = Vec::new();
        let mut errors = Vec::new();
        for (index, line) in text.lines().enumerate() {
            let line = line.trim();
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            match parse_line(line) {
                Ok(fingerprint) => fingerprints.push(fingerprint),
                Err(problem) => errors.push(format!("line {} {problem}", index + 1)),
            }
        }
        Self { text, fingerprints, errors }
    }
}

/// The fingerprint of a line's key, or what is wrong with the line.
fn parse_line(line: &str) -> Result<String, String> {
    // The parser wants just one space between fields.
    let fields: Vec<&str> = line.split_whitespace().collect();
    let entry: Entry = fields.join(" ").parse().map_err(|error| format!("is not a public key: {error}"))?;

    // Ignoring an option such as `from=` or `expiry-time=` would allow more access than was meant.
    if !entry.config_opts().is_empty() {
        return Err("has options before its key, which this server does not support".to_owned());
    }
    Ok(fingerprint(entry.public_key()))
}

/// Reads a file as text, with or without a byte order mark.
fn read_text(file: &Path) -> io::Result<String> {
    let bytes = fs::read(file)?;
    let (text, _encoding, _had_errors) = encoding_rs::UTF_8.decode(&bytes);
    Ok(text.into_owned())
}

/// The keys that may play. Their file is read again for every check.
pub(crate) struct AuthorizedKeys {
    file: PathBuf,
    last_read: Mutex<KeyList>,
}

impl AuthorizedKeys {
    /// Reads the file as the server starts. Unlike later reads, this one fails if anything is wrong with the file.
    pub(crate) fn open(file: &Path) -> Result<Self, SshError> {
        let text = read_text(file).map_err(|cause| SshError::in_file(file, cause))?;
        if text.contains("PRIVATE KEY-----") {
            return Err(SshError::in_file(file, "this is a private key: give its `.pub` file"));
        }
        let list = KeyList::parse(text);
        if let Some(error) = list.errors.first() {
            return Err(SshError::in_file(file, error));
        }
        if list.fingerprints.is_empty() {
            return Err(SshError::in_file(file, "there is no key in it"));
        }
        Ok(Self { file: file.to_owned(), last_read: Mutex::new(list) })
    }

    /// The fingerprints that are in the file now. A bad line lets nobody in, and a file that cannot be read has no keys.
    pub(crate) fn fingerprints(&self) -> Vec<String> {
        let mut list = self.last_read.lock().unwrap_or_else(PoisonError::into_inner);
        let text = match read_text(&self.file) {
            Ok(text) => text,
            Err(error) => {
                // The error is logged only once, not at every check.
                if !list.text.is_empty() {
                    log::error!(target: "ssh", "{} cannot be read, so nobody can play: {error}", self.file.display());
                }
                String::new()
            }
        };

        if text != list.text {
            *list = KeyList::parse(text);
            for error in &list.errors {
                log::error!(target: "ssh", "{}: {error}", self.file.display());
            }
        }
        list.fingerprints.clone()
    }
}
