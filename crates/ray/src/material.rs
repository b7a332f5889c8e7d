//! What surfaces are made of.

use runegrid_core::Color;

use crate::texture::Texture;

/// How the surface of a [`Solid`](crate::Solid) responds to light: its colour, highlights, reflection and glow.
///
/// A [`Color`] or a [`Texture`] converts to a matte material, so [`made_of`](crate::Solid::made_of) takes
/// either. For more, start from [`glossy`](Self::glossy) or [`glowing`](Self::glowing), or set the fields.
/// The default is a matte light grey.
///
/// ```
/// use runegrid::prelude::*;
/// use runegrid::ray::Tracer;
///
/// // A mirror faces the eye, and a red lamp hangs behind the eye.
/// let mirror = Material::from(Color::WHITE).mirrored(1.0);
/// let mut space = Space::default();
/// space.add(Solid::cuboid(vec3(9.0, 9.0, 1.0)).made_of(mirror));
/// space.add(Solid::sphere(1.0).at(Vec3::Z * 9.0).made_of(Material::glowing(Color::RED)));
///
/// let mut picture = Picture::new((1, 1));
/// Tracer::default().render(&space, &Eye::default(), 1.0, &mut picture);
/// assert_eq!(picture.get((0, 0)), Color::RED);
/// ```
///
/// Nothing is see-through, and the alpha of a colour is ignored. A glow lights nothing else, so add a
/// [`Light`](crate::Light) for that. A mirror reflects a transparent sky as black, and each of its pixels costs several
/// times as much as a matte surface.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// The surface's colour under white light.
    #[doc(alias = "albedo", alias = "diffuse")]
    pub color: Color,
    /// A picture that multiplies the colour.
    pub texture: Option<Texture>,
    /// How bright the highlights are, from 0 to 1.
    #[doc(alias = "specular")]
    pub highlight: f32,
    /// How tight the highlights are: about 10 for rubber, and 200 for glass.
    pub shininess: f32,
    /// How much of the surface is a mirror, from 0 to 1.
    #[doc(alias = "reflectivity")]
    pub mirror: f32,
    /// The light that the surface gives off, which falls on nothing else.
    #[doc(alias = "emissive")]
    pub glow: Color,
}

impl Default for Material {
    fn default() -> Self {
        Color::hex(0xd0d0d0).into()
    }
}

impl From<Color> for Material {
    fn from(color: Color) -> Self {
        Self { color, texture: None, highlight: 0.0, shininess: 40.0, mirror: 0.0, glow: Color::BLACK }
    }
}

impl From<Texture> for Material {
    fn from(texture: Texture) -> Self {
        Self { texture: Some(texture), ..Color::WHITE.into() }
    }
}

impl Material {
    /// A material of `color` that has highlights, like plastic.
    pub fn glossy(color: Color) -> Self {
        Self { highlight: 0.5, shininess: 60.0, ..color.into() }
    }

    /// A material that shines in `color` by itself, whatever light falls on it.
    #[doc(alias = "emissive")]
    pub fn glowing(color: Color) -> Self {
        Self { glow: color, ..Color::BLACK.into() }
    }

    /// Makes the material partly a mirror: not at all with 0, and wholly with 1.
    pub fn mirrored(self, mirror: f32) -> Self {
        Self { mirror, ..self }
    }
}
