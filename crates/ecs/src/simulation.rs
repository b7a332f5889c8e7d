//! A world and its systems, with no engine.

use hecs::{CommandBuffer, World};

use crate::events::Events;
use crate::schedule::{Schedule, System, SystemParts, run_systems};
use crate::services::Services;

/// A world and its systems without the engine, as in a server. [The module's page](crate) has an example.
#[derive(Default)]
pub struct Simulation {
    /// The simulation's entities.
    pub world: World,
    /// Spawns and despawns that wait until the system has returned, so that they can be asked for inside a query.
    pub commands: CommandBuffer,
    /// Messages between systems.
    pub events: Events,
    /// Values that belong to no entity.
    pub resources: Services,
    /// The systems that run in each step.
    pub systems: Schedule<System<Self>>,
}

impl Simulation {
    /// Runs each system once.
    pub fn step(&mut self) {
        run_systems(self, |simulation| SystemParts {
            schedule: &mut simulation.systems,
            world: &mut simulation.world,
            commands: &mut simulation.commands,
            events: &mut simulation.events,
        });
        self.events.end_tick();
    }
}
