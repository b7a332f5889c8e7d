//! Values as self-describing bytes, so that a later version of a game can still read them.

mod encoder;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use encoder::{MAX_DEPTH, TOO_DEEP};

/// Any serde value, in CBOR. Unlike JSON, CBOR preserves every number, and maps with any key.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Packed(#[serde(with = "serde_bytes")] pub Vec<u8>);

impl Packed {
    /// Packs `value`.
    ///
    /// # Errors
    ///
    /// Returns a message if `value` could not be read back: it fails to serialise, is nested too deeply, or has `Some` of
    /// `None` or of a unit.
    pub fn of(value: &(impl Serialize + ?Sized)) -> Result<Self, String> {
        encoder::encode(value).map(Self)
    }

    /// Unpacks the value as a `T`.
    ///
    /// # Errors
    ///
    /// Returns a message if the value does not have the shape of a `T`, or the bytes are damaged.
    pub fn unpack<T: DeserializeOwned>(&self) -> Result<T, String> {
        ciborium::de::from_reader_with_recursion_limit(&self.0[..], MAX_DEPTH).map_err(|error| match error {
            ciborium::de::Error::Semantic(_, cause) => cause,
            ciborium::de::Error::RecursionLimitExceeded => TOO_DEEP.to_owned(),
            _ => "it is damaged or cut short".to_owned(),
        })
    }
}
