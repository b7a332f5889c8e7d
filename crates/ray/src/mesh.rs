//! Triangles made ready for tracing.

use std::fmt;
use std::sync::{Arc, LazyLock};

use glam::{Affine3A, Vec2, Vec3, Vec3A, vec3};
use prefetch_index::prefetch_index;
use runegrid_core::Pixel;

use crate::bvh::{self, Extent, LEAF, Node, WIDTH};
use crate::geometry::{Geometry, GeometryError};
use crate::material::Material;

/// Triangles, sorted into a tree for tracing. Copies share them, so any number of solids can.
///
/// ```
/// # use runegrid_ray::*;
/// let hills = Mesh::new(&Geometry::grid(8, 8, |u, v| vec3(u, (9.0 * u).sin() * 0.1, v)))?;
/// let twins = [Solid::mesh(&hills), Solid::mesh(&hills).at(Vec3::X)];
/// # Ok::<(), GeometryError>(())
/// ```
#[derive(Clone)]
pub struct Mesh(pub(crate) Arc<Prepared>);

/// The triangles are moved and scaled to lie between -1 and 1, where floats suit them whatever the model's units.
pub(crate) struct Prepared {
    pub(crate) nodes: Vec<Node>,
    pub(crate) leaves: Vec<Leaf>,
    /// These three are in the order of the leaves. The last two may be empty.
    pub(crate) facets: Vec<Facet>,
    pub(crate) texture_places: Vec<[Vec2; 3]>,
    pub(crate) colors: Vec<[Pixel; 3]>,
    pub(crate) materials: Vec<Material>,
    /// From the coordinates of the leaves to the model's own.
    pub(crate) unpack: Affine3A,
    pub(crate) half_size: Vec3A,
}

impl Prepared {
    /// Asks for a node's or leaf's memory ahead of its use. In a large mesh, waiting for that is most of the time.
    #[inline(always)]
    pub(crate) fn prefetch(&self, child: u32) {
        if child & LEAF == 0 {
            if let Some(node) = self.nodes.get(child as usize) {
                [0, 2, 4].into_iter().for_each(|line| prefetch_index(&node.edges[..], line));
                prefetch_index(&node.children[..], 0);
            }
        } else if let Some(leaf) = self.leaves.get((child ^ LEAF) as usize) {
            [0, 2, 4, 6, 8].into_iter().for_each(|line| prefetch_index(leaf.corners.as_flattened(), line));
        }
    }
}

#[derive(Clone, Default)]
#[repr(C, align(64))]
pub(crate) struct Leaf {
    /// By corner, axis and triangle. Unused triangles are all zeros.
    pub(crate) corners: [[[f32; WIDTH]; 3]; 3],
    /// The index of its first facet.
    pub(crate) first: u32,
    pub(crate) count: u32,
}

/// What shading needs of a triangle.
pub(crate) struct Facet {
    pub(crate) normal: Vec3,
    /// The normals of its corners. All are zero if it is flat.
    pub(crate) corner_normals: [[i16; 3]; 3],
    pub(crate) material: u16,
}

impl Mesh {
    /// Prepares `geometry`, on all cores. Triangles with no area are left out.
    pub fn new(geometry: &Geometry) -> Result<Self, GeometryError> {
        geometry.check()?;
        let (min, max) = geometry.bounds().unwrap_or_default();
        let (center, half_size) = (Vec3A::from(min / 2.0 + max / 2.0), Vec3A::from(max / 2.0 - min / 2.0));
        let scale = half_size.max_element().max(f32::MIN_POSITIVE);
        let positions: Vec<_> =
            geometry.positions.iter().map(|&position| (Vec3A::from(position) - center) / scale).collect();
        let corners = |triangle: usize| geometry.triangles[triangle].map(|point| positions[point as usize]);

        let mut items = Vec::with_capacity(geometry.triangles.len());
        items.extend((0..geometry.triangles.len()).filter_map(|triangle| {
            let [a, b, c] = corners(triangle);
            ((b - a).cross(c - a) != Vec3A::ZERO)
                .then(|| Extent::item(triangle, a.min(b).min(c), a.max(b).max(c)))
        }));
        let (nodes, ranges) = bvh::build(&mut items, WIDTH);

        let mut facets = Vec::with_capacity(items.len());
        let leaves = ranges.into_iter().map(|range| {
            let mut leaf = Leaf { first: range.start as u32, count: range.len() as u32, ..Leaf::default() };
            for (slot, triangle) in items[range].iter().map(|item| item.number()).enumerate() {
                let points = corners(triangle);
                for (stored, point) in leaf.corners.iter_mut().zip(points) {
                    (0..3).for_each(|axis| stored[axis][slot] = point[axis]);
                }
                facets.push(Facet::new(points, geometry, triangle));
            }
            leaf
        });
        let order = || items.iter().map(|item| item.number());
        let color = |triangle: usize| {
            geometry.triangles[triangle].map(|point| geometry.colors[point as usize].to_rgba())
        };
        Ok(Self(Arc::new(Prepared {
            nodes,
            leaves: leaves.collect(),
            facets,
            texture_places: if geometry.texture_places.is_empty() {
                Vec::new()
            } else {
                order().map(|triangle| geometry.texture_places[triangle]).collect()
            },
            colors: if geometry.colors.is_empty() { Vec::new() } else { order().map(color).collect() },
            materials: geometry.materials.clone(),
            unpack: Affine3A::from_translation(center.into()) * Affine3A::from_scale(Vec3::splat(scale)),
            half_size: half_size / scale,
        })))
    }

    /// How many triangles it has.
    pub fn triangle_count(&self) -> usize {
        self.0.facets.len()
    }

    /// The least and greatest corner of the box round it.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let corner = |sign: f32| self.0.unpack.transform_point3a(self.0.half_size * sign).into();
        (corner(-1.0), corner(1.0))
    }

    /// The bytes of memory that it takes, textures aside.
    pub fn memory(&self) -> usize {
        fn bytes<T>(list: &Vec<T>) -> usize {
            list.capacity() * size_of::<T>()
        }
        let Prepared { nodes, leaves, facets, texture_places, colors, .. } = &*self.0;
        bytes(nodes) + bytes(leaves) + bytes(facets) + bytes(texture_places) + bytes(colors)
    }

    pub(crate) fn square() -> Self {
        static SQUARE: LazyLock<Mesh> = LazyLock::new(|| of_faces(&[(Vec3::ZERO, Vec3::X, Vec3::NEG_Z)]));
        SQUARE.clone()
    }

    pub(crate) fn cube() -> Self {
        static CUBE: LazyLock<Mesh> = LazyLock::new(|| {
            let sides = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z]
                .map(|out| (out / 2.0, Vec3::Y.cross(out), Vec3::Y));
            let ends = [0.5, -0.5].map(|y| (vec3(0.0, y, 0.0), Vec3::X, Vec3::NEG_Z * y.signum()));
            of_faces(&[&sides[..], &ends].concat())
        });
        CUBE.clone()
    }
}

/// Unit squares, each by its middle and its ways right and up.
fn of_faces(faces: &[(Vec3, Vec3, Vec3)]) -> Mesh {
    let mut all = Geometry::default();
    for &(middle, right, up) in faces {
        let (face, first) = (
            Geometry::grid(1, 1, |x, y| middle + right * (x - 0.5) + up * (y - 0.5)),
            all.positions.len() as u32,
        );
        all.positions.extend(face.positions);
        all.triangles.extend(face.triangles.iter().map(|triangle| triangle.map(|point| point + first)));
        all.texture_places.extend(face.texture_places);
    }
    Mesh::new(&all).expect("the squares are whole")
}

impl Facet {
    fn new([a, b, c]: [Vec3A; 3], geometry: &Geometry, triangle: usize) -> Self {
        let area = (b - a).cross(c - a);
        let normal = (area / area.abs().max_element()).normalize();
        let corner = |given: Vec3| {
            let given = Vec3A::from(given).normalize_or(normal);
            // A file's normals need not agree with the order of its corners.
            given * given.dot(normal).signum()
        };
        let corners = geometry.normals.get(triangle).map(|normals| normals.map(corner));
        let curved = corners.filter(|corners| corners.iter().any(|corner| corner.dot(normal) < 0.99999));
        Self {
            normal: normal.into(),
            corner_normals: curved.map_or([[0; 3]; 3], |corners| {
                corners.map(|corner| (corner * 32767.0).to_array().map(|part| part as i16))
            }),
            material: geometry.triangle_materials.get(triangle).copied().unwrap_or(0),
        }
    }
}

impl PartialEq for Mesh {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Mesh({} triangles)", self.triangle_count())
    }
}
