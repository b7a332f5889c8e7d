//! Images in memory.

use std::path::PathBuf;

use crate::color::{self, Color};
use crate::geometry::{Point, Rect, Size};

/// Red, green, blue and straight (not premultiplied) alpha.
pub type Pixel = [u8; 4];

/// A rectangle of pixels.
///
/// ```
/// # use runegrid_core::*;
/// let mut picture = Picture::new((2, 2));
/// picture.set((1, 0), Color::RED);
/// assert_eq!(picture.get((1, 0)), Color::RED);
/// assert_eq!(picture.get((5, 5)), Color::TRANSPARENT);
/// ```
#[derive(Clone, Default, Eq)]
pub struct Picture {
    size: Size,
    pixels: Vec<Pixel>,
    source: Option<Box<PictureSource>>,
}

/// The file that a picture was loaded from. A save holds this in place of the pixels.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PictureSource {
    /// Its name among the game's assets.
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
    /// The most pixels that a picture has.
    pub const MAX_PIXELS: i32 = 1 << 28;

    /// A transparent picture. A size past the limit loses rows until it fits.
    pub fn new(size: impl Into<Size>) -> Self {
        let size = size.into().limited(Self::MAX_PIXELS, Self::MAX_PIXELS);
        Self { size, pixels: vec![[0; 4]; size.area() as usize], source: None }
    }

    /// The picture of these bytes, four to a pixel, unless they are too few or too many for `size`.
    pub fn from_rgba(size: impl Into<Size>, mut bytes: Vec<u8>) -> Option<Self> {
        let size = size.into().limited(Self::MAX_PIXELS, Self::MAX_PIXELS);
        bytes.shrink_to_fit();
        let pixels = bytemuck::try_cast_vec(bytes).ok()?;
        (pixels.len() as u64 == size.area()).then_some(Self { size, pixels, source: None })
    }

    /// The same picture, noting the file that it was loaded from.
    pub fn with_source(self, source: PictureSource) -> Self {
        Self { source: Some(Box::new(source)), ..self }
    }

    /// The file that it was loaded from, if any. It may have been drawn on since.
    pub fn source(&self) -> Option<&PictureSource> {
        self.source.as_deref()
    }

    /// Makes each pixel of the colour `key` transparent.
    pub fn clear_color(&mut self, key: Color) {
        let key = key.to_rgba();
        for pixel in &mut self.pixels {
            if pixel[..3] == key[..3] {
                *pixel = [0; 4];
            }
        }
    }

    /// Its size in pixels.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The rectangle of all its pixels.
    pub fn area(&self) -> Rect {
        self.size.into()
    }

    /// Every pixel, row by row.
    pub fn pixels(&self) -> &[Pixel] {
        &self.pixels
    }

    /// Every pixel, row by row, to change.
    pub fn pixels_mut(&mut self) -> &mut [Pixel] {
        &mut self.pixels
    }

    #[inline]
    fn index(&self, at: Point) -> Option<usize> {
        ((at.x as u32) < self.size.width as u32 && (at.y as u32) < self.size.height as u32)
            .then(|| at.y as usize * self.size.width as usize + at.x as usize)
    }

    /// The colour at `at`, which is transparent off the edge.
    #[inline]
    pub fn get(&self, at: impl Into<Point>) -> Color {
        self.index(at.into()).map_or(Color::TRANSPARENT, |index| self.pixels[index].into())
    }

    /// Replaces one pixel. Off the edge it does nothing.
    #[inline]
    pub fn set(&mut self, at: impl Into<Point>, color: Color) {
        if let Some(index) = self.index(at.into()) {
            self.pixels[index] = color.to_rgba();
        }
    }

    /// Lays `color` over one pixel. Off the edge it does nothing.
    #[inline]
    pub fn blend(&mut self, at: impl Into<Point>, color: Color) {
        let Some(index) = self.index(at.into()) else { return };
        match color.to_rgba() {
            [.., 0] => {}
            opaque @ [.., 255] => self.pixels[index] = opaque,
            translucent => self.pixels[index] = color::blend(translucent, self.pixels[index]),
        }
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Picture({})", self.size)
    }
}
