//! Images in memory.

use std::fmt;
use std::path::PathBuf;

use crate::color::{Color, rgba};
use crate::geometry::{Point, Rect, Size};

/// One pixel of a [`Picture`]: red, green, blue and straight (not premultiplied) alpha.
pub type Pixel = [u8; 4];

const TRANSPARENT_PIXEL: Pixel = [0; 4];

/// A rectangle of RGBA pixels in memory.
///
/// Load one with `cx.load_picture`, which needs the `art` feature of `runegrid`, or make one and set its pixels. Reading
/// off the edge returns transparency, and writing there does nothing.
///
/// To show a picture, put it in an `Arc` and give it to an [`Image`](crate::Image) or a [`Sprite`](crate::Sprite). Hosts
/// tell pictures apart by their `Arc`, so make that once, and not in each frame.
///
/// # Examples
///
/// ```
/// use std::sync::Arc;
///
/// use runegrid::prelude::*;
///
/// let mut picture = Picture::new((8, 8));
/// for at in Point::ZERO.line_to((7, 7)) {
///     picture.set(at, Color::SILVER);
/// }
/// assert_eq!(picture.get((3, 3)), Color::SILVER);
/// assert_eq!(picture.get((99, 0)), Color::TRANSPARENT);
///
/// let sword = Image::new(&Arc::new(picture), vec2(1.0, 1.0));
/// ```
#[doc(alias = "Bitmap", alias = "Pixmap")]
#[derive(Clone, Default, Eq)]
pub struct Picture {
    size: Size,
    pixels: Vec<Pixel>,
    source: Option<Box<PictureSource>>,
}

/// The file that a [`Picture`] was loaded from. A save holds this in place of the pixels.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PictureSource {
    /// The file's name among the game's assets. For the picture of all a sheet's frames, `#frames` follows the name.
    pub path: PathBuf,
    /// The colour that was made transparent, if any.
    pub color_key: Option<Color>,
}

/// Two pictures are equal if their pixels are, wherever those came from.
impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.pixels == other.pixels
    }
}

impl Picture {
    /// The maximum number of pixels in a picture.
    pub const MAX_PIXELS: i32 = 1 << 28;

    /// Makes a transparent picture. If `size` is over the limit, rows are dropped until it fits.
    pub fn new(size: impl Into<Size>) -> Self {
        let size = size.into().limited(Self::MAX_PIXELS, Self::MAX_PIXELS);
        Self { size, pixels: vec![TRANSPARENT_PIXEL; size.area() as usize], source: None }
    }

    /// Makes a picture from `bytes`, four to a pixel and row by row. Returns `None` if their number does not match `size`.
    pub fn from_rgba(size: impl Into<Size>, mut bytes: Vec<u8>) -> Option<Self> {
        let size = size.into().limited(Self::MAX_PIXELS, Self::MAX_PIXELS);
        // The cast needs a whole number of pixels, in the capacity too. It fails for no other reason.
        bytes.shrink_to_fit();
        let pixels: Vec<Pixel> = bytemuck::try_cast_vec(bytes).ok()?;
        if pixels.len() as u64 != size.area() {
            return None;
        }
        Some(Self { size, pixels, source: None })
    }

    /// Notes the file that the picture was loaded from.
    // Public for the loaders of pictures and maps.
    #[doc(hidden)]
    pub fn with_source(self, source: PictureSource) -> Self {
        Self { source: Some(Box::new(source)), ..self }
    }

    /// Returns the file that the picture was loaded from, if any. The picture may have been drawn on since.
    pub fn source(&self) -> Option<&PictureSource> {
        self.source.as_deref()
    }

    /// Makes each pixel that has the red, green and blue of `key` transparent.
    #[doc(alias = "color_key")]
    pub fn clear_color(&mut self, key: Color) {
        let key = key.to_rgba();
        for pixel in &mut self.pixels {
            if pixel[..3] == key[..3] {
                *pixel = TRANSPARENT_PIXEL;
            }
        }
    }

    /// Returns the size of the picture, in pixels.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Returns the rectangle of all the picture's pixels, whose corner is `(0, 0)`.
    pub fn area(&self) -> Rect {
        self.size.into()
    }

    /// Returns every pixel of the picture, row by row.
    pub fn pixels(&self) -> &[Pixel] {
        &self.pixels
    }

    /// Borrows every pixel of the picture, row by row, to change them.
    pub fn pixels_mut(&mut self) -> &mut [Pixel] {
        &mut self.pixels
    }

    #[inline]
    fn index(&self, at: Point) -> Option<usize> {
        // A negative coordinate becomes a huge one, so one comparison tests both edges.
        if at.x as u32 >= self.size.width as u32 || at.y as u32 >= self.size.height as u32 {
            return None;
        }
        Some(at.y as usize * self.size.width as usize + at.x as usize)
    }

    /// Returns the colour of the pixel at `at`, or [`Color::TRANSPARENT`] if that is outside the picture.
    #[inline]
    pub fn get(&self, at: impl Into<Point>) -> Color {
        match self.index(at.into()) {
            Some(index) => Color::from(self.pixels[index]),
            None => Color::TRANSPARENT,
        }
    }

    /// Replaces the pixel at `at`. Does nothing if that is outside the picture.
    #[inline]
    pub fn set(&mut self, at: impl Into<Point>, color: Color) {
        if let Some(index) = self.index(at.into()) {
            self.pixels[index] = color.to_rgba();
        }
    }

    /// Lays `color` over the pixel at `at`. Does nothing if that is outside the picture.
    #[inline]
    pub fn blend(&mut self, at: impl Into<Point>, color: Color) {
        let Some(index) = self.index(at.into()) else { return };
        rgba::blend_row(&[color.to_rgba()], &mut self.pixels[index..=index]);
    }

    /// Lays `pixels` over the picture from `start` rightwards. All of them must fall within it.
    // Public for the sprite painter.
    #[doc(hidden)]
    #[inline]
    pub fn blend_row(&mut self, start: Point, pixels: &[Pixel]) {
        let first = start.y as usize * self.size.width as usize + start.x as usize;
        rgba::blend_row(pixels, &mut self.pixels[first..][..pixels.len()]);
    }

    /// Multiplies each of `pixels` by `tint`, as [`Color::multiply`] does.
    // Public for the sprite painter.
    #[doc(hidden)]
    #[inline]
    pub fn tint_pixels(pixels: &mut [Pixel], tint: Color) {
        let tint = tint.to_rgba();
        for pixel in pixels {
            *pixel = rgba::multiply(*pixel, tint);
        }
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Picture({})", self.size)
    }
}
