//! Writing PNG images.

use std::io;
use std::path::Path;

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use runegrid_core::Picture;
use runegrid_files::{WriteError, write_file};

/// Writes `picture` to `path` as a PNG.
///
/// # Errors
///
/// A [`WriteError`] if the file cannot be written, or the picture has no pixels. A file that was there is then left as
/// it was.
pub fn save_png(picture: &Picture, path: impl AsRef<Path>) -> Result<(), WriteError> {
    let width = picture.size().width as u32;
    let height = picture.size().height as u32;
    let bytes = picture.pixels().as_flattened();
    write_file(path.as_ref(), |file| {
        PngEncoder::new(file)
            .write_image(bytes, width, height, ExtendedColorType::Rgba8)
            .map_err(io::Error::other)
    })
}
