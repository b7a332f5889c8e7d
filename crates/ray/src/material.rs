//! What surfaces are made of.

use std::sync::Arc;

use glam::{Vec2, Vec3A};
use runegrid_core::{Color, Picture, Point};

use crate::linear;

/// How a surface meets light. A colour converts to a plain one.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_ray::*;
/// let steel = Material::glossy(Color::SILVER).mirrored(0.4);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// Its colour under white light.
    pub color: Color,
    /// A picture that multiplies the colour.
    pub texture: Option<Texture>,
    /// How bright its highlights are, from 0 to 1.
    pub highlight: f32,
    /// How tight they are: about 10 for rubber, and 200 for glass.
    pub shininess: f32,
    /// How much of it is a mirror, from 0 to 1.
    pub mirror: f32,
    /// The light that it gives off, which falls on nothing else.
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
    /// `color`, with highlights.
    pub fn glossy(color: Color) -> Self {
        Self { highlight: 0.5, shininess: 60.0, ..color.into() }
    }

    /// `color`, shining by itself.
    pub fn glowing(color: Color) -> Self {
        Self { glow: color, ..Color::BLACK.into() }
    }

    /// The same material, with this share of a mirror.
    pub fn mirrored(self, mirror: f32) -> Self {
        Self { mirror, ..self }
    }
}

/// A picture that repeats over a surface. Copies share it.
#[derive(Clone, Debug)]
pub struct Texture {
    /// Each is half the size of the one before, so that what is far away does not shimmer.
    levels: Arc<[Picture]>,
}

impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.levels, &other.levels)
    }
}

impl Texture {
    /// The texture of `picture`, whose bottom-left corner is at (0, 0) and top-right at (1, 1). Alpha is ignored.
    pub fn new(picture: Picture) -> Self {
        let halved = |last: &Picture| {
            let size = last.size();
            (size.area() > 1).then(|| {
                let mut half = Picture::new(((size.width + 1) / 2, (size.height + 1) / 2));
                for at in half.area().points() {
                    let corners = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|step| texel(last, at + at + step));
                    half.set(at, linear::to_color(corners.iter().sum::<Vec3A>() / 4.0));
                }
                half
            })
        };
        let picture = if picture.size().area() == 0 { Picture::new((1, 1)) } else { picture };
        Self { levels: std::iter::successors(Some(picture), halved).collect() }
    }

    /// Two squares by two.
    pub fn checker(one: Color, other: Color) -> Self {
        let mut picture = Picture::new((128, 128));
        picture
            .area()
            .points()
            .for_each(|at| picture.set(at, if (at.x < 64) == (at.y < 64) { one } else { other }));
        Self::new(picture)
    }

    /// The light at `place`, averaged over `footprint` of the texture's side.
    #[inline]
    pub(crate) fn sample(&self, place: Vec2, footprint: f32) -> Vec3A {
        let texels = (footprint * self.levels[0].size().width as f32) as u32;
        let picture = &self.levels[(texels.max(1).ilog2() as usize).min(self.levels.len() - 1)];
        let place = Vec2::new(place.x, -place.y).fract_gl() * picture.size().to_vec2() - 0.5;
        let (corner, share) = (Point::containing(place), place.fract_gl());
        let row = |down| texel(picture, corner + (0, down)).lerp(texel(picture, corner + (1, down)), share.x);
        row(0).lerp(row(1), share.y)
    }
}

/// `at` is at most one pixel off the picture.
#[inline]
fn texel(picture: &Picture, at: Point) -> Vec3A {
    let size = picture.size();
    let wrapped = |at: i32, side: i32| if at < 0 { side - 1 } else if at >= side { 0 } else { at } as usize;
    linear::of_pixel(
        picture.pixels()[wrapped(at.y, size.height) * size.width as usize + wrapped(at.x, size.width)],
    )
}
