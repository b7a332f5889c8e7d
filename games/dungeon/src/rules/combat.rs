//! Attacks, damage and death.

use runegrid::Result;
use runegrid::prelude::*;

use crate::floor::Tile;
use crate::run::{Ending, Run};
use crate::things::{Fighter, Kind};
use crate::{sounds, view};

const BLOOD: Color = Color::hex(0xff6070);

/// Carries out one attack. The damage is a roll between half and all of the attacker's `attack`, minus the victim's armour,
/// and is at least 1.
pub fn attack(run: &mut Run, cx: &mut Context, attacker: Entity, victim: Entity, verb: &str) -> Result<()> {
    let max_roll = cx.world.get::<&Fighter>(attacker)?.attack;
    let armour = cx.world.get::<&Fighter>(victim)?.armour;
    let min_roll = (max_roll + 1) / 2;
    let roll = cx.random.range(min_roll..max_roll + 1);
    let damage = (roll - armour).max(1);

    let subject = match *cx.world.get::<&Kind>(attacker)? {
        Kind::Hero => Text::from("You"),
        monster => Text::from("The ") + monster.label(),
    };
    wound(run, cx, victim, damage, subject + " " + verb)
}

/// Takes `damage` off the victim's health, and logs it in a sentence that begins with `cause`.
pub fn wound(run: &mut Run, cx: &mut Context, victim: Entity, damage: i32, cause: Text) -> Result<()> {
    let (fighter, &position, &kind) = cx.world.query_one_mut::<(&mut Fighter, &Position, &Kind)>(victim)?;
    fighter.health = (fighter.health - damage).max(0);
    let is_dead = fighter.health == 0;
    view::flash(&mut cx.world, victim, Color::CRIMSON);

    if victim == run.hero {
        sounds::play(cx, "hurt");
        let end = if is_dead { ", and you die." } else { "." };
        run.say(cause + " you for " + Text::new(damage.to_string(), BLOOD) + end);
        if is_dead {
            run.ending = Some(Ending::Death);
        }
    } else {
        let end = if is_dead { ", and it dies." } else { "." };
        run.say(cause + " the " + kind.label() + " for " + Text::new(damage.to_string(), Color::WHITE) + end);
        if is_dead {
            kill_monster(run, cx, victim, position.cell())?;
        } else {
            sounds::play_at(cx, "hit", position.cell());
        }
    }
    Ok(())
}

fn kill_monster(run: &mut Run, cx: &mut Context, monster: Entity, at: Point) -> Result<()> {
    cx.world.despawn(monster)?;
    run.kills += 1;
    sounds::play_at(cx, "kill", at);
    view::streak(cx, &[at], BLOOD);
    if run.floor.tiles[at].is_bare() {
        run.floor.tiles[at] = Tile::Blood;
    }
    Ok(())
}
