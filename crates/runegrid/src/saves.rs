//! Saves: values by name, in slots that are written whole or not at all. This module needs the feature `saves`.
//!
//! A scene gets its [`Slots`] from [`cx.slots`](crate::Context::slots), and puts values in a [`Save`]. To save all its entities,
//! it takes a [`snapshot`](crate::Context::snapshot).

pub use runegrid_saves::{Recovered, Save, SaveError, Slots};
