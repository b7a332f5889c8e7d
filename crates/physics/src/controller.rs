//! Running and jumping.

use crate::body::{Body, Physics};

/// What the player asks of a character in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// From -1 (left) to 1 (right).
    pub run: f32,
    /// Whether the jump key went down in this tick.
    pub jump: bool,
    /// Whether the jump key came up in this tick, which cuts a jump short. Leave it false where the host reports
    /// no releases.
    pub jump_released: bool,
}

/// A component that makes a [`Body`] run and jump. Every number of its feel is a field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Controller {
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
    /// For this many seconds after running off a ledge, a jump still works.
    pub ledge_grace: f32,
    /// A jump pressed this many seconds before landing still happens.
    pub jump_buffer: f32,
    /// What it remembers between ticks.
    pub state: JumpState,
}

/// What a [`Controller`] remembers between ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct JumpState {
    grace_left: f32,
    buffer_left: f32,
    key_down: bool,
    in_full_jump: bool,
}

impl Default for Controller {
    fn default() -> Self {
        Self {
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
            state: JumpState::default(),
        }
    }
}

impl Controller {
    /// Sets the velocity of `body` for the next `seconds`. Call it just before [`Physics::step`].
    pub fn steer(&mut self, body: &mut Body, controls: Controls, physics: &Physics, seconds: f32) {
        let wanted = controls.run.clamp(-1.0, 1.0) * self.run_speed;
        let slowing = (wanted - body.velocity.x) * body.velocity.x < 0.0;
        let grip = if body.grounded { 1.0 } else { self.air_control };
        let most = if slowing { self.braking } else { self.acceleration } * grip * seconds;
        body.velocity.x += (wanted - body.velocity.x).min(most).max(-most);

        let state = &mut self.state;
        state.key_down = (state.key_down || controls.jump) && !controls.jump_released;
        state.in_full_jump &= !body.grounded;
        state.grace_left = if body.grounded { self.ledge_grace } else { state.grace_left - seconds };
        state.buffer_left = if controls.jump { self.jump_buffer } else { state.buffer_left - seconds };
        if (controls.jump || state.buffer_left > 0.0) && (body.grounded || state.grace_left > 0.0) {
            body.velocity.y = -(2.0 * physics.gravity * self.jump_height).max(0.0).sqrt();
            *state = JumpState { in_full_jump: true, key_down: state.key_down, ..JumpState::default() };
        }
        if state.in_full_jump && !state.key_down {
            state.in_full_jump = false;
            body.velocity.y = body.velocity.y.max(body.velocity.y * self.jump_cut);
        }
        let hanging = state.in_full_jump && body.velocity.y.abs() < self.hang_speed;
        body.gravity_scale = if hanging { self.hang_gravity } else { 1.0 };
    }
}
