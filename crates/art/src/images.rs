//! PNG, JPEG, GIF and BMP in; PNG out.

use std::io::{self, Cursor};
use std::path::Path;

use image::codecs::gif::GifDecoder;
use image::codecs::png::PngEncoder;
use image::{AnimationDecoder, DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageReader};
use runegrid_core::{Assets, Picture, PictureSource, Size};
use runegrid_files::{WriteError, write_file};

use crate::error::{ArtError, Fault, reading};

/// The most pixels that an image may have: 8192 x 4096.
pub const MAX_IMAGE_PIXELS: u64 = 1 << 25;

/// The most that a GIF's frames may have: each, and all together.
const MAX_GIF_PIXELS: [u64; 2] = [1 << 23, 1 << 27];
const MAX_GIF_FRAMES: u64 = 1 << 14;

/// An image could not be decoded.
#[derive(Debug, thiserror::Error)]
pub enum ImageError {
    /// It is past [`MAX_IMAGE_PIXELS`].
    #[error("the image is {0}x{1} pixels, and the limit is {MAX_IMAGE_PIXELS} pixels of 32 bits")]
    TooLarge(u32, u32),
    /// A GIF has too much in it.
    #[error("the GIF is past the limit of {} pixels a frame, {} in all, or {MAX_GIF_FRAMES} frames", MAX_GIF_PIXELS[0], MAX_GIF_PIXELS[1])]
    TooLong,
    /// It is damaged, or in another format.
    #[error("not a readable PNG, JPEG, GIF or BMP image: {0}")]
    Unreadable(String),
}

/// Loads a PNG, JPEG, GIF or BMP. The picture remembers its name, so a save holds that and not its pixels.
pub fn load_picture(assets: &dyn Assets, path: impl AsRef<Path>) -> Result<Picture, ArtError> {
    reload_picture(assets, &PictureSource { path: path.as_ref().to_owned(), color_key: None })
}

/// Loads the picture again that had this [`source`](Picture::source).
pub fn reload_picture(assets: &dyn Assets, source: &PictureSource) -> Result<Picture, ArtError> {
    let mut picture = reading(assets, &source.path, |bytes| decode_image(bytes).map_err(Fault::other))?;
    if let Some(key) = source.color_key {
        picture.clear_color(key);
    }
    Ok(picture.with_source(source.clone()))
}

/// Decodes a PNG, JPEG, GIF or BMP, told apart by content. Of an animation it gives the first frame.
pub fn decode_image(bytes: &[u8]) -> Result<Picture, ImageError> {
    let (mut decoder, _) = open(bytes)?;
    if bytes.starts_with(b"\xff\xd8") && !has_end(bytes) {
        return Err(ImageError::Unreadable("the file is cut short".into()));
    }
    // A camera stores a photo as its sensor lay, and notes which way is up.
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    picture_of(image.into_rgba8())
}

/// Whether a JPEG's picture ends. Its decoder makes up what is missing, in grey.
fn has_end(mut jpeg: &[u8]) -> bool {
    jpeg = &jpeg[2..];
    // Past the segments before the picture, since one of them may be a whole thumbnail.
    while let [0xff, 0xc0..=0xcf | 0xdb..=0xfe, high, low, ..] = *jpeg {
        jpeg = jpeg.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    jpeg.windows(2).any(|pair| pair == [0xff, 0xd9])
}

fn picture_of(image: image::RgbaImage) -> Result<Picture, ImageError> {
    Picture::from_rgba((image.width() as i32, image.height() as i32), image.into_raw())
        .ok_or_else(|| ImageError::Unreadable("it is not the size that it claims".into()))
}

/// Each frame of an animated GIF with its seconds, decoded as it is asked for. Any other image has one.
pub fn decode_frames(
    bytes: &[u8],
) -> Result<impl Iterator<Item = Result<(Picture, f32), ImageError>>, ImageError> {
    let (pixels, is_gif) = (open(bytes)?.1.area(), bytes.starts_with(b"GIF"));
    if is_gif && pixels > MAX_GIF_PIXELS[0] {
        return Err(ImageError::TooLong);
    }
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(16 * MAX_GIF_PIXELS[0]);
    let mut gif = is_gif.then(|| GifDecoder::new(Cursor::new(bytes))).transpose()?;
    gif.as_mut().map(|gif| gif.set_limits(limits)).transpose()?;
    let frames = gif.into_iter().flat_map(|gif| gif.into_frames().zip(1..)).map(move |(frame, count)| {
        let frame = Some(frame?)
            .filter(|_| count * pixels <= MAX_GIF_PIXELS[1] && count <= MAX_GIF_FRAMES)
            .ok_or(ImageError::TooLong)?;
        // Browsers show a frame with next to no delay for a tenth of a second, and GIFs are made to suit them.
        let seconds = Some(std::time::Duration::from(frame.delay()).as_secs_f32())
            .filter(|&seconds| seconds > 0.015)
            .unwrap_or(0.1);
        Ok((picture_of(frame.into_buffer())?, seconds))
    });
    Ok(frames.chain((!is_gif).then(|| Ok((decode_image(bytes)?, 1.0)))))
}

/// The size of an image as it is stored, from the header alone.
pub fn image_size(bytes: &[u8]) -> Result<Size, ImageError> {
    open(bytes).map(|(_, size)| size)
}

fn open(bytes: &[u8]) -> Result<(impl ImageDecoder, Size), ImageError> {
    let decoder = ImageReader::with_format(Cursor::new(bytes), image::guess_format(bytes)?).into_decoder()?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_IMAGE_PIXELS || decoder.total_bytes() > 4 * MAX_IMAGE_PIXELS
    {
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
