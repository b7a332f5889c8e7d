//! One descent, and its save.

use runegrid::prelude::*;
use serde::{Deserialize, Serialize};

use crate::floor::Floor;
use crate::generate;
use crate::things::{Carried, Fighter, Kind, registry, spawn};

pub const SLOT: &str = "run";
pub const MAX_MANA: u32 = 9;
const SIGHT: i32 = 24;
const MAX_MESSAGES: usize = 200;

pub fn slots(cx: &Context) -> Slots {
    cx.slots("runegrid-dungeon", 1)
}

/// A resource: all that is not in the world.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    /// The floor that the hero is on.
    pub floor: Floor,
    /// Which that is, from 1.
    pub depth: u32,
    /// The turns that have been taken.
    pub turn: u32,
    /// What spells are paid with.
    pub mana: u32,
    /// The monsters that have died.
    pub kills: u32,
    /// The player's entity.
    pub hero: Entity,
    /// Whether it was won, once it is over.
    pub outcome: Option<bool>,
    pub(crate) log: Vec<Text>,
}

impl Run {
    pub(crate) fn begin(cx: &mut Context) -> Self {
        let (floor, start) = generate::floor(cx, 1);
        let hero = spawn(&mut cx.world, Kind::Hero, start);
        let mut run =
            Self { floor, depth: 1, turn: 0, mana: MAX_MANA, kills: 0, hero, outcome: None, log: Vec::new() };
        run.say(Text::from("The ") + Kind::Ember.label() + " lies five floors down. Bring your own light.");
        run
    }

    /// `save`, if a run can be resumed from it.
    pub(crate) fn checked(cx: &Context, save: &Save) -> Result<Save, SaveError> {
        save.get::<Self>("run")?;
        cx.check_snapshot(save, &registry())?;
        Ok(save.clone())
    }

    /// Puts the scene as it is in `save`.
    pub(crate) fn resume(cx: &mut Context, save: &Save) -> Result<Self, SaveError> {
        let run = save.get("run")?;
        cx.restore(save, &registry())?;
        Ok(run)
    }

    /// A run that is over leaves no save.
    pub(crate) fn save(&self, cx: &mut Context) -> Result<(), SaveError> {
        if self.outcome.is_none() {
            return slots(cx).write(SLOT, cx.snapshot(&registry())?.put("run", self)?);
        }
        match slots(cx).remove(SLOT) {
            // The save is that of another copy of the game, whose hero is still alive.
            Err(SaveError::Changed { .. }) => Ok(()),
            removed => removed,
        }
    }

    pub(crate) fn descend(&mut self, cx: &mut Context) {
        cx.world
            .in_order::<&Position>()
            .into_iter()
            .filter(|&entity| entity != self.hero)
            .for_each(|entity| _ = cx.world.despawn(entity));
        self.depth += 1;
        let (floor, start) = generate::floor(cx, self.depth);
        self.floor = floor;
        _ = cx.world.insert_one(self.hero, Position::at(start));
        if let Ok(hero) = cx.world.query_one_mut::<&mut Fighter>(self.hero) {
            (hero.most, hero.health) = (hero.most + 5, (hero.health + 10).min(hero.most + 5));
        }
        self.say(markup!("You go down to [c:r f:violet]floor {}[c:u], and feel hardier.", self.depth));
    }

    pub(crate) fn say(&mut self, message: impl Into<Text>) {
        self.log.drain(..self.log.len().saturating_sub(MAX_MESSAGES - 1));
        self.log.push(message.into());
    }

    /// Where the hero is.
    pub fn place(&self, world: &World) -> Point {
        world.get::<&Position>(self.hero).map(|at| at.cell()).unwrap_or_default()
    }

    pub(crate) fn sight(&self, world: &World) -> Sight {
        Sight::new(&self.floor, self.place(world), SIGHT)
    }

    /// The monsters that the hero sees, nearest first.
    pub fn foes(&self, world: &World) -> Vec<(Entity, Point)> {
        let (sight, here, mut all) =
            (self.sight(world), self.place(world), world.query::<(Entity, &Position)>().with::<&Fighter>());
        let mut foes: Vec<_> = all
            .iter()
            .map(|(foe, at)| (foe, at.cell()))
            .filter(|&(foe, at)| foe != self.hero && sight.contains(at))
            .collect();
        foes.sort_by_key(|&(foe, at)| (here.steps_to(at), foe.id()));
        foes
    }

    /// What the hero carries.
    pub fn pack(&self, world: &World) -> Vec<(Entity, Kind)> {
        let own = |item| {
            Some((item, *world.get::<&Kind>(item).ok()?))
                .filter(|_| world.get::<&Carried>(item).is_ok_and(|by| by.0 == self.hero))
        };
        world.in_order::<&Carried>().into_iter().filter_map(own).collect()
    }
}
