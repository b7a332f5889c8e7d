//! One save, and its file.
//!
//! The file is `RUNESAVE`; the format, the game's version and a CRC-32 of all else, each a little-endian 32-bit number; and
//! then, deflated, a CBOR map from names to the CBOR of their values.

use std::collections::BTreeMap;
use std::io::{Read, Write};

use runegrid_ecs::Packed;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::SaveError;

const MAGIC: &[u8] = b"RUNESAVE";
const FORMAT: u32 = 1;

/// Values by name: anything that serde can write, such as a surface, a theme, or a struct of your own.
///
/// ```
/// # use runegrid_saves::*;
/// let mut save = Save::default();
/// save.put("gold", &12)?.put("name", "Ada")?;
/// assert_eq!(save.get::<String>("name")?, "Ada");
/// # Ok::<(), SaveError>(())
/// ```
#[derive(Clone, Debug, Default, Eq)]
#[must_use = "a save is not stored until it is written to a slot"]
pub struct Save {
    values: BTreeMap<String, Packed>,
    pub(crate) slot: String,
}

/// Two saves are equal if their values are, wherever they were read from.
impl PartialEq for Save {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values
    }
}

fn checksum(format: u32, version: u32, body: &[u8]) -> u32 {
    let mut sum = flate2::Crc::new();
    [&format.to_le_bytes(), &version.to_le_bytes(), body].iter().for_each(|part| sum.update(part));
    sum.sum()
}

fn faulty(name: &str) -> impl FnOnce(String) -> SaveError {
    move |cause| SaveError::Value { name: name.to_owned(), cause }
}

/// The game's version and the body of a file that is whole, and that this build can read.
pub(crate) fn open(file: &[u8], newest: u32) -> Result<(u32, &[u8]), SaveError> {
    let cut_short = SaveError::damaged("it is cut short");
    let rest = file.strip_prefix(MAGIC).ok_or(if MAGIC.starts_with(file) {
        cut_short
    } else {
        SaveError::damaged("it is some other kind of file")
    })?;
    let (header, body) = rest.split_first_chunk::<12>().ok_or(SaveError::damaged("it is cut short"))?;
    let [format, version, sum] = [0, 1, 2].map(|index| u32::from_le_bytes(header.as_chunks().0[index]));
    if sum != checksum(format, version, body) {
        Err(SaveError::damaged("its checksum is wrong"))
    } else if format > FORMAT {
        Err(SaveError::Newer { what: "format", found: format, known: FORMAT })
    } else if version > newest {
        Err(SaveError::Newer { what: "version", found: version, known: newest })
    } else {
        Ok((version, body))
    }
}

impl Save {
    /// The most bytes that a save has, before it is deflated.
    pub const MAX_BYTES: u64 = 256 << 20;

    /// Stores `value` under `name`, in place of any that had it.
    pub fn put(&mut self, name: &str, value: &(impl Serialize + ?Sized)) -> Result<&mut Self, SaveError> {
        self.values.insert(name.to_owned(), Packed::of(value).map_err(faulty(name))?);
        Ok(self)
    }

    /// The value under `name`.
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Result<T, SaveError> {
        self.values
            .get(name)
            .ok_or_else(|| SaveError::Missing(name.to_owned()))?
            .unpack()
            .map_err(faulty(name))
    }

    /// Takes the value under `name` out, and says whether there was one.
    pub fn remove(&mut self, name: &str) -> bool {
        self.values.remove(name).is_some()
    }

    /// The names of its values, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.values.keys().map(String::as_str)
    }

    /// The slot that it was read from, so that a [migration](crate::Slots::migrating) can tell settings from a level. It is
    /// empty for a save that was not read from one.
    pub fn slot(&self) -> &str {
        &self.slot
    }

    /// Its file, for a game at `version`.
    pub fn to_bytes(&self, version: u32) -> Result<Vec<u8>, SaveError> {
        let Packed(plain) = Packed::of(&self.values).map_err(faulty("contents"))?;
        if plain.len() as u64 > Self::MAX_BYTES {
            return Err(faulty("contents")(format!(
                "it has {} bytes, and the limit is {}",
                plain.len(),
                Self::MAX_BYTES
            )));
        }
        let mut packer = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::new(3));
        packer.write_all(&plain)?;
        let body = packer.finish()?;
        Ok([
            MAGIC,
            [FORMAT, version, checksum(FORMAT, version, &body)].map(u32::to_le_bytes).as_flattened(),
            &body,
        ]
        .concat())
    }

    /// The save in `file`, and the version of the game that wrote it, unless that is after `newest`.
    pub fn from_bytes(file: &[u8], newest: u32) -> Result<(Self, u32), SaveError> {
        let ((version, body), mut plain) = (open(file, newest)?, Vec::new());
        let unpacked =
            flate2::bufread::DeflateDecoder::new(body).take(Self::MAX_BYTES).read_to_end(&mut plain);
        let values = unpacked.ok().and_then(|_| Packed(plain).unpack().ok());
        let values = values.ok_or(SaveError::damaged("its contents make no sense"))?;
        Ok((Self { values, slot: String::new() }, version))
    }
}
