//! Pictures on surfaces.

use std::sync::Arc;

use glam::{Vec2, Vec3A};
use runegrid_core::{Color, Picture, Point};

use crate::linear;

/// A picture that repeats over a surface, as part of a [`Material`](crate::Material).
///
/// A texture covers a sphere, a rectangle or each face of a cuboid once, and one unit of a plane. A mesh places it by
/// its [`uvs`](crate::Geometry::uvs). It is filtered, so it looks smooth close up and does not shimmer far away.
///
/// Make a texture once and clone it. Clones share their pixels, and only clones count as equal, so a view would trace
/// again for each new texture.
///
/// ```
/// use runegrid::prelude::*;
///
/// let tiles = Texture::checker(Color::WHITE, Color::GRAY);
/// let floor = Solid::plane().scaled(4.0).made_of(tiles.clone());
/// let polished = Material { texture: Some(tiles), ..Material::glossy(Color::WHITE) };
/// assert_eq!(floor.material.unwrap().texture, polished.texture);
/// ```
#[derive(Clone, Debug)]
pub struct Texture {
    /// The picture, followed by copies that are each half the size of the last, down to one pixel.
    mipmaps: Arc<[Picture]>,
}

impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.mipmaps, &other.mipmaps)
    }
}

impl Texture {
    /// A texture of `picture`, whose bottom-left corner is at (0, 0) and top-right at (1, 1). Alpha is ignored.
    pub fn new(picture: Picture) -> Self {
        let mut smallest = if picture.size().area() == 0 { Picture::new((1, 1)) } else { picture };
        let mut mipmaps = Vec::new();
        while smallest.size().area() > 1 {
            let half = halve(&smallest);
            mipmaps.push(smallest);
            smallest = half;
        }
        mipmaps.push(smallest);
        Self { mipmaps: mipmaps.into() }
    }

    /// A checkerboard texture of two squares by two.
    pub fn checker(one: Color, other: Color) -> Self {
        /// Enough pixels that filtering leaves the edges sharp.
        const SQUARE: i32 = 64;

        let mut picture = Picture::new((2 * SQUARE, 2 * SQUARE));
        for at in picture.area().points() {
            let is_on_diagonal = at.x / SQUARE == at.y / SQUARE;
            picture.set(at, if is_on_diagonal { one } else { other });
        }
        Self::new(picture)
    }

    /// The linear light at `uv`, averaged over a `footprint` that is given as a fraction of the texture's width.
    ///
    /// The result is a bilinear sample of the mipmap whose texels are about as wide as the footprint.
    #[inline]
    pub(crate) fn sample(&self, uv: Vec2, footprint: f32) -> Vec3A {
        let texels_covered = (footprint * self.mipmaps[0].size().width as f32) as u32;
        let level = texels_covered.max(1).ilog2() as usize;
        let picture = &self.mipmaps[level.min(self.mipmaps.len() - 1)];

        // A picture's rows run down, and the middle of a texel is half a texel from its corner.
        let position = Vec2::new(uv.x, -uv.y).fract_gl() * picture.size().to_vec2() - 0.5;
        let corner = Point::containing(position);
        let weight = position.fract_gl();
        let top = texel(picture, corner).lerp(texel(picture, corner + (1, 0)), weight.x);
        let bottom = texel(picture, corner + (0, 1)).lerp(texel(picture, corner + (1, 1)), weight.x);
        top.lerp(bottom, weight.y)
    }
}

/// The next mipmap, each of whose texels is the mean of four in linear light.
fn halve(picture: &Picture) -> Picture {
    let size = picture.size();
    let mut half = Picture::new(((size.width + 1) / 2, (size.height + 1) / 2));
    for at in half.area().points() {
        let corner = Point::new(2 * at.x, 2 * at.y);
        let mut sum = Vec3A::ZERO;
        for offset in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            sum += texel(picture, corner + offset);
        }
        half.set(at, linear::to_color(sum / 4.0));
    }
    half
}

/// The linear light of a texel. `at` may be one texel off the picture, and then wraps round.
#[inline]
fn texel(picture: &Picture, at: Point) -> Vec3A {
    let size = picture.size();
    let x = wrap(at.x, size.width) as usize;
    let y = wrap(at.y, size.height) as usize;
    linear::from_pixel(picture.pixels()[y * size.width as usize + x])
}

/// Wraps a `position` from -1 to `length` into `0..length`, without the cost of a division.
#[inline]
fn wrap(position: i32, length: i32) -> i32 {
    if position < 0 {
        length - 1
    } else if position >= length {
        0
    } else {
        position
    }
}
