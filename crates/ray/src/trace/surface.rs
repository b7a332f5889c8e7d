//! What a surface is like where a ray has hit it.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3A, vec2};

use super::stage::{Finish, Instance, Stage};
use crate::bvh::WIDTH;
use crate::linear;
use crate::mesh::{Facet, Prepared};
use crate::space::Shape;

/// A spot on a surface, in the world's coordinates. Its normals are not of unit length, and may face either way.
pub(super) struct Spot<'a> {
    pub(super) flat_normal: Vec3A,
    pub(super) normal: Vec3A,
    /// From the flat triangle to the curved surface that its normals describe, on the side that the ray came from.
    /// Shadow rays start there, or each facet would shade its neighbour in steps.
    pub(super) lift: Vec3A,
    pub(super) color: Vec3A,
    pub(super) finish: &'a Finish,
}

impl Prepared {
    #[inline(always)]
    fn facet_index(&self, triangle: u32) -> usize {
        self.leaves[triangle as usize / WIDTH].first as usize + triangle as usize % WIDTH
    }
}

impl Instance {
    #[inline(always)]
    pub(super) fn flat_normal(&self, triangle: u32, point: Vec3A) -> Vec3A {
        self.normals
            * match &self.shape {
                Shape::Mesh(mesh) => mesh.0.facets[mesh.0.facet_index(triangle)].normal.into(),
                Shape::Sphere => self.to_local.transform_point3a(point),
                Shape::Plane => Vec3A::Y,
            }
    }
}

impl Stage {
    /// `direction` is the ray's, of unit length, and `footprint` is how wide the ray has grown.
    #[inline(always)]
    pub(super) fn spot(
        &self,
        instance: &Instance,
        triangle: u32,
        point: Vec3A,
        direction: Vec3A,
        footprint: f32,
    ) -> Spot<'_> {
        let flat_normal = instance.flat_normal(triangle, point);
        let finishes = &self.finishes[instance.finishes.clone()];
        let mut spot = Spot {
            flat_normal,
            normal: flat_normal,
            lift: Vec3A::ZERO,
            color: Vec3A::ONE,
            finish: &finishes[0],
        };
        let local = || instance.to_local.transform_point3a(point);
        // Where it is on its texture, and how much of that lies on a unit of the shape.
        let mapping = match &instance.shape {
            Shape::Mesh(mesh) => {
                let (mesh, index) = (&*mesh.0, mesh.0.facet_index(triangle));
                let facet = &mesh.facets[index];
                spot.finish = finishes.get(usize::from(facet.material)).unwrap_or(spot.finish);
                let places = mesh.texture_places.get(index).filter(|_| spot.finish.texture.is_some());
                if facet.corner_normals[0] == [0; 3] && places.is_none() && mesh.colors.is_empty() {
                    None
                } else {
                    let within = Within::new(mesh, triangle, local());
                    if facet.corner_normals[0] != [0; 3] {
                        let (normal, lift) = within.curve(facet, flat_normal.dot(direction) < 0.0);
                        (spot.normal, spot.lift) =
                            (instance.normals * normal, instance.to_world.transform_vector3a(lift));
                    }
                    if let Some(colors) = mesh.colors.get(index) {
                        spot.color = within.mix(colors.map(linear::of_pixel));
                    }
                    places.map(|&[a, b, c]| {
                        (within.mix([a, b, c]), ((b - a).perp_dot(c - a).abs() / within.area).sqrt())
                    })
                }
            }
            _ if spot.finish.texture.is_none() => None,
            Shape::Sphere => {
                let at = local();
                Some((vec2(at.x.atan2(at.z) / TAU, at.y.clamp(-1.0, 1.0).asin() / PI) + 0.5, 1.0 / TAU))
            }
            Shape::Plane => Some((Vec2::new(local().x, -local().z), 1.0)),
        };
        if let (Some(texture), Some((place, density))) = (&spot.finish.texture, mapping) {
            // Seen at a slant, the footprint is long in one way only; this goes half way to that length.
            let slant = (flat_normal.length() / flat_normal.dot(direction).abs()).sqrt();
            spot.color *= texture.sample(place, footprint * slant * instance.density * density);
        }
        spot.color *= spot.finish.color;
        spot
    }
}

/// A point in a triangle.
struct Within {
    /// From each corner to the point.
    offsets: [Vec3A; 3],
    shares: [f32; 3],
    /// Twice the triangle's.
    area: f32,
}

impl Within {
    #[inline(always)]
    fn new(mesh: &Prepared, triangle: u32, point: Vec3A) -> Self {
        let (corners, slot) = (&mesh.leaves[triangle as usize / WIDTH].corners, triangle as usize % WIDTH);
        let offset = |[x, y, z]: &[[f32; WIDTH]; 3]| point - Vec3A::new(x[slot], y[slot], z[slot]);
        let ([a, b, c], normal) = (
            [offset(&corners[0]), offset(&corners[1]), offset(&corners[2])],
            mesh.facets[mesh.facet_index(triangle)].normal,
        );
        let parts = glam::Mat3A::from_cols(b.cross(c), c.cross(a), a.cross(b))
            .transpose_mul_vec3a(normal.into())
            .max(Vec3A::splat(1e-30));
        let area = parts.element_sum();
        Self { offsets: [a, b, c], shares: (parts / area).to_array(), area }
    }

    #[inline(always)]
    fn mix<T: std::ops::Mul<f32, Output = T> + std::ops::Add<Output = T>>(&self, [a, b, c]: [T; 3]) -> T {
        a * self.shares[0] + b * self.shares[1] + c * self.shares[2]
    }

    /// The smooth normal, and the lift on the front or the back.
    #[inline(always)]
    fn curve(&self, facet: &Facet, front: bool) -> (Vec3A, Vec3A) {
        let scale = if front { 1.0 } else { -1.0 } / 32767.0;
        let corner = |index: usize| {
            let [x, y, z] = facet.corner_normals[index];
            let normal = Vec3A::new(x.into(), y.into(), z.into()) * scale;
            (normal, normal * (-self.offsets[index].dot(normal)).max(0.0))
        };
        let (a, b, c) = (corner(0), corner(1), corner(2));
        (self.mix([a.0, b.0, c.0]), self.mix([a.1, b.1, c.1]))
    }
}
