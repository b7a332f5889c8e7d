//! Bricks and prize blocks, hit from below.

use runegrid::Result;
use runegrid::prelude::*;
use runegrid::tiles::Tile;

use super::enemies::{self, Enemy};
use super::particles::{self, Particle};
use super::{items, objects};
use crate::graphics::{Pose, blank_image};
use crate::progress::{LevelState, Progress};

const BRICK_POINTS: u32 = 50;

struct Block {
    kind: BlockKind,
    layer: usize,
    tile: Tile,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum BlockKind {
    /// A brick breaks if the hero is powered.
    Brick,
    /// A prize block releases a coin or a berry, once.
    Prize,
}

fn block_at(level: &Level, at: Point) -> Option<Block> {
    for (layer, tile, role) in level.tiles_at(at) {
        match role {
            Some(Role::Brick) => return Some(Block { kind: BlockKind::Brick, layer, tile }),
            Some(Role::Prize) => return Some(Block { kind: BlockKind::Prize, layer, tile }),
            _ => {}
        }
    }
    None
}

/// Breaks the brick at `at`, or empties the prize block there. Returns the tile that remains, if any.
pub fn use_up(level: &mut Level, at: Point) -> Result<Option<Tile>> {
    let Some(block) = block_at(level, at) else { return Ok(None) };
    let remaining = match block.kind {
        BlockKind::Brick => None,
        BlockKind::Prize => Some(level.map().tile_of_class("used").unwrap_or(block.tile)),
    };
    level.set_tile(block.layer, at, remaining)?;
    Ok(remaining)
}

/// A system: hits each block that the hero's head has just bumped into.
pub fn hit_from_below(cx: &mut Context) -> Result<()> {
    for collision in cx.events.read::<Collision>() {
        if collision.side == Side::Top
            && let Party::Tile(at) = collision.other
            && cx.world.satisfies::<&Player>(collision.entity)
        {
            hit(cx, at)?;
        }
    }
    Ok(())
}

fn hit(cx: &mut Context, at: Point) -> Result<()> {
    let is_powered = Progress::of(cx).powered;
    let was_used = LevelState::of(cx).used_blocks.contains(&at);
    let Some(level) = cx.resources.get_mut::<Level>() else { return Ok(()) };
    let Some(block) = block_at(level, at) else { return Ok(()) };
    // A map may have no tile for an emptied block. The block then still looks like a prize, but must not pay out again.
    if block.kind == BlockKind::Prize && was_used {
        return Ok(());
    }

    let prize = level.map().tile_data(block.tile).and_then(|data| data.properties.text("gives"));
    let gives_berry = prize == Some("berry");
    let is_used_up = block.kind == BlockKind::Prize || is_powered;
    let remaining_tile = if is_used_up { use_up(level, at)? } else { Some(block.tile) };
    let remaining_art = remaining_tile.and_then(|tile| level.map().reel(tile));
    if is_used_up {
        LevelState::of(cx).used_blocks.push(at);
    }

    knock_out_enemies_on(cx, at)?;
    let top = at.to_vec2() + vec2(0.5, 0.0);
    let bottom = top + Vec2::Y;
    match remaining_art {
        Some(reel) => hop(cx, bottom, reel),
        None => shatter(cx, bottom),
    }
    if gives_berry {
        cx.sound.play("sprout").at(top);
        objects::registry().spawn(&mut cx.world, &Blueprint::new("berry", top))?;
    } else if block.kind == BlockKind::Prize {
        items::gain_coin(cx);
        let flight = Particle::thrown(vec2(0.0, -15.0), 0.4);
        cx.world.spawn((Position(top), Pose::Coin, blank_image(Vec2::ONE), flight));
    }
    Ok(())
}

fn knock_out_enemies_on(cx: &mut Context, at: Point) -> Result<()> {
    let mut standing = Vec::new();
    for (enemy, body) in cx.world.query_mut::<(Entity, &Body)>().with::<&Enemy>() {
        if body.anchor() == Some(Party::Tile(at)) {
            standing.push(enemy);
        }
    }
    for enemy in standing {
        enemies::knock_out(cx, enemy)?;
    }
    Ok(())
}

/// Throws a copy of the block's art up a little, in front of the block.
fn hop(cx: &mut Context, bottom: Vec2, reel: Reel) {
    cx.sound.play("bump").at(bottom);
    let flight = Particle::thrown(vec2(0.0, -7.0), 0.2);
    cx.world.spawn((Position(bottom), Image::new(reel, Vec2::ONE), flight));
}

fn shatter(cx: &mut Context, bottom: Vec2) {
    Progress::of(cx).score += BRICK_POINTS;
    cx.sound.play("brick").at(bottom);
    particles::burst(cx, bottom, Pose::Rubble, 4);
    cx.resources.get_or_default::<CameraRig>().shake(0.15, 0.15);
}
