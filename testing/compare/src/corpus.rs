//! Finding other people's files, which the repository does not hold.

use std::path::{Path, PathBuf};

/// Searches `folder` recursively for a path that ends in `name`. What cannot be listed, such as a plain file, is skipped.
pub fn find_file(folder: &Path, name: &str) -> Option<PathBuf> {
    for entry in folder.read_dir().ok()?.flatten() {
        let path = entry.path();
        if path.ends_with(name) {
            return Some(path);
        }
        if let Some(found) = find_file(&path, name) {
            return Some(found);
        }
    }
    None
}

/// Every file under `folder` that has this extension, in order of path.
pub fn files_with_extension(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()) {
        if path.is_dir() {
            files.extend(files_with_extension(&path, extension));
        } else if path.extension().is_some_and(|found| found == extension) {
            files.push(path);
        }
    }
    files.sort();
    files
}
