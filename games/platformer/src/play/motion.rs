//! The sounds of movement. A landing and a dash are found by comparing a body before its step and after.

use runegrid::prelude::*;

use super::hero;
use crate::graphics::Pose;

/// A landing that is slower than this, in tiles a second, is silent.
const MIN_LANDING_SPEED: f32 = 12.0;

/// A resource: how things were moving before this tick's step of physics.
#[derive(Default)]
struct BeforeStep {
    hero: Option<HeroMotion>,
    falling_presses: Vec<Entity>,
}

#[derive(Clone, Copy)]
struct HeroMotion {
    /// In tiles a second. It is negative while the hero rises.
    fall_speed: f32,
    is_grounded: bool,
    has_jumped: bool,
    is_dashing: bool,
}

impl HeroMotion {
    /// Returns `None` once the hero has died or won.
    fn of(world: &World) -> Option<Self> {
        let (hero, body) = hero::find(world)?;
        let controller = world.get::<&Controller>(hero).ok()?;
        Some(Self {
            fall_speed: body.velocity.y,
            is_grounded: body.is_grounded(),
            has_jumped: controller.has_jumped(),
            is_dashing: controller.is_dashing(),
        })
    }
}

/// A system that runs before physics: notes how the hero and the presses are moving.
pub fn note(cx: &mut Context) {
    let before = cx.resources.get_or_default::<BeforeStep>();
    before.hero = HeroMotion::of(&cx.world);
    before.falling_presses.clear();
    for (entity, body, pose) in cx.world.query_mut::<(Entity, &Body, &Pose)>() {
        if matches!(pose, Pose::Press) && body.velocity.y > 0.0 {
            before.falling_presses.push(entity);
        }
    }
}

/// A system that runs straight after physics: plays the hero's jumps, landings and dashes.
pub fn play_hero(cx: &mut Context) {
    let Some(before) = cx.resources.get_or_default::<BeforeStep>().hero else { return };
    let Some(now) = HeroMotion::of(&cx.world) else { return };
    if now.has_jumped {
        cx.sound.play("jump");
    }
    if now.is_grounded && !before.is_grounded && before.fall_speed >= MIN_LANDING_SPEED {
        cx.sound.play("land");
    }
    if now.is_dashing && !before.is_dashing {
        cx.sound.play("dash");
    }
}

/// A system: plays a thud where a press has come down.
pub fn play_presses(cx: &mut Context) {
    for &press in &cx.resources.get_or_default::<BeforeStep>().falling_presses {
        if let Ok(body) = cx.world.get::<&Body>(press)
            && body.velocity.y <= 0.0
        {
            cx.sound.play("press").at(body.position);
        }
    }
}
