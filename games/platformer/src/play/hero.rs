//! The player's figure: its look, its hurts, and how a level ends.

use runegrid::physics::{Crushed, Dash, Stuck};
use runegrid::prelude::*;

use super::HERO;
use super::particles::{self, Particle};
use crate::campaign::{Campaign, LevelSoFar, Progress};
use crate::looks::{Pose, Stance};

/// Narrower and lower than a tile, so that it fits through any gap.
const SIZE: Vec2 = vec2(0.7, 0.9);
/// How far below the level a fall ends, in tiles.
const PIT_DEPTH: f32 = 2.0;
/// A graze this deep is forgiven, in tiles.
const GRAZE: f32 = 0.2;
/// For how long nothing hurts after a hit, or at the start.
const SAFE_SECONDS: [f64; 2] = [1.5, 1.0];

/// A component: the scene's time until which enemies do no harm, and whether that shows.
struct Safe(f64, bool);

/// A resource: the level is over, and the next thing happens when the timer goes off.
pub struct Ending {
    pub is_won: bool,
    timer: Timer,
}

pub fn spawn(cx: &mut Context, feet: Vec2) {
    let (pose, image) = Pose::Hero(Stance::Standing, false).sized(Vec2::ONE);
    let (body, safe) = (
        Body::new(feet, SIZE).on_layers(HERO, CollisionLayers::ALL),
        Safe(cx.time.seconds() + SAFE_SECONDS[1], false),
    );
    cx.world.spawn((
        Player,
        body,
        Position(feet),
        Controller::default(),
        safe,
        pose,
        Image { z: 1, ..image },
    ));
}

pub fn pose(cx: &mut Context) {
    let (powered, now) = (Progress::of(cx).powered, cx.time.seconds());
    for (body, controller, safe, pose, image) in
        cx.world.query_mut::<(&Body, &mut Controller, &Safe, &mut Pose, &mut Image)>()
    {
        let stance = match (controller.is_climbing(), body.is_grounded(), body.velocity.x != 0.0) {
            (true, ..) => Stance::Climbing,
            (_, false, _) => Stance::Jumping,
            (.., true) => Stance::Running,
            _ => Stance::Standing,
        };
        (*pose, controller.dash) = (Pose::Hero(stance, powered), powered.then(Dash::default));
        image.flip.set(Flip::HORIZONTAL, controller.faces_left());
        image.visible = !(safe.1 && now < safe.0 && cx.time.tick % 8 < 3);
        if stance == Stance::Climbing && body.velocity.y == 0.0 {
            image.age = 0.0;
        }
    }
}

/// A hit takes the berry's power, or else a life.
pub fn hurt(cx: &mut Context) {
    let (powered, now) = (Progress::of(cx).powered, cx.time.seconds());
    let Some(safe) = cx.world.query_mut::<&mut Safe>().into_iter().find(|safe| now >= safe.0) else { return };
    *safe = Safe(now + SAFE_SECONDS[0], true);
    if powered {
        Progress::of(cx).powered = false
    } else {
        finish(cx, false)
    }
    cx.resources.get_or_default::<CameraRig>().shake(0.3, 0.25);
}

/// Hazards, pits, presses and the goal.
pub fn meet_fate(cx: &mut Context) {
    let (Some(level), Some((hero, &body))) = (
        cx.resources.get::<Level>(),
        cx.world.query_mut::<(Entity, &Body)>().with::<&Player>().into_iter().next(),
    ) else {
        return;
    };
    let is_crushed = cx.events.read::<Crushed>().any(|crushed| crushed.entity == hero)
        || cx.events.read::<Stuck>().any(|stuck| stuck.0 == hero);
    if is_crushed
        || level.touches(body.bounds().grown(Vec2::splat(-GRAZE)), Role::Hazard)
        || body.position.y > level.bounds().max.y + PIT_DEPTH
    {
        cx.resources.get_or_default::<CameraRig>().shake(0.4, 0.3);
        finish(cx, false);
    } else if level.touches(body.bounds(), Role::Goal) {
        Progress::of(cx).score += 1000;
        particles::burst(cx, body.position - Vec2::Y, Pose::Spark, 10);
        finish(cx, true);
    }
}

fn finish(cx: &mut Context, is_won: bool) {
    let Some((hero, controller)) =
        cx.world.query_mut::<(Entity, &mut Controller)>().with::<&Player>().into_iter().next()
    else {
        return;
    };
    controller.controls = Controls::default();
    _ = cx.world.remove_one::<Player>(hero);
    if !is_won {
        _ = cx.world.remove::<(Body, Safe)>(hero);
        _ = cx
            .world
            .insert(hero, (Pose::Hero(Stance::Fallen, false), Particle::thrown(vec2(0.0, -18.0), 9.0)));
        cx.world.query_one_mut::<&mut Image>(hero).into_iter().for_each(|image| image.visible = true);
        let progress = Progress::of(cx);
        (progress.lives, progress.powered) = (progress.lives - 1, false);
        LevelSoFar::of(cx).refill();
    } else {
        if let Ok(safe) = cx.world.query_one_mut::<&mut Safe>(hero) {
            *safe = Safe(f64::INFINITY, false);
        }
        // At once, so that a player who quits during the fanfare has still won the level.
        let progress = Progress::of(cx);
        progress.level += 1;
        progress.checkpoint = None;
        let next_level = LevelSoFar::untouched(*progress);
        cx.services.insert(next_level);
    }
    cx.input.release_all();
    cx.resources.insert(Ending { is_won, timer: Timer::once(1.2) });
}

/// Goes on to what follows an [`Ending`].
pub fn end(cx: &mut Context) {
    if cx.resources.get_mut::<Ending>().is_none_or(|ending| ending.timer.advance(cx.time) == 0) {
        return;
    }
    let count = cx.services.get::<Campaign>().map_or(0, |campaign| campaign.levels.len());
    let progress = *Progress::of(cx);
    if progress.lives == 0 {
        cx.scenes.push("game over");
    } else if progress.level == count {
        cx.scenes.push("won");
    } else {
        cx.scenes.switch("level").through(Transition::fade(0.5));
    }
}
