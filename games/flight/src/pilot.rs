//! The controls. None needs Shift or Ctrl, which most terminals do not report alone.

use runegrid::Input;
use runegrid::prelude::*;

/// In units a second.
const SPEED: f32 = 5.0;
/// In radians a second.
const TURN_SPEED: f32 = 1.5;
const STEEPEST_PITCH: f32 = 1.5;
/// The share of the way to its wanted speed that it gets in a tick.
const AGILITY: f32 = 0.25;
/// How near the ground it can come.
const LOWEST: f32 = 0.3;

const AXES: [(&str, Key, Key); 5] = [
    ("ahead", Key::Char('s'), Key::Char('w')),
    ("aside", Key::Char('a'), Key::Char('d')),
    ("rise", Key::Char('q'), Key::Char('e')),
    ("turn", Key::Right, Key::Left),
    ("tilt", Key::Down, Key::Up),
];

/// Something that flies.
pub struct Pilot {
    pub eye: Eye,
    velocity: Vec3,
}

impl Pilot {
    pub fn new(position: Vec3, target: Vec3) -> Self {
        Self { eye: Eye::looking_at(position, target), velocity: Vec3::ZERO }
    }

    pub fn bind(cx: &mut Context) {
        for (name, less, more) in AXES {
            cx.input.bind_axis(name, Axis::new([less], [more]).stopped_by([Key::Space]));
        }
    }

    /// Whether it flies on by itself, because the terminal cannot say that a key was let go.
    pub fn is_latched(input: &Input) -> bool {
        AXES.iter().any(|(name, ..)| input.is_latched(name))
    }

    pub fn fly(&mut self, cx: &Context) {
        let ([ahead, aside, rise, turn, tilt], eye) =
            (AXES.map(|(name, ..)| cx.input.axis(name)), &mut self.eye);
        eye.yaw += turn * TURN_SPEED * cx.time.delta;
        eye.pitch = (eye.pitch + tilt * TURN_SPEED * cx.time.delta).clamp(-STEEPEST_PITCH, STEEPEST_PITCH);
        let wanted = Quat::from_rotation_y(eye.yaw) * vec3(aside, rise, -ahead).clamp_length_max(1.0) * SPEED;
        self.velocity =
            if self.velocity.distance(wanted) < 0.01 { wanted } else { self.velocity.lerp(wanted, AGILITY) };
        eye.position += self.velocity * cx.time.delta;
        eye.position.y = eye.position.y.max(LOWEST);
    }
}
