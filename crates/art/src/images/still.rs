//! Images of one frame, which the crate `image` decodes.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use runegrid_core::{Picture, Size};

use super::error::ImageError;
use crate::limits::MAX_IMAGE_PIXELS;

const BYTES_PER_PIXEL: u64 = 4;

const JPEG_START: &[u8] = b"\xff\xd8";
const JPEG_END: &[u8] = b"\xff\xd9";

const TGA_HEADER_BYTES: usize = 18;
/// The bits of the last byte of a TGA's header that say how many bits of alpha a pixel has.
const TGA_ALPHA_BITS: u8 = 0x0f;

/// The format of the image in `bytes`, by how it begins.
pub(super) fn format_of(bytes: &[u8]) -> Result<ImageFormat, ImageError> {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Tga, WebP};

    match image::guess_format(bytes) {
        Ok(format @ (Png | Jpeg | Gif | Bmp | WebP)) => Ok(format),
        _ if has_tga_header(bytes) => Ok(Tga),
        _ => Err(ImageError::unreadable("it is not a PNG, JPEG, GIF, BMP, TGA, WebP or Aseprite file")),
    }
}

/// TGA has no signature, but few values are allowed in three bytes of its header.
fn has_tga_header(bytes: &[u8]) -> bool {
    let Some(&[_, has_color_map, image_type, .., bits_per_pixel, _]) =
        bytes.first_chunk::<TGA_HEADER_BYTES>()
    else {
        return false;
    };
    has_color_map <= 1
        && matches!(image_type, 1..=3 | 9..=11)
        && matches!(bits_per_pixel, 8 | 15 | 16 | 24 | 32)
}

pub(super) fn size(bytes: &[u8], format: ImageFormat) -> Result<Size, ImageError> {
    Ok(size_of(&open(bytes, format)?))
}

pub(super) fn decode(bytes: &[u8], format: ImageFormat) -> Result<Picture, ImageError> {
    let mut decoder = open(bytes, format)?;
    if is_too_short_for(size_of(&decoder), bytes, format) || is_truncated_jpeg(bytes) {
        return Err(ImageError::unreadable("the file is cut short"));
    }
    // A camera stores a photo in its sensor's orientation, with a tag that says which way is up.
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);

    let size = Size::new(image.width() as i32, image.height() as i32);
    let mut picture = Picture::from_rgba(size, image.into_rgba8().into_raw())
        .ok_or_else(|| ImageError::unreadable("it is not the size that it claims"))?;
    if format == ImageFormat::Tga && has_unused_alpha(bytes, &picture) {
        for [.., alpha] in picture.pixels_mut() {
            *alpha = u8::MAX;
        }
    }
    Ok(picture)
}

/// A decoder that has read the header, and found it within the limits.
fn open(bytes: &[u8], format: ImageFormat) -> Result<impl ImageDecoder, ImageError> {
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
    let (width, height) = decoder.dimensions();
    let pixels = u64::from(width) * u64::from(height);
    if pixels > MAX_IMAGE_PIXELS || decoder.total_bytes() > BYTES_PER_PIXEL * MAX_IMAGE_PIXELS {
        return Err(ImageError::TooLarge { width, height });
    }
    Ok(decoder)
}

fn size_of(decoder: &impl ImageDecoder) -> Size {
    let (width, height) = decoder.dimensions();
    Size::new(width as i32, height as i32)
}

/// Whether no image of `size` can be packed into so few `bytes`. A false header is then refused before it takes memory.
fn is_too_short_for(size: Size, bytes: &[u8], format: ImageFormat) -> bool {
    let max_pixels_per_byte = match format {
        // Each block of 8 x 8 pixels takes at least one bit.
        ImageFormat::Jpeg => 8 * 64,
        // Deflate packs at most 1,032 bytes into one, and a pixel takes at least one bit.
        ImageFormat::Png => 8 * 1032,
        // The longest run is 128 pixels, and takes at least two bytes.
        ImageFormat::Tga => 64,
        _ => return false,
    };
    size.area() > max_pixels_per_byte * bytes.len() as u64
}

/// Whether `bytes` are a JPEG with no end marker. The decoder does not report this, but fills the missing part with grey.
fn is_truncated_jpeg(bytes: &[u8]) -> bool {
    let Some(mut rest) = bytes.strip_prefix(JPEG_START) else {
        return false;
    };
    // Skip the segments before the picture, since one of them may be a whole thumbnail, with an end of its own.
    // Each has a marker of two bytes, and then its length.
    while let [0xff, 0xc0..=0xcf | 0xdb..=0xfe, high, low, ..] = *rest {
        let length = usize::from(u16::from_be_bytes([high, low]));
        rest = rest.get(2 + length..).unwrap_or_default();
    }
    !rest.windows(2).any(|pair| pair == JPEG_END)
}

/// Whether the fourth byte of a TGA's pixels is only padding. Many files say that they have no alpha when they do, so the
/// header alone does not tell.
fn has_unused_alpha(bytes: &[u8], picture: &Picture) -> bool {
    let declares_alpha = bytes[TGA_HEADER_BYTES - 1] & TGA_ALPHA_BITS != 0;
    !declares_alpha && picture.pixels().iter().all(|&[.., alpha]| alpha == 0)
}
