//! Values as self-describing bytes, so that a later version of a game can still read them.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use crate::value_check::has_ambiguous_option;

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
        let mut bytes = Vec::new();
        ciborium::into_writer(value, &mut bytes).map_err(|error| match error {
            ciborium::ser::Error::Value(cause) => cause,
            ciborium::ser::Error::Io(error) => error.to_string(),
        })?;
        if has_ambiguous_option(value) {
            return Err(
                "it has `Some` of `None` or of a unit, which would load as `None`: use a bool or an enum"
                    .to_owned(),
            );
        }
        let packed = Self(bytes);
        // The reader limits nesting and the writer does not, so check that the value can be read back.
        packed.unpack::<IgnoredAny>()?;
        Ok(packed)
    }

    /// Unpacks the value as a `T`.
    ///
    /// # Errors
    ///
    /// Returns a message if the value does not have the shape of a `T`, or the bytes are damaged.
    pub fn unpack<T: DeserializeOwned>(&self) -> Result<T, String> {
        ciborium::from_reader(&self.0[..]).map_err(|error| match error {
            ciborium::de::Error::Semantic(_, cause) => cause,
            ciborium::de::Error::RecursionLimitExceeded => "it is nested more than 256 deep".to_owned(),
            _ => "it is damaged or cut short".to_owned(),
        })
    }
}
