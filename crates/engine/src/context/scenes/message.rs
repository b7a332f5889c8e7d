//! Values that pass between scenes, and noticing one that is asked for as the wrong type.

use std::any::{Any, TypeId, type_name};
use std::panic::Location;

use runegrid_core::mistakes;

/// A value of any type, with the name of that type for a report.
pub(crate) struct Message {
    value: Box<dyn Any>,
    type_name: &'static str,
}

impl Message {
    pub(crate) fn new<T: Any>(value: T) -> Self {
        Self { value: Box::new(value), type_name: type_name::<T>() }
    }

    /// The value, if it is a `T`. If it is not, that is reported as a mistake.
    #[track_caller]
    pub(crate) fn read_as<T: Any>(&self) -> Option<&T> {
        let value = self.value.downcast_ref();
        if value.is_none() {
            let mistake =
                format_args!("this scene's data has the type {}, not {}", self.type_name, type_name::<T>());
            mistakes::report(Location::caller(), mistake);
        }
        value
    }
}

/// What the scenes that one scene opened have passed back to it.
#[derive(Default)]
pub(crate) struct Results {
    messages: Vec<Message>,
    /// The types that the scene has asked for in this turn. Only a debug build records them, and only while messages are
    /// waiting.
    queries: Vec<Query>,
}

struct Query {
    type_id: TypeId,
    type_name: &'static str,
    place: &'static Location<'static>,
}

impl Results {
    pub(crate) fn push(&mut self, message: Message) {
        self.messages.push(message);
    }

    /// Takes the oldest message that is a `T`.
    #[track_caller]
    pub(crate) fn take<T: Any>(&mut self) -> Option<T> {
        if cfg!(debug_assertions) && !self.messages.is_empty() {
            let query =
                Query { type_id: TypeId::of::<T>(), type_name: type_name::<T>(), place: Location::caller() };
            self.queries.push(query);
        }
        let index = self.messages.iter().position(|message| message.value.is::<T>())?;
        let value = self.messages.remove(index).value.downcast();
        Some(*value.expect("its type has been checked"))
    }

    /// Reports a message that is left over because the scene asked only for other types. This waits for the end of the scene's
    /// turn, since a scene may ask for several types, one after another.
    pub(crate) fn end_turn(&mut self) {
        let Some(query) = self.queries.first() else { return };
        for message in &self.messages {
            let type_id = (*message.value).type_id();
            if !self.queries.iter().any(|query| query.type_id == type_id) {
                let mistake = format_args!(
                    "the result that came has the type {}, not {}",
                    message.type_name, query.type_name
                );
                mistakes::report(query.place, mistake);
            }
        }
        self.queries.clear();
    }
}
