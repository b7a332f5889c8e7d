//! Systems, in order.

use hecs::{CommandBuffer, World};

use crate::events::{EventCursor, Events};

/// A system: a function that is called with a `C`, such as a scene's context, once a tick.
pub type System<C> = Box<dyn FnMut(&mut C)>;

/// Named systems. They run by their order number, and then in the order in which they were added.
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut game = Harness::new(Context::wait);
/// let systems = &mut game.context().systems;
/// systems.add("move", |_| {});
/// systems.add("steer", |_| {});
/// systems.update.set_order("steer", -1);
/// systems.update.set_enabled("move", false);
///
/// let names: Vec<_> = systems.update.names().collect();
/// assert_eq!(names, [("steer", true), ("move", false)]);
/// ```
pub struct Schedule<S> {
    /// Sorted by rank.
    entries: Vec<Entry<S>>,
    /// The serial of the system that was added last.
    newest: u64,
}

struct Entry<S> {
    name: String,
    rank: Rank,
    enabled: bool,
    /// `None` while the system runs. It is taken out so that it can change the schedule.
    system: Option<S>,
    cursor: EventCursor,
}

/// When a system runs. Ranks compare by `order` first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    order: i32,
    /// The order in which the system was added, counted from 1.
    serial: u64,
}

impl Rank {
    const BEFORE_ALL: Self = Self { order: i32::MIN, serial: 0 };
}

impl<S> Default for Schedule<S> {
    fn default() -> Self {
        Self { entries: Vec::new(), newest: 0 }
    }
}

impl<S> Schedule<S> {
    /// Adds a system at order 0. If there is one of the same name, the new one takes its place.
    pub fn add(&mut self, name: &str, system: S) {
        if let Some(entry) = self.entry_mut(name) {
            entry.system = Some(system);
            entry.enabled = true;
            return;
        }
        self.newest += 1;
        self.entries.push(Entry {
            name: name.to_owned(),
            rank: Rank { order: 0, serial: self.newest },
            enabled: true,
            system: Some(system),
            cursor: EventCursor::default(),
        });
        self.entries.sort_by_key(|entry| entry.rank);
    }

    /// Sets a system's order number. Lower numbers run first. Returns whether there is a system called `name`.
    pub fn set_order(&mut self, name: &str, order: i32) -> bool {
        let Some(entry) = self.entry_mut(name) else { return false };
        entry.rank.order = order;
        self.entries.sort_by_key(|entry| entry.rank);
        true
    }

    /// Switches a system on or off. While it is off, it misses any events that are sent. Returns whether there is a system
    /// called `name`.
    pub fn set_enabled(&mut self, name: &str, enabled: bool) -> bool {
        let Some(entry) = self.entry_mut(name) else { return false };
        entry.enabled = enabled;
        true
    }

    /// Removes the system called `name`, and returns whether there was one.
    pub fn remove(&mut self, name: &str) -> bool {
        let Some(index) = self.entries.iter().position(|entry| entry.name == name) else { return false };
        self.entries.remove(index);
        true
    }

    /// The names of the systems in order, each with whether it is switched on.
    pub fn names(&self) -> impl Iterator<Item = (&str, bool)> {
        self.entries.iter().map(|entry| (entry.name.as_str(), entry.enabled))
    }

    /// The systems that are switched on, in order, each with its order number.
    // The engine uses this to run the draw systems.
    #[doc(hidden)]
    pub fn iter(&self) -> impl Iterator<Item = (i32, &S)> {
        let enabled = self.entries.iter().filter(|entry| entry.enabled);
        enabled.filter_map(|entry| entry.system.as_ref().map(|system| (entry.rank.order, system)))
    }

    fn entry_mut(&mut self, name: &str) -> Option<&mut Entry<S>> {
        self.entries.iter_mut().find(|entry| entry.name == name)
    }

    /// The first entry after `rank` whose serial is at most `newest`.
    fn next_after(&mut self, rank: Rank, newest: u64) -> Option<&mut Entry<S>> {
        self.entries.iter_mut().find(|entry| entry.rank > rank && entry.rank.serial <= newest)
    }

    /// Puts back a system that has run, unless it was removed or replaced meanwhile.
    fn put_back(&mut self, serial: u64, system: S) {
        if let Some(entry) = self.entries.iter_mut().find(|entry| entry.rank.serial == serial)
            && entry.system.is_none()
        {
            entry.system = Some(system);
        }
    }
}

/// The parts of a `C` that [`run_systems`] needs.
#[doc(hidden)]
pub struct SystemParts<'a, C> {
    pub schedule: &'a mut Schedule<System<C>>,
    pub world: &'a mut World,
    pub commands: &'a mut CommandBuffer,
    pub events: &'a mut Events,
}

/// Runs each system of `owner`, and applies the queued commands after each one. Systems that are added meanwhile wait for the
/// next call.
// The engine calls this for a scene, as a `Simulation` does for itself.
#[doc(hidden)]
pub fn run_systems<C>(owner: &mut C, parts: fn(&mut C) -> SystemParts<C>) {
    let newest = parts(owner).schedule.newest;

    // A system may change the schedule, so each is looked up afresh by its rank.
    let mut current = Rank::BEFORE_ALL;
    loop {
        let SystemParts { schedule, world, commands, events } = parts(owner);
        commands.run_on(world);
        let Some(entry) = schedule.next_after(current, newest) else { return };
        current = entry.rank;
        events.begin_turn(&mut entry.cursor);
        if !entry.enabled {
            continue;
        }
        let Some(mut system) = entry.system.take() else { continue };
        system(owner);
        parts(owner).schedule.put_back(current.serial, system);
    }
}
