//! A run, which is one descent into the dungeon, and saving it.

use runegrid::prelude::*;
use serde::{Deserialize, Serialize};

use crate::floor::Floor;
use crate::generate::{self, NewFloor};
use crate::things::{Carried, Fighter, Kind, registry, spawn};

pub const SLOT: &str = "run";
pub const MAX_MANA: u32 = 9;
const SAVE_VERSION: u32 = 1;
const SIGHT_RADIUS: i32 = 24;
const MAX_MESSAGES: usize = 200;
/// What each new floor adds to the hero's maximum health.
const HEALTH_GAINED_BY_DESCENT: i32 = 5;
const HEALING_BY_DESCENT: i32 = 10;

pub fn slots(cx: &Context) -> Slots {
    cx.slots("runegrid-dungeon", SAVE_VERSION)
}

/// A resource: the state of a run, apart from its entities.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    /// The floor that the hero is on.
    pub floor: Floor,
    /// The number of that floor, from 1.
    pub depth: u32,
    /// How many turns have been taken.
    pub turn: u32,
    /// The hero's mana, which firebolts use up.
    pub mana: u32,
    /// How many monsters have died.
    pub kills: u32,
    /// The player's entity.
    pub hero: Entity,
    /// How the run ended, or `None` while it goes on.
    #[serde(rename = "outcome")] // Existing saves use this name.
    pub ending: Option<Ending>,
    pub(crate) log: Vec<Text>,
}

/// How a run ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// The hero has the Ember.
    Victory,
    /// The hero is dead.
    Death,
}

impl Run {
    pub(crate) fn begin(cx: &mut Context) -> Self {
        let NewFloor { floor, start } = generate::floor(cx, 1);
        let hero = spawn(&mut cx.world, Kind::Hero, start);
        let mut run =
            Self { floor, depth: 1, turn: 0, mana: MAX_MANA, kills: 0, hero, ending: None, log: Vec::new() };
        run.say(Text::from("The ") + Kind::Ember.label() + " lies five floors down. Bring your own light.");
        run
    }

    /// Checks that a run can be resumed from `save`, and returns a copy of the save.
    pub(crate) fn check_save(cx: &Context, save: &Save) -> Result<Save, SaveError> {
        save.get::<Self>("run")?;
        cx.check_snapshot(save, &registry())?;
        Ok(save.clone())
    }

    /// Restores the scene from `save`, and returns the saved run.
    pub(crate) fn resume(cx: &mut Context, save: &Save) -> Result<Self, SaveError> {
        let run = save.get("run")?;
        cx.restore(save, &registry())?;
        Ok(run)
    }

    /// Saves the run, or removes its save if the run is over.
    pub(crate) fn save(&self, cx: &mut Context) -> Result<(), SaveError> {
        if self.ending.is_some() {
            return match slots(cx).remove(SLOT) {
                // Another running copy of the game has written the save since, and its hero is still alive.
                Err(SaveError::Changed { .. }) => Ok(()),
                removed => removed,
            };
        }
        let mut save = cx.snapshot(&registry())?;
        save.put("run", self)?;
        slots(cx).write(SLOT, &save)
    }

    /// Takes the hero to a new floor. Items in the pack have no `Position`, so they are not despawned with the old floor.
    pub(crate) fn descend(&mut self, cx: &mut Context) -> runegrid::Result<()> {
        for entity in cx.world.in_order::<&Position>() {
            if entity != self.hero {
                cx.world.despawn(entity)?;
            }
        }
        self.depth += 1;
        let NewFloor { floor, start } = generate::floor(cx, self.depth);
        self.floor = floor;

        let (position, hero) = cx.world.query_one_mut::<(&mut Position, &mut Fighter)>(self.hero)?;
        *position = Position::at(start);
        hero.max_health += HEALTH_GAINED_BY_DESCENT;
        hero.heal(HEALING_BY_DESCENT);
        self.say(markup!("You go down to [c:r f:violet]floor {}[c:u], and feel hardier.", self.depth));
        Ok(())
    }

    /// Adds a message to the log.
    pub(crate) fn say(&mut self, message: impl Into<Text>) {
        self.log.push(message.into());
        let excess = self.log.len().saturating_sub(MAX_MESSAGES);
        self.log.drain(..excess);
    }

    /// The cell that the hero is on.
    pub fn hero_cell(&self, world: &World) -> Point {
        world.cell_of(self.hero).unwrap_or_default()
    }

    pub(crate) fn sight(&self, world: &World) -> Sight {
        Sight::new(&self.floor, self.hero_cell(world), SIGHT_RADIUS)
    }

    /// The monsters that the hero sees, each with its cell, nearest first.
    pub fn monsters_in_sight(&self, world: &World) -> Vec<(Entity, Point)> {
        let sight = self.sight(world);
        let mut monsters = Vec::new();
        for (entity, position) in &mut world.query::<(Entity, &Position)>().with::<&Fighter>() {
            if entity != self.hero && sight.contains(position.cell()) {
                monsters.push((entity, position.cell()));
            }
        }
        let here = self.hero_cell(world);
        monsters.sort_by_key(|&(monster, at)| (here.steps_to(at), monster.id()));
        monsters
    }

    /// The items that the hero carries, each with its kind.
    pub fn pack(&self, world: &World) -> Vec<(Entity, Kind)> {
        let mut items = Vec::new();
        for (item, &kind, &Carried(owner)) in &mut world.query::<(Entity, &Kind, &Carried)>() {
            if owner == self.hero {
                items.push((item, kind));
            }
        }
        items.sort_by_key(|(item, _)| item.id());
        items
    }
}
