//! The files of a folder that the art viewer goes through.

use std::path::{Path, PathBuf};

use runegrid::Result;
use runegrid::prelude::*;

use crate::files::FileKind;
use crate::output::error_in;

/// At least one file, in order of name, and which of them is being shown.
pub struct Playlist {
    files: Vec<PathBuf>,
    index: usize,
}

impl Playlist {
    /// Lists all the art in `folder`, starting at the first file.
    pub fn of_folder(folder: &Path) -> Result<Self> {
        let files = sorted(art_in(folder));
        if files.is_empty() {
            return Err(error_in(folder, "there is no art in this folder"));
        }
        // Every file counts as an input, even if it is never shown, so no output may replace one.
        for file in &files {
            Folder::default().protect(file);
        }
        Ok(Self { files, index: 0 })
    }

    /// Lists `file`, whatever it is, and the other art in its folder, starting at `file`.
    pub fn starting_at(file: &Path) -> Self {
        let mut files = art_in(file.parent().unwrap_or(file));
        files.push(file.to_owned());
        let files = sorted(files);
        let index = files.iter().position(|each| each == file).unwrap_or(0);
        Self { files, index }
    }

    pub fn current(&self) -> &Path {
        &self.files[self.index]
    }

    /// Moves on by `steps`, or back if that is negative, and goes round at the ends.
    pub fn step(&mut self, steps: i32) {
        self.index = (self.index as i32 + steps).rem_euclid(self.files.len() as i32) as usize;
    }

    /// Returns the position in the list, such as "file 2/7", or `None` if there is only one file.
    pub fn status(&self) -> Option<String> {
        let count = self.files.len();
        if count > 1 { Some(format!("file {}/{count}", self.index + 1)) } else { None }
    }
}

fn art_in(folder: &Path) -> Vec<PathBuf> {
    // A folder that cannot be listed has no art to offer, and a file that was named in it may still be read.
    let entries = Folder::default().list(folder).unwrap_or_default();
    let files = entries.into_iter().filter(|entry| !entry.is_folder).map(|entry| folder.join(entry.name));
    files.filter(|path| is_viewable(path)).collect()
}

fn is_viewable(path: &Path) -> bool {
    matches!(
        FileKind::of(path),
        Ok(FileKind::Art(_) | FileKind::Image | FileKind::Sheet | FileKind::Banner | FileKind::Map)
    )
}

/// Sorts `files` by name, ignoring case, and removes duplicates.
fn sorted(mut files: Vec<PathBuf>) -> Vec<PathBuf> {
    files.sort_by_cached_key(|path| {
        let lowercase_name = path.file_name().unwrap_or_default().to_ascii_lowercase();
        (lowercase_name, path.clone())
    });
    files.dedup();
    files
}
