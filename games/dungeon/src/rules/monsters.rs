//! The monsters' turns.

use runegrid::Result;
use runegrid::prelude::*;

use super::combat;
use crate::run::Run;
use crate::sounds;
use crate::things::{Fighter, Hunting, Kind, fighter_at};
use crate::view::{self, FIRE};

/// A monster that is not yet hunting notices the hero from this many steps.
const NOTICE_RANGE: i32 = 10;
/// The highest path cost at which a monster still chases a hero that it can see.
const MAX_CHASE_COST: u32 = 40;
const SHOT_RANGE: usize = 5;

/// What all the monsters know of the hero, worked out once a turn.
struct Prey {
    at: Point,
    /// The cells that the hero sees. Sight is symmetric, so a monster on one of them sees the hero too.
    sight: Sight,
    distances: Distances,
}

pub fn take_turns(run: &mut Run, cx: &mut Context) -> Result<()> {
    let at = run.hero_cell(&cx.world);
    let prey =
        Prey { at, sight: run.sight(&cx.world), distances: Distances::new(&run.floor, [at], MAX_CHASE_COST) };
    // Monsters act in order of id, so that the order is the same in every turn.
    for monster in cx.world.in_order::<&Fighter>() {
        if monster != run.hero && run.ending.is_none() {
            take_turn(run, cx, monster, &prey)?;
        }
    }
    Ok(())
}

fn take_turn(run: &mut Run, cx: &mut Context, monster: Entity, prey: &Prey) -> Result<()> {
    let (&kind, position, fighter, hunting) =
        cx.world.query_one_mut::<(&Kind, &Position, &mut Fighter, Option<&Hunting>)>(monster)?;
    let at = position.cell();
    let hunting = hunting.copied();
    if kind == Kind::Troll {
        fighter.heal(1);
    }

    let is_alert = hunting.is_some() || at.steps_to(prey.at) <= NOTICE_RANGE;
    if is_alert && prey.sight.contains(at) {
        cx.world.insert_one(monster, Hunting { last_seen: prey.at })?;
        let line = line_of_sight(&run.floor, at, prey.at).unwrap_or_default();
        if let Some(attack) = choose_attack(cx, kind, &line) {
            if let Some(shot) = attack.shot {
                view::streak(cx, &line, shot.color);
                sounds::play_at(cx, shot.sound, at);
            }
            return combat::attack(run, cx, monster, run.hero, attack.verb);
        }
        step_to_first_free(cx, monster, &prey.distances.steps_from(&run.floor, at))?;
        if hunting.is_none() {
            cry_out(cx, monster, kind, prey);
        }
    } else if let Some(hunting) = hunting {
        let path = find_path(&run.floor, at, hunting.last_seen).unwrap_or_default();
        if path.is_empty() {
            // The monster has reached the place where it last saw the hero, or has no way there, so it gives up.
            cx.world.remove_one::<Hunting>(monster)?;
        } else {
            step_to_first_free(cx, monster, &path[..1])?;
        }
    }
    Ok(())
}

/// Plays the cry of a monster that has begun to hunt. One that has stepped out of sight is silent, so as not to give itself away.
fn cry_out(cx: &mut Context, monster: Entity, kind: Kind, prey: &Prey) {
    let Some(at) = cx.world.cell_of(monster) else { return };
    if !prey.sight.contains(at) {
        return;
    }
    match kind {
        Kind::Rat => sounds::play_at(cx, "squeak", at),
        Kind::Dragon => sounds::play_at(cx, "roar", at),
        _ => sounds::play_at(cx, "growl", at),
    }
}

fn step_to_first_free(cx: &mut Context, monster: Entity, choices: &[Point]) -> Result<()> {
    if let Some(&to) = choices.iter().find(|&&to| fighter_at(&cx.world, to).is_none()) {
        cx.world.insert_one(monster, Position::at(to))?;
    }
    Ok(())
}

struct Attack {
    verb: &'static str,
    /// `None` for a melee attack.
    shot: Option<Shot>,
}

struct Shot {
    /// The colour of its trail.
    color: Color,
    sound: &'static str,
}

/// Decides whether a monster attacks, and how. `line` is its line of sight, which ends at the hero's cell.
fn choose_attack(cx: &mut Context, kind: Kind, line: &[Point]) -> Option<Attack> {
    let (_hero_cell, cells_between) = line.split_last()?;
    if cells_between.is_empty() {
        let verb = if kind == Kind::Rat { "bites" } else { "hits" };
        return Some(Attack { verb, shot: None });
    }

    let is_blocked = cells_between.iter().any(|&cell| fighter_at(&cx.world, cell).is_some());
    if is_blocked || line.len() > SHOT_RANGE {
        return None;
    }
    if kind == Kind::Archer && cx.random.chance(0.6) {
        Some(Attack { verb: "shoots", shot: Some(Shot { color: Color::SILVER, sound: "arrow" }) })
    } else if kind == Kind::Dragon && cx.random.chance(0.4) {
        Some(Attack { verb: "scorches", shot: Some(Shot { color: FIRE, sound: "breath" }) })
    } else {
        None
    }
}
