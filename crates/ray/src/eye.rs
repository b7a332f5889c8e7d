//! Where a space is seen from.

use glam::{EulerRot, Quat, Vec2, Vec3};

/// The field of view is clamped to these limits, so that a picture has a size and is less than half a circle high.
const MIN_FIELD_OF_VIEW: f32 = 1e-4;
const MAX_FIELD_OF_VIEW: f32 = 3.1;

/// A perspective camera in 3D: where a [`Space`](crate::Space) is seen from. Each [`View`](crate::View) has one.
///
/// With all its angles at 0 it looks along -Z, with +X on its right and +Y up. It is turned first by `yaw`, then by
/// `pitch` and then by `roll`, all in radians. To fly, add to those angles and move along [`forward`](Self::forward)
/// and [`right`](Self::right). Nothing limits the pitch, so clamp it if the eye must not turn upside down.
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut eye = Eye { position: Vec3::ZERO, ..Eye::default() };
/// eye.yaw += 90_f32.to_radians();
/// eye.position += eye.forward() * 2.0;
/// assert!(eye.position.abs_diff_eq(vec3(-2.0, 0.0, 0.0), 1e-5));
/// ```
///
/// To circle round something, change the angles and then call [`orbit`](Self::orbit).
///
/// ```
/// use runegrid::prelude::*;
///
/// let target = vec3(0.0, 1.0, 0.0);
/// let mut eye = Eye { yaw: 0.7, pitch: -0.3, ..Eye::default() };
/// eye.orbit(target, 6.0);
///
/// let on_picture = eye.project(target, 1.0).unwrap();
/// assert!(on_picture.abs_diff_eq(vec2(0.5, 0.5), 1e-5));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "camera", alias = "Camera3d")]
pub struct Eye {
    /// Where the eye is.
    pub position: Vec3,
    /// How far the eye is turned to the left, in radians.
    pub yaw: f32,
    /// How far the eye looks up, in radians.
    pub pitch: f32,
    /// How far the eye leans to the left, in radians.
    pub roll: f32,
    /// The angle from the top of the picture to the bottom, in radians.
    #[doc(alias = "fov")]
    pub field_of_view: f32,
}

/// An eye five units along +Z that looks at the origin, with a field of view of 45 degrees.
impl Default for Eye {
    fn default() -> Self {
        Self { position: Vec3::Z * 5.0, yaw: 0.0, pitch: 0.0, roll: 0.0, field_of_view: 45_f32.to_radians() }
    }
}

/// The listener is where the eye is, and turns with it.
#[cfg(feature = "sound")]
impl From<Eye> for runegrid_audio::Listener {
    fn from(eye: Eye) -> Self {
        Self::at(eye.position).with_right(eye.right())
    }
}

impl Eye {
    /// An upright eye at `position` that looks at `target`.
    pub fn looking_at(position: Vec3, target: Vec3) -> Self {
        let mut eye = Self { position, ..Self::default() };
        eye.look_at(target);
        eye
    }

    /// Turns the eye towards `target`, and leaves its roll as it is.
    pub fn look_at(&mut self, target: Vec3) {
        let direction = target - self.position;
        let level_distance = direction.x.hypot(direction.z);
        self.yaw = (-direction.x).atan2(-direction.z);
        self.pitch = direction.y.atan2(level_distance);
    }

    /// Moves the eye without turning it, so that it looks at `target` from `distance` away.
    pub fn orbit(&mut self, target: Vec3, distance: f32) {
        self.position = target - self.forward() * distance;
    }

    /// The eye's yaw, pitch and roll as one rotation.
    pub fn rotation(&self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, self.roll)
    }

    /// The unit vector along which the eye looks.
    pub fn forward(&self) -> Vec3 {
        self.rotation() * Vec3::NEG_Z
    }

    /// The unit vector towards the right of the eye's picture.
    pub fn right(&self) -> Vec3 {
        self.rotation() * Vec3::X
    }

    /// The unit vector towards the top of the eye's picture.
    pub fn up(&self) -> Vec3 {
        self.rotation() * Vec3::Y
    }

    /// The direction of the ray from the eye through a point of its picture, which is `aspect` times as wide as high.
    ///
    /// `on_picture` runs from 0 to 1 across and down. The result is not of unit length: it goes one unit forward.
    #[doc(alias = "unproject")]
    pub fn ray(&self, on_picture: Vec2, aspect: f32) -> Vec3 {
        let from_center = (2.0 * on_picture - 1.0) * self.bottom_right(aspect);
        self.rotation() * from_center.extend(-1.0)
    }

    /// Where `point` shows in the eye's picture, which is `aspect` times as wide as high, or `None` if the point is
    /// behind the eye.
    ///
    /// The result runs from 0 to 1 across and down, and is outside that range for a point that is out of view.
    pub fn project(&self, point: Vec3, aspect: f32) -> Option<Vec2> {
        let local = self.rotation().inverse() * (point - self.position);
        let depth = -local.z;
        if depth > 0.0 {
            let from_center = local.truncate() / depth / self.bottom_right(aspect);
            Some((from_center + 1.0) / 2.0)
        } else {
            None
        }
    }

    /// The x and y of the picture's bottom-right corner, in the eye's own coordinates and one unit ahead.
    fn bottom_right(&self, aspect: f32) -> Vec2 {
        let field_of_view = self.field_of_view.clamp(MIN_FIELD_OF_VIEW, MAX_FIELD_OF_VIEW);
        Vec2::new(aspect, -1.0) * (field_of_view / 2.0).tan()
    }
}
