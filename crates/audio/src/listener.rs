//! How a sound that has a place in the world is heard.

use glam::Vec3;
use runegrid_core::{Camera, Point, Size, Vec2};

use crate::command::Adjustment;
use crate::number::within;

/// A placed sound is never wholly in one ear, which is tiring on headphones.
const MAX_PAN: f32 = 0.8;
/// A camera hears this many times as far as it sees.
const FAR_PER_NEAR: f32 = 3.0;
/// A cell is about twice as high as it is wide.
const CELL_SHAPE: Vec3 = Vec3::new(1.0, 2.0, 1.0);

/// A position in a flat world or a 3D one. It is made from a `Vec2`, a `Vec3`, or a `Point` for the middle of that cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place(Vec3);

impl From<Vec3> for Place {
    fn from(position: Vec3) -> Self {
        Self(position)
    }
}

impl From<Vec2> for Place {
    fn from(position: Vec2) -> Self {
        Self(position.extend(0.0))
    }
}

impl From<Point> for Place {
    fn from(cell: Point) -> Self {
        Self::from(cell.to_vec2() + 0.5)
    }
}

/// The ears that hear a scene's placed sounds. Make one from a `Camera` or an `Eye`, or with [`at`](Self::at).
///
/// A sound has its full volume while it is near. Beyond that it falls off with distance, and is silent once it is far. It is
/// panned towards the side that it is on.
///
/// ```
/// use runegrid::prelude::*;
/// use runegrid::sound::Listener;
///
/// fn hear_from_the_hero(cx: &mut Context, hero: Point) {
///     cx.sound.listen(Listener::at(hero).range(3.0, 20.0));
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Listener {
    position: Vec3,
    /// The direction of the right ear.
    right: Vec3,
    /// The length of a unit along each axis.
    unit: Vec3,
    near: f32,
    far: f32,
}

impl Listener {
    /// A listener at `place`, whose right ear points along x. Sounds are near within 4 units, and far from 60.
    pub fn at(place: impl Into<Place>) -> Self {
        let Place(position) = place.into();
        Self { position, right: Vec3::X, unit: Vec3::ONE, near: 4.0, far: 60.0 }
    }

    /// A listener in the middle of a screen of cells, to whom all of the screen is about near.
    pub fn of_screen(screen: Size) -> Self {
        let size = screen.to_vec2();
        Self { unit: CELL_SHAPE, ..Self::of_view(size / 2.0, size.x) }
    }

    fn of_view(center: Vec2, width: f32) -> Self {
        let near = width / 2.0;
        Self::at(center).range(near, near * FAR_PER_NEAR)
    }

    /// Sets the distance within which a sound has its full volume, and that from which it is silent.
    pub fn range(self, near: f32, far: f32) -> Self {
        Self { near, far, ..self }
    }

    /// Turns the listener, so that the right ear points in the direction `right`.
    pub fn with_right(self, right: Vec3) -> Self {
        Self { right: right.normalize_or_zero(), ..self }
    }

    /// Changes the pan and the gain of `adjustment` to those of a sound at `place`.
    pub fn hear(&self, place: Place, adjustment: Adjustment) -> Adjustment {
        let offset = (place.0 - self.position) * self.unit;
        let near = self.near.max(f32::EPSILON);
        let distance = offset.length().max(near);
        // Sound falls off as the inverse of distance, which never reaches 0. The taper brings it there.
        let taper = 1.0 - (distance - near) / (self.far - near).max(f32::EPSILON);
        let side = offset.dot(self.right) / distance;
        Adjustment {
            pitch: adjustment.pitch,
            pan: within(adjustment.pan + MAX_PAN * side, -1.0..=1.0),
            distance_gain: within(near / distance * taper, 0.0..=1.0),
        }
    }
}

/// The listener is in the middle of the view. Sounds are near up to the sides of the view, and far a view's width beyond them.
impl From<Camera> for Listener {
    fn from(camera: Camera) -> Self {
        Self::of_view(camera.center, camera.view().size().x)
    }
}
