//! Ray-traced 3D on the CPU: a [`Space`] of solids and lights, and a [`View`] that draws it on any canvas.
//!
//! Space is right-handed, with +Y up. Angles are in radians.

mod bvh;
mod eye;
mod geometry;
mod linear;
mod material;
mod mesh;
mod obj;
mod space;
mod trace;
mod view;

pub use eye::Eye;
pub use geometry::{Geometry, GeometryError};
pub use glam::{Quat, Vec3, vec3};
pub use material::{Material, Texture};
pub use mesh::Mesh;
pub use obj::{Model, ModelError};
pub use space::{Light, Shape, Solid, Source, Space};
pub use trace::{Hit, Sample, Survey, Tracer};
pub use view::View;
