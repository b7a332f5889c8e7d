//! What there is to see.

use glam::{Affine3A, Quat, Vec3, vec3};
use runegrid_core::Color;

use crate::material::Material;
use crate::mesh::Mesh;

/// Solids and lights. It is plain data: change any of it at any time, or fill it anew in each tick.
///
/// ```
/// # use runegrid_core::Color;
/// # use runegrid_ray::*;
/// let mut space = Space::default();
/// space.add(Solid::plane().made_of(Texture::checker(Color::WHITE, Color::GRAY)));
/// let ball = space.add(Solid::sphere(1.0).at(Vec3::Y).made_of(Material::glossy(Color::CRIMSON)));
/// space.lights.push(Light::sun(vec3(1.0, -2.0, -1.0), Color::WHITE, 1.0));
///
/// space.solids[ball].position.x += 0.1;
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Space {
    /// Everything that shows and casts shadows.
    pub solids: Vec<Solid>,
    /// The lights, which add up.
    pub lights: Vec<Light>,
    /// The light that reaches everywhere, in shadow too. It is full on what faces up, and half on what faces down.
    pub ambient: Color,
    /// What shows level with the eye and below, where there is nothing. It is transparent at first.
    pub horizon: Color,
    /// What shows straight up.
    pub zenith: Color,
    /// The distance at which things have faded half way to the horizon's colour. It is infinite at first.
    pub haze: f32,
    /// How many mirrors a ray may meet in turn. With 0 nothing reflects. It is 2 at first.
    pub reflections: u8,
    /// How far off a surface its shadow rays end. It is 0 at first: they always stay clear of rounding errors.
    pub shadow_offset: f32,
}

impl Default for Space {
    fn default() -> Self {
        Self {
            solids: Vec::new(),
            lights: Vec::new(),
            ambient: Color::hex(0x606060),
            horizon: Color::TRANSPARENT,
            zenith: Color::TRANSPARENT,
            haze: f32::INFINITY,
            reflections: 2,
            shadow_offset: 0.0,
        }
    }
}

impl Space {
    /// Adds a solid, and gives its index in [`solids`](Self::solids).
    pub fn add(&mut self, solid: Solid) -> usize {
        self.solids.push(solid);
        self.solids.len() - 1
    }
}

/// The form of a [`Solid`], before it is placed.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// A ball of radius 1.
    Sphere,
    /// The endless plane in which y is 0. A texture covers one unit of it, and repeats.
    Plane,
    /// Triangles.
    Mesh(Mesh),
}

/// A shape in a place. It is scaled, then turned, then moved, and none of that rebuilds a mesh.
///
/// One whose place is not finite, or whose scale is 0, does not show.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_ray::*;
/// let moon = Solid::sphere(2.0).at(vec3(0.0, 9.0, -20.0)).made_of(Color::SILVER);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Solid {
    /// Its form.
    pub shape: Shape,
    /// Where its origin is.
    pub position: Vec3,
    /// How it is turned.
    pub rotation: Quat,
    /// How it is stretched along its own axes.
    pub scale: Vec3,
    /// What it is made of. With none, a mesh has its own materials, and anything else is grey.
    pub material: Option<Material>,
    /// Whether it is there at all.
    pub visible: bool,
    /// Whether it stops light. Turn it off for the bulb round a light.
    pub casts_shadow: bool,
}

impl Solid {
    /// `shape` at the origin, as it is.
    pub fn new(shape: Shape) -> Self {
        let (position, rotation, scale) = (Vec3::ZERO, Quat::IDENTITY, Vec3::ONE);
        Self { shape, position, rotation, scale, material: None, visible: true, casts_shadow: true }
    }

    /// A ball.
    pub fn sphere(radius: f32) -> Self {
        Self::new(Shape::Sphere).scaled(radius)
    }

    /// An endless floor.
    pub fn plane() -> Self {
        Self::new(Shape::Plane)
    }

    /// A flat piece of floor, round the origin.
    pub fn rectangle(width: f32, depth: f32) -> Self {
        Self { scale: vec3(width, 1.0, depth), ..Self::mesh(&Mesh::square()) }
    }

    /// A box of `size`, round the origin.
    pub fn cuboid(size: Vec3) -> Self {
        Self { scale: size, ..Self::mesh(&Mesh::cube()) }
    }

    /// One more instance of `mesh`.
    pub fn mesh(mesh: &Mesh) -> Self {
        Self::new(Shape::Mesh(mesh.clone()))
    }

    /// The same solid at `position`.
    pub fn at(self, position: Vec3) -> Self {
        Self { position, ..self }
    }

    /// The same solid, turned further.
    pub fn turned(self, rotation: Quat) -> Self {
        Self { rotation: rotation * self.rotation, ..self }
    }

    /// The same solid, `factor` times as large.
    pub fn scaled(self, factor: f32) -> Self {
        Self { scale: self.scale * factor, ..self }
    }

    /// The same solid in a material, a colour or a texture.
    pub fn made_of(self, material: impl Into<Material>) -> Self {
        Self { material: Some(material.into()), ..self }
    }

    pub(crate) fn transform(&self) -> Affine3A {
        // A rotation that is multiplied in every tick drifts off unit length.
        let rotation = Quat::from_vec4(glam::Vec4::from(self.rotation).normalize_or(glam::Vec4::W));
        Affine3A::from_scale_rotation_translation(self.scale, rotation, self.position)
    }
}

/// Where light comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    /// A bulb. What it gives at a distance is its power over `distance² + radius²`.
    Point {
        /// Where it is.
        position: Vec3,
        /// What keeps it from dazzling close up.
        radius: f32,
    },
    /// Far away, so that it shines this way and is as bright everywhere.
    Sun(Vec3),
}

/// A light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Where it comes from.
    pub source: Source,
    /// Its colour.
    pub color: Color,
    /// How bright it is. A sun of 1 shows a surface that faces it in its own colour.
    pub power: f32,
    /// Whether solids stop it.
    pub shadows: bool,
}

impl Light {
    /// A bulb of radius 1 at `position`.
    pub fn point(position: Vec3, color: Color, power: f32) -> Self {
        Self { source: Source::Point { position, radius: 1.0 }, color, power, shadows: true }
    }

    /// Light that shines along `direction`.
    pub fn sun(direction: Vec3, color: Color, power: f32) -> Self {
        Self { source: Source::Sun(direction), color, power, shadows: true }
    }

    /// The same light, going through everything. It costs far less.
    pub fn without_shadows(self) -> Self {
        Self { shadows: false, ..self }
    }
}
