//! Working out smooth normals.
//!
//! The normal of a corner is the mean of the normals of the faces that meet there, each weighted by its angle at that
//! point. A face that bends away from the corner's own face by more than the crease angle is left out, which keeps that
//! edge sharp.

use glam::Vec3;
use rayon::prelude::*;

use super::{Geometry, area_vector};

/// Where more faces than this meet at a point, all share one mean, since comparing each pair would take long.
const MAX_COMPARED_FACES: usize = 64;

struct Face {
    normal: Vec3,
    positions: [Vec3; 3],
}

/// One corner of one triangle. Sorting brings together the corners that meet.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Corner {
    /// Corners are matched by position and not by index, since files repeat a point along seams.
    position_bits: [u32; 3],
    /// The index of the triangle times three, plus the index of the corner in the triangle.
    index: u32,
}

/// What one face contributes to the normals at a point.
struct Contribution {
    normal: Vec3,
    angle: f32,
}

/// Gives a normal to each corner of `geometry` that has none. `geometry` must be valid.
pub(super) fn fill_normals(geometry: &mut Geometry, crease: f32) {
    let faces: Vec<Face> = geometry.corners().map(Face::new).collect();
    let mut corners: Vec<Corner> = (0..3 * faces.len()).map(|index| Corner::new(&faces, index)).collect();
    corners.par_sort_unstable();

    geometry.normals.resize(faces.len(), [Vec3::ZERO; 3]);
    let normals = geometry.normals.as_flattened_mut();
    let min_cosine = crease.cos();
    let mut contributions = Vec::new();
    for meeting in corners.chunk_by(|one, other| one.position_bits == other.position_bits) {
        contributions.clear();
        contributions.extend(meeting.iter().map(|corner| corner.contribution(&faces)));
        let mean_of_all = mean_normal(contributions.iter());

        for (corner, own) in meeting.iter().zip(&contributions) {
            let normal = &mut normals[corner.index as usize];
            if *normal != Vec3::ZERO {
                continue;
            }
            let is_within_crease = |other: Vec3| own.normal.dot(other) >= min_cosine;
            *normal = if meeting.len() <= MAX_COMPARED_FACES {
                mean_normal(contributions.iter().filter(|other| is_within_crease(other.normal)))
            } else if is_within_crease(mean_of_all) {
                mean_of_all
            } else {
                own.normal
            };
        }
    }
}

fn mean_normal<'a>(contributions: impl Iterator<Item = &'a Contribution>) -> Vec3 {
    let sum: Vec3 = contributions.map(|face| face.normal * face.angle).sum();
    sum.normalize_or_zero()
}

impl Face {
    fn new(positions: [Vec3; 3]) -> Self {
        Self { normal: area_vector(positions).normalize_or_zero().as_vec3(), positions }
    }
}

impl Corner {
    fn new(faces: &[Face], index: usize) -> Self {
        // Adding 0 turns -0 into 0, so that equal positions have equal bits.
        let position = faces[index / 3].positions[index % 3] + 0.0;
        Self { position_bits: position.to_array().map(f32::to_bits), index: index as u32 }
    }

    fn contribution(self, faces: &[Face]) -> Contribution {
        let face = &faces[self.index as usize / 3];
        let own = self.index as usize % 3;
        let edge_to =
            |other: usize| (face.positions[other % 3] - face.positions[own]).as_dvec3().normalize_or_zero();
        let cosine = edge_to(own + 1).dot(edge_to(own + 2));
        Contribution { normal: face.normal, angle: cosine.clamp(-1.0, 1.0).acos() as f32 }
    }
}
