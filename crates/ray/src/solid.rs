//! The things in a space.

use glam::{Affine3A, Quat, Vec3, Vec4, vec3};

use crate::material::Material;
use crate::mesh::Mesh;

/// The shape of a [`Solid`], before it is scaled, turned and moved.
#[derive(Clone, Debug, PartialEq)]
pub enum SolidShape {
    /// A ball of radius 1 round the origin.
    Sphere,
    /// The endless plane in which y is 0. A texture covers one unit of it, and repeats.
    Plane,
    /// A mesh of triangles.
    Mesh(Mesh),
}

/// One object in a [`Space`](crate::Space): a shape, where it is, and what it is made of.
///
/// Start from [`sphere`](Self::sphere), [`plane`](Self::plane), [`rectangle`](Self::rectangle),
/// [`cuboid`](Self::cuboid) or [`mesh`](Self::mesh). The shape is scaled, then turned, then moved, in whatever order
/// the methods are called. None of that rebuilds a mesh, so a solid is cheap to move in every tick.
///
/// ```
/// use runegrid::prelude::*;
/// use runegrid::ray::Tracer;
///
/// let quarter_turn = Quat::from_rotation_y(90_f32.to_radians());
/// let beam = Solid::cuboid(vec3(6.0, 1.0, 1.0)).turned(quarter_turn).at(Vec3::Z * -10.0).made_of(Color::SILVER);
/// let mut space = Space::default();
/// space.add(beam);
///
/// // The beam points at the origin, so its near end is three units closer than its middle.
/// let hit = Tracer::default().cast(&space, Vec3::ZERO, Vec3::NEG_Z).unwrap();
/// assert_eq!(hit.distance.round(), 7.0);
/// ```
///
/// The size of a sphere, a rectangle or a cuboid is its `scale`, so assigning to that field replaces the
/// size. [`scaled`](Self::scaled) multiplies it. A solid does not show if its scale is 0 along any axis, or
/// if its position or scale is not finite.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "object", alias = "instance")]
pub struct Solid {
    /// The solid's shape.
    pub shape: SolidShape,
    /// Where the origin of the shape is.
    pub position: Vec3,
    /// How the solid is turned about the origin of its shape.
    pub rotation: Quat,
    /// How the solid is stretched along its own axes.
    pub scale: Vec3,
    /// What the solid is made of. With `None`, a mesh has its own materials, and anything else is grey.
    pub material: Option<Material>,
    /// Whether the solid is there at all. If not, it casts no shadow and no ray hits it.
    pub visible: bool,
    /// Whether the solid stops light. Turn this off for the bulb round a light.
    pub casts_shadow: bool,
}

impl Solid {
    /// A solid of `shape` at the origin, neither scaled nor turned.
    pub fn new(shape: SolidShape) -> Self {
        Self {
            shape,
            position: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            scale: Vec3::ONE,
            material: None,
            visible: true,
            casts_shadow: true,
        }
    }

    /// A ball of `radius`, centred on the origin.
    pub fn sphere(radius: f32) -> Self {
        Self::new(SolidShape::Sphere).scaled(radius)
    }

    /// An endless floor through the origin.
    pub fn plane() -> Self {
        Self::new(SolidShape::Plane)
    }

    /// A flat piece of floor, `width` along X and `depth` along Z, centred on the origin.
    #[doc(alias = "quad")]
    pub fn rectangle(width: f32, depth: f32) -> Self {
        Self { scale: vec3(width, 1.0, depth), ..Self::mesh(&Mesh::unit_square()) }
    }

    /// A box of `size`, centred on the origin.
    #[doc(alias = "box", alias = "cube")]
    pub fn cuboid(size: Vec3) -> Self {
        Self { scale: size, ..Self::mesh(&Mesh::unit_cube()) }
    }

    /// An instance of `mesh`, which shares its triangles with every other instance.
    pub fn mesh(mesh: &Mesh) -> Self {
        Self::new(SolidShape::Mesh(mesh.clone()))
    }

    /// Moves the solid to `position`.
    pub fn at(self, position: Vec3) -> Self {
        Self { position, ..self }
    }

    /// Turns the solid by `rotation`, after any rotation that it has already.
    #[doc(alias = "rotated")]
    pub fn turned(self, rotation: Quat) -> Self {
        Self { rotation: rotation * self.rotation, ..self }
    }

    /// Makes the solid `factor` times as large.
    pub fn scaled(self, factor: f32) -> Self {
        Self { scale: self.scale * factor, ..self }
    }

    /// Gives the solid a [`Material`], a colour or a [`Texture`](crate::Texture), in place of any that its mesh has.
    #[doc(alias = "with_material")]
    pub fn made_of(self, material: impl Into<Material>) -> Self {
        Self { material: Some(material.into()), ..self }
    }

    /// The transform from the shape's coordinates to the world's.
    pub(crate) fn transform(&self) -> Affine3A {
        // A rotation that is multiplied in every tick drifts off unit length.
        let rotation = Quat::from_vec4(Vec4::from(self.rotation).normalize_or(Vec4::W));
        Affine3A::from_scale_rotation_translation(self.scale, rotation, self.position)
    }
}
