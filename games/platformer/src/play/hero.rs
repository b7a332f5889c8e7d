//! The hero: choosing its pose, taking damage, dying and winning.

use runegrid::Result;
use runegrid::physics::{Crushed, Dash, Stuck};
use runegrid::prelude::*;

use super::ending::{self, EndingKind};
use super::layers;
use super::particles::{self, Particle};
use crate::graphics::{Pose, Stance, blank_image};
use crate::progress::{LevelState, Progress};

/// The hero is a little smaller than a tile, so that it fits through any gap.
const SIZE: Vec2 = vec2(0.7, 0.9);
/// How far below the level a fall ends, in tiles.
pub const PIT_DEPTH: f32 = 2.0;
/// The hero may reach this far into a hazard, in tiles, and live.
const GRAZE: f32 = 0.2;
const INVULNERABLE_SECONDS_AT_START: f64 = 1.0;
const INVULNERABLE_SECONDS_AFTER_HIT: f64 = 1.5;
const GOAL_POINTS: u32 = 1000;

/// A component: enemies cannot hurt the hero for a while.
struct Invulnerable {
    /// When the protection ends, in seconds of the scene's time.
    until: f64,
    blinks: bool,
}

/// A component: the player has not moved the hero yet.
struct Idle;

/// How the hero comes into a level.
#[derive(Clone, Copy)]
pub struct Entry {
    pub feet: Vec2,
    pub velocity: Vec2,
    pub is_from_neighbour: bool,
}

impl Entry {
    pub fn at_rest(feet: Vec2) -> Self {
        Self { feet, velocity: Vec2::ZERO, is_from_neighbour: false }
    }
}

pub fn spawn(cx: &mut Context, entry: Entry) {
    let feet = entry.feet;
    let mut body = Body::new(feet, SIZE).on_layers(layers::HERO, CollisionLayers::ALL);
    body.velocity = entry.velocity;
    let invulnerable =
        Invulnerable { until: cx.time.seconds() + INVULNERABLE_SECONDS_AT_START, blinks: false };
    let pose = Pose::Hero(Stance::Standing);
    let image = Image { z: 1, ..blank_image(Vec2::ONE) };
    cx.world.spawn((Player, body, Position(feet), Controller::default(), invulnerable, Idle, pose, image));
}

/// A system: keeps enemies from hurting the hero until the player has moved it. Another game's enemies may have been put right
/// beside the start, since they did not walk as ours do.
pub fn spare_until_first_move(cx: &mut Context) {
    let has_moved = cx.input.axis("run") != 0.0 || cx.input.axis("climb") != 0.0 || cx.input.pressed("jump");
    for (hero, invulnerable) in cx.world.query_mut::<(Entity, &mut Invulnerable)>().with::<(&Idle, &Player)>()
    {
        invulnerable.until = cx.time.seconds() + INVULNERABLE_SECONDS_AT_START;
        if has_moved {
            cx.commands.remove_one::<Idle>(hero);
        }
    }
}

/// Returns the hero and a copy of its body, or `None` once it has died or won.
pub fn find(world: &World) -> Option<(Entity, Body)> {
    let mut players = world.query::<(Entity, &Body)>().with::<&Player>();
    let (hero, body) = players.iter().next()?;
    Some((hero, *body))
}

/// A system: chooses the hero's pose, and lets it dash while it is powered.
pub fn choose_pose(cx: &mut Context) {
    let is_powered = Progress::of(cx).powered;
    let heroes = cx.world.query_mut::<(&Body, &mut Controller, &Invulnerable, &mut Pose, &mut Image)>();
    for (body, controller, invulnerable, pose, image) in heroes {
        let stance = stance_of(body, controller);
        if is_powered {
            *pose = Pose::PoweredHero(stance);
            controller.dash = Some(Dash::default());
        } else {
            *pose = Pose::Hero(stance);
            controller.dash = None;
        }

        image.flip.set(Flip::HORIZONTAL, controller.faces_left());
        let is_blinking = invulnerable.blinks && cx.time.seconds() < invulnerable.until;
        let is_blinked_off = is_blinking && cx.time.tick % 8 < 3;
        image.visible = !is_blinked_off;
        // Freeze the climbing animation while the hero hangs still on a ladder.
        if stance == Stance::Climbing && body.velocity.y == 0.0 {
            image.age = 0.0;
        }
    }
}

fn stance_of(body: &Body, controller: &Controller) -> Stance {
    if controller.is_climbing() {
        Stance::Climbing
    } else if !body.is_grounded() {
        Stance::Jumping
    } else if body.velocity.x == 0.0 {
        Stance::Standing
    } else {
        Stance::Running
    }
}

/// Hurts the hero, unless it is invulnerable. A powered hero loses its power, and any other loses a life.
pub fn hurt(cx: &mut Context, hero: Entity) -> Result<()> {
    let now = cx.time.seconds();
    let invulnerable = cx.world.query_one_mut::<&mut Invulnerable>(hero)?;
    if now < invulnerable.until {
        return Ok(());
    }
    *invulnerable = Invulnerable { until: now + INVULNERABLE_SECONDS_AFTER_HIT, blinks: true };
    cx.resources.get_or_default::<CameraRig>().shake(0.3, 0.25);
    cx.input.rumble(0.6, 0.25);

    if Progress::of(cx).powered {
        Progress::of(cx).powered = false;
        cx.sound.play("hurt");
        Ok(())
    } else {
        die(cx, hero)
    }
}

/// A system: hazards, pits and presses kill the hero, and the goal wins the level.
pub fn win_or_die(cx: &mut Context) -> Result<()> {
    let Some(level) = cx.resources.get::<Level>() else { return Ok(()) };
    let Some((hero, body)) = find(&cx.world) else { return Ok(()) };

    let is_crushed = cx.events.read::<Crushed>().any(|crushed| crushed.entity == hero);
    let is_stuck = cx.events.read::<Stuck>().any(|Stuck(entity)| entity == hero);
    let is_on_hazard = level.touches(body.bounds().grown(Vec2::splat(-GRAZE)), Role::Hazard);
    let is_in_pit = body.position.y > level.bounds().max.y + PIT_DEPTH;
    if is_crushed || is_stuck || is_on_hazard || is_in_pit {
        cx.resources.get_or_default::<CameraRig>().shake(0.4, 0.3);
        cx.input.rumble(1.0, 0.3);
        die(cx, hero)?;
    } else if level.touches(body.bounds(), Role::Goal) {
        particles::burst(cx, body.position - Vec2::Y, Pose::Spark, 10);
        win(cx, hero)?;
    }
    Ok(())
}

fn die(cx: &mut Context, hero: Entity) -> Result<()> {
    take_control_away(cx, hero)?;
    // Without a body the hero is only a picture, which is thrown up and falls through everything.
    cx.world.remove::<(Body, Invulnerable)>(hero)?;
    cx.world.insert(hero, (Pose::Hero(Stance::Fallen), Particle::thrown(vec2(0.0, -18.0), 9.0)))?;
    cx.world.get::<&mut Image>(hero)?.visible = true;

    let progress = Progress::of(cx);
    progress.lives -= 1;
    progress.powered = false;
    LevelState::of(cx).reset();
    cx.sound.play("die");
    ending::begin(cx, EndingKind::Died);
    Ok(())
}

fn win(cx: &mut Context, hero: Entity) -> Result<()> {
    take_control_away(cx, hero)?;
    cx.world.insert_one(hero, Invulnerable { until: f64::INFINITY, blinks: false })?;

    // Record the win now, so that it counts even if the player quits during the pause that follows.
    let progress = Progress::of(cx);
    progress.score += GOAL_POINTS;
    progress.level += 1;
    progress.checkpoint = None;
    let next_level = LevelState::untouched(*progress);
    cx.services.insert(next_level);
    cx.sound.play("goal");
    ending::begin(cx, EndingKind::Won);
    Ok(())
}

fn take_control_away(cx: &mut Context, hero: Entity) -> Result<()> {
    cx.world.get::<&mut Controller>(hero)?.controls = Controls::default();
    cx.world.remove_one::<Player>(hero)?;
    Ok(())
}
