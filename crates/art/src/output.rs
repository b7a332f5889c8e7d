//! Writing a file whole or not at all.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use runegrid_core::text::Printable;

/// A file could not be written. Whatever was at its path is untouched.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", Printable(path.display()))]
pub struct WriteError {
    /// The file.
    pub path: PathBuf,
    /// Why not.
    pub cause: io::Error,
}

/// Has `write` make the bytes of a file, which replaces `path` only if all goes well.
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
pub fn check_writable(path: &Path) -> Result<(), WriteError> {
    open(path).and_then(AtomicWriteFile::discard).map_err(|cause| WriteError { path: path.to_owned(), cause })
}

fn open(path: &Path) -> io::Result<AtomicWriteFile> {
    // Renaming over a link or a device would destroy it, not write to it.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if target.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(io::Error::other("it exists and is not a regular file"));
    }
    AtomicWriteFile::open(target)
}

/// Refuses an `output` that is one of the files that the work is made from, under whatever name.
pub fn check_not_an_input(
    output: &Path,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<(), WriteError> {
    let Ok(target) = output.canonicalize() else { return Ok(()) };
    if inputs.into_iter().any(|input| input.as_ref().canonicalize().is_ok_and(|input| input == target)) {
        return Err(WriteError {
            path: output.to_owned(),
            cause: io::Error::other("it is one of the input files"),
        });
    }
    Ok(())
}
