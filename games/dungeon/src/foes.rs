//! The monsters' turns.

use runegrid::prelude::*;

use crate::rules::{FIRE, fighter_at, heal};
use crate::run::Run;
use crate::things::{Fighter, Hunting, Kind};
use crate::view;

const NOTICE_RANGE: i32 = 10;
const SHOT_RANGE: usize = 5;

pub fn take_turns(run: &mut Run, cx: &mut Context) {
    let (prey, sight) = (run.place(&cx.world), run.sight(&cx.world));
    let scent = Distances::new(&run.floor, [prey], 4 * NOTICE_RANGE as u32);
    // By id, since a loaded world would give them in another order.
    for foe in cx.world.in_order::<&Fighter>() {
        let Ok((&kind, at, hunting)) = cx.world.query_one_mut::<(&Kind, &Position, Option<&Hunting>)>(foe)
        else {
            continue;
        };
        let (at, hunting) = (at.cell(), hunting.copied());
        if foe == run.hero || run.outcome.is_some() {
            continue;
        }
        heal(&mut cx.world, foe, (kind == Kind::Troll).into());
        // Sight is symmetric, so the hero's own tells who sees the hero.
        let steps = if sight.contains(at) && (hunting.is_some() || at.steps_to(prey) <= NOTICE_RANGE) {
            _ = cx.world.insert_one(foe, Hunting { last_seen: prey });
            if strike(run, cx, foe, kind, at) {
                continue;
            }
            scent.steps_from(&run.floor, at)
        } else if let Some(way) =
            hunting.and_then(|hunting| find_path(&run.floor, at, hunting.last_seen)?.first().copied())
        {
            vec![way]
        } else {
            _ = cx.world.remove_one::<Hunting>(foe);
            continue;
        };
        if let Some(to) = steps.into_iter().find(|&to| fighter_at(&cx.world, to).is_none()) {
            _ = cx.world.insert_one(foe, Position::at(to));
        }
    }
}

/// Attacks if it can, and says whether it did.
fn strike(run: &mut Run, cx: &mut Context, foe: Entity, kind: Kind, at: Point) -> bool {
    let line = line_of_sight(&run.floor, at, run.place(&cx.world)).unwrap_or_default();
    let is_clear = (1..=SHOT_RANGE).contains(&line.len())
        && line.iter().rev().skip(1).all(|&at| fighter_at(&cx.world, at).is_none());
    let (verb, color) = match kind {
        _ if line.len() == 1 => (if kind == Kind::Rat { "bites" } else { "hits" }, None),
        Kind::Archer if is_clear && cx.random.chance(0.6) => ("shoots", Some(Color::SILVER)),
        Kind::Dragon if is_clear && cx.random.chance(0.4) => ("scorches", Some(FIRE)),
        _ => return false,
    };
    color.into_iter().for_each(|color| view::streak(cx, &line, color));
    run.attack(cx, foe, run.hero, verb);
    true
}
