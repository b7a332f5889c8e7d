//! Values as bytes that say what they are, so that a later version of a game can still read them.

use crate::value_check::has_ambiguous_option;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

/// Any serde value, in CBOR. Unlike JSON, that keeps every number, and maps with any key.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Packed(#[serde(with = "serde_bytes")] pub Vec<u8>);

impl Packed {
    /// `value`, unless it could not be read back.
    pub fn of(value: &(impl Serialize + ?Sized)) -> Result<Self, String> {
        let mut bytes = Vec::new();
        ciborium::into_writer(value, &mut bytes).map_err(|error| match error {
            ciborium::ser::Error::Value(cause) => cause,
            other => other.to_string(),
        })?;
        if has_ambiguous_option(value) {
            return Err(
                "it has `Some` of `None` or of a unit, which would load as `None`: use a bool or an enum"
                    .to_owned(),
            );
        }
        let packed = Self(bytes);
        packed.unpack::<IgnoredAny>().map(|_| packed)
    }

    /// The value, if it has the shape of a `T`.
    pub fn unpack<T: DeserializeOwned>(&self) -> Result<T, String> {
        ciborium::from_reader(&self.0[..]).map_err(|error| match error {
            ciborium::de::Error::Semantic(_, cause) => cause,
            ciborium::de::Error::RecursionLimitExceeded => "it is nested more than 256 deep".to_owned(),
            _ => "it is not whole".to_owned(),
        })
    }
}
