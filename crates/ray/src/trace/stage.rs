//! A space made ready for tracing: each solid's transforms, and a tree over them all.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, mask32x16};
use glam::{Affine3A, Mat3A, Vec3A};

use super::lanes::*;
use super::packet::{self, Packet, Reach};
use super::shapes;
use super::single::{self, Ray};
use crate::bvh::{self, Extent, LEAF, Node, STACK};
use crate::linear;
use crate::material::{Material, Texture};
use crate::space::{Shape, Solid};

/// As far as a ray goes.
pub(super) const ENDLESS: f32 = 1e30;
/// In place of an instance's index.
pub(super) const NOTHING: u32 = u32::MAX;

pub(super) struct Instance {
    /// Its index among the space's solids.
    pub(super) solid: usize,
    pub(super) shape: Shape,
    pub(super) to_world: Affine3A,
    pub(super) to_local: Affine3A,
    pub(super) normals: Mat3A,
    /// The size of its coordinates, which rounding errors go by.
    pub(super) magnitude: f32,
    /// Its own units in one of the world's, roughly.
    pub(super) density: f32,
    casts_shadow: bool,
    /// Its finishes among the stage's. It has one at least.
    pub(super) finishes: std::ops::Range<usize>,
}

/// A material, in amounts of light.
pub(super) struct Finish {
    pub(super) color: Vec3A,
    pub(super) glow: Vec3A,
    pub(super) texture: Option<Texture>,
    pub(super) highlight: f32,
    pub(super) shininess: f32,
    pub(super) mirror: f32,
}

impl From<&Material> for Finish {
    fn from(material: &Material) -> Self {
        Self {
            color: linear::of_color(material.color),
            glow: linear::of_color(material.glow),
            texture: material.texture.clone(),
            highlight: material.highlight.max(0.0),
            shininess: material.shininess.max(1.0),
            mirror: if material.mirror > 0.0 { material.mirror.min(1.0) } else { 0.0 },
        }
    }
}

#[derive(Default)]
pub(super) struct Stage {
    pub(super) instances: Vec<Instance>,
    pub(super) finishes: Vec<Finish>,
    /// The instance of each leaf of the tree.
    leaves: Vec<usize>,
    nodes: Vec<Node>,
    /// The instances that no box can hold.
    planes: Vec<usize>,
}

/// The memory that one thread traces with.
pub(super) struct Stacks {
    tile: [packet::Stack; 2],
    single: [single::Stack; 2],
}

impl Default for Stacks {
    fn default() -> Self {
        Self { tile: [[(0, 0.0, 0); STACK]; 2], single: [[(0, 0.0); STACK]; 2] }
    }
}

/// What the rays of a tile hit.
pub(super) struct Hits {
    pub(super) reach: Reach,
    pub(super) instances: [u32; RAYS],
}

impl Hits {
    #[inline(always)]
    pub(super) fn new(far: Column) -> Self {
        Self { reach: Reach { far, triangles: [0; RAYS] }, instances: [NOTHING; RAYS] }
    }
}

impl Stage {
    pub(super) fn new(solids: &[Solid]) -> Self {
        let (mut stage, mut items) = (Self::default(), Vec::new());
        // Instances of one mesh share its finishes.
        let mut shared = std::collections::HashMap::new();
        for (index, solid) in solids.iter().enumerate().filter(|(_, solid)| solid.visible) {
            let (to_world, half_size) = match &solid.shape {
                Shape::Mesh(mesh) => (solid.transform() * mesh.0.unpack, mesh.0.half_size),
                Shape::Sphere => (solid.transform(), Vec3A::ONE),
                Shape::Plane => (solid.transform(), Vec3A::ZERO),
            };
            let precise = to_world.as_daffine3();
            let to_local = precise.inverse().as_affine3a();
            if !to_local.is_finite() || !to_world.is_finite() {
                continue;
            }
            let reach = to_world.matrix3.abs() * half_size;
            let magnitude = (to_world.translation.abs() + reach).max_element();
            if solid.shape == Shape::Plane {
                stage.planes.push(stage.instances.len());
            } else {
                let reach = reach + 8.0 * f32::EPSILON * magnitude;
                items.push(Extent::item(
                    stage.instances.len(),
                    to_world.translation - reach,
                    to_world.translation + reach,
                ));
            }
            let finishes = match (&solid.material, &solid.shape) {
                (Some(material), _) => stage.add_finishes(std::slice::from_ref(material)),
                (None, Shape::Mesh(mesh)) if !mesh.0.materials.is_empty() => shared
                    .entry(std::sync::Arc::as_ptr(&mesh.0))
                    .or_insert_with(|| stage.add_finishes(&mesh.0.materials))
                    .clone(),
                (None, _) => stage.add_finishes(&[Material::default()]),
            };
            let density = precise.matrix3.determinant().abs().cbrt().recip() as f32;
            stage.instances.push(Instance {
                solid: index,
                shape: solid.shape.clone(),
                to_world,
                to_local,
                normals: to_local.matrix3.transpose() / density,
                magnitude,
                density,
                casts_shadow: solid.casts_shadow,
                finishes,
            });
        }
        stage.nodes = bvh::build(&mut items, 1).0;
        stage.leaves = items.iter().map(|item| item.number()).collect();
        stage
    }

    fn add_finishes(&mut self, materials: &[Material]) -> std::ops::Range<usize> {
        self.finishes.extend(materials.iter().map(Finish::from));
        self.finishes.len() - materials.len()..self.finishes.len()
    }

    /// Finds what `rays` of `packet` hit first. With `ANY` it only makes the reach 0 of those that something stops.
    #[inline(always)]
    pub(super) fn trace<S: Simd, const BEAM: bool, const ANY: bool>(
        &self,
        simd: S,
        (packet, rays): (&Packet<BEAM>, u64),
        Hits { reach, instances }: &mut Hits,
        Stacks { tile: [outer, inner], single: [single, _] }: &mut Stacks,
    ) {
        let mut local = Packet::default();
        let mut visit = |index: usize, rays, reach: &mut Reach| {
            simd.vectorize(
                #[inline(always)]
                || {
                    let (instance, before) = (&self.instances[index], reach.far);
                    if ANY && !instance.casts_shadow {
                        return;
                    }
                    packet.transform(simd, &instance.to_local, &mut local);
                    match &instance.shape {
                        Shape::Mesh(mesh) => packet::through_mesh::<S, BEAM, ANY>(
                            simd,
                            &mesh.0,
                            (&local, rays),
                            reach,
                            (inner, single),
                        ),
                        shape => meet_smooth::<S, BEAM, ANY>(simd, shape, (&local, rays), &mut reach.far),
                    }
                    if !ANY {
                        for (found, (now, before)) in
                            instances.iter_mut().zip(reach.far.0.iter().zip(&before.0))
                        {
                            *found = if now < before { index as u32 } else { *found };
                        }
                    }
                },
            );
        };
        for &index in &self.planes {
            visit(index, rays, reach);
        }
        packet::walk::<S, BEAM, ANY>(
            simd,
            (&self.nodes, 0),
            (packet, rays),
            reach,
            outer,
            |_| {},
            #[inline(always)]
            |leaf, rays, reach| {
                self.leaves
                    .get((leaf ^ LEAF) as usize)
                    .into_iter()
                    .for_each(|&index| visit(index, rays, reach))
            },
        );
    }

    /// The instance and triangle that one ray hits first, and how far along it that is.
    #[inline(always)]
    pub(super) fn cast<S: Simd>(
        &self,
        simd: S,
        ray: Ray,
        Stacks { single: [outer, inner], .. }: &mut Stacks,
    ) -> (u32, u32, f32) {
        let (mut found, mut triangle, mut far) = (NOTHING, 0, ENDLESS);
        let mut visit = |index: usize, far: &mut f32| {
            simd.vectorize(
                #[inline(always)]
                || {
                    let (Instance { shape, to_local, .. }, before) = (&self.instances[index], *far);
                    let (origin, direction) =
                        (to_local.transform_point3a(ray.origin), to_local.transform_vector3a(ray.direction));
                    if let Shape::Mesh(mesh) = shape {
                        single::through_mesh::<S, false>(
                            simd,
                            (&mesh.0, 0),
                            Ray { origin, direction },
                            (far, &mut triangle),
                            inner,
                        );
                    } else {
                        let distance = smooth::<S, f32x4<S>>(
                            shape,
                            Triple::splat(simd, origin),
                            Triple::splat(simd, direction),
                        )
                        .as_array()[0];
                        *far = if distance > 0.0 { distance.min(*far) } else { *far };
                    }
                    found = if *far < before { index as u32 } else { found };
                },
            );
        };
        for &index in &self.planes {
            visit(index, &mut far);
        }
        single::walk::<S, false>(
            simd,
            (&self.nodes, 0),
            ray,
            &mut far,
            outer,
            |_| {},
            |leaf, far| visit(self.leaves[leaf], far),
        );
        (found, triangle, far)
    }
}

#[inline(always)]
fn smooth<S: Simd, F: Floats<S>>(shape: &Shape, origin: Triple<F>, direction: Triple<F>) -> F {
    if matches!(shape, Shape::Sphere) {
        shapes::sphere(origin, direction)
    } else {
        shapes::plane(origin, direction)
    }
}

#[inline(always)]
fn meet_smooth<S: Simd, const BEAM: bool, const ANY: bool>(
    simd: S,
    shape: &Shape,
    (packet, rays): (&Packet<BEAM>, u64),
    far: &mut Column,
) {
    for group in 0..GROUPS {
        let (distances, before) = (
            smooth(shape, packet.origins(simd, group), packet.directions(simd, group)),
            far.get(simd, group),
        );
        let hits = distances.simd_gt(0.0)
            & distances.simd_lt(before)
            & mask32x16::from_bitmask(simd, of_group(rays, group));
        far.set(group, hits.select(if ANY { Group::splat(simd, 0.0) } else { distances }, before));
    }
}
