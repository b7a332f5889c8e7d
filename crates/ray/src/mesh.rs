//! Triangles made ready for tracing.

use std::fmt;
use std::sync::{Arc, LazyLock};

use glam::{Vec3, vec3};

use crate::blas::Blas;
use crate::geometry::{Geometry, GeometryError};

/// Triangles that are ready to be traced, and that any number of [`Solid`](crate::Solid)s can share.
///
/// Make a mesh from a [`Geometry`] that you build in code, or from a [`Model`](crate::Model) read from an OBJ file.
/// Making it sorts the triangles into a bounding volume hierarchy, which takes a while for a large mesh. So make it
/// once, in `start` or in a task. It cannot change after that, but the solids that show it can be moved, turned and
/// scaled freely.
///
/// Cloning a mesh is cheap, since the clones share their triangles. Only clones count as equal.
///
/// ```
/// use runegrid::prelude::*;
/// use runegrid::ray::{Geometry, GeometryError};
///
/// let hills = Geometry::grid(8, 8, |u, v| vec3(u, (9.0 * u).sin() * 0.1, v));
/// let mesh = Mesh::new(&hills)?;
/// assert_eq!(mesh.triangle_count(), 128);
///
/// let mut space = Space::default();
/// space.add(Solid::mesh(&mesh).made_of(Color::GREEN));
/// space.add(Solid::mesh(&mesh).at(Vec3::X).made_of(Color::GOLD));
/// # Ok::<(), GeometryError>(())
/// ```
#[derive(Clone)]
pub struct Mesh {
    pub(crate) blas: Arc<Blas>,
}

impl Mesh {
    /// Makes a mesh of `geometry`, using all cores. Triangles with no area are left out.
    ///
    /// # Errors
    ///
    /// A [`GeometryError`] if a triangle uses a point that is missing or not finite, if one of the optional
    /// lists has the wrong length, or if there are more than [`Geometry::MAX_TRIANGLES`].
    pub fn new(geometry: &Geometry) -> Result<Self, GeometryError> {
        geometry.validate()?;
        Ok(Self::from_valid(geometry))
    }

    pub(crate) fn from_valid(geometry: &Geometry) -> Self {
        Self { blas: Arc::new(Blas::new(geometry)) }
    }

    /// How many triangles the mesh has.
    pub fn triangle_count(&self) -> usize {
        self.blas.facets.len()
    }

    /// The minimum and the maximum corner of the box round the mesh, in the units of its geometry.
    #[doc(alias = "aabb")]
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let min = self.blas.to_model.transform_point3a(-self.blas.half_size);
        let max = self.blas.to_model.transform_point3a(self.blas.half_size);
        (min.into(), max.into())
    }

    /// The bytes of memory that the mesh takes, without its textures.
    // The benchmarks and a test call it.
    #[doc(hidden)]
    pub fn memory(&self) -> usize {
        self.blas.memory()
    }

    /// A level square with sides of 1, centred on the origin.
    pub(crate) fn unit_square() -> Self {
        static SQUARE: LazyLock<Mesh> =
            LazyLock::new(|| mesh_of(&[Square { center: Vec3::ZERO, right: Vec3::X, up: Vec3::NEG_Z }]));
        SQUARE.clone()
    }

    /// A cube with sides of 1, centred on the origin.
    pub(crate) fn unit_cube() -> Self {
        static CUBE: LazyLock<Mesh> = LazyLock::new(|| {
            let wall =
                |normal: Vec3| Square { center: normal / 2.0, right: Vec3::Y.cross(normal), up: Vec3::Y };
            let top = Square { center: vec3(0.0, 0.5, 0.0), right: Vec3::X, up: Vec3::NEG_Z };
            let bottom = Square { center: vec3(0.0, -0.5, 0.0), right: Vec3::X, up: -top.up };
            mesh_of(&[wall(Vec3::X), wall(Vec3::NEG_X), wall(Vec3::Z), wall(Vec3::NEG_Z), top, bottom])
        });
        CUBE.clone()
    }
}

impl PartialEq for Mesh {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.blas, &other.blas)
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Mesh({} triangles)", self.triangle_count())
    }
}

/// A square with sides of 1. `right` and `up` are the directions of its texture's axes.
struct Square {
    center: Vec3,
    right: Vec3,
    up: Vec3,
}

fn mesh_of(squares: &[Square]) -> Mesh {
    let mut geometry = Geometry::default();
    for &Square { center, right, up } in squares {
        let square = Geometry::grid(1, 1, |u, v| center + right * (u - 0.5) + up * (v - 0.5));
        let first_index = geometry.positions.len() as u32;
        for triangle in square.triangles {
            geometry.triangles.push(triangle.map(|index| first_index + index));
        }
        geometry.positions.extend(square.positions);
        geometry.uvs.extend(square.uvs);
    }
    Mesh::from_valid(&geometry)
}
