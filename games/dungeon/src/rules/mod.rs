//! The rules of a turn. This file has the hero's actions.

mod combat;
mod monsters;

use runegrid::prelude::*;
use runegrid::{Result, entities_at};

use crate::floor::Tile;
use crate::run::{Ending, MAX_MANA, Run};
use crate::sounds;
use crate::things::{Carried, Fighter, Kind, fighter_at};
use crate::view::{self, FIRE};

pub const BOLT_COST: u32 = 3;
pub const TOO_LITTLE_MANA: &str = "You have too little mana.";
const BOLT_RANGE: usize = 9;
const LIGHTNING_DAMAGE: i32 = 12;
/// The hero regains one point of mana every this many turns.
const TURNS_PER_MANA_POINT: u32 = 8;
/// The hero regains one point of health every this many turns.
const TURNS_PER_HEALTH_POINT: u32 = 12;

/// What the player tells the hero to do.
#[derive(Clone, Copy)]
pub enum Command {
    /// Step by this offset, or attack what is there.
    Step(Point),
    Wait,
    Descend,
    /// Cast a firebolt at this cell.
    Bolt(Point),
    Use(Entity),
    Drop(Entity),
}

/// The outcome of a [`Command`].
enum Attempt {
    TookTurn,
    TookNoTime,
    /// The command could not be carried out. The text tells the player why.
    Refused(&'static str),
}

impl Run {
    /// Carries out `command`. If that takes a turn, the monsters then take theirs.
    pub(crate) fn act(&mut self, cx: &mut Context, command: Command) -> Result<()> {
        if self.ending.is_some() {
            return Ok(());
        }
        let here = self.hero_cell(&cx.world);
        let attempt = match command {
            Command::Step(step) => self.step_to(cx, here + step)?,
            Command::Wait => Attempt::TookTurn,
            Command::Descend if self.floor.tiles[here] != Tile::Stairs => {
                Attempt::Refused("There are no stairs here.")
            }
            Command::Descend => {
                self.descend(cx)?;
                sounds::play(cx, "stairs");
                sounds::play(cx, "hardier");
                Attempt::TookNoTime
            }
            Command::Bolt(target) => self.cast_bolt(cx, target)?,
            Command::Use(item) => self.use_item(cx, item)?,
            Command::Drop(item) => {
                cx.world.exchange_one::<Carried, _>(item, Position::at(here))?;
                sounds::play(cx, "drop");
                Attempt::TookTurn
            }
        };
        match attempt {
            Attempt::TookTurn => self.end_turn(cx)?,
            Attempt::TookNoTime => {}
            Attempt::Refused(reason) => self.refuse(cx, reason),
        }
        Ok(())
    }

    pub(crate) fn refuse(&mut self, cx: &mut Context, reason: &str) {
        sounds::play(cx, "refuse");
        self.say(Text::new(reason, Color::GRAY));
    }

    fn end_turn(&mut self, cx: &mut Context) -> Result<()> {
        self.turn += 1;
        if self.turn.is_multiple_of(TURNS_PER_MANA_POINT) && self.mana < MAX_MANA {
            self.mana += 1;
        }
        if self.turn.is_multiple_of(TURNS_PER_HEALTH_POINT) {
            cx.world.get::<&mut Fighter>(self.hero)?.heal(1);
        }
        monsters::take_turns(self, cx)
    }

    fn step_to(&mut self, cx: &mut Context, to: Point) -> Result<Attempt> {
        if let Some(monster) = fighter_at(&cx.world, to) {
            combat::attack(self, cx, self.hero, monster, "hit")?;
            return Ok(Attempt::TookTurn);
        }
        let tile = self.floor.tiles.get(to).copied().unwrap_or(Tile::Wall);
        if tile == Tile::Wall {
            sounds::play_at(cx, "bump", to);
            return Ok(Attempt::TookNoTime);
        }

        cx.world.insert_one(self.hero, Position::at(to))?;
        if tile == Tile::Water {
            sounds::play(cx, "splash");
        } else {
            sounds::play(cx, "step");
        }
        self.pick_up(cx, to)?;
        if tile == Tile::Stairs {
            self.say(markup!("Stairs lead down. Press [c:r f:gold]Enter[c:u] to take them."));
        }
        Ok(Attempt::TookTurn)
    }

    fn pick_up(&mut self, cx: &mut Context, at: Point) -> Result<()> {
        for entity in entities_at(&cx.world, at) {
            let kind = *cx.world.get::<&Kind>(entity)?;
            if kind.is_item() {
                cx.world.exchange_one::<Position, _>(entity, Carried(self.hero))?;
                sounds::play(cx, "pick up");
                self.say(Text::from("You pick up the ") + kind.label() + ".");
            }
            if kind == Kind::Ember {
                self.ending = Some(Ending::Victory);
            }
        }
        Ok(())
    }

    /// Returns the cells that a bolt at `target` would cross, up to the first monster. The error tells the player why the
    /// bolt cannot be cast.
    pub(crate) fn bolt_path(&self, world: &World, target: Point) -> Result<Vec<Point>, &'static str> {
        let mut path = line_of_sight(&self.floor, self.hero_cell(world), target).unwrap_or_default();
        if path.is_empty() {
            return Err("There is no clear line to that.");
        }
        if let Some(first_hit) = path.iter().position(|&at| fighter_at(world, at).is_some()) {
            path.truncate(first_hit + 1);
        }
        if path.len() > BOLT_RANGE {
            return Err("That is too far.");
        }
        Ok(path)
    }

    fn cast_bolt(&mut self, cx: &mut Context, target: Point) -> Result<Attempt> {
        let path = match self.bolt_path(&cx.world, target) {
            Ok(path) => path,
            Err(reason) => return Ok(Attempt::Refused(reason)),
        };
        if self.mana < BOLT_COST {
            return Ok(Attempt::Refused(TOO_LITTLE_MANA));
        }
        self.mana -= BOLT_COST;
        view::streak(cx, &path, FIRE);
        sounds::play(cx, "firebolt");

        if let Some(&end) = path.last()
            && let Some(monster) = fighter_at(&cx.world, end)
        {
            let damage = cx.random.range(5..9) + self.depth as i32;
            let cause = Text::from("Your ") + Text::new("firebolt", FIRE) + " burns";
            combat::wound(self, cx, monster, damage, cause)?;
        } else {
            sounds::play_at(cx, "miss", target);
            self.say("Your firebolt warms the stone.");
        }
        Ok(Attempt::TookTurn)
    }

    fn use_item(&mut self, cx: &mut Context, item: Entity) -> Result<Attempt> {
        let kind = *cx.world.get::<&Kind>(item)?;
        let sees_monsters = !self.monsters_in_sight(&cx.world).is_empty();
        let hero = cx.world.query_one_mut::<&mut Fighter>(self.hero)?;
        match kind {
            Kind::Potion if hero.health == hero.max_health => {
                return Ok(Attempt::Refused("You are not hurt."));
            }
            Kind::Scroll if !sees_monsters => return Ok(Attempt::Refused("There is no foe in sight.")),
            Kind::Potion => hero.heal(hero.max_health / 2),
            Kind::Whetstone => hero.attack += 1,
            Kind::Shield => hero.armour += 1,
            _ => {}
        }

        cx.world.despawn(item)?;
        play_use(cx, kind);
        view::flash(&mut cx.world, self.hero, kind.description().color);
        self.say(Text::from("You use the ") + kind.label() + ".");
        if kind == Kind::Scroll {
            self.cast_lightning(cx)?;
        }
        Ok(Attempt::TookTurn)
    }

    fn cast_lightning(&mut self, cx: &mut Context) -> Result<()> {
        let here = self.hero_cell(&cx.world);
        for (monster, at) in self.monsters_in_sight(&cx.world) {
            if let Some(line) = line_of_sight(&self.floor, here, at) {
                view::streak(cx, &line, Color::SKY_BLUE);
            }
            let cause = Text::new("Lightning", Color::SKY_BLUE) + " strikes";
            combat::wound(self, cx, monster, LIGHTNING_DAMAGE, cause)?;
        }
        Ok(())
    }
}

/// Plays the sound of using an item of this `kind`.
fn play_use(cx: &mut Context, kind: Kind) {
    match kind {
        Kind::Potion => sounds::play(cx, "potion"),
        Kind::Scroll => sounds::play(cx, "lightning"),
        Kind::Whetstone => sounds::play(cx, "whetstone"),
        Kind::Shield => sounds::play(cx, "shield"),
        _ => {}
    }
}
