//! Running, jumping and climbing.

use runegrid_core::{Side, Vec2, vec2};

use crate::body::{Body, Refused};
use crate::contact::Party;
use crate::terrain::{SKIN, Terrain};

/// What a player, or an enemy's mind, asks of a character. A step clears the flags.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Controls {
    /// From -1 (left) to 1 (right).
    pub run: f32,
    /// From -1 (up) to 1 (down), on a ladder. A jump while it is 1 drops through a one-way platform.
    pub climb: f32,
    /// Whether the jump key went down in this tick.
    pub jump: bool,
    /// Whether the jump key came up in this tick, which cuts a jump short. Leave it false where the host reports
    /// no releases.
    pub jump_released: bool,
    /// Whether the dash key went down in this tick.
    pub dash: bool,
}

/// Sliding down a wall, and jumping off it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct WallJump {
    /// The fastest fall while pressing against a wall, in tiles a second.
    pub slide_speed: f32,
    /// The speed away from the wall.
    pub push: f32,
    /// The seconds for which running is then ignored.
    pub lock: f32,
}

impl Default for WallJump {
    fn default() -> Self {
        Self { slide_speed: 5.0, push: 13.0, lock: 0.16 }
    }
}

/// A burst of speed, straight ahead. In the air there is one until the next landing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Dash {
    /// In tiles a second.
    pub speed: f32,
    /// How long it lasts.
    pub seconds: f32,
    /// The seconds from its end until there can be another.
    pub cooldown: f32,
}

impl Default for Dash {
    fn default() -> Self {
        Self { speed: 26.0, seconds: 0.15, cooldown: 0.25 }
    }
}

/// A component that makes a [`Body`] run and jump. Every number of its feel is a field. It sets the body's
/// `gravity_scale`, `corner_nudge` and `drops_through`.
///
/// ```
/// # use runegrid_physics::*;
/// let mut hero = Controller::default();
/// (hero.jump_height, hero.dash) = (4.5, Some(Dash::default()));
/// hero.controls = Controls { run: 1.0, jump: true, ..Controls::default() };
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Controller {
    /// What it is asked to do in the next step.
    pub controls: Controls,
    /// Top speed, in tiles a second.
    pub run_speed: f32,
    /// Speeding up, in tiles a second, each second.
    pub acceleration: f32,
    /// Slowing down. It is sharp, since in most terminals a release is already noticed late.
    pub braking: f32,
    /// The share of those two that works in the air.
    pub air_control: f32,
    /// How high a full jump goes, in tiles.
    pub jump_height: f32,
    /// The share of its speed that a jump keeps when the key is let go.
    pub jump_cut: f32,
    /// Slower than this, in tiles a second, a full jump is near its top.
    pub hang_speed: f32,
    /// The share of gravity that pulls there.
    pub hang_gravity: f32,
    /// For this many seconds after leaving a ledge or a wall, a jump still works.
    pub ledge_grace: f32,
    /// A jump pressed this many seconds before landing still happens.
    pub jump_buffer: f32,
    /// How far it slips sideways to pass the corner of a ceiling, in tiles.
    pub corner_nudge: f32,
    /// On a ladder, in tiles a second.
    pub climb_speed: f32,
    /// Whether it can jump off walls.
    pub wall_jump: Option<WallJump>,
    /// Whether it can dash.
    pub dash: Option<Dash>,
    /// What it remembers between ticks.
    pub state: ControllerState,
}

/// What a [`Controller`] remembers between ticks. Times are the seconds that are left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct ControllerState {
    grace: f32,
    buffer: f32,
    /// With the way to go from that wall.
    wall_grace: (f32, f32),
    lock: f32,
    /// The dash, and then below zero its cooldown.
    dash: Option<f32>,
    has_dashed: bool,
    key_down: bool,
    in_full_jump: bool,
    is_climbing: bool,
    faces_left: bool,
}

impl Default for Controller {
    fn default() -> Self {
        Self {
            controls: Controls::default(),
            run_speed: 11.0,
            acceleration: 125.0,
            braking: 250.0,
            air_control: 0.65,
            jump_height: 3.5,
            jump_cut: 0.5,
            hang_speed: 5.0,
            hang_gravity: 0.5,
            ledge_grace: 0.1,
            jump_buffer: 0.1,
            corner_nudge: 0.3,
            climb_speed: 7.0,
            wall_jump: None,
            dash: None,
            state: ControllerState::default(),
        }
    }
}

impl Controller {
    /// Whether it is on a ladder.
    pub fn is_climbing(&self) -> bool {
        self.state.is_climbing
    }

    /// Whether it is in a dash.
    pub fn is_dashing(&self) -> bool {
        self.state.dash.is_some_and(|left| left > 0.0)
    }

    /// Whether it last ran to the left.
    pub fn faces_left(&self) -> bool {
        self.state.faces_left
    }

    fn is_finite(&self) -> bool {
        let wall_jump = self.wall_jump.map_or(0.0, |wall| wall.slide_speed + wall.push + wall.lock);
        let dash = self.dash.map_or(0.0, |dash| dash.speed + dash.seconds + dash.cooldown);
        let running = self.run_speed + self.acceleration + self.braking + self.air_control + self.climb_speed;
        let jumping = self.jump_height + self.jump_cut + self.hang_speed + self.hang_gravity;
        (running + jumping + self.ledge_grace + self.jump_buffer + self.corner_nudge + wall_jump + dash)
            .is_finite()
    }

    /// `is_one_way` tells that of what the body stands on.
    pub(crate) fn steer(
        &mut self,
        body: &mut Body,
        terrain: &impl Terrain,
        is_one_way: impl Fn(Party) -> bool,
        gravity: f32,
        seconds: f32,
    ) {
        if !self.is_finite() {
            (body.velocity, body.refused) = (Vec2::ZERO, Some(Refused::Controller));
            return;
        }
        let tame = |axis: f32| if axis.is_nan() { 0.0 } else { axis.clamp(-1.0, 1.0) };
        let controls =
            Controls { run: tame(self.controls.run), climb: tame(self.controls.climb), ..self.controls };
        self.controls = Controls { run: controls.run, climb: controls.climb, ..Controls::default() };
        (body.corner_nudge, body.gravity_scale, body.drops_through) = (self.corner_nudge, 1.0, false);
        self.state.key_down = (self.state.key_down || controls.jump) && !controls.jump_released;
        self.state.buffer =
            if controls.jump { self.jump_buffer.max(f32::MIN_POSITIVE) } else { self.state.buffer - seconds };

        self.run(body, controls.run, seconds);
        self.climb(body, controls, terrain);
        let drops = controls.jump && controls.climb == 1.0 && body.anchor().is_some_and(is_one_way);
        self.jump(body, drops, gravity, seconds);
        self.dash(body, controls.dash, seconds);
    }

    fn run(&mut self, body: &mut Body, run: f32, seconds: f32) {
        self.state.lock -= seconds;
        if self.state.lock > 0.0 || self.is_dashing() {
            return;
        }
        self.state.faces_left = run < 0.0 || (run == 0.0 && self.state.faces_left);
        let wanted = run * self.run_speed;
        let slowing = (wanted - body.velocity.x) * body.velocity.x < 0.0;
        let grip = if body.is_grounded() { 1.0 } else { self.air_control };
        let most = if slowing { self.braking } else { self.acceleration } * grip * seconds;
        body.velocity.x += (wanted - body.velocity.x).min(most).max(-most);
    }

    fn climb(&mut self, body: &mut Body, Controls { run, climb, .. }: Controls, terrain: &impl Terrain) {
        /// How fast it is drawn to the middle of the ladder: this share of the way, each second.
        const CENTRING: f32 = 15.0;
        if climb == 0.0 && !self.state.is_climbing {
            return;
        }
        let has_ladder = |down: f32| terrain.has_ladder(body.position + Vec2::Y * down);
        let (is_on, is_above) =
            (has_ladder(-2.0 * SKIN) || has_ladder(-body.size.y / 2.0), has_ladder(2.0 * SKIN));
        let holds =
            if body.is_grounded() { (climb < 0.0 && is_on) || (climb > 0.0 && is_above) } else { is_on };
        let was_climbing = self.state.is_climbing;
        // A jump from a ladder must get away before it can take hold again.
        self.state.is_climbing = holds && (was_climbing || body.velocity.y >= -self.climb_speed);
        if self.state.is_climbing {
            let across = if run == 0.0 {
                (body.position.x.floor() + 0.5 - body.position.x) * CENTRING
            } else {
                run * self.climb_speed
            };
            (body.velocity, body.gravity_scale, body.drops_through) =
                (vec2(across, climb * self.climb_speed), 0.0, climb > 0.0);
        } else if was_climbing {
            body.velocity.y = 0.0;
        }
    }

    fn jump(&mut self, body: &mut Body, drops: bool, gravity: f32, seconds: f32) {
        let (has_hold, state) = (body.is_grounded() || self.state.is_climbing, &mut self.state);
        let wall = [(Side::Left, 1.0), (Side::Right, -1.0)]
            .into_iter()
            .find(|&(side, _)| body.touching(side).is_some() && !has_hold);
        state.in_full_jump &= !has_hold;
        state.grace = if has_hold { self.ledge_grace } else { state.grace - seconds };
        state.wall_grace = wall.map_or((state.wall_grace.0 - seconds, state.wall_grace.1), |(_, away)| {
            (self.ledge_grace.max(f32::MIN_POSITIVE), away)
        });

        let off_wall = self.wall_jump.filter(|_| state.wall_grace.0 > 0.0 && !has_hold && state.grace <= 0.0);
        if drops {
            (body.drops_through, state.buffer) = (true, 0.0);
            body.velocity.y = self.climb_speed;
        } else if state.buffer > 0.0 && (has_hold || state.grace > 0.0 || off_wall.is_some()) {
            (body.velocity.y, body.gravity_scale, body.drops_through) =
                (-(2.0 * gravity * self.jump_height).max(0.0).sqrt(), 1.0, false);
            if let Some(wall) = off_wall {
                (body.velocity.x, state.lock, state.faces_left) =
                    (state.wall_grace.1 * wall.push, wall.lock, state.wall_grace.1 < 0.0);
            }
            (state.in_full_jump, state.is_climbing, state.buffer, state.grace, state.wall_grace.0) =
                (true, false, 0.0, 0.0, 0.0);
            state.dash = state.dash.map(|left| left.min(0.0));
        } else if let Some(slide) =
            self.wall_jump.filter(|slide| wall.is_some() && body.velocity.y >= slide.slide_speed)
        {
            (body.velocity.y, body.gravity_scale) = (slide.slide_speed, 0.0);
        }
        if state.in_full_jump && !state.key_down {
            state.in_full_jump = false;
            body.velocity.y = body.velocity.y.max(body.velocity.y * self.jump_cut);
        }
        if state.in_full_jump && body.velocity.y.abs() < self.hang_speed {
            body.gravity_scale = self.hang_gravity;
        }
    }

    fn dash(&mut self, body: &mut Body, is_asked: bool, seconds: f32) {
        let Some(dash) = self.dash else { return self.state.dash = None };
        let (was_dashing, state) = (self.is_dashing(), &mut self.state);
        state.dash = state.dash.map(|left| left - seconds).filter(|&left| left > -dash.cooldown);
        state.has_dashed &= !body.is_grounded() && !state.is_climbing;
        if is_asked && state.dash.is_none() && !state.has_dashed {
            // A little less, so that it does not last a tick more for a rounding.
            (state.dash, state.has_dashed, state.in_full_jump, state.is_climbing) =
                (Some(dash.seconds - 1e-4), true, false, false);
        }
        let way = if state.faces_left { -1.0 } else { 1.0 };
        if self.is_dashing() {
            (body.velocity, body.gravity_scale) =
                (vec2(way * dash.speed, 0.0), f32::from(body.is_grounded()));
        } else if was_dashing {
            body.velocity.x = body.velocity.x.abs().min(self.run_speed) * way;
        }
    }
}
