//! Pictures on surfaces.

use std::sync::Arc;

use glam::{Vec2, Vec3A};
use rayon::prelude::*;
use runegrid_core::{Color, Picture, Pixel, Point};

use crate::linear;

/// Fewer texels than this are not worth handing to another thread.
const MIN_PARALLEL_TEXELS: usize = 1 << 16;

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
        let position = fraction(Vec2::new(uv.x, -uv.y)) * picture.size().to_vec2() - 0.5;
        let corner = Point::containing(position);
        let pixels = square_of_texels(picture, corner);
        if pixels == [pixels[0]; 4] {
            return linear::from_pixel(pixels[0]);
        }

        let [top_left, top_right, bottom_left, bottom_right] = pixels;
        let weight = position - corner.to_vec2();
        let top = linear::from_pixel(top_left).lerp(linear::from_pixel(top_right), weight.x);
        let bottom = linear::from_pixel(bottom_left).lerp(linear::from_pixel(bottom_right), weight.x);
        top.lerp(bottom, weight.y)
    }
}

/// The next mipmap, each of whose texels is the mean of four in linear light.
pub(crate) fn halve(picture: &Picture) -> Picture {
    let size = picture.size();
    let mut half = Picture::new(((size.width + 1) / 2, (size.height + 1) / 2));
    let width = half.size().width as usize;
    let rows = half.pixels_mut().par_chunks_mut(width).with_min_len(MIN_PARALLEL_TEXELS.div_ceil(width));
    rows.enumerate().for_each(|(y, row)| {
        for (x, texel) in row.iter_mut().enumerate() {
            let mut sum = Vec3A::ZERO;
            for pixel in square_of_texels(picture, Point::new(2 * x as i32, 2 * y as i32)) {
                sum += linear::from_pixel(pixel);
            }
            *texel = linear::to_color(sum / 4.0).to_rgba();
        }
    });
    half
}

/// How far `position` is past the whole numbers below it. `floor` would be a call to the system's library.
#[inline]
fn fraction(position: Vec2) -> Vec2 {
    (position - Point::containing(position).to_vec2()).clamp(Vec2::ZERO, Vec2::ONE)
}

/// The two by two texels from `corner`, row by row. Those that are one texel off the picture wrap round.
#[inline]
fn square_of_texels(picture: &Picture, corner: Point) -> [Pixel; 4] {
    let size = picture.size();
    let left = wrap(corner.x, size.width) as usize;
    let right = wrap(corner.x + 1, size.width) as usize;
    let top = wrap(corner.y, size.height) as usize * size.width as usize;
    let bottom = wrap(corner.y + 1, size.height) as usize * size.width as usize;
    let pixels = picture.pixels();
    [pixels[top + left], pixels[top + right], pixels[bottom + left], pixels[bottom + right]]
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
