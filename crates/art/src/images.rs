//! PNG, JPEG, GIF and BMP in; PNG out.

use std::io::{self, Cursor};
use std::path::Path;

use image::codecs::png::PngEncoder;
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageReader};
use runegrid_core::{Picture, Size};

use crate::output::{WriteError, write_file};

/// The most pixels that an image may have: 8192 x 4096.
pub const MOST_IMAGE_PIXELS: u64 = 1 << 25;

/// An image could not be decoded.
#[derive(Debug, thiserror::Error)]
pub enum ImageError {
    /// It is past [`MOST_IMAGE_PIXELS`].
    #[error("the image is {0}x{1} pixels, and the limit is {MOST_IMAGE_PIXELS} pixels")]
    TooLarge(u32, u32),
    /// It is damaged, or in another format.
    #[error("not a readable PNG, JPEG, GIF or BMP image: {0}")]
    Unreadable(String),
}

/// Decodes a PNG, JPEG, GIF or BMP, told apart by content. Of an animation it gives the first frame.
pub fn decode_image(bytes: &[u8]) -> Result<Picture, ImageError> {
    let (decoder, size) = open(bytes)?;
    let decoded = DynamicImage::from_decoder(decoder)?.into_rgba8().into_raw();
    Picture::from_rgba(size, decoded)
        .ok_or_else(|| ImageError::Unreadable("it is not the size that it claims".into()))
}

/// The size of the picture that [`decode_image`] would give, from the header alone.
pub fn image_size(bytes: &[u8]) -> Result<Size, ImageError> {
    open(bytes).map(|(_, size)| size)
}

fn open(bytes: &[u8]) -> Result<(impl ImageDecoder, Size), ImageError> {
    let decoder = ImageReader::with_format(Cursor::new(bytes), image::guess_format(bytes)?).into_decoder()?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_IMAGE_PIXELS {
        return Err(ImageError::TooLarge(width, height));
    }
    Ok((decoder, Size::new(width as i32, height as i32)))
}

impl From<image::ImageError> for ImageError {
    fn from(error: image::ImageError) -> Self {
        Self::Unreadable(error.to_string())
    }
}

/// Writes `picture` to `path` as a PNG.
pub fn save_png(picture: &Picture, path: impl AsRef<Path>) -> Result<(), WriteError> {
    let Size { width, height } = picture.size();
    write_file(path.as_ref(), |file| {
        PngEncoder::new(file)
            .write_image(
                picture.pixels().as_flattened(),
                width as u32,
                height as u32,
                ExtendedColorType::Rgba8,
            )
            .map_err(io::Error::other)
    })
}
