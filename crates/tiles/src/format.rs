//! Telling by its content which editor's file a map is in.

use std::fmt;

use serde::Deserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    /// Tiled's reader also explains what is wrong with a file that is in no format.
    TiledMap,
    TiledWorld,
    LdtkProject,
    /// A level that its project keeps in a file of its own.
    LdtkLevel,
}

impl Format {
    pub(crate) fn of(text: &str) -> Self {
        let mut format = Self::TiledMap;
        // The search stops in the middle of the text, which the parser takes for an error. The format's own reader meets any real
        // error again.
        _ = serde_json::Deserializer::from_str(text).deserialize_map(KeySearch { format: &mut format });
        format
    }

    /// The format that alone has this key in its outermost object.
    fn with_key(key: &str) -> Option<Self> {
        match key {
            "tilewidth" | "layers" | "tilesets" | "infinite" => Some(Self::TiledMap),
            "maps" | "patterns" | "onlyShowAdjacentMaps" => Some(Self::TiledWorld),
            "jsonVersion" | "defs" => Some(Self::LdtkProject),
            "pxWid" | "layerInstances" => Some(Self::LdtkLevel),
            _ => None,
        }
    }
}

/// Reads a JSON object as far as the first key that tells its format, which is usually among the first few.
struct KeySearch<'a> {
    format: &'a mut Format,
}

impl<'de> Visitor<'de> for KeySearch<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        while let Some(key) = object.next_key::<String>()? {
            if let Some(format) = Format::with_key(&key) {
                *self.format = format;
                break;
            }
            object.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}
