//! One save: values by name. The body of its file is a CBOR map from those names to the CBOR of their values.

use std::collections::BTreeMap;

use runegrid_ecs::Packed;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::SaveError;
use crate::file::{self, SaveFile};

/// What a game saves, as values by name: anything that serde can write, such as a number, a surface, or a struct of your own.
///
/// Begin with `Save::default()`, or with `cx.snapshot(&registry)` to have the scene's world and stage in it too.
/// [`put`](Self::put) values in, and [`write`](crate::Slots::write) it to a slot. It needs the feature `saves`.
///
/// - A value is serialised as it is put in, so later changes to it are not in the save.
/// - A struct is stored with the names of its fields. A field that is added later needs `#[serde(default)]`, and any other
///   change needs a [migration](crate::Slots::migrating).
/// - `Some(None)`, and `Some` of a struct with no fields, are refused, since they would load as `None`.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
/// struct Hero {
///     name: String,
///     at: Point,
/// }
///
/// let hero = Hero { name: "Ada".into(), at: Point::new(3, 4) };
/// let mut save = Save::default();
/// save.put("hero", &hero)?;
/// save.put("gold", &12)?;
///
/// assert_eq!(save.get::<Hero>("hero")?, hero);
/// assert_eq!(save.get::<u32>("gold")?, 12);
/// assert!(matches!(save.get::<u32>("gems"), Err(SaveError::Missing(_))));
/// # Ok::<(), SaveError>(())
/// ```
#[doc(alias = "SaveGame", alias = "SaveData")]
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

impl Save {
    /// The most bytes that a save has, before it is deflated: 256 MiB.
    pub const MAX_BYTES: u64 = 256 << 20;

    /// Stores `value` under `name`, in place of any value that had that name.
    ///
    /// # Errors
    ///
    /// [`SaveError::Value`] if `value` could not be read back: it fails to serialise, is nested more than 256 deep, or has
    /// `Some` of `None` or of a unit.
    #[doc(alias = "insert", alias = "set")]
    pub fn put(&mut self, name: &str, value: &(impl Serialize + ?Sized)) -> Result<&mut Self, SaveError> {
        let packed = Packed::of(value).map_err(|cause| SaveError::bad_value(name, cause))?;
        self.values.insert(name.to_owned(), packed);
        Ok(self)
    }

    /// Reads the value under `name` as a `T`.
    ///
    /// # Errors
    ///
    /// [`SaveError::Missing`] if there is no such value, and [`SaveError::Value`] if it does not have the shape of a `T`.
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Result<T, SaveError> {
        let packed = self.values.get(name).ok_or_else(|| SaveError::Missing(name.to_owned()))?;
        packed.unpack().map_err(|cause| SaveError::bad_value(name, cause))
    }

    /// Takes the value under `name` out of the save, and returns whether there was one.
    pub fn remove(&mut self, name: &str) -> bool {
        self.values.remove(name).is_some()
    }

    /// The names of the save's values, in alphabetical order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.values.keys().map(String::as_str)
    }

    /// The slot that the save was read from, so that a [migration](crate::Slots::migrating) can tell settings from a level. It
    /// is empty for a save that was not read from a slot.
    pub fn slot(&self) -> &str {
        &self.slot
    }

    /// The bytes of the save's file, for a game at `version`.
    ///
    /// # Errors
    ///
    /// [`SaveError::Value`] if the save has more than [`MAX_BYTES`](Self::MAX_BYTES).
    pub fn to_bytes(&self, version: u32) -> Result<Vec<u8>, SaveError> {
        let Packed(body) =
            Packed::of(&self.values).map_err(|cause| SaveError::bad_value("contents", cause))?;
        if body.len() as u64 > Self::MAX_BYTES {
            let cause = format!("it has {} bytes, and the limit is {}", body.len(), Self::MAX_BYTES);
            return Err(SaveError::bad_value("contents", cause));
        }
        Ok(file::encode(&body, version)?)
    }

    /// Reads the bytes of a save's `file`, and returns the save with the version of the game that wrote it. The save is not
    /// migrated.
    ///
    /// # Errors
    ///
    /// [`SaveError::Damaged`] if the file is not a save, or is corrupt. [`SaveError::Newer`] if its version is above
    /// `max_version`, or its format is that of a later engine.
    pub fn from_bytes(file: &[u8], max_version: u32) -> Result<(Self, u32), SaveError> {
        // What the inflater or the parser has to say would mean nothing to a player.
        let unreadable = || SaveError::damaged("its contents make no sense");
        let file = SaveFile::open(file, max_version)?;
        let body = file.body(Self::MAX_BYTES).map_err(|_| unreadable())?;
        let values = Packed(body).unpack().map_err(|_| unreadable())?;
        Ok((Self { values, slot: String::new() }, file.version))
    }
}
