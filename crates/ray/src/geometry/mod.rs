//! Triangles as they are made or read, before they are prepared for tracing.

mod smooth;

use glam::{DVec3, Vec2, Vec3, vec2};
use runegrid_core::Color;

use crate::material::Material;

/// Triangles as plain lists, to make a [`Mesh`](crate::Mesh) of.
///
/// Only `positions` and `triangles` are needed, and each other list may be empty. Fill them yourself, or bend
/// a [`grid`](Self::grid). The triangles look flat unless they have normals, which
/// [`smoothed`](Self::smoothed) works out.
///
/// ```
/// use runegrid::prelude::*;
/// use runegrid::ray::{Geometry, GeometryError};
///
/// let tent = Geometry {
///     positions: vec![vec3(-1.0, 0.0, 0.0), vec3(1.0, 0.0, 0.0), vec3(0.0, 1.0, 1.0), vec3(0.0, 0.0, 2.0)],
///     triangles: vec![[0, 1, 2], [1, 3, 2], [3, 0, 2]],
///     ..Geometry::default()
/// };
/// assert_eq!(Mesh::new(&tent)?.triangle_count(), 3);
///
/// let hills = Geometry::grid(40, 40, |u, v| vec3(u, (9.0 * u).sin() * (7.0 * v).cos() / 9.0, v));
/// assert_eq!(Mesh::new(&hills.smoothed(1.0))?.triangle_count(), 3200);
/// # Ok::<(), GeometryError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Geometry {
    /// The points that the triangles join.
    #[doc(alias = "vertices")]
    pub positions: Vec<Vec3>,
    /// For each triangle, three indices in `positions`. Both sides of a triangle show, so the order of its indices does
    /// not matter.
    #[doc(alias = "indices")]
    pub triangles: Vec<[u32; 3]>,
    /// For each triangle, the normals of its corners. Where a normal is zero, that corner is flat.
    pub normals: Vec<[Vec3; 3]>,
    /// For each triangle, the texture coordinates of its corners.
    pub uvs: Vec<[Vec2; 3]>,
    /// For each point, a colour that multiplies the material's.
    pub colors: Vec<Color>,
    /// For each triangle, an index in `materials`.
    pub triangle_materials: Vec<u16>,
    /// What the triangles are made of.
    pub materials: Vec<Material>,
}

/// Why no [`Mesh`](crate::Mesh) can be made of a [`Geometry`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GeometryError {
    /// A triangle has an index that is past the end of the positions.
    #[error("triangle {triangle} uses point {point}, which does not exist")]
    MissingPoint {
        /// The index of the triangle.
        triangle: usize,
        /// The index that is out of range.
        point: u32,
    },
    /// A triangle has a corner whose position is infinite or NaN.
    #[error("triangle {triangle} uses point {point}, which is not finite")]
    NonFinitePoint {
        /// The index of the triangle.
        triangle: usize,
        /// The index of the point.
        point: u32,
    },
    /// One of the optional lists is neither empty nor as long as it should be.
    #[error("`{list}` must be empty, or have {expected} entries")]
    WrongLength {
        /// The name of the list's field.
        list: &'static str,
        /// The length that the list should have.
        expected: usize,
    },
    /// The geometry has this many triangles, which is more than [`Geometry::MAX_TRIANGLES`].
    #[error("there are {0} triangles, and the limit is {max}", max = Geometry::MAX_TRIANGLES)]
    TooLarge(usize),
}

impl Geometry {
    /// The maximum number of triangles in one mesh.
    pub const MAX_TRIANGLES: usize = 1 << 24;

    /// A sheet of `columns` by `rows` squares, each of two triangles, whose points are at `position_at(u, v)`.
    ///
    /// Both `u` and `v` run from 0 to 1, and are also the texture coordinates.
    #[doc(alias = "parametric", alias = "heightmap")]
    pub fn grid(columns: u32, rows: u32, position_at: impl Fn(f32, f32) -> Vec3) -> Self {
        let points_per_row = columns + 1;
        let uv_of = |index: u32| {
            let column = index % points_per_row;
            let row = index / points_per_row;
            vec2(column as f32 / columns as f32, row as f32 / rows as f32)
        };

        let mut triangles = Vec::new();
        for row in 0..rows {
            for column in 0..columns {
                let corner = row * points_per_row + column;
                let in_next_row = corner + points_per_row;
                triangles.push([corner, in_next_row, in_next_row + 1]);
                triangles.push([corner, in_next_row + 1, corner + 1]);
            }
        }

        let point_count = points_per_row * (rows + 1);
        Self {
            positions: (0..point_count).map(uv_of).map(|uv| position_at(uv.x, uv.y)).collect(),
            uvs: triangles.iter().map(|triangle| triangle.map(uv_of)).collect(),
            triangles,
            ..Self::default()
        }
    }

    /// Gives the geometry normals that round off each edge that bends by less than `crease` radians.
    ///
    /// Corners that have a normal keep it. Geometry that no mesh can be made of is left as it is.
    pub fn smoothed(mut self, crease: f32) -> Self {
        // The error is ignored here, since `Mesh::new` reports it.
        if self.validate().is_ok() {
            smooth::fill_normals(&mut self, crease);
        }
        self
    }

    /// The positions of the three corners of each triangle. A triangle with a missing point is skipped.
    pub fn corners(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let position = |index: u32| self.positions.get(index as usize).copied();
        self.triangles.iter().filter_map(move |&[a, b, c]| Some([position(a)?, position(b)?, position(c)?]))
    }

    /// The minimum and the maximum corner of the box round the triangles, or `None` if there are none.
    #[doc(alias = "aabb")]
    pub fn bounds(&self) -> Option<(Vec3, Vec3)> {
        let mut boxes = self.corners().map(|[a, b, c]| (a.min(b).min(c), a.max(b).max(c)));
        let (mut min, mut max) = boxes.next()?;
        for (triangle_min, triangle_max) in boxes {
            min = min.min(triangle_min);
            max = max.max(triangle_max);
        }
        Some((min, max))
    }

    /// The total area of the triangles.
    pub fn area(&self) -> f64 {
        // `sum` would give -0 for no triangles, which prints with its sign.
        let mut area = 0.0;
        for corners in self.corners() {
            area += area_vector(corners).length();
        }
        area
    }

    pub(crate) fn validate(&self) -> Result<(), GeometryError> {
        let triangle_count = self.triangles.len();
        check_length("normals", self.normals.len(), triangle_count)?;
        check_length("uvs", self.uvs.len(), triangle_count)?;
        check_length("triangle_materials", self.triangle_materials.len(), triangle_count)?;
        check_length("colors", self.colors.len(), self.positions.len())?;
        if triangle_count > Self::MAX_TRIANGLES {
            return Err(GeometryError::TooLarge(triangle_count));
        }

        for (triangle, points) in self.triangles.iter().enumerate() {
            for &point in points {
                let Some(position) = self.positions.get(point as usize) else {
                    return Err(GeometryError::MissingPoint { triangle, point });
                };
                if !position.is_finite() {
                    return Err(GeometryError::NonFinitePoint { triangle, point });
                }
            }
        }
        Ok(())
    }
}

fn check_length(list: &'static str, length: usize, expected: usize) -> Result<(), GeometryError> {
    if length == 0 || length == expected {
        Ok(())
    } else {
        Err(GeometryError::WrongLength { list, expected })
    }
}

/// A triangle's normal, with the triangle's area as its length.
fn area_vector(corners: [Vec3; 3]) -> DVec3 {
    let [a, b, c] = corners.map(Vec3::as_dvec3);
    (b - a).cross(c - a) / 2.0
}
