//! The 3D scene.

use runegrid_core::Color;

use crate::light::Light;
use crate::solid::Solid;

/// A 3D scene: [`Solid`]s, [`Light`]s and a sky. A [`View`](crate::View) draws it.
///
/// A space is plain data. Change any of it at any time, or fill it anew in each tick: a view compares it with the one
/// that it last traced, so nothing needs marking as changed. But keep each [`Mesh`](crate::Mesh) and
/// [`Texture`](crate::Texture), since those are slow to make and are compared by identity.
///
/// A new space has only a dim ambient light, and a transparent sky through which the canvas shows.
///
/// ```
/// use runegrid::prelude::*;
/// use runegrid::ray::Tracer;
///
/// let mut space = Space { horizon: Color::SILVER, zenith: Color::NAVY, ..Space::default() };
/// let floor = space.add(Solid::plane().made_of(Texture::checker(Color::WHITE, Color::GRAY)));
/// let ball = space.add(Solid::sphere(1.0).at(Vec3::Y).made_of(Material::glossy(Color::CRIMSON)));
/// space.lights.push(Light::sun(vec3(1.0, -2.0, -1.0), Color::WHITE, 1.0));
///
/// let mut tracer = Tracer::default();
/// let overhead = Vec3::Y * 9.0;
/// assert_eq!(tracer.cast(&space, overhead, Vec3::NEG_Y).unwrap().solid, ball);
///
/// space.solids[ball].position.x += 2.0;
/// assert_eq!(tracer.cast(&space, overhead, Vec3::NEG_Y).unwrap().solid, floor);
/// ```
///
/// A solid is known by its index in [`solids`](Self::solids), so removing one renumbers those after it. To keep the
/// numbers, set the solid's `visible` to `false` instead.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "scene", alias = "Scene3d")]
pub struct Space {
    /// Everything that shows and casts shadows.
    pub solids: Vec<Solid>,
    /// The lights, which add up.
    pub lights: Vec<Light>,
    /// The light that reaches everywhere, in shadow too. Surfaces that face up get all of it, and surfaces that face
    /// down get half.
    pub ambient: Color,
    /// The colour of the sky level with the eye and below. It is transparent by default.
    #[doc(alias = "background")]
    pub horizon: Color,
    /// The colour of the sky straight up. It is transparent by default.
    pub zenith: Color,
    /// The distance at which things have faded half way into the sky. It is infinite by default.
    #[doc(alias = "fog")]
    pub haze: f32,
    /// How many times a ray may be reflected. With 0, nothing reflects. It is 2 by default.
    #[doc(alias = "bounces")]
    pub reflections: u8,
    /// How far off a surface its shadow rays end. The default of 0 is enough: they always stay clear of
    /// rounding errors.
    #[doc(alias = "bias")]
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
    /// Adds a solid to the space, and returns its index in [`solids`](Self::solids).
    pub fn add(&mut self, solid: Solid) -> usize {
        self.solids.push(solid);
        self.solids.len() - 1
    }
}
