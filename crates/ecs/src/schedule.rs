//! Systems, in order.

use hecs::{CommandBuffer, World};

use crate::events::{Events, Reader};
use crate::services::Services;

/// A system that works on a `C`.
pub type System<C> = Box<dyn FnMut(&mut C)>;

/// Named systems. They run by their order number, and then in the order in which they were added.
pub struct Schedule<S> {
    entries: Vec<Entry<S>>,
    added: u64,
}

struct Entry<S> {
    name: String,
    place: (i32, u64),
    enabled: bool,
    /// One that is running has been lifted out, so that it can change the schedule.
    system: Option<S>,
    reader: Reader,
}

impl<S> Default for Schedule<S> {
    fn default() -> Self {
        Self { entries: Vec::new(), added: 0 }
    }
}

impl<S> Schedule<S> {
    /// Adds a system at order 0. One of the same name gives up its place to it.
    pub fn add(&mut self, name: &str, system: S) {
        self.added += 1;
        match self.entries.iter_mut().find(|entry| entry.name == name) {
            Some(entry) => (entry.system, entry.enabled) = (Some(system), true),
            None => self.entries.push(Entry {
                name: name.to_owned(),
                place: (0, self.added),
                enabled: true,
                system: Some(system),
                reader: Reader::default(),
            }),
        }
        self.entries.sort_by_key(|entry| entry.place);
    }

    fn change(&mut self, name: &str, change: impl FnOnce(&mut Entry<S>)) -> bool {
        self.entries.iter_mut().find(|entry| entry.name == name).map(change).is_some()
    }

    /// Gives a system an order number: lower ones run first. It says whether there is such a system, as the next two do.
    pub fn set_order(&mut self, name: &str, order: i32) -> bool {
        let is_found = self.change(name, |entry| entry.place.0 = order);
        self.entries.sort_by_key(|entry| entry.place);
        is_found
    }

    /// Switches a system on or off. While it is off, events pass it by.
    pub fn set_enabled(&mut self, name: &str, enabled: bool) -> bool {
        self.change(name, |entry| entry.enabled = enabled)
    }

    /// Removes a system.
    pub fn remove(&mut self, name: &str) -> bool {
        self.entries.extract_if(.., |entry| entry.name == name).count() > 0
    }

    /// The names in order, each with whether it is switched on.
    pub fn names(&self) -> impl Iterator<Item = (&str, bool)> {
        self.entries.iter().map(|entry| (&*entry.name, entry.enabled))
    }

    /// The systems that are switched on, in order, each with its order number.
    pub fn iter(&self) -> impl Iterator<Item = (i32, &S)> {
        self.entries
            .iter()
            .filter(|entry| entry.enabled)
            .filter_map(|entry| Some((entry.place.0, entry.system.as_ref()?)))
    }
}

/// The parts of a `C` that [`run_systems`] needs.
pub type Parts<'a, C> = (&'a mut Schedule<System<C>>, &'a mut World, &'a mut CommandBuffer, &'a mut Events);

/// Gives each system of `owner` its turn, and carries out its commands after that. Those added meanwhile wait for the
/// next call.
pub fn run_systems<C>(owner: &mut C, parts: fn(&mut C) -> Parts<C>) {
    let (newest, mut done) = (parts(owner).0.added, (i32::MIN, 0));
    loop {
        let (schedule, world, commands, events) = parts(owner);
        commands.run_on(world);
        let Some(entry) =
            schedule.entries.iter_mut().find(|entry| entry.place > done && entry.place.1 <= newest)
        else {
            return;
        };
        done = entry.place;
        events.turn(&mut entry.reader);
        let Some(mut system) = entry.system.take_if(|_| entry.enabled) else { continue };
        system(owner);
        if let Some(entry) = parts(owner).0.entries.iter_mut().find(|entry| entry.place.1 == done.1) {
            entry.system.get_or_insert(system);
        }
    }
}

/// A world and its systems, with no engine round them.
#[derive(Default)]
pub struct Simulation {
    /// The entities.
    pub world: World,
    /// Spawns and despawns that wait until the system has returned, so that they can be asked for inside a query.
    pub commands: CommandBuffer,
    /// Messages between systems.
    pub events: Events,
    /// Values that belong to no entity.
    pub resources: Services,
    /// What runs in each step.
    pub systems: Schedule<System<Self>>,
}

impl Simulation {
    /// Runs each system once.
    pub fn step(&mut self) {
        run_systems(self, |all| (&mut all.systems, &mut all.world, &mut all.commands, &mut all.events));
        self.events.end_tick();
    }
}
