//! Why a server could not start.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use runegrid_core::text::Printable;

/// Why an SSH server could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SshError {
    /// The host key, the folder of saves or the file of authorised keys cannot be used.
    #[error("{}: {}", Printable(file.display()), Printable(cause))]
    Keys {
        /// The file or folder that cannot be used.
        file: PathBuf,
        /// What is wrong with that file or folder.
        cause: String,
    },
    /// The address cannot be listened on.
    #[error("cannot listen on {}: {cause}", Printable(address))]
    Listen {
        /// The address that was to be listened on.
        address: String,
        /// The system's error.
        cause: std::io::Error,
    },
}

impl SshError {
    pub(crate) fn in_file(file: &Path, cause: impl Display) -> Self {
        Self::Keys { file: file.to_owned(), cause: cause.to_string() }
    }
}
