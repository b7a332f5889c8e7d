//! Triangles as they are made or read, before they are prepared for tracing.

use glam::{DVec3, Vec2, Vec3, vec2};
use runegrid_core::Color;

use crate::material::Material;

/// Where more faces than this meet at a point, they are all smoothed together, since comparing each pair would take long.
const MAX_COMPARED: usize = 64;

/// Triangles, to make a [`Mesh`](crate::Mesh) of. Each list but the first two may be empty.
///
/// ```
/// # use runegrid_ray::*;
/// let hills = Geometry::grid(40, 40, |across, along| vec3(across, (9.0 * across).sin() * (7.0 * along).cos() / 9.0, along));
/// assert_eq!(Mesh::new(&hills.smoothed(1.0))?.triangle_count(), 3200);
/// # Ok::<(), GeometryError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Geometry {
    /// The points.
    pub positions: Vec<Vec3>,
    /// Three indices of points each. Both sides of a triangle show.
    pub triangles: Vec<[u32; 3]>,
    /// For each triangle, the normals of its corners. Where one is zero, that corner is flat.
    pub normals: Vec<[Vec3; 3]>,
    /// For each triangle, where its corners lie on the texture.
    pub texture_places: Vec<[Vec2; 3]>,
    /// For each point, a colour that multiplies the material's.
    pub colors: Vec<Color>,
    /// For each triangle, an index in `materials`.
    pub triangle_materials: Vec<u16>,
    /// What the triangles are made of.
    pub materials: Vec<Material>,
}

/// Geometry that no mesh can be made of.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GeometryError {
    /// A triangle has a corner that is not there, or is not finite.
    #[error("triangle {triangle} uses point {point}, which {}", if *exists { "is not finite" } else { "does not exist" })]
    Corner {
        /// Its index.
        triangle: usize,
        /// The index that it gives.
        point: u32,
        /// Whether there is such a point.
        exists: bool,
    },
    /// A list is neither empty nor as long as it should be.
    #[error("`{0}` must be empty, or have an entry for each of the {1}")]
    Length(&'static str, usize),
    /// There are too many triangles.
    #[error("there are {0} triangles, and the limit is {most}", most = Geometry::MAX_TRIANGLES)]
    TooLarge(usize),
}

impl Geometry {
    /// The most triangles of one mesh.
    pub const MAX_TRIANGLES: usize = 1 << 24;

    /// A sheet of `columns` by `rows` squares, bent by `place`, whose two arguments run from 0 to 1.
    pub fn grid(columns: u32, rows: u32, place: impl Fn(f32, f32) -> Vec3) -> Self {
        let share = |index: u32| {
            vec2(
                (index % (columns + 1)) as f32 / columns as f32,
                (index / (columns + 1)) as f32 / rows as f32,
            )
        };
        let corners = (0..rows).flat_map(|row| (0..columns).map(move |column| row * (columns + 1) + column));
        let triangles: Vec<_> = corners
            .flat_map(|at| [[at, at + columns + 1, at + columns + 2], [at, at + columns + 2, at + 1]])
            .collect();
        Self {
            positions: (0..(columns + 1) * (rows + 1)).map(share).map(|at| place(at.x, at.y)).collect(),
            texture_places: triangles.iter().map(|triangle| triangle.map(share)).collect(),
            triangles,
            ..Self::default()
        }
    }

    /// The same triangles with normals that round off each edge that bends by less than `crease` radians. Corners
    /// that have a normal keep it.
    pub fn smoothed(mut self, crease: f32) -> Self {
        if self.check().is_err() {
            return self;
        }
        let faces: Vec<_> = self
            .corners()
            .map(|corners| (area_vector(corners).normalize_or_zero().as_vec3(), corners))
            .collect();
        // Corners meet by their place, since files repeat a point along seams.
        let mut corners: Vec<_> = (0..3 * faces.len())
            .map(|corner| {
                ((faces[corner / 3].1[corner % 3] + 0.0).to_array().map(f32::to_bits), corner as u32)
            })
            .collect();
        rayon::slice::ParallelSliceMut::par_sort_unstable(&mut corners[..]);
        self.normals.resize(faces.len(), [Vec3::ZERO; 3]);
        let (least, mut meeting) = (crease.cos(), Vec::new());
        for group in corners.chunk_by(|one, other| one.0 == other.0) {
            meeting.clear();
            meeting.extend(group.iter().map(|&(_, corner)| {
                let ((normal, points), own) = (faces[corner as usize / 3], corner as usize % 3);
                let [one, other] = [1, 2]
                    .map(|step| (points[(own + step) % 3] - points[own]).as_dvec3().normalize_or_zero());
                (normal, one.dot(other).clamp(-1.0, 1.0).acos() as f32)
            }));
            let sum = |near: Option<Vec3>| {
                let alike =
                    meeting.iter().filter(|(normal, _)| near.is_none_or(|near| near.dot(*normal) >= least));
                alike.map(|&(normal, angle)| normal * angle).sum::<Vec3>().normalize_or_zero()
            };
            let all = sum(None);
            for (&(_, corner), &(own, _)) in group.iter().zip(&meeting) {
                let normal = &mut self.normals[corner as usize / 3][corner as usize % 3];
                if *normal == Vec3::ZERO {
                    *normal = match group.len() {
                        ..=MAX_COMPARED => sum(Some(own)),
                        _ if all.dot(own) >= least => all,
                        _ => own,
                    };
                }
            }
        }
        self
    }

    /// The three points of each triangle that has them all.
    pub fn corners(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.triangles.iter().filter_map(|triangle| {
            let [one, two, three] = triangle.map(|index| self.positions.get(index as usize).copied());
            Some([one?, two?, three?])
        })
    }

    /// The least and greatest corner of the box round the triangles, if there are any.
    pub fn bounds(&self) -> Option<(Vec3, Vec3)> {
        let boxes = self.corners().map(|[a, b, c]| (a.min(b).min(c), a.max(b).max(c)));
        boxes.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)))
    }

    /// The area of all triangles.
    pub fn area(&self) -> f64 {
        self.corners().fold(0.0, |sum, corners| sum + area_vector(corners).length())
    }

    pub(crate) fn check(&self) -> Result<(), GeometryError> {
        let count = self.triangles.len();
        let lists = [
            ("normals", self.normals.len(), count),
            ("texture_places", self.texture_places.len(), count),
            ("triangle_materials", self.triangle_materials.len(), count),
            ("colors", self.colors.len(), self.positions.len()),
        ];
        if let Some((name, _, wanted)) =
            lists.into_iter().find(|&(_, length, wanted)| length != 0 && length != wanted)
        {
            return Err(GeometryError::Length(name, wanted));
        } else if count > Self::MAX_TRIANGLES {
            return Err(GeometryError::TooLarge(count));
        }
        let is_bad =
            |point: &u32| !self.positions.get(*point as usize).is_some_and(|position| position.is_finite());
        let points = self.triangles.as_flattened();
        points.iter().position(is_bad).map_or(Ok(()), |corner| {
            let point = points[corner];
            Err(GeometryError::Corner {
                triangle: corner / 3,
                point,
                exists: (point as usize) < self.positions.len(),
            })
        })
    }
}

/// The normal, as long as the area is large.
fn area_vector(corners: [Vec3; 3]) -> DVec3 {
    let [a, b, c] = corners.map(|corner| corner.as_dvec3());
    (b - a).cross(c - a) / 2.0
}
