//! The top-level acceleration structure (TLAS): the BVH over the solids of a space, with one [`Instance`] in
//! each leaf.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use fearless_simd::prelude::*;

use super::instance::{Instance, LinearMaterial, intersect_analytic, intersect_analytic_packet};
use super::intersect::CLOSEST_HIT;
use super::packet::{Packet, RayEnds};
use super::packet_traversal;
use super::single::{self, Ray};
use super::tile::{RAYS, RayMask};
use super::wide::TileFloats;
use crate::bvh::{self, Bvh, Node, ROOT, STACK_SIZE, leaf_index};
use crate::material::Material;
use crate::solid::{Solid, SolidShape};

/// The maximum distance that a ray travels.
pub(super) const MAX_DISTANCE: f32 = 1e30;
/// The instance index of a ray that has hit nothing.
pub(super) const NO_INSTANCE: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Tlas {
    pub(super) instances: Vec<Instance>,
    pub(super) materials: Vec<LinearMaterial>,
    /// The index of the instance in each leaf.
    leaves: Vec<usize>,
    nodes: Vec<Node>,
    /// The indices of the instances that are planes, which no box can hold. Every ray is tested against each.
    planes: Vec<usize>,
}

/// The traversal stacks of one thread. A mesh is traversed in the middle of the TLAS's traversal, so each has its own stack.
pub(super) struct Stacks {
    packet_in_tlas: packet_traversal::Stack,
    packet_in_mesh: packet_traversal::Stack,
    ray_in_tlas: single::Stack,
    ray_in_mesh: single::Stack,
}

impl Default for Stacks {
    fn default() -> Self {
        Self {
            packet_in_tlas: [packet_traversal::StackEntry::default(); STACK_SIZE],
            packet_in_mesh: [packet_traversal::StackEntry::default(); STACK_SIZE],
            ray_in_tlas: [single::StackEntry::default(); STACK_SIZE],
            ray_in_mesh: [single::StackEntry::default(); STACK_SIZE],
        }
    }
}

/// What one ray has hit.
#[derive(Clone, Copy)]
pub(super) struct RayHit {
    pub(super) instance: u32,
    pub(super) triangle: u32,
    pub(super) distance: f32,
}

/// What the rays of a tile have hit.
pub(super) struct TileHits {
    pub(super) ends: RayEnds,
    pub(super) instances: [u32; RAYS],
}

impl TileHits {
    /// No hits, and no ray to trace until its `far` is set.
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self {
            ends: RayEnds { far: TileFloats::default(), triangles: [0; RAYS] },
            instances: [NO_INSTANCE; RAYS],
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, ray: usize) -> RayHit {
        RayHit {
            instance: self.instances[ray],
            triangle: self.ends.triangles[ray],
            distance: self.ends.far[ray],
        }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, ray: usize, hit: RayHit) {
        self.instances[ray] = hit.instance;
        self.ends.triangles[ray] = hit.triangle;
        self.ends.far[ray] = hit.distance;
    }
}

impl Bvh for Tlas {
    const MAX_SINGLE_RAYS: u32 = 0;

    #[inline(always)]
    fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// Does nothing, since a TLAS is small and stays in the cache.
    #[inline(always)]
    fn prefetch(&self, _: u32) {}
}

impl Tlas {
    pub(super) fn new(solids: &[Solid]) -> Self {
        let mut tlas = Self::default();
        let mut boxes = Vec::new();
        // Instances of one mesh share its materials.
        let mut materials_by_mesh = HashMap::new();

        for (index, solid) in solids.iter().enumerate().filter(|(_, solid)| solid.visible) {
            let Some(mut instance) = Instance::new(index, solid) else { continue };
            instance.materials = match (&solid.material, &solid.shape) {
                (Some(material), _) => tlas.add_materials(std::slice::from_ref(material)),
                (None, SolidShape::Mesh(mesh)) if !mesh.blas.materials.is_empty() => {
                    let entry = materials_by_mesh.entry(Arc::as_ptr(&mesh.blas));
                    entry.or_insert_with(|| tlas.add_materials(&mesh.blas.materials)).clone()
                }
                (None, _) => tlas.add_materials(&[Material::default()]),
            };

            let id = tlas.instances.len();
            if solid.shape == SolidShape::Plane {
                tlas.planes.push(id);
            } else {
                boxes.push(instance.bounds(id));
            }
            tlas.instances.push(instance);
        }

        tlas.nodes = bvh::build(&mut boxes, 1).nodes;
        tlas.leaves = boxes.iter().map(|aabb| aabb.id()).collect();
        tlas
    }

    fn add_materials(&mut self, materials: &[Material]) -> Range<usize> {
        let start = self.materials.len();
        self.materials.extend(materials.iter().map(LinearMaterial::from));
        start..self.materials.len()
    }

    /// Finds what `rays` of `packet` hit first. For shadow rays, it only makes `far` 0 for the rays that are blocked.
    #[inline(always)]
    pub(super) fn trace_packet<S: Simd, const IS_PARALLEL: bool, const IS_SHADOW: bool>(
        &self,
        simd: S,
        packet: &Packet<IS_PARALLEL>,
        rays: RayMask,
        hits: &mut TileHits,
        stacks: &mut Stacks,
    ) {
        let TileHits { ends, instances: hit_instances } = hits;
        let Stacks { packet_in_tlas, packet_in_mesh, ray_in_mesh, .. } = stacks;
        let mut local = Packet::default();

        // This closure is large and is called from two places. `vectorize` keeps its instruction set if it is not inlined.
        let mut visit_instance = |index: usize, rays: RayMask, ends: &mut RayEnds| {
            simd.vectorize(
                #[inline(always)]
                || {
                    let instance = &self.instances[index];
                    if IS_SHADOW && !instance.casts_shadow {
                        return;
                    }
                    let old_far = ends.far;
                    packet.transform_into(simd, &instance.to_local, &mut local);
                    match &instance.shape {
                        SolidShape::Mesh(mesh) => {
                            packet_traversal::intersect_mesh::<S, IS_PARALLEL, IS_SHADOW>(
                                simd,
                                &mesh.blas,
                                &local,
                                rays,
                                ends,
                                packet_in_mesh,
                                ray_in_mesh,
                            );
                        }
                        shape => {
                            let far = &mut ends.far;
                            intersect_analytic_packet::<S, IS_PARALLEL, IS_SHADOW>(
                                simd, shape, &local, rays, far,
                            );
                        }
                    }
                    if !IS_SHADOW {
                        record_instance(index, &old_far, &ends.far, hit_instances);
                    }
                },
            );
        };

        for &index in &self.planes {
            visit_instance(index, rays, ends);
        }
        packet_traversal::traverse::<S, Self, IS_PARALLEL, IS_SHADOW>(
            simd,
            self,
            packet,
            rays,
            ends,
            packet_in_tlas,
            #[inline(always)]
            |child, rays, ends| {
                // The child is a leaf, unless there are no rays at all.
                if let Some(&index) = self.leaves.get(leaf_index(child)) {
                    visit_instance(index, rays, ends);
                }
            },
        );
    }

    /// Finds what one ray hits first.
    #[inline(always)]
    pub(super) fn trace_ray<S: Simd>(&self, simd: S, ray: Ray, stacks: &mut Stacks) -> RayHit {
        let Stacks { ray_in_tlas, ray_in_mesh, .. } = stacks;
        let mut hit_instance = NO_INSTANCE;
        let mut triangle = 0;
        let mut far = MAX_DISTANCE;

        // As above, `vectorize` keeps its instruction set if it is not inlined.
        let mut visit_instance = |index: usize, far: &mut f32| {
            simd.vectorize(
                #[inline(always)]
                || {
                    let instance = &self.instances[index];
                    let old_far = *far;
                    let local = instance.ray_to_local(ray);
                    match &instance.shape {
                        SolidShape::Mesh(mesh) => single::intersect_mesh::<S, CLOSEST_HIT>(
                            simd,
                            &mesh.blas,
                            ROOT,
                            local,
                            far,
                            &mut triangle,
                            ray_in_mesh,
                        ),
                        shape => intersect_analytic(simd, shape, local, far),
                    }
                    hit_instance = if *far < old_far { index as u32 } else { hit_instance };
                },
            );
        };

        for &index in &self.planes {
            visit_instance(index, &mut far);
        }
        let visit_leaf = |leaf: usize, far: &mut f32| visit_instance(self.leaves[leaf], far);
        single::traverse::<S, CLOSEST_HIT>(simd, self, ROOT, ray, &mut far, ray_in_tlas, visit_leaf);
        RayHit { instance: hit_instance, triangle, distance: far }
    }
}

/// Notes `instance` as the hit of each ray whose end has come nearer.
#[inline(always)]
fn record_instance(instance: usize, old_far: &TileFloats, far: &TileFloats, hit_instances: &mut [u32; RAYS]) {
    for (ray, hit_instance) in hit_instances.iter_mut().enumerate() {
        // The value is stored either way, so that the loop compiles to SIMD.
        *hit_instance = if far.0[ray] < old_far.0[ray] { instance as u32 } else { *hit_instance };
    }
}
