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
    /// Creates an error that refuses to write `path`, for the given `reason`.
    pub fn refusal(path: &Path, reason: &str) -> Self {
        Self { path: path.to_owned(), cause: io::Error::other(reason) }
    }
}

/// Writes a file atomically. `write` produces its contents, and the file at `path` is replaced only if every step succeeds.
///
/// # Errors
///
/// If `write` fails, if `path` exists and is not a regular file, or if the system cannot write it.
#[cfg(feature = "write")]
pub fn write_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), WriteError> {
    // The contents are built in memory first, so that a process that is killed meanwhile leaves no temporary file.
    let mut bytes = Vec::new();
    write(&mut bytes).map_err(|cause| WriteError { path: path.to_owned(), cause })?;
    write_long_file(path, |file| file.write_all(&bytes))
}

/// Writes a file atomically as [`write_file`] does, but as its contents come, since they may be too long to hold in memory.
///
/// # Errors
///
/// The same as for [`write_file`].
#[cfg(feature = "write")]
pub fn write_long_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), WriteError> {
    let attempt = || {
        let mut file = open(path)?;
        write(&mut file)?;
        file.commit()
    };
    attempt().map_err(|cause| WriteError { path: path.to_owned(), cause })
}

/// Finds out now whether [`write_file`] could write `path`, so that long work is not done in vain.
///
/// # Errors
///
/// If `path` exists and is not a regular file, or if no file can be made in its folder.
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

/// Returns where a file would be created, with the links and any `..` in its folder's path resolved.
fn resolved(path: &Path) -> PathBuf {
    let mut path = Path::new(".").join(path);
    if let Ok(target) = path.read_link() {
        path.set_file_name(target);
    }
    let Some(name) = path.file_name() else { return path };
    // If the folder does not exist, the file cannot be created either, so its exact path does not matter.
    let Some(Ok(folder)) = path.parent().map(Path::canonicalize) else { return path };
    // The file systems of Windows and macOS ignore case, unless they have been set up otherwise.
    if cfg!(any(windows, target_os = "macos")) {
        folder.join(name.to_ascii_lowercase())
    } else {
        folder.join(name)
    }
}
