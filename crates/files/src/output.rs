//! Writing a file whole or not at all, and never over an input.

use std::io;
#[cfg(feature = "write")]
use std::io::Write;
use std::path::{Path, PathBuf};

#[cfg(feature = "write")]
use atomic_write_file::AtomicWriteFile;
use runegrid_core::text::Printable;

use crate::inputs;

/// Why a file could not be written. Whatever was at its path is untouched.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", Printable(path.display()))]
pub struct WriteError {
    /// The path of the file.
    pub path: PathBuf,
    /// Why the file could not be written.
    pub cause: io::Error,
}

impl WriteError {
    /// The error that says that `path` must not be written, for this `reason`.
    pub fn refusal(path: &Path, reason: &str) -> Self {
        Self { path: path.to_owned(), cause: io::Error::other(reason) }
    }
}

/// Has `write` make the bytes of a file, which replaces `path` only if all goes well.
///
/// # Errors
///
/// If `write` fails, if `path` is there and is not a regular file, or if the system cannot write it.
#[cfg(feature = "write")]
pub fn write_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), WriteError> {
    let attempt = || {
        // Made in memory first, so that a run which is killed on the way leaves no temporary file.
        let mut bytes = Vec::new();
        write(&mut bytes)?;
        let mut file = open(path)?;
        file.write_all(&bytes)?;
        file.commit()
    };
    attempt().map_err(|cause| WriteError { path: path.to_owned(), cause })
}

/// Finds out now whether [`write_file`] could write `path`, so that long work is not done in vain.
///
/// # Errors
///
/// If `path` is there and is not a regular file, or if no file can be made in its folder.
#[cfg(feature = "write")]
pub fn check_writable(path: &Path) -> Result<(), WriteError> {
    let attempt = open(path).and_then(AtomicWriteFile::discard);
    attempt.map_err(|cause| WriteError { path: path.to_owned(), cause })
}

#[cfg(feature = "write")]
fn open(path: &Path) -> io::Result<AtomicWriteFile> {
    // Renaming over a link or a device would destroy it, not write to it. A new file has no canonical path yet.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if target.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(io::Error::other("it exists and is not a regular file"));
    }
    AtomicWriteFile::open(target)
}

/// Refuses an `output` that this process has read through a [`Folder`](crate::Folder), under whatever name.
///
/// # Errors
///
/// If `output` is such a file.
pub fn check_not_an_input(output: &Path) -> Result<(), WriteError> {
    if inputs::contains(output) {
        return Err(WriteError::refusal(output, "it is one of the input files"));
    }
    Ok(())
}

/// Whether writing `one` and `other` would write the same file, which need not exist yet.
pub fn is_same_output(one: &Path, other: &Path) -> bool {
    inputs::is_same_file(one, other) || resolved(one) == resolved(other)
}

/// Where a file would be made, with the links and the `..` of its folder followed.
fn resolved(path: &Path) -> PathBuf {
    let mut path = Path::new(".").join(path);
    if let Ok(target) = path.read_link() {
        path.set_file_name(target);
    }
    let Some(name) = path.file_name() else { return path };
    // If the folder is not there, nor can the file be made.
    let Some(Ok(folder)) = path.parent().map(Path::canonicalize) else { return path };
    // The file systems of these two ignore case, unless they have been set up otherwise.
    if cfg!(any(windows, target_os = "macos")) {
        folder.join(name.to_ascii_lowercase())
    } else {
        folder.join(name)
    }
}
