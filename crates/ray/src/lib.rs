//! Ray-traced 3D on the CPU: a [`Space`] of solids and lights, and a [`View`] that draws it on any canvas.
//!
//! Space is right-handed, with +Y up. Angles are in radians. A game needs the feature `ray` of `runegrid`.
//!
//! | To | Use |
//! |---|---|
//! | Describe a scene | [`Space`], [`Solid`], [`Material`] and [`Light`] |
//! | Draw it in cells, or find what is under the mouse | [`View`] and its [`Eye`] |
//! | Make a [`Mesh`] in code, or from an OBJ file | [`Geometry`] or [`Model`] |
//! | Render to pixels, or cast single rays | [`Tracer`] |

mod blas;
mod bvh;
mod eye;
mod geometry;
mod light;
mod linear;
mod material;
mod mesh;
mod obj;
mod solid;
mod space;
mod texture;
mod trace;
mod view;

pub use eye::Eye;
pub use geometry::{Geometry, GeometryError};
pub use glam::{Quat, Vec3, vec3};
pub use light::{Light, LightSource};
pub use material::Material;
pub use mesh::Mesh;
pub use obj::{Model, ModelError};
pub use solid::{Solid, SolidShape};
pub use space::Space;
pub use texture::Texture;
pub use trace::{Hit, Sample, Survey, Tracer};
pub use view::View;
