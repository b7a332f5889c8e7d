//! Flying a viewpoint.

use runegrid::prelude::*;

/// In units a second.
const SPEED: f32 = 5.0;
/// In radians a second.
const TURN_SPEED: f32 = 1.5;
/// In radians for each pixel that the mouse moves.
const MOUSE_SPEED: f32 = 0.003;
const MAX_PITCH: f32 = 1.5;
/// The fraction of the gap between the current and the wanted velocity that is closed in each tick.
const AGILITY: f32 = 0.25;
/// The lowest height at which a pilot can fly.
const MIN_HEIGHT: f32 = 0.3;

/// A viewpoint that the controls can fly: the player or the lamp.
pub struct Pilot {
    pub eye: Eye,
    velocity: Vec3,
}

impl Pilot {
    pub fn new(position: Vec3, target: Vec3) -> Self {
        Self { eye: Eye::looking_at(position, target), velocity: Vec3::ZERO }
    }

    /// The speed, from 0 at rest to 1 for the top speed. Pushing against the ground does not count.
    pub fn relative_speed(&self) -> f32 {
        let mut velocity = self.velocity;
        if self.eye.position.y <= MIN_HEIGHT {
            velocity.y = 0.0;
        }
        velocity.length() / SPEED
    }

    pub fn fly(&mut self, cx: &Context) {
        let input = &cx.input;
        let eye = &mut self.eye;
        eye.yaw += input.axis("turn") * TURN_SPEED * cx.time.delta;
        eye.pitch += input.axis("tilt") * TURN_SPEED * cx.time.delta;
        let motion = input.motion().to_vec2() * MOUSE_SPEED;
        eye.yaw -= motion.x;
        eye.pitch -= motion.y;
        eye.pitch = eye.pitch.clamp(-MAX_PITCH, MAX_PITCH);

        // An eye looks along -z. The length is clamped so that flying diagonally is no faster.
        let direction =
            vec3(input.axis("aside"), input.axis("rise"), -input.axis("ahead")).clamp_length_max(1.0);
        let wanted = Quat::from_rotation_y(eye.yaw) * direction * SPEED;
        if self.velocity.distance(wanted) < 0.01 {
            // Snap to the wanted velocity, so that the pilot stops completely and the picture need not be traced again.
            self.velocity = wanted;
        } else {
            self.velocity = self.velocity.lerp(wanted, AGILITY);
        }
        eye.position += self.velocity * cx.time.delta;
        eye.position.y = eye.position.y.max(MIN_HEIGHT);
    }
}
