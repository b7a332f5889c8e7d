//! Why data could not become a component, or a world could not be stored.

use std::fmt;

use runegrid_core::text::Printable;

/// Why a [`Registry`](crate::Registry) could not make a component, or a [world](crate::StoredWorld) could not be stored or
/// loaded. This type needs the feature `saves`.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RegistryError {
    /// No component is registered by this name.
    #[error("there is no component \"{}\"", Printable(.0))]
    Unknown(String),
    /// The data does not have the shape of the component.
    #[error("cannot make a \"{}\": {}", Printable(component), Printable(cause))]
    Invalid {
        /// The name of the component.
        component: String,
        /// What is wrong with the data.
        cause: String,
    },
    /// A world cannot be stored, since an entity has a component that is neither registered nor transient.
    #[error("{}", Printable(.0))]
    Unregistered(Box<Unregistered>),
    /// A stored world has an id twice, or more than 16,777,216 ids.
    #[error("the world has a duplicate entity id, or too many ids")]
    Ids,
    /// The entity has been despawned.
    #[error("the entity is gone")]
    Gone,
}

impl RegistryError {
    pub(crate) fn invalid(component: &str, cause: impl Into<String>) -> Self {
        Self::Invalid { component: component.to_owned(), cause: cause.into() }
    }
}

/// The details of [`RegistryError::Unregistered`]: which entity has which components that no registry knows.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unregistered {
    /// The id of the entity.
    pub entity: u32,
    /// The entity's [`Name`](crate::Name), if it has one.
    pub name: Option<String>,
    /// The types that are not registered. This is empty in a release build, in which hecs keeps no type names.
    pub types: Vec<String>,
    /// The entity's other components: the names of those that are registered, and the types of those that are transient.
    pub others: Vec<String>,
}

impl fmt::Display for Unregistered {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "entity {}", self.entity)?;
        if let Some(name) = &self.name {
            write!(formatter, " (\"{name}\")")?;
        }
        write!(formatter, " has a component that is neither registered nor transient")?;
        if self.types.is_empty() {
            let others = self.others.join(", ");
            write!(
                formatter,
                "; its other components are [{others}], and a debug build names the unregistered type"
            )
        } else {
            write!(formatter, ": {}", self.types.join(", "))
        }
    }
}
