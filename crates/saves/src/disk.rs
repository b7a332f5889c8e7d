//! Saves on disk.

use std::fs;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use runegrid_core::Storage;

use crate::save::Save;

/// Files on disk. By default they are in the platform's folder for a user's data.
#[derive(Clone, Debug)]
pub struct Disk(Option<PathBuf>);

impl Default for Disk {
    fn default() -> Self {
        Self(dirs::data_dir())
    }
}

impl Disk {
    /// Games' folders in `root`.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self(Some(root.into()))
    }

    /// Does `work` on a path, and names that in any error.
    fn at<T>(&self, game: &str, file: &str, work: impl FnOnce(&Path) -> io::Result<T>) -> io::Result<T> {
        let path = self
            .0
            .as_ref()
            .ok_or_else(|| io::Error::other("this user has no folder for data"))?
            .join(game)
            .join(file);
        work(&path).map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", path.display())))
    }
}

fn unless_missing<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    result.map(Some).or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(None) } else { Err(error) })
}

impl Storage for Disk {
    fn read(&self, game: &str, file: &str) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        let read = self
            .at(game, file, |path| fs::File::open(path)?.take(2 * Save::MOST_BYTES).read_to_end(&mut bytes));
        Ok(unless_missing(read)?.map(|_| bytes))
    }

    fn write(&self, game: &str, file: &str, bytes: &[u8]) -> io::Result<()> {
        self.at(game, "", |folder| fs::create_dir_all(folder))?;
        self.at(game, file, |path| {
            let mut file = AtomicWriteFile::open(path)?;
            file.write_all(bytes)?;
            file.commit()
        })
    }

    fn remove(&self, game: &str, file: &str) -> io::Result<()> {
        unless_missing(self.at(game, file, |path| fs::remove_file(path))).map(drop)
    }

    fn list(&self, game: &str) -> io::Result<Vec<String>> {
        let entries = unless_missing(self.at(game, "", |folder| fs::read_dir(folder)))?;
        Ok(entries
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|entry| entry.file_name().into_string().ok())
            .collect())
    }
}
