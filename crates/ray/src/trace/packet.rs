//! A tile of rays through a tree together.
//!
//! At a node, the whole tile is tested against the eight boxes at once, as the range of its varying vector. A box
//! that passes is then tested ray by ray. Where few rays are left, each goes on alone.

use fearless_simd::prelude::*;
use fearless_simd::{mask32x16, u32x16};
use glam::{Affine3A, Vec3A};

use super::lanes::*;
use super::queue::Queue;
use super::shapes::Planes;
use super::single::{self, LENIENCE, MIN_PART, Ray};
use crate::bvh::{LEAF, Node, STACK, WIDTH};
use crate::mesh::Prepared;

/// With this many rays or fewer, going on together costs more than it saves.
const FEW: u32 = 5;
/// So many steps of single rays wait for their memory at a time.
const AHEAD: usize = 6;

/// Rays that share an origin; or, as a `BEAM`, a direction.
#[derive(Clone, Copy, Default)]
pub(super) struct Packet<const BEAM: bool> {
    pub(super) shared: Vec3A,
    pub(super) varying: Columns,
}

/// How far each ray of a tile goes, and the triangle that stops it.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// It is 0 for a ray that is not traced, and for a shadow ray that has been stopped.
    pub(super) far: Column,
    pub(super) triangles: [u32; RAYS],
}

/// Children yet to be visited: a node's index times eight plus the slot, how far away that begins, and the rays.
pub(super) type Stack = [(u32, f32, u64); STACK];

impl<const BEAM: bool> Packet<BEAM> {
    #[inline(always)]
    pub(super) fn origins<S: Simd>(&self, simd: S, group: usize) -> Triple<Group<S>> {
        if BEAM { self.varying.get(simd, group) } else { Triple::splat(simd, self.shared) }
    }

    #[inline(always)]
    pub(super) fn directions<S: Simd>(&self, simd: S, group: usize) -> Triple<Group<S>> {
        if BEAM { Triple::splat(simd, self.shared) } else { self.varying.get(simd, group) }
    }

    #[inline(always)]
    pub(super) fn ray(&self, ray: usize) -> Ray {
        let (shared, own) = (self.shared, self.varying.one(ray));
        if BEAM { Ray { origin: own, direction: shared } } else { Ray { origin: shared, direction: own } }
    }

    /// Distances along the rays stay the same.
    #[inline(always)]
    pub(super) fn transform<S: Simd>(&self, simd: S, transform: &Affine3A, moved: &mut Self) {
        moved.shared = if BEAM {
            transform.transform_vector3a(self.shared)
        } else {
            transform.transform_point3a(self.shared)
        };
        for group in 0..GROUPS {
            let turned = self.varying.get(simd, group).transformed(simd, &transform.matrix3);
            moved
                .varying
                .set(group, if BEAM { turned + Triple::splat(simd, transform.translation) } else { turned });
        }
    }
}

/// What testing boxes needs of a packet.
struct Spread<S: Simd> {
    inverses: [Triple<Group<S>>; GROUPS],
    /// The range of the varying vector. For a fan these are inverses.
    low: Vec3A,
    high: Vec3A,
}

#[inline(always)]
fn inverse<S: Simd, F: Floats<S>>(part: F) -> F {
    part.abs().max(MIN_PART).copysign(part).recip()
}

impl<S: Simd> Spread<S> {
    #[inline(always)]
    fn new<const BEAM: bool>(simd: S, packet: &Packet<BEAM>, rays: u64) -> Self {
        let infinity = Group::splat(simd, f32::INFINITY);
        let (mut inverses, mut low, mut high) =
            ([Triple([infinity; 3]); GROUPS], [infinity; 3], [-infinity; 3]);
        for (group, inverses) in inverses.iter_mut().enumerate() {
            let (on, varying) =
                (mask32x16::from_bitmask(simd, of_group(rays, group)), packet.varying.get(simd, group));
            let [x, y, z] = packet.directions(simd, group).0;
            *inverses = Triple([inverse(x), inverse(y), inverse(z)]);
            for axis in 0..3 {
                low[axis] = on.select(low[axis].min(varying.0[axis]), low[axis]);
                high[axis] = on.select(high[axis].max(varying.0[axis]), high[axis]);
            }
        }
        let low = Vec3A::new(low[0].reduce_min(), low[1].reduce_min(), low[2].reduce_min());
        let high = Vec3A::new(high[0].reduce_max(), high[1].reduce_max(), high[2].reduce_max());
        if BEAM {
            Self { inverses, low, high }
        } else {
            Self { inverses, low: (low - MIN_PART).recip(), high: (high + MIN_PART).recip() }
        }
    }

    /// The children that some ray may meet, and how far away each begins at the least.
    #[inline(always)]
    fn cull<const BEAM: bool>(&self, simd: S, shared: Vec3A, node: &Node) -> (u64, [f32; WIDTH]) {
        let (least, most) = (single::edges(simd, node, [0, 1, 2]).0, single::edges(simd, node, [3, 4, 5]).0);
        let (mut near, mut far) = (Eight::splat(simd, 0.0), Eight::splat(simd, f32::MAX));
        for axis in 0..3 {
            // A ray must get past the box's least side, and must not be past its greatest.
            let (rising, falling, below, above) = if BEAM {
                let inverse = self.inverses[0].0[axis].as_array()[0];
                (inverse, inverse, self.high[axis], self.low[axis])
            } else {
                (self.high[axis], self.low[axis], shared[axis], shared[axis])
            };
            let (enters, leaves) = ((least[axis] - below) * rising, (most[axis] - above) * falling);
            if rising > 0.0 {
                near = near.max(enters)
            } else {
                far = far.min(enters)
            }
            if falling > 0.0 { far = far.min(leaves) } else { near = near.max(leaves) }
        }
        ((near.simd_le(far * LENIENCE) & single::used(simd, node)).to_bitmask(), near.to_array())
    }

    /// Those of `candidates` that meet one child of `node`.
    #[inline(always)]
    fn meet<const BEAM: bool>(
        &self,
        simd: S,
        (packet, candidates): (&Packet<BEAM>, u64),
        far: &Column,
        node: &Node,
        slot: usize,
    ) -> u64 {
        let least =
            Triple::splat(simd, Vec3A::new(node.edges[0][slot], node.edges[1][slot], node.edges[2][slot]));
        let most =
            Triple::splat(simd, Vec3A::new(node.edges[3][slot], node.edges[4][slot], node.edges[5][slot]));
        let mut rays = 0;
        for group in 0..GROUPS {
            if of_group(candidates, group) == 0 {
                continue;
            }
            let (origins, inverses) =
                (packet.origins(simd, group), self.inverses[if BEAM { 0 } else { group }]);
            let ([x, y, z], [u, v, w]) = (((least - origins) * inverses).0, ((most - origins) * inverses).0);
            // Above 0, so that a ray that has been stopped meets nothing.
            let near = x.min(u).max(y.min(v)).max(z.min(w).max(f32::MIN_POSITIVE));
            let end = x.max(u).min(y.max(v)).min(z.max(w).min(far.get(simd, group)));
            rays |= near.simd_le(end * LENIENCE).to_bitmask() << (GROUP * group);
        }
        rays & candidates
    }
}

/// Gives `visit` each leaf that some of `rays` meet, the nearest first, and each node that `few` or fewer meet.
#[inline(always)]
pub(super) fn walk<S: Simd, const BEAM: bool, const ANY: bool>(
    simd: S,
    (nodes, few): (&[Node], u32),
    (packet, mut rays): (&Packet<BEAM>, u64),
    reach: &mut Reach,
    stack: &mut Stack,
    fetch: impl Fn(u32),
    mut visit: impl FnMut(u32, u64, &mut Reach),
) {
    let (spread, mut current, mut waiting) = (Spread::new(simd, packet, rays), 0, 0);
    loop {
        if current & LEAF != 0 || rays.count_ones() <= few {
            visit(current, rays, reach);
        } else {
            let ((children, near), base) =
                (spread.cull::<BEAM>(simd, packet.shared, &nodes[current as usize]), waiting);
            for child in each(children) {
                fetch(nodes[current as usize].children[child % WIDTH]);
                let (near, mut slot) = (near[child % WIDTH], waiting);
                while !ANY && slot > base && stack[(slot - 1) % STACK].1 < near {
                    stack[slot % STACK] = stack[(slot - 1) % STACK];
                    slot -= 1;
                }
                stack[slot % STACK] = (current * WIDTH as u32 + child as u32, near, rays);
                waiting += 1;
            }
        }
        loop {
            let Some(top) = waiting.checked_sub(1) else { return };
            waiting = top;
            let (child, _, candidates) = stack[top % STACK];
            let (node, slot) = (&nodes[child as usize / WIDTH], child as usize % WIDTH);
            rays = spread.meet(simd, (packet, candidates), &reach.far, node, slot);
            if rays != 0 {
                current = node.children[slot];
                break;
            }
        }
    }
}

/// Brings the reach of `rays` to the nearest triangle of `mesh`. With `ANY`, any triangle makes it 0.
#[inline(always)]
pub(super) fn through_mesh<S: Simd, const BEAM: bool, const ANY: bool>(
    simd: S,
    mesh: &Prepared,
    (packet, rays): (&Packet<BEAM>, u64),
    reach: &mut Reach,
    (stack, single_stack): (&mut Stack, &mut single::Stack),
) {
    if let [_] = mesh.leaves[..] {
        return meet_leaf::<S, BEAM, ANY>(simd, (mesh, 0), (packet, rays), reach);
    }
    let mut queue = Queue::default();
    walk::<S, BEAM, ANY>(
        simd,
        (&mesh.nodes, FEW),
        (packet, rays),
        reach,
        stack,
        #[inline(always)]
        |child| mesh.prefetch(child),
        #[inline(always)]
        |node, rays, reach| {
            if node & LEAF != 0 && rays.count_ones() > 1 {
                return meet_leaf::<S, BEAM, ANY>(
                    simd,
                    (mesh, (node ^ LEAF) as usize),
                    (packet, rays),
                    reach,
                );
            }
            mesh.prefetch(node);
            each(rays).for_each(|ray| queue.push(node, ray, 0.0));
            queue.work::<S, BEAM, ANY>(simd, AHEAD, (mesh, packet), reach, single_stack);
        },
    );
    queue.work::<S, BEAM, ANY>(simd, 0, (mesh, packet), reach, single_stack);
}

#[inline(always)]
fn meet_leaf<S: Simd, const BEAM: bool, const ANY: bool>(
    simd: S,
    (mesh, leaf): (&Prepared, usize),
    (packet, rays): (&Packet<BEAM>, u64),
    reach: &mut Reach,
) {
    let (planes, count) =
        (Planes::new::<BEAM>(simd, &mesh.leaves[leaf], packet.shared), mesh.leaves[leaf].count);
    for group in 0..GROUPS {
        let own = of_group(rays, group);
        // Either each ray meets all the triangles at once, or each triangle all the rays.
        if own.count_ones() * S::f32s::LEN.max(WIDTH) as u32 <= count * 12 {
            for ray in each(own).map(|ray| (group * GROUP + ray) % RAYS) {
                let (far, triangle) = (&mut reach.far.0[ray], &mut reach.triangles[ray]);
                single::meet_leaf::<S, BEAM, ANY>(
                    simd,
                    (&planes, leaf),
                    packet.varying.one(ray),
                    far,
                    triangle,
                );
            }
            continue;
        }
        let (on, varying) = (mask32x16::from_bitmask(simd, own), packet.varying.get(simd, group));
        let stored = &mut reach.triangles[group * GROUP..][..GROUP];
        let (mut far, mut triangles) = (reach.far.get(simd, group), u32x16::from_slice(simd, stored));
        for slot in 0..count as usize {
            let (hits, distances) = planes.spread(simd, slot).meet::<S, BEAM>(varying, far);
            far = (hits & on).select(if ANY { Group::splat(simd, 0.0) } else { distances }, far);
            if !ANY {
                triangles = (hits & on).select(u32x16::splat(simd, (leaf * WIDTH + slot) as u32), triangles);
            }
        }
        reach.far.set(group, far);
        triangles.store_slice(stored);
    }
}
