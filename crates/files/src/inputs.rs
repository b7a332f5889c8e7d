//! The files that this process has read.
//!
//! A program reads through any number of folders, on any thread, before its game starts and while it runs. Only a list for
//! the whole process can tell that an output would replace one of them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

static INPUTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

pub(crate) fn note(file: &Path) {
    // The path is made absolute, since the current folder may change. If the path cannot be made absolute, it is kept as given.
    let file = std::path::absolute(file).unwrap_or_else(|_| file.to_owned());
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner).insert(file);
}

/// Whether `file` has been read, under any name or through any link.
pub(crate) fn contains(file: &Path) -> bool {
    let inputs = INPUTS.lock().unwrap_or_else(PoisonError::into_inner);
    file.is_file() && inputs.iter().any(|input| is_same_file(input, file))
}

pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    // The comparison opens both, which would block on a pipe.
    if !one.is_file() || !other.is_file() {
        return false;
    }
    // An error means that one of the files cannot be opened, so it cannot be the same as a file that has been read.
    same_file::is_same_file(one, other).unwrap_or(false)
}
