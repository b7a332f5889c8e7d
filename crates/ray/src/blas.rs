//! The bottom-level acceleration structure (BLAS): the BVH over the triangles of one mesh, and what shading
//! needs of them.

use glam::{Affine3A, Vec2, Vec3, Vec3A};
use prefetch_index::prefetch_index;
use runegrid_core::Pixel;

use crate::bvh::{self, Aabb, Bvh, Node, WIDTH, is_leaf, leaf_index};
use crate::geometry::Geometry;
use crate::material::Material;

/// The factor by which each component of a unit normal is scaled to store it in an `i16`.
pub(crate) const NORMAL_SCALE: f32 = i16::MAX as f32;
/// A triangle is flat if the cosine between its own normal and that of each corner is at least this.
const MIN_FLAT_COSINE: f32 = 0.99999;

/// The BVH and the triangles of one mesh. The triangles are moved and scaled to lie between -1 and 1, where floats are
/// precise enough whatever the model's units.
///
/// A triangle's id is the index of its leaf times [`WIDTH`], plus its slot in that leaf.
pub(crate) struct Blas {
    nodes: Vec<Node>,
    pub(crate) leaves: Vec<Leaf>,
    /// One facet for each triangle, in the order of the leaves.
    pub(crate) facets: Vec<Facet>,
    /// The texture coordinates of each triangle, in the order of `facets`. It is empty if the mesh has none.
    pub(crate) uvs: Vec<[Vec2; 3]>,
    /// The corner colours of each triangle, in the order of `facets`. It is empty if the mesh has none.
    pub(crate) colors: Vec<[Pixel; 3]>,
    pub(crate) materials: Vec<Material>,
    /// The transform from the coordinates of the leaves to the model's own.
    pub(crate) to_model: Affine3A,
    /// Half the size of the box round all the triangles, in the coordinates of the leaves.
    pub(crate) half_size: Vec3A,
}

/// Up to eight triangles, laid out so that one SIMD vector holds the same coordinate of all of them.
#[derive(Clone, Default)]
#[repr(C, align(64))]
pub(crate) struct Leaf {
    /// The coordinates, indexed by corner, axis and slot. An unused slot is all zeros.
    pub(crate) corners: [[[f32; WIDTH]; 3]; 3],
    pub(crate) first_facet: u32,
    pub(crate) triangle_count: u32,
}

/// What shading needs of a triangle.
pub(crate) struct Facet {
    pub(crate) normal: Vec3,
    /// The normal at each corner, times [`NORMAL_SCALE`]. All are zero if the triangle is flat.
    pub(crate) corner_normals: [[i16; 3]; 3],
    pub(crate) material: u16,
}

#[inline(always)]
pub(crate) fn triangle_id(leaf: usize, slot: usize) -> u32 {
    (leaf * WIDTH + slot) as u32
}

impl Blas {
    /// Builds the BLAS of `geometry`, which must be valid.
    pub(crate) fn new(geometry: &Geometry) -> Self {
        let (min, max) = geometry.bounds().unwrap_or_default();
        // Halving first keeps the largest floats from overflowing.
        let center = Vec3A::from(min / 2.0 + max / 2.0);
        let half_size = Vec3A::from(max / 2.0 - min / 2.0);
        let scale = half_size.max_element().max(f32::MIN_POSITIVE);
        let positions: Vec<Vec3A> =
            geometry.positions.iter().map(|&position| (Vec3A::from(position) - center) / scale).collect();
        let corners_of =
            |triangle: usize| geometry.triangles[triangle].map(|index| positions[index as usize]);

        let mut boxes = Vec::with_capacity(geometry.triangles.len());
        for triangle in 0..geometry.triangles.len() {
            let [a, b, c] = corners_of(triangle);
            let has_area = (b - a).cross(c - a) != Vec3A::ZERO;
            if has_area {
                boxes.push(Aabb::with_id(triangle, a.min(b).min(c), a.max(b).max(c)));
            }
        }
        let tree = bvh::build(&mut boxes, WIDTH);

        let mut leaves = Vec::with_capacity(tree.leaves.len());
        let mut facets = Vec::with_capacity(boxes.len());
        for range in tree.leaves {
            let mut leaf = Leaf { first_facet: range.start as u32, ..Leaf::default() };
            for aabb in &boxes[range] {
                let corners = corners_of(aabb.id());
                leaf.push(corners);
                facets.push(Facet::new(corners, geometry, aabb.id()));
            }
            leaves.push(leaf);
        }

        Self {
            nodes: tree.nodes,
            leaves,
            facets,
            uvs: uvs_in_order(geometry, &boxes),
            colors: colors_in_order(geometry, &boxes),
            materials: geometry.materials.clone(),
            to_model: Affine3A::from_translation(center.into()) * Affine3A::from_scale(Vec3::splat(scale)),
            half_size: half_size / scale,
        }
    }

    /// The index in `facets`, `uvs` and `colors` of the triangle with this id.
    #[inline(always)]
    pub(crate) fn facet_index(&self, triangle: u32) -> usize {
        let leaf = &self.leaves[triangle as usize / WIDTH];
        leaf.first_facet as usize + triangle as usize % WIDTH
    }

    /// The corners of the triangle with this id.
    #[inline(always)]
    pub(crate) fn corners(&self, triangle: u32) -> [Vec3A; 3] {
        let leaf = &self.leaves[triangle as usize / WIDTH];
        let slot = triangle as usize % WIDTH;
        [leaf.corner(0, slot), leaf.corner(1, slot), leaf.corner(2, slot)]
    }

    /// The memory that the BLAS takes in bytes, without the textures.
    pub(crate) fn memory(&self) -> usize {
        fn bytes<T>(list: &Vec<T>) -> usize {
            list.capacity() * size_of::<T>()
        }
        bytes(&self.nodes)
            + bytes(&self.leaves)
            + bytes(&self.facets)
            + bytes(&self.uvs)
            + bytes(&self.colors)
    }
}

impl Bvh for Blas {
    const MAX_SINGLE_RAYS: u32 = 5;

    #[inline(always)]
    fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// Prefetches each cache line of `child`, since in a large mesh waiting for memory takes most of the time. Two rows
    /// of [`WIDTH`] floats fill a cache line.
    #[inline(always)]
    fn prefetch(&self, child: u32) {
        if is_leaf(child) {
            if let Some(leaf) = self.leaves.get(leaf_index(child)) {
                let rows = leaf.corners.as_flattened();
                prefetch_index(rows, 0);
                prefetch_index(rows, 2);
                prefetch_index(rows, 4);
                prefetch_index(rows, 6);
                prefetch_index(rows, 8);
            }
        } else if let Some(node) = self.nodes.get(child as usize) {
            let rows = node.bounds.as_slice();
            prefetch_index(rows, 0);
            prefetch_index(rows, 2);
            prefetch_index(rows, 4);
            prefetch_index(node.children.as_slice(), 0);
        }
    }
}

fn uvs_in_order(geometry: &Geometry, boxes: &[Aabb]) -> Vec<[Vec2; 3]> {
    if geometry.uvs.is_empty() {
        return Vec::new();
    }
    boxes.iter().map(|aabb| geometry.uvs[aabb.id()]).collect()
}

fn colors_in_order(geometry: &Geometry, boxes: &[Aabb]) -> Vec<[Pixel; 3]> {
    if geometry.colors.is_empty() {
        return Vec::new();
    }
    let color_of = |index: u32| geometry.colors[index as usize].to_rgba();
    boxes.iter().map(|aabb| geometry.triangles[aabb.id()].map(color_of)).collect()
}

impl Leaf {
    #[inline]
    fn push(&mut self, corners: [Vec3A; 3]) {
        let slot = self.triangle_count as usize;
        for ([x, y, z], corner) in self.corners.iter_mut().zip(corners) {
            x[slot] = corner.x;
            y[slot] = corner.y;
            z[slot] = corner.z;
        }
        self.triangle_count += 1;
    }

    #[inline(always)]
    fn corner(&self, corner: usize, slot: usize) -> Vec3A {
        let [x, y, z] = &self.corners[corner];
        Vec3A::new(x[slot], y[slot], z[slot])
    }
}

impl Facet {
    /// The facet of the `triangle` of `geometry`, whose corners in the leaves' coordinates are `a`, `b` and `c`.
    fn new([a, b, c]: [Vec3A; 3], geometry: &Geometry, triangle: usize) -> Self {
        let cross = (b - a).cross(c - a);
        // The squared length of a tiny triangle's cross product would underflow, so it is scaled up first.
        let normal = (cross / cross.abs().max_element()).normalize();
        let corner_normals = match geometry.normals.get(triangle) {
            Some(&given) => pack_corner_normals(given, normal),
            None => [[0; 3]; 3],
        };
        let material = geometry.triangle_materials.get(triangle).copied().unwrap_or(0);
        Self { normal: normal.into(), corner_normals, material }
    }

    #[inline(always)]
    pub(crate) fn is_flat(&self) -> bool {
        self.corner_normals[0] == [0; 3]
    }
}

fn pack_corner_normals(given: [Vec3; 3], face_normal: Vec3A) -> [[i16; 3]; 3] {
    let normals = given.map(|normal| {
        let normal = Vec3A::from(normal).normalize_or(face_normal);
        // A file's normals need not agree with the order of its corners.
        normal * normal.dot(face_normal).signum()
    });
    let is_curved = normals.iter().any(|normal| normal.dot(face_normal) < MIN_FLAT_COSINE);
    if !is_curved {
        return [[0; 3]; 3];
    }
    normals.map(|normal| {
        let scaled = normal * NORMAL_SCALE;
        [scaled.x as i16, scaled.y as i16, scaled.z as i16]
    })
}
