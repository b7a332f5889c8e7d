//! Picking things up, and remembering what has been taken.

use runegrid::Result;
use runegrid::prelude::*;

use super::particles;
use crate::graphics::Pose;
use crate::progress::{self, LevelState, Progress};

const BERRY_POINTS: u32 = 500;

/// A component: something that the hero collects or activates by touching it.
#[derive(Clone, Copy)]
pub enum Item {
    Coin,
    Berry,
    Checkpoint,
}

/// A component: the position at which the map placed a coin, a berry or an enemy. A save identifies the entity by it.
pub struct Origin(pub Vec2);

/// A system: collects the coins and berries that the hero touches, and activates checkpoints.
pub fn pick_up(cx: &mut Context) {
    for (_, entity) in platforming::touches::<Player, Item>(cx) {
        // A berry that a press knocked out earlier in this tick has no body, and can no longer be collected.
        let Ok((item, body)) = cx.world.remove::<(Item, Body)>(entity) else { continue };
        match item {
            Item::Coin => {
                gain_coin(cx);
                consume(cx, entity);
                particles::spark(cx, body.position);
            }
            Item::Berry => {
                let progress = Progress::of(cx);
                progress.powered = true;
                progress.score += BERRY_POINTS;
                cx.sound.play("power-up");
                consume(cx, entity);
                particles::burst(cx, body.position, Pose::Spark, 5);
            }
            Item::Checkpoint => {
                // A life that starts at a checkpoint touches it at once, which is no news.
                if Progress::of(cx).checkpoint != Some(body.position) {
                    cx.sound.play("checkpoint");
                }
                Progress::of(cx).checkpoint = Some(body.position);
                progress::save_and_go_on(cx);
                // A checkpoint whose art comes from the map has no `Pose`.
                if let Ok(pose) = cx.world.query_one_mut::<&mut Pose>(entity) {
                    *pose = Pose::RaisedFlag;
                }
                particles::burst(cx, body.position, Pose::Spark, 5);
            }
        }
    }
}

/// Gives the player a coin, which may earn a life.
pub fn gain_coin(cx: &mut Context) {
    let lives_before = Progress::of(cx).lives;
    Progress::of(cx).add_coin();
    if Progress::of(cx).lives > lives_before {
        cx.sound.play("extra life");
    } else {
        cx.sound.play("coin");
    }
}

fn consume(cx: &mut Context, item: Entity) {
    note_taken(cx, item);
    cx.commands.despawn(item);
}

/// Records that `entity` has been collected or stomped, so that it does not come back when a saved game is continued.
pub fn note_taken(cx: &mut Context, entity: Entity) {
    if let Ok(&Origin(origin)) = cx.world.query_one_mut::<&Origin>(entity) {
        LevelState::of(cx).taken.push(origin);
    }
}

/// Removes from a newly populated level the entities that [`note_taken`] has recorded.
pub fn remove_taken(cx: &mut Context) -> Result<()> {
    for taken in LevelState::of(cx).taken.clone() {
        let mut candidates = cx.world.query_mut::<(Entity, &Origin)>().into_iter();
        if let Some((entity, _)) = candidates.find(|(_, Origin(origin))| *origin == taken) {
            cx.world.despawn(entity)?;
        }
    }
    Ok(())
}
