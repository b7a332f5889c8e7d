//! Lights.

use glam::Vec3;
use runegrid_core::Color;

/// Where a [`Light`] comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LightSource {
    /// A bulb. Its brightness at a distance is the light's power over `distance² + radius²`.
    Point {
        /// Where the bulb is.
        position: Vec3,
        /// The bulb's radius, which limits its brightness close up. It does not soften the shadows.
        radius: f32,
    },
    /// A light so far away that it shines along this direction everywhere, and is as bright everywhere.
    #[doc(alias = "directional")]
    Sun(Vec3),
}

/// A light in a [`Space`](crate::Space): a [bulb](Self::point) or a [sun](Self::sun).
///
/// Lights add up, in linear light, and cast hard shadows. A light cannot be seen itself. To show a bulb, put a
/// [glowing](crate::Material::glowing) solid round it and turn that solid's `casts_shadow` off.
///
/// A sun with a power of 1 shows a surface that faces it in the surface's own colour. A bulb falls off with
/// the square of the distance, so it needs far more: about 10 to do the same from three units away.
///
/// Each light with shadows costs about as much as the view's own rays. One [without](Self::without_shadows)
/// costs little.
///
/// ```
/// use runegrid::prelude::*;
/// use runegrid::ray::Tracer;
///
/// let mut space = Space { ambient: Color::BLACK, ..Space::default() };
/// space.add(Solid::cuboid(vec3(9.0, 9.0, 1.0)).made_of(Color::WHITE));
/// space.lights.push(Light::sun(Vec3::NEG_Z, Color::RED, 1.0));
/// space.lights.push(Light::point(Vec3::Z * 3.0, Color::BLUE, 10.0));
///
/// let mut picture = Picture::new((1, 1));
/// Tracer::default().render(&space, &Eye::default(), 1.0, &mut picture);
/// assert_eq!(picture.get((0, 0)), Color::rgb(255, 0, 255));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Where the light comes from. Change it to move a bulb or turn a sun.
    pub source: LightSource,
    /// The light's colour.
    pub color: Color,
    /// How bright the light is. A sun of 1 shows a surface that faces it in the surface's own colour.
    #[doc(alias = "intensity")]
    pub power: f32,
    /// Whether solids block the light, and so cast shadows.
    pub shadows: bool,
}

impl Light {
    /// A bulb of radius 1 at `position`, which casts shadows.
    pub fn point(position: Vec3, color: Color, power: f32) -> Self {
        Self { source: LightSource::Point { position, radius: 1.0 }, color, power, shadows: true }
    }

    /// Parallel light that shines along `direction`, and casts shadows.
    #[doc(alias = "directional")]
    pub fn sun(direction: Vec3, color: Color, power: f32) -> Self {
        Self { source: LightSource::Sun(direction), color, power, shadows: true }
    }

    /// Makes the light go through everything, which costs far less.
    pub fn without_shadows(self) -> Self {
        Self { shadows: false, ..self }
    }
}
