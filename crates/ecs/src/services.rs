//! Values found by their type.

use std::any::{Any, TypeId, type_name};
use std::cell::RefCell;
use std::collections::HashMap;
use std::panic::Location;

use runegrid_core::mistakes;

/// At most one value of each type, found by that type.
///
/// A context has two: `cx.services` belongs to the whole game, and `cx.resources` to one scene. A debug build reports a value
/// that is looked for in one while it is in the other.
///
/// ```
/// use runegrid::prelude::*;
///
/// #[derive(Default)]
/// struct Score(u32);
///
/// let mut game = Harness::new(|cx: &mut Context| {
///     if cx.input.pressed(Key::Space) {
///         cx.services.get_or_default::<Score>().0 += 10;
///     }
///     if let Some(Score(score)) = cx.services.get() {
///         cx.screen.print((0, 0), format!("{score} points"), Color::GOLD);
///     }
/// });
/// assert!(game.press(Key::Space).shows("10 points"));
/// ```
#[derive(Debug, Default)]
#[doc(alias = "Resources", alias = "TypeMap")]
pub struct Services {
    values: HashMap<TypeId, Box<dyn Any>>,
    /// The types that were looked up and not found, each listed once. Only a debug build records them.
    misses: RefCell<Vec<Miss>>,
}

#[derive(Debug)]
struct Miss {
    type_id: TypeId,
    type_name: &'static str,
    place: &'static Location<'static>,
}

const FILED_BY_TYPE: &str = "a value is filed under its own type";

#[expect(clippy::missing_panics_doc, reason = "a value is always filed under its own type")]
impl Services {
    /// Adds `value`, and returns the value of its type that was there before.
    pub fn insert<T: 'static>(&mut self, value: T) -> Option<T> {
        let old = self.values.insert(TypeId::of::<T>(), Box::new(value))?;
        Some(*old.downcast().expect(FILED_BY_TYPE))
    }

    /// The value of type `T`, if there is one.
    #[track_caller]
    pub fn get<T: 'static>(&self) -> Option<&T> {
        self.note_if_missing::<T>();
        self.values.get(&TypeId::of::<T>())?.downcast_ref()
    }

    /// A mutable reference to the value of type `T`, if there is one.
    #[track_caller]
    pub fn get_mut<T: 'static>(&mut self) -> Option<&mut T> {
        self.note_if_missing::<T>();
        self.values.get_mut(&TypeId::of::<T>())?.downcast_mut()
    }

    /// Mutable references to the values of two different types, if both are there.
    #[track_caller]
    pub fn both_mut<A: 'static, B: 'static>(&mut self) -> Option<(&mut A, &mut B)> {
        if TypeId::of::<A>() == TypeId::of::<B>() {
            return None;
        }
        self.note_if_missing::<A>();
        self.note_if_missing::<B>();
        let [first, second] = self.values.get_disjoint_mut([&TypeId::of::<A>(), &TypeId::of::<B>()]);
        Some((first?.downcast_mut()?, second?.downcast_mut()?))
    }

    /// The value of type `T`, after inserting its default if there is none.
    pub fn get_or_default<T: Default + 'static>(&mut self) -> &mut T {
        let value = self.values.entry(TypeId::of::<T>()).or_insert_with(|| Box::<T>::default());
        value.downcast_mut().expect(FILED_BY_TYPE)
    }

    /// Takes the value of type `T` out, if there is one.
    #[track_caller]
    pub fn remove<T: 'static>(&mut self) -> Option<T> {
        self.note_if_missing::<T>();
        let value = self.values.remove(&TypeId::of::<T>())?;
        Some(*value.downcast().expect(FILED_BY_TYPE))
    }

    #[track_caller]
    fn note_if_missing<T: 'static>(&self) {
        let type_id = TypeId::of::<T>();
        if !cfg!(debug_assertions) || self.values.contains_key(&type_id) {
            return;
        }
        let mut misses = self.misses.borrow_mut();
        if !misses.iter().any(|miss| miss.type_id == type_id) {
            misses.push(Miss { type_id, type_name: type_name::<T>(), place: Location::caller() });
        }
    }

    /// Reports each type that was looked for here since the last call, and is only in `other`.
    // The engine calls this after each scene's turn.
    #[doc(hidden)]
    pub fn report_misplaced(&self, other: &Self, own_name: &str, other_name: &str) {
        for miss in self.misses.borrow_mut().drain(..) {
            if other.values.contains_key(&miss.type_id) && !self.values.contains_key(&miss.type_id) {
                let mistake = format_args!("{} is in {other_name}, not in {own_name}", miss.type_name);
                mistakes::report(miss.place, mistake);
            }
        }
    }
}
