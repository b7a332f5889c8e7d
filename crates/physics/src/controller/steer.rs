//! Turning the controls into a body's velocity. Running, climbing, jumping and dashing each override what comes before.

use runegrid_core::{Side, Vec2, vec2};

use super::{Controller, Controls, WallGrace, WallJump};
use crate::body::{Body, Refused};
use crate::collision::Party;
use crate::terrain::{SKIN, Terrain};

/// How fast a climber is drawn to the middle of the ladder: this share of the way, each second.
const LADDER_CENTRING: f32 = 15.0;
/// A timer that is set to this lasts for just the step that sets it.
const ONE_STEP: f32 = f32::MIN_POSITIVE;
/// A dash is shortened by this many seconds, so that rounding cannot make it last a tick more.
const DASH_ROUNDING: f32 = 1e-4;

impl Controller {
    /// Prepares `body` for a step of `seconds`. `is_one_way` returns whether the tile or body that it stands on can be dropped
    /// through.
    pub(crate) fn steer(
        &mut self,
        body: &mut Body,
        terrain: &impl Terrain,
        is_one_way: impl Fn(Party) -> bool,
        gravity: f32,
        seconds: f32,
    ) {
        self.state.has_jumped = false;
        if !self.is_finite() {
            body.velocity = Vec2::ZERO;
            body.refused = Some(Refused::Controller);
            return;
        }
        body.corner_nudge = self.corner_nudge;
        body.gravity_scale = 1.0;
        body.drops_through = false;

        let controls = self.take_controls();
        self.track_jump_key(controls, seconds);
        self.run(body, controls.run, seconds);
        self.climb(body, controls, terrain);

        self.track_grace(body, seconds);
        let holds_down = controls.climb == 1.0;
        if controls.jump && holds_down && body.anchor().is_some_and(is_one_way) {
            self.drop_through(body);
        } else if self.state.buffer > 0.0 && self.can_jump(body) {
            self.jump(body, gravity);
            self.state.has_jumped = true;
        } else {
            self.slide_down_wall(body);
        }
        self.shape_jump(body);

        self.dash(body, controls, seconds);
    }

    /// Whether all the settings are finite. Testing their sum is enough, since a NaN or an infinity carries into it.
    fn is_finite(&self) -> bool {
        let wall_jump = self.wall_jump.map_or(0.0, |wall| wall.slide_speed + wall.push + wall.lock);
        let dash = self.dash.map_or(0.0, |dash| dash.speed + dash.seconds + dash.cooldown);
        let running = self.run_speed + self.acceleration + self.braking + self.air_control + self.climb_speed;
        let jumping = self.jump_height + self.jump_cut + self.hang_speed + self.hang_gravity;
        let sum =
            running + jumping + self.ledge_grace + self.jump_buffer + self.corner_nudge + wall_jump + dash;
        sum.is_finite()
    }

    /// Returns the controls with their axes clamped, and clears the flags that last for one step.
    fn take_controls(&mut self) -> Controls {
        let run = clamp_axis(self.controls.run);
        let climb = clamp_axis(self.controls.climb);
        let controls = Controls { run, climb, ..self.controls };
        self.controls = Controls { run, climb, ..Controls::default() };
        controls
    }

    fn track_jump_key(&mut self, controls: Controls, seconds: f32) {
        if controls.jump {
            self.state.key_down = true;
            self.state.buffer = self.jump_buffer.max(ONE_STEP);
        } else {
            self.state.buffer -= seconds;
        }
        if controls.jump_released {
            self.state.key_down = false;
        }
    }

    fn run(&mut self, body: &mut Body, run: f32, seconds: f32) {
        self.state.lock -= seconds;
        if self.state.lock > 0.0 || self.is_dashing() {
            return;
        }
        if run != 0.0 {
            self.state.faces_left = run < 0.0;
        }

        let wanted_change = run * self.run_speed - body.velocity.x;
        let is_slowing = wanted_change * body.velocity.x < 0.0;
        let rate = if is_slowing { self.braking } else { self.acceleration };
        let grip = if body.is_grounded() { 1.0 } else { self.air_control };
        let max_change = rate * grip * seconds;
        // Not `clamp`, which would panic if a rate were negative.
        body.velocity.x += wanted_change.min(max_change).max(-max_change);
    }

    fn climb(&mut self, body: &mut Body, controls: Controls, terrain: &impl Terrain) {
        let was_climbing = self.state.is_climbing;
        if controls.climb == 0.0 && !was_climbing {
            return;
        }

        // A character who has just jumped off a ladder is rising too fast to grab it again at once.
        let is_slow_enough = was_climbing || body.velocity.y >= -self.climb_speed;
        self.state.is_climbing = can_hold_ladder(body, controls.climb, terrain) && is_slow_enough;

        if self.state.is_climbing {
            let to_middle = body.position.x.floor() + 0.5 - body.position.x;
            let across = if controls.run == 0.0 {
                to_middle * LADDER_CENTRING
            } else {
                controls.run * self.climb_speed
            };
            body.velocity = vec2(across, controls.climb * self.climb_speed);
            body.gravity_scale = 0.0;
            body.drops_through = controls.climb > 0.0;
        } else if was_climbing {
            body.velocity.y = 0.0;
        }
    }

    /// Whether the character is on the ground or on a ladder.
    fn is_supported(&self, body: &Body) -> bool {
        body.is_grounded() || self.state.is_climbing
    }

    /// If the character is touching a wall in mid-air, the direction away from that wall: -1 (left) or 1 (right).
    fn away_from_wall(&self, body: &Body) -> Option<f32> {
        if self.is_supported(body) {
            None
        } else if body.touching(Side::Left).is_some() {
            Some(1.0)
        } else if body.touching(Side::Right).is_some() {
            Some(-1.0)
        } else {
            None
        }
    }

    /// Counts down the moments after leaving the ground or a wall in which a jump still works.
    fn track_grace(&mut self, body: &Body, seconds: f32) {
        if self.is_supported(body) {
            self.state.in_full_jump = false;
            self.state.grace = self.ledge_grace;
        } else {
            self.state.grace -= seconds;
        }

        if let Some(away) = self.away_from_wall(body) {
            self.state.wall_grace = WallGrace { seconds_left: self.ledge_grace.max(ONE_STEP), away };
        } else {
            self.state.wall_grace.seconds_left -= seconds;
        }
    }

    fn can_jump(&self, body: &Body) -> bool {
        self.is_supported(body) || self.state.grace > 0.0 || self.available_wall_jump(body).is_some()
    }

    /// The wall jump's settings, if one is possible now. A jump off the ground takes priority.
    fn available_wall_jump(&self, body: &Body) -> Option<WallJump> {
        let is_in_air = !self.is_supported(body) && self.state.grace <= 0.0;
        if is_in_air && self.state.wall_grace.seconds_left > 0.0 { self.wall_jump } else { None }
    }

    fn drop_through(&mut self, body: &mut Body) {
        body.drops_through = true;
        body.velocity.y = self.climb_speed;
        self.state.buffer = 0.0;
    }

    fn jump(&mut self, body: &mut Body, gravity: f32) {
        let launch_speed = (2.0 * gravity * self.jump_height).max(0.0).sqrt();
        body.velocity.y = -launch_speed;
        body.gravity_scale = 1.0;
        body.drops_through = false;

        if let Some(wall_jump) = self.available_wall_jump(body) {
            let away = self.state.wall_grace.away;
            body.velocity.x = away * wall_jump.push;
            self.state.lock = wall_jump.lock;
            self.state.faces_left = away < 0.0;
        }

        self.state.in_full_jump = true;
        self.state.is_climbing = false;
        self.state.buffer = 0.0;
        self.state.grace = 0.0;
        self.state.wall_grace.seconds_left = 0.0;
        // A jump ends a dash, but not its cooldown.
        if let Some(seconds_left) = &mut self.state.dash {
            *seconds_left = seconds_left.min(0.0);
        }
    }

    fn slide_down_wall(&self, body: &mut Body) {
        if let Some(wall_jump) = self.wall_jump
            && self.away_from_wall(body).is_some()
            && body.velocity.y >= wall_jump.slide_speed
        {
            body.velocity.y = wall_jump.slide_speed;
            body.gravity_scale = 0.0;
        }
    }

    /// Cuts a jump short once the key is let go, or lets it hang near its top while the key is held.
    fn shape_jump(&mut self, body: &mut Body) {
        if !self.state.in_full_jump {
            return;
        }
        if !self.state.key_down {
            self.state.in_full_jump = false;
            // Only a rise is slowed.
            body.velocity.y = body.velocity.y.max(body.velocity.y * self.jump_cut);
        } else if body.velocity.y.abs() < self.hang_speed {
            body.gravity_scale = self.hang_gravity;
        }
    }

    fn dash(&mut self, body: &mut Body, controls: Controls, seconds: f32) {
        let Some(dash) = self.dash else {
            self.state.dash = None;
            return;
        };
        let was_dashing = self.is_dashing();

        if let Some(timer) = self.state.dash {
            let seconds_left = timer - seconds;
            self.state.dash = (seconds_left > -dash.cooldown).then_some(seconds_left);
        }
        if self.is_supported(body) {
            self.state.has_dashed = false;
        }
        if controls.dash && self.state.dash.is_none() && !self.state.has_dashed {
            self.state.dash = Some(dash.seconds - DASH_ROUNDING);
            self.state.has_dashed = true;
            self.state.in_full_jump = false;
            self.state.is_climbing = false;
        }

        let direction = if self.state.faces_left { -1.0 } else { 1.0 };
        if self.is_dashing() {
            body.velocity = vec2(direction * dash.speed, 0.0);
            // A dash is level in the air. On the ground, gravity keeps the body grounded.
            body.gravity_scale = if body.is_grounded() { 1.0 } else { 0.0 };
        } else if was_dashing {
            body.velocity.x = body.velocity.x.abs().min(self.run_speed) * direction;
        }
    }
}

fn clamp_axis(axis: f32) -> f32 {
    if axis.is_nan() { 0.0 } else { axis.clamp(-1.0, 1.0) }
}

/// Whether there is a ladder to hold. From the ground, it must lead the way that `climb` asks.
fn can_hold_ladder(body: &Body, climb: f32, terrain: &impl Terrain) -> bool {
    let has_ladder_at = |below_feet: f32| terrain.has_ladder(body.position + Vec2::Y * below_feet);
    let is_on_ladder = has_ladder_at(-2.0 * SKIN) || has_ladder_at(-body.size.y / 2.0);
    let is_above_ladder = has_ladder_at(2.0 * SKIN);
    if body.is_grounded() {
        (climb < 0.0 && is_on_ladder) || (climb > 0.0 && is_above_ladder)
    } else {
        is_on_ladder
    }
}
