//! What the hero can do, and what a hit does.

use runegrid::entities_at;
use runegrid::prelude::*;

use crate::floor::Tile;
use crate::run::{MAX_MANA, Run};
use crate::things::{Carried, Fighter, Kind};
use crate::{foes, view};

pub const BOLT_COST: u32 = 3;
pub const BOLT_RANGE: i32 = 9;
pub const FIRE: Color = Color::hex(0xffa040);
const HURT: Color = Color::hex(0xff6070);
const TURNS_A_MANA: u32 = 8;
const TURNS_A_HEALTH: u32 = 12;

#[derive(Clone, Copy)]
pub enum Deed {
    /// Or attack what is there.
    Step(Point),
    Wait,
    Descend,
    Bolt(Point),
    Use(Entity),
    Drop(Entity),
}

pub fn fighter_at(world: &World, at: Point) -> Option<Entity> {
    entities_at(world, at).into_iter().find(|&entity| world.satisfies::<&Fighter>(entity))
}

pub fn kind_of(world: &World, entity: Entity) -> Kind {
    world.get::<&Kind>(entity).map_or(Kind::Rat, |kind| *kind)
}

impl Run {
    /// Does `deed`, and if that took a turn lets the monsters have theirs.
    pub(crate) fn act(&mut self, cx: &mut Context, deed: Deed) {
        let here = self.place(&cx.world);
        let done = match deed {
            _ if self.outcome.is_some() => return,
            Deed::Step(step) => self.step(cx, here + step),
            Deed::Wait => Ok(()),
            Deed::Descend if self.floor.tiles[here] != Tile::Stairs => Err("There are no stairs here."),
            Deed::Descend => return self.descend(cx),
            Deed::Bolt(target) => self.bolt(cx, target),
            Deed::Use(item) => self.use_item(cx, item),
            Deed::Drop(item) => {
                cx.world.exchange_one::<Carried, _>(item, Position::at(here)).map(drop).map_err(|_| "")
            }
        };
        match done {
            Ok(()) => self.end_turn(cx),
            Err("") => {}
            Err(refusal) => self.say(Text::new(refusal, Color::GRAY)),
        }
    }

    fn end_turn(&mut self, cx: &mut Context) {
        self.turn += 1;
        self.mana = (self.mana + u32::from(self.turn.is_multiple_of(TURNS_A_MANA))).min(MAX_MANA);
        heal(&mut cx.world, self.hero, self.turn.is_multiple_of(TURNS_A_HEALTH).into());
        foes::take_turns(self, cx);
    }

    fn step(&mut self, cx: &mut Context, to: Point) -> Result<(), &'static str> {
        if let Some(foe) = fighter_at(&cx.world, to) {
            self.attack(cx, self.hero, foe, "hit");
            return Ok(());
        }
        let tile = *self.floor.tiles.get(to).filter(|&&tile| tile != Tile::Wall).ok_or("")?;
        _ = cx.world.insert_one(self.hero, Position::at(to));
        for item in entities_at(&cx.world, to) {
            let kind = kind_of(&cx.world, item);
            if kind.is_item() {
                _ = cx.world.exchange_one::<Position, _>(item, Carried(self.hero));
                self.say(Text::from("You pick up the ") + kind.label() + ".");
                self.outcome = self.outcome.or((kind == Kind::Ember).then_some(true));
            }
        }
        if tile == Tile::Stairs {
            self.say(markup!("Stairs lead down. Press [c:r f:gold]Enter[c:u] to take them."));
        }
        Ok(())
    }

    /// The cells that a bolt at `target` would cross, as far as the first monster.
    pub(crate) fn bolt_path(&self, world: &World, target: Point) -> Result<Vec<Point>, &'static str> {
        let here = self.place(world);
        let mut path = line_of_sight(&self.floor, here, target)
            .filter(|path| !path.is_empty())
            .ok_or("There is no clear line to that.")?;
        path.truncate(
            path.iter().position(|&at| fighter_at(world, at).is_some()).map_or(path.len(), |index| index + 1),
        );
        if path.len() as i32 > BOLT_RANGE { Err("That is too far.") } else { Ok(path) }
    }

    fn bolt(&mut self, cx: &mut Context, target: Point) -> Result<(), &'static str> {
        let path = self.bolt_path(&cx.world, target)?;
        self.mana = self.mana.checked_sub(BOLT_COST).ok_or("You have too little mana.")?;
        view::streak(cx, &path, FIRE);
        match path.last().and_then(|&at| fighter_at(&cx.world, at)) {
            Some(foe) => {
                let damage = cx.random.range(5..9) + self.depth as i32;
                self.wound(cx, foe, damage, Text::from("Your ") + Text::new("firebolt", FIRE) + " burns");
            }
            None => self.say("Your firebolt warms the stone."),
        }
        Ok(())
    }

    fn use_item(&mut self, cx: &mut Context, item: Entity) -> Result<(), &'static str> {
        let (kind, foes) = (kind_of(&cx.world, item), self.foes(&cx.world));
        let hero = cx.world.query_one_mut::<&mut Fighter>(self.hero).map_err(|_| "")?;
        match kind {
            Kind::Potion if hero.health == hero.most => return Err("You are not hurt."),
            Kind::Scroll if foes.is_empty() => return Err("There is no foe in sight."),
            Kind::Potion => hero.health = (hero.health + hero.most / 2).min(hero.most),
            Kind::Whetstone => hero.attack += 1,
            Kind::Shield => hero.armour += 1,
            _ => {}
        }
        _ = cx.world.despawn(item);
        view::flash(&mut cx.world, self.hero, kind.facts().color);
        self.say(Text::from("You use the ") + kind.label() + ".");
        for (foe, at) in foes.into_iter().filter(|_| kind == Kind::Scroll) {
            view::streak(
                cx,
                &line_of_sight(&self.floor, self.place(&cx.world), at).unwrap_or_default(),
                Color::SKY_BLUE,
            );
            self.wound(cx, foe, 12, Text::new("Lightning", Color::SKY_BLUE) + " strikes");
        }
        Ok(())
    }

    pub(crate) fn attack(&mut self, cx: &mut Context, attacker: Entity, victim: Entity, verb: &str) {
        let [Ok(one), Ok(other)] =
            [attacker, victim].map(|entity| cx.world.get::<&Fighter>(entity).map(|fighter| *fighter))
        else {
            return;
        };
        let damage = (cx.random.range((one.attack + 1) / 2..one.attack + 1) - other.armour).max(1);
        let who = if attacker == self.hero {
            Text::from("You")
        } else {
            Text::from("The ") + kind_of(&cx.world, attacker).label()
        };
        self.wound(cx, victim, damage, who + " " + verb);
    }

    /// `cause` begins the sentence that tells of it.
    fn wound(&mut self, cx: &mut Context, victim: Entity, damage: i32, cause: Text) {
        let Ok((fighter, &at, &kind)) = cx.world.query_one_mut::<(&mut Fighter, &Position, &Kind)>(victim)
        else {
            return;
        };
        fighter.health = (fighter.health - damage).max(0);
        let (is_dead, is_hero) = (fighter.health == 0, victim == self.hero);
        let whom = if is_hero { Text::from(" you") } else { Text::from(" the ") + kind.label() };
        let amount = Text::new(damage.to_string(), if is_hero { HURT } else { Color::WHITE });
        let ending = [".", ", and it dies.", ", and you die."][usize::from(is_dead) << u8::from(is_hero)];
        self.say(cause + whom + " for " + amount + ending);
        view::flash(&mut cx.world, victim, Color::CRIMSON);
        if is_dead && is_hero {
            self.outcome = Some(false);
        } else if is_dead {
            _ = cx.world.despawn(victim);
            self.kills += 1;
            view::streak(cx, &[at.cell()], HURT);
            self.floor
                .tiles
                .get_mut(at.cell())
                .filter(|tile| matches!(tile, Tile::Ground | Tile::Moss))
                .into_iter()
                .for_each(|tile| *tile = Tile::Blood);
        }
    }
}

pub fn heal(world: &mut World, entity: Entity, amount: i32) {
    world
        .query_one_mut::<&mut Fighter>(entity)
        .into_iter()
        .for_each(|fighter| fighter.health = (fighter.health + amount).min(fighter.most));
}
