//! Values found by their type.

use std::any::{Any, TypeId};
use std::collections::HashMap;

/// Values found by their type: a game's services, or a scene's resources.
///
/// ```
/// # use runegrid_ecs::Services;
/// #[derive(Default)]
/// struct Score(u32);
///
/// let mut services = Services::default();
/// services.get_or_default::<Score>().0 += 10;
/// assert_eq!(services.get::<Score>().map(|score| score.0), Some(10));
/// ```
#[derive(Debug, Default)]
pub struct Services {
    values: HashMap<TypeId, Box<dyn Any>>,
}

impl Services {
    /// Adds `value`, and gives the one of its type that was there.
    pub fn insert<T: 'static>(&mut self, value: T) -> Option<T> {
        Some(*self.values.insert(TypeId::of::<T>(), Box::new(value))?.downcast().ok()?)
    }

    /// The value of type `T`, if there is one.
    pub fn get<T: 'static>(&self) -> Option<&T> {
        self.values.get(&TypeId::of::<T>())?.downcast_ref()
    }

    /// The value of type `T`, to change.
    pub fn get_mut<T: 'static>(&mut self) -> Option<&mut T> {
        self.values.get_mut(&TypeId::of::<T>())?.downcast_mut()
    }

    /// The values of two different types, to change together, if both are there.
    pub fn both_mut<A: 'static, B: 'static>(&mut self) -> Option<(&mut A, &mut B)> {
        let types = Some([TypeId::of::<A>(), TypeId::of::<B>()]).filter(|[one, other]| one != other)?;
        let [one, other] = self.values.get_disjoint_mut(types.each_ref());
        Some((one?.downcast_mut()?, other?.downcast_mut()?))
    }

    /// The value of type `T`, which is added first if there is none.
    pub fn get_or_default<T: Default + 'static>(&mut self) -> &mut T {
        let value = self.values.entry(TypeId::of::<T>()).or_insert_with(|| Box::<T>::default());
        value.downcast_mut().expect("a value is filed under its own type")
    }

    /// Takes the value of type `T` out.
    pub fn remove<T: 'static>(&mut self) -> Option<T> {
        Some(*self.values.remove(&TypeId::of::<T>())?.downcast().ok()?)
    }
}
