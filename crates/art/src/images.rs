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
    let unreadable = |error: image::ImageError| ImageError::Unreadable(error.to_string());
    let format = image::guess_format(bytes).map_err(unreadable)?;
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_IMAGE_PIXELS {
        return Err(ImageError::TooLarge(width, height));
    }
    let decoded = DynamicImage::from_decoder(decoder).map_err(unreadable)?.into_rgba8();
    let mut picture = Picture::new(Size::new(decoded.width() as i32, decoded.height() as i32));
    picture.pixels_mut().as_flattened_mut().copy_from_slice(&decoded);
    Ok(picture)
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
