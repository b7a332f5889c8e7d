//! Reading just the ends of a file, which may be huge.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use runegrid::prelude::*;
use runegrid_art::Sample;

pub struct Ends {
    start: Vec<u8>,
    end: Vec<u8>,
}

impl Ends {
    pub fn read(path: &Path) -> io::Result<Self> {
        if !path.is_file() {
            // A `Folder` finds a file whose name is in another case, and refuses a pipe rather than wait for it.
            let folder = Folder::default();
            let file = folder.read(path).map_err(|error| error.cause)?;
            let Sample { start, end } = Sample::of(&file);
            return Ok(Self { start: start.to_vec(), end: end.to_vec() });
        }

        let mut file = File::open(path)?;
        let start = read_up_to(&mut file, Sample::START_BYTES)?;
        if start.len() < Sample::START_BYTES {
            let end = Sample::of(&start).end.to_vec();
            return Ok(Self { start, end });
        }
        let length = file.metadata()?.len();
        file.seek(SeekFrom::Start(length.saturating_sub(Sample::END_BYTES as u64)))?;
        let end = read_up_to(&mut file, Sample::END_BYTES)?;
        Ok(Self { start, end })
    }

    pub fn sample(&self) -> Sample<'_> {
        Sample { start: &self.start, end: &self.end }
    }
}

fn read_up_to(file: &mut File, count: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(count);
    file.take(count as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
