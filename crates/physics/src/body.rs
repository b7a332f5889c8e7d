//! Boxes that fall and slide.

use hecs::World;
use runegrid_core::{Bounds, Vec2, vec2};

use crate::terrain::{Footing, SKIN, Terrain};

/// A longer move is cut to this many tiles, which bounds the tiles that one step looks at.
const LONGEST_MOVE: f32 = 65_536.0;

/// A component: an upright box that gravity pulls and terrain stops.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// The middle of its bottom edge: where its feet are.
    pub position: Vec2,
    /// Its width and height.
    pub size: Vec2,
    /// In tiles a second.
    pub velocity: Vec2,
    /// How strongly gravity pulls it. 1 is usual, and 0 floats.
    pub gravity_scale: f32,
    /// Whether its last step ended on the ground.
    pub grounded: bool,
}

impl Body {
    /// A body at rest, with its feet at `position`.
    pub fn new(position: Vec2, size: Vec2) -> Self {
        Self { position, size, velocity: Vec2::ZERO, gravity_scale: 1.0, grounded: false }
    }

    /// The box that it fills.
    pub fn bounds(&self) -> Bounds {
        Bounds::at(self.position - self.size * vec2(0.5, 1.0), self.size)
    }

    /// Moves by `offset`, across and then down, and stops at the terrain however far that is.
    pub fn slide(&mut self, offset: Vec2, terrain: &impl Terrain) {
        let offset = if offset.is_nan() { Vec2::ZERO } else { offset };
        self.grounded = false;
        for axis in 0..2 {
            let distance = offset[axis].clamp(-LONGEST_MOVE, LONGEST_MOVE);
            match obstacle(self.bounds(), axis, distance, terrain) {
                None => self.position[axis] += distance,
                Some(face) => {
                    // Placed from the face, not moved by the gap, so that no error builds up.
                    let ahead = if distance > 0.0 { vec2(0.5, 0.0) } else { vec2(-0.5, -1.0) };
                    self.position[axis] = face - (ahead * self.size)[axis];
                    self.velocity[axis] = 0.0;
                    self.grounded = axis == 1 && distance > 0.0;
                }
            }
        }
    }
}

/// The coordinate of the first face that `bounds` meet when moved `distance` along `axis`.
fn obstacle(bounds: Bounds, axis: usize, distance: f32, terrain: &impl Terrain) -> Option<f32> {
    if distance == 0.0 {
        return None;
    }
    let (forward, sign) = (distance > 0.0, distance.signum());
    let front = if forward { bounds.max[axis] } else { bounds.min[axis] };
    let mut swept = bounds.grown(Vec2::splat(-SKIN));
    let ends = [front - sign * SKIN, front + distance + sign * SKIN];
    (swept.min[axis], swept.max[axis]) = (ends[0].min(ends[1]), ends[0].max(ends[1]));

    let faces = swept.covered().points().filter_map(|tile| {
        let shape = match terrain.footing(tile) {
            Footing::Solid(shape) => shape,
            Footing::Platform(shape) if axis == 1 && forward => shape,
            Footing::Platform(_) | Footing::Open => return None,
        };
        let shape = shape.moved(tile.to_vec2());
        let face = if forward { shape.min[axis] } else { shape.max[axis] };
        let gap = (face - front) * sign;
        (shape.overlaps(swept) && (-SKIN..=distance.abs()).contains(&gap)).then_some(face)
    });
    faces.reduce(if forward { f32::min } else { f32::max })
}

/// The laws of a level.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_physics::*;
/// let floor = |tile: Point| if tile.y >= 5 { Footing::BLOCK } else { Footing::Open };
/// let mut world = hecs::World::new();
/// let crate_ = world.spawn((Body::new(vec2(0.5, 0.0), vec2(1.0, 1.0)),));
/// (0..60).for_each(|_| Physics::default().step(&mut world, &floor, 1.0 / 60.0));
/// assert_eq!(world.get::<&Body>(crate_).unwrap().position.y, 5.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Physics {
    /// In tiles a second, each second.
    pub gravity: f32,
    /// The fastest fall, in tiles a second.
    pub fall_limit: f32,
}

impl Default for Physics {
    fn default() -> Self {
        Self { gravity: 112.0, fall_limit: 20.0 }
    }
}

impl Physics {
    /// Lets `seconds` pass for every [`Body`] in `world`.
    pub fn step(&self, world: &mut World, terrain: &impl Terrain, seconds: f32) {
        for body in world.query_mut::<&mut Body>() {
            self.step_body(body, terrain, seconds);
        }
    }

    /// Lets `seconds` pass for one body.
    pub fn step_body(&self, body: &mut Body, terrain: &impl Terrain, seconds: f32) {
        let before = body.velocity;
        body.velocity.y = (before.y + self.gravity * body.gravity_scale * seconds).min(self.fall_limit);
        // The mean speed over the step makes a jump as high as its formula says.
        body.slide((before + body.velocity) / 2.0 * seconds, terrain);
    }
}
