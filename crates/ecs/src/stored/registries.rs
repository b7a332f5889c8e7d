//! Several registries, searched as one.

use std::any::TypeId;

use crate::column::Column;
use crate::error::RegistryError;
use crate::registry::{Registry, Transient};

#[derive(Clone, Copy)]
pub(super) struct Registries<'a>(pub(super) &'a [&'a Registry]);

impl<'a> Registries<'a> {
    pub(super) fn columns(self) -> impl Iterator<Item = (&'a str, &'a Column)> {
        self.0.iter().flat_map(|registry| registry.columns())
    }

    pub(super) fn transients(self) -> impl Iterator<Item = &'a Transient> {
        self.0.iter().flat_map(|registry| &registry.transient)
    }

    pub(super) fn column_named(self, name: &str) -> Result<&'a Column, RegistryError> {
        match self.columns().find(|(known, _)| *known == name) {
            Some((_, column)) => Ok(column),
            None => Err(RegistryError::Unknown(name.to_owned())),
        }
    }

    /// The name under which a type is stored.
    pub(super) fn name_of(self, type_id: TypeId) -> Option<&'a str> {
        self.columns().find(|(_, column)| column.type_info.id() == type_id).map(|(name, _)| name)
    }

    pub(super) fn transient_of(self, type_id: TypeId) -> Option<&'a Transient> {
        self.transients().find(|transient| transient.type_info.id() == type_id)
    }

    /// Whether a type other than this one is stored under `name` too.
    pub(super) fn has_clash(self, name: &str, type_id: TypeId) -> bool {
        self.columns().any(|(other_name, other)| other_name == name && other.type_info.id() != type_id)
    }

    /// Whether a type is either stored or declared transient.
    pub(super) fn knows(self, type_id: TypeId) -> bool {
        self.transient_of(type_id).is_some() || self.name_of(type_id).is_some()
    }
}
