//! What a surface is like where a ray has hit it: its normals, its colour and its material.

use std::f32::consts::{PI, TAU};
use std::ops::{Add, Mul};

use glam::{Mat3A, Vec2, Vec3A, vec2};

use super::instance::{Instance, LinearMaterial};
use crate::blas::{Blas, Facet, NORMAL_SCALE};
use crate::linear;
use crate::solid::SolidShape;

/// Where and how a ray meets an instance, in the world's coordinates.
#[derive(Clone, Copy)]
pub(super) struct Incidence {
    pub(super) point: Vec3A,
    /// The ray's direction, of unit length.
    pub(super) direction: Vec3A,
    /// How wide the ray's pixel has grown by this point.
    pub(super) footprint: f32,
    pub(super) triangle: u32,
}

/// A point on a surface, in the world's coordinates. Its normals are not of unit length, and may face either way.
pub(super) struct SurfacePoint<'a> {
    /// The normal of the flat triangle.
    pub(super) geometric_normal: Vec3A,
    /// The normal that is interpolated from the triangle's corners.
    pub(super) shading_normal: Vec3A,
    /// The offset from the flat triangle to the curved surface that its normals describe, on the side that the ray came from.
    ///
    /// Shadow rays start on the curved surface. Otherwise each triangle would shade its neighbour in steps (the shadow
    /// terminator problem).
    pub(super) lift: Vec3A,
    pub(super) color: Vec3A,
    pub(super) material: &'a LinearMaterial,
}

/// Where a point lies on its texture.
struct TextureMapping {
    uv: Vec2,
    /// How much of the texture's side lies on one local unit of the shape.
    uv_per_unit: f32,
}

impl<'a> SurfacePoint<'a> {
    /// Looks up the surface of `instance` at `incidence`. `all_materials` are the materials of the instance's TLAS.
    #[inline(always)]
    pub(super) fn new(
        instance: &Instance,
        all_materials: &'a [LinearMaterial],
        incidence: Incidence,
    ) -> Self {
        let materials = &all_materials[instance.materials.clone()];
        let normal = instance.geometric_normal(incidence.triangle, incidence.point);
        let mut surface = Self {
            geometric_normal: normal,
            shading_normal: normal,
            lift: Vec3A::ZERO,
            color: Vec3A::ONE,
            material: &materials[0],
        };

        let mapping = match &instance.shape {
            SolidShape::Mesh(mesh) => surface.apply_triangle(instance, &mesh.blas, materials, incidence),
            _ if surface.material.texture.is_none() => None,
            SolidShape::Sphere => Some(map_sphere(instance.to_local.transform_point3a(incidence.point))),
            SolidShape::Plane => Some(map_plane(instance.to_local.transform_point3a(incidence.point))),
        };
        if let Some(texture) = &surface.material.texture
            && let Some(mapping) = mapping
        {
            // Seen at a slant, the footprint is long in one direction only. The square root is a compromise between its
            // long and its short side.
            let stretch = (normal.length() / normal.dot(incidence.direction).abs()).sqrt();
            let footprint = incidence.footprint * stretch * instance.local_units * mapping.uv_per_unit;
            surface.color *= texture.sample(mapping.uv, footprint);
        }
        surface.color *= surface.material.color;
        surface
    }

    /// Applies the material, normals and colours of the triangle that was hit. Returns the texture mapping, if the
    /// triangle has a texture.
    #[inline(always)]
    fn apply_triangle(
        &mut self,
        instance: &Instance,
        blas: &Blas,
        materials: &'a [LinearMaterial],
        incidence: Incidence,
    ) -> Option<TextureMapping> {
        let index = blas.facet_index(incidence.triangle);
        let facet = &blas.facets[index];
        if let Some(material) = materials.get(usize::from(facet.material)) {
            self.material = material;
        }
        let uvs = if self.material.texture.is_some() { blas.uvs.get(index) } else { None };
        let has_nothing_to_interpolate = facet.is_flat() && uvs.is_none() && blas.colors.is_empty();
        if has_nothing_to_interpolate {
            return None;
        }

        let local_point = instance.to_local.transform_point3a(incidence.point);
        let barycentric =
            Barycentric::new(blas.corners(incidence.triangle), facet.normal.into(), local_point);
        if !facet.is_flat() {
            let is_front = self.geometric_normal.dot(incidence.direction) < 0.0;
            let normals = unpack_normals(facet, if is_front { 1.0 } else { -1.0 });
            self.shading_normal = instance.normal_to_world * barycentric.interpolate(normals);
            self.lift = instance.to_world.transform_vector3a(barycentric.lift(normals));
        }
        if let Some(colors) = blas.colors.get(index) {
            self.color = barycentric.interpolate(colors.map(linear::from_pixel));
        }

        let &[a, b, c] = uvs?;
        let double_uv_area = (b - a).perp_dot(c - a).abs();
        Some(TextureMapping {
            uv: barycentric.interpolate([a, b, c]),
            uv_per_unit: (double_uv_area / barycentric.double_area).sqrt(),
        })
    }
}

/// Longitude and latitude, for a local `point` on the unit sphere.
#[inline(always)]
fn map_sphere(point: Vec3A) -> TextureMapping {
    let longitude = point.x.atan2(point.z);
    let latitude = point.y.clamp(-1.0, 1.0).asin();
    TextureMapping { uv: vec2(longitude / TAU, latitude / PI) + 0.5, uv_per_unit: 1.0 / TAU }
}

#[inline(always)]
fn map_plane(point: Vec3A) -> TextureMapping {
    TextureMapping { uv: vec2(point.x, -point.z), uv_per_unit: 1.0 }
}

/// The normals of the corners of `facet`, times `sign`, which is -1 for the back of the triangle and 1 for its front.
#[inline(always)]
fn unpack_normals(facet: &Facet, sign: f32) -> [Vec3A; 3] {
    let scale = sign / NORMAL_SCALE;
    let [a, b, c] = facet.corner_normals;
    [unpack(a) * scale, unpack(b) * scale, unpack(c) * scale]
}

#[inline(always)]
fn unpack([x, y, z]: [i16; 3]) -> Vec3A {
    Vec3A::new(x.into(), y.into(), z.into())
}

/// The barycentric coordinates of a point in a triangle.
struct Barycentric {
    /// How much each corner counts. They add up to 1.
    weights: [f32; 3],
    /// The vector from each corner to the point.
    offsets: [Vec3A; 3],
    /// Twice the triangle's area.
    double_area: f32,
}

impl Barycentric {
    /// A corner's weight is the area of the triangle that the point makes with the other two corners, over
    /// the whole area.
    #[inline(always)]
    fn new(corners: [Vec3A; 3], normal: Vec3A, point: Vec3A) -> Self {
        let a = point - corners[0];
        let b = point - corners[1];
        let c = point - corners[2];
        // This takes three dot products at once.
        let double_areas = Mat3A::from_cols(b.cross(c), c.cross(a), a.cross(b)).transpose_mul_vec3a(normal);
        // A hit may be a hair outside its triangle.
        let double_areas = double_areas.max(Vec3A::splat(1e-30));
        let double_area = double_areas.element_sum();
        Self { weights: (double_areas / double_area).to_array(), offsets: [a, b, c], double_area }
    }

    #[inline(always)]
    fn interpolate<T: Mul<f32, Output = T> + Add<Output = T>>(&self, [a, b, c]: [T; 3]) -> T {
        a * self.weights[0] + b * self.weights[1] + c * self.weights[2]
    }

    /// The offset from the point to the curved surface: a blend of the steps up to the tangent plane of each corner.
    #[inline(always)]
    fn lift(&self, normals: [Vec3A; 3]) -> Vec3A {
        self.interpolate([
            up_to_tangent_plane(self.offsets[0], normals[0]),
            up_to_tangent_plane(self.offsets[1], normals[1]),
            up_to_tangent_plane(self.offsets[2], normals[2]),
        ])
    }
}

/// The step from a point at `offset` from a corner up to the corner's tangent plane. It is zero if the point is above
/// that plane.
#[inline(always)]
fn up_to_tangent_plane(offset: Vec3A, normal: Vec3A) -> Vec3A {
    let depth = -offset.dot(normal);
    normal * depth.max(0.0)
}
