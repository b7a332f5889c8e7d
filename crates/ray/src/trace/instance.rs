//! A solid and its materials, made ready for tracing.
//!
//! A ray is transformed into the instance's local coordinates and meets the shape there. That is why moving a
//! solid does not rebuild its mesh.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x16};
use glam::{Affine3A, Mat3A, Vec3A};

use super::intersect;
use super::packet::Packet;
use super::single::Ray;
use super::tile::{GROUPS, RayMask, to_lanes};
use super::wide::{Floats, TileFloats, WideVec3};
use crate::bvh::Aabb;
use crate::linear;
use crate::material::Material;
use crate::solid::{Solid, SolidShape};
use crate::texture::Texture;

/// An instance's box grows by this fraction of its coordinates, so that rounding cannot leave a part of it outside.
const BOUNDS_TOLERANCE: f32 = 8.0 * f32::EPSILON;

pub(super) struct Instance {
    /// The index of the instance's solid among the space's solids.
    pub(super) solid: usize,
    pub(super) shape: SolidShape,
    pub(super) to_world: Affine3A,
    pub(super) to_local: Affine3A,
    /// Takes a local normal to the world, at roughly the same length.
    pub(super) normal_to_world: Mat3A,
    /// The instance's largest coordinate in the world. Rounding errors are proportional to it.
    pub(super) magnitude: f32,
    /// Roughly how many local units there are in one world unit.
    pub(super) local_units: f32,
    pub(super) casts_shadow: bool,
    /// The range of the TLAS's materials that the instance uses. It is never empty once the instance is in a TLAS.
    pub(super) materials: Range<usize>,
}

/// A [`Material`] with its colours in linear light, and its numbers within their ranges.
pub(super) struct LinearMaterial {
    pub(super) color: Vec3A,
    pub(super) glow: Vec3A,
    pub(super) texture: Option<Texture>,
    pub(super) highlight: f32,
    pub(super) shininess: f32,
    pub(super) mirror: f32,
}

impl From<&Material> for LinearMaterial {
    fn from(material: &Material) -> Self {
        Self {
            color: linear::from_color(material.color),
            glow: linear::from_color(material.glow),
            texture: material.texture.clone(),
            highlight: material.highlight.max(0.0),
            shininess: material.shininess.max(1.0),
            // `clamp` would let NaN through.
            mirror: if material.mirror > 0.0 { material.mirror.min(1.0) } else { 0.0 },
        }
    }
}

impl Instance {
    /// The instance of the solid at `index`, with no materials yet, or `None` if its transform has no finite inverse.
    pub(super) fn new(index: usize, solid: &Solid) -> Option<Self> {
        let to_world = match &solid.shape {
            SolidShape::Mesh(mesh) => solid.transform() * mesh.blas.to_model,
            SolidShape::Sphere | SolidShape::Plane => solid.transform(),
        };
        let precise_to_world = to_world.as_daffine3();
        let to_local = precise_to_world.inverse().as_affine3a();
        if !to_local.is_finite() || !to_world.is_finite() {
            return None;
        }

        let mean_scale = precise_to_world.matrix3.determinant().abs().cbrt();
        let local_units = mean_scale.recip() as f32;
        let half_size = half_size_in_world(&solid.shape, &to_world);
        Some(Self {
            solid: index,
            shape: solid.shape.clone(),
            to_world,
            to_local,
            normal_to_world: to_local.matrix3.transpose() / local_units,
            magnitude: (to_world.translation.abs() + half_size).max_element(),
            local_units,
            casts_shadow: solid.casts_shadow,
            materials: 0..0,
        })
    }

    /// The instance's bounding box in the world, carrying `id`. The box is meaningless for a plane.
    pub(super) fn bounds(&self, id: usize) -> Aabb {
        let center = self.to_world.translation;
        let half_size = half_size_in_world(&self.shape, &self.to_world) + BOUNDS_TOLERANCE * self.magnitude;
        Aabb::with_id(id, center - half_size, center + half_size)
    }

    #[inline(always)]
    pub(super) fn ray_to_local(&self, ray: Ray) -> Ray {
        Ray {
            origin: self.to_local.transform_point3a(ray.origin),
            direction: self.to_local.transform_vector3a(ray.direction),
        }
    }

    /// The world-space normal of the flat surface at `point`. It is not of unit length, and may face either way.
    #[inline(always)]
    pub(super) fn geometric_normal(&self, triangle: u32, point: Vec3A) -> Vec3A {
        let local_normal = match &self.shape {
            SolidShape::Mesh(mesh) => mesh.blas.facets[mesh.blas.facet_index(triangle)].normal.into(),
            SolidShape::Sphere => self.to_local.transform_point3a(point),
            SolidShape::Plane => Vec3A::Y,
        };
        self.normal_to_world * local_normal
    }
}

fn half_size_in_world(shape: &SolidShape, to_world: &Affine3A) -> Vec3A {
    let local_half_size = match shape {
        SolidShape::Mesh(mesh) => mesh.blas.half_size,
        SolidShape::Sphere => Vec3A::ONE,
        SolidShape::Plane => Vec3A::ZERO,
    };
    to_world.matrix3.abs() * local_half_size
}

/// Shortens `far` to the distance at which a local `ray` hits `shape`, which is analytic: a sphere or a plane.
#[inline(always)]
pub(super) fn intersect_analytic<S: Simd>(simd: S, shape: &SolidShape, ray: Ray, far: &mut f32) {
    // The narrowest SIMD vector stands in for one number, so that single rays and packets share their code.
    let distances: f32x4<S> =
        analytic_distances(shape, WideVec3::splat(simd, ray.origin), WideVec3::splat(simd, ray.direction));
    let distance = distances.as_array()[0];
    if distance > 0.0 {
        *far = distance.min(*far);
    }
}

/// The packet version of [`intersect_analytic`], for `rays` of a local `packet`. For a shadow ray, a hit makes its `far` 0.
#[inline(always)]
pub(super) fn intersect_analytic_packet<S: Simd, const IS_PARALLEL: bool, const IS_SHADOW: bool>(
    simd: S,
    shape: &SolidShape,
    packet: &Packet<IS_PARALLEL>,
    rays: RayMask,
    far: &mut TileFloats,
) {
    for group in 0..GROUPS {
        let distances =
            analytic_distances(shape, packet.origins(simd, group), packet.directions(simd, group));
        let old_far = far.load(simd, group);
        let is_hit = distances.simd_gt(0.0) & distances.simd_lt(old_far) & to_lanes(simd, rays, group);
        let new_far = if IS_SHADOW { f32x16::splat(simd, 0.0) } else { distances };
        far.store(group, is_hit.select(new_far, old_far));
    }
}

#[inline(always)]
fn analytic_distances<S: Simd, F: Floats<S>>(
    shape: &SolidShape,
    origins: WideVec3<F>,
    directions: WideVec3<F>,
) -> F {
    if matches!(shape, SolidShape::Sphere) {
        intersect::sphere(origins, directions)
    } else {
        intersect::plane(origins, directions)
    }
}
