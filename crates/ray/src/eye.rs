//! Where a space is seen from.

use glam::{EulerRot, Quat, Vec2, Vec3};

/// A camera in 3D. Unturned, it looks along -Z, with +X on its right.
///
/// ```
/// # use runegrid_ray::*;
/// let eye = Eye::looking_at(vec3(0.0, 2.0, 0.0), vec3(-5.0, 2.0, 0.0));
/// assert!((eye.yaw.to_degrees() - 90.0).abs() < 0.001 && eye.forward().abs_diff_eq(Vec3::NEG_X, 1e-6));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    /// Where it is.
    pub position: Vec3,
    /// How far it is turned to the left.
    pub yaw: f32,
    /// How far it then looks up.
    pub pitch: f32,
    /// How far it then leans to the left.
    pub roll: f32,
    /// The angle from the top of the picture to the bottom.
    pub field_of_view: f32,
}

/// Five units from the origin, looking at it, with a view of 45 degrees.
impl Default for Eye {
    fn default() -> Self {
        Self { position: Vec3::Z * 5.0, yaw: 0.0, pitch: 0.0, roll: 0.0, field_of_view: 45_f32.to_radians() }
    }
}

impl Eye {
    /// An upright eye at `position`.
    pub fn looking_at(position: Vec3, target: Vec3) -> Self {
        let mut eye = Self { position, ..Self::default() };
        eye.look_at(target);
        eye
    }

    /// Turns it towards `target`.
    pub fn look_at(&mut self, target: Vec3) {
        let way = target - self.position;
        (self.yaw, self.pitch) = ((-way.x).atan2(-way.z), way.y.atan2(way.x.hypot(way.z)));
    }

    /// Moves it, turned as it is, so that it looks at `target` from `distance` away.
    pub fn orbit(&mut self, target: Vec3, distance: f32) {
        self.position = target - self.forward() * distance;
    }

    /// Its yaw, pitch and roll together.
    pub fn rotation(&self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, self.roll)
    }

    /// The way that it looks.
    pub fn forward(&self) -> Vec3 {
        self.rotation() * Vec3::NEG_Z
    }

    /// The way to the right of its picture.
    pub fn right(&self) -> Vec3 {
        self.rotation() * Vec3::X
    }

    /// The way to the top of its picture.
    pub fn up(&self) -> Vec3 {
        self.rotation() * Vec3::Y
    }

    /// The ray through `place`, which runs from 0 to 1 across and down a picture `aspect` times as wide as high. It
    /// goes one unit forward.
    pub fn ray(&self, place: Vec2, aspect: f32) -> Vec3 {
        let across = (2.0 * place - 1.0) * self.reach(aspect);
        self.rotation() * across.extend(-1.0)
    }

    /// Where `point` shows in such a picture, unless it is behind.
    pub fn project(&self, point: Vec3, aspect: f32) -> Option<Vec2> {
        let seen = self.rotation().inverse() * (point - self.position);
        (seen.z < 0.0).then(|| (seen.truncate() / -seen.z / self.reach(aspect) + 1.0) / 2.0)
    }

    /// From the middle of the picture to its bottom right, one unit ahead.
    fn reach(&self, aspect: f32) -> Vec2 {
        Vec2::new(aspect, -1.0) * (self.field_of_view.clamp(1e-4, 3.1) / 2.0).tan()
    }
}
