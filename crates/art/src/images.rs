//! Reading PNG, JPEG, GIF and BMP images, and writing PNG.

use std::io::{self, Cursor};
use std::iter;
use std::path::Path;
use std::time::Duration;

use image::codecs::gif::GifDecoder;
use image::codecs::png::PngEncoder;
use image::{
    AnimationDecoder, DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageReader, RgbaImage,
};
use runegrid_core::{Assets, Picture, PictureSource, Size};
use runegrid_files::{WriteError, write_file};

use crate::error::{ArtError, ArtErrorKind, parse_file};
use crate::limits::{MAX_GIF_FRAME_PIXELS, MAX_GIF_FRAMES, MAX_GIF_TOTAL_PIXELS, MAX_IMAGE_PIXELS};

const BYTES_PER_PIXEL: u64 = 4;
/// The most memory that the GIF decoder may take: enough for four frames.
const MAX_GIF_DECODER_BYTES: u64 = 4 * BYTES_PER_PIXEL * MAX_GIF_FRAME_PIXELS;

/// Browsers replace a frame delay of this or less with [`DEFAULT_GIF_SECONDS`], and GIFs are made to suit them.
const NEGLIGIBLE_GIF_SECONDS: f32 = 0.015;
const DEFAULT_GIF_SECONDS: f32 = 0.1;

const JPEG_START: &[u8] = b"\xff\xd8";
const JPEG_END: &[u8] = b"\xff\xd9";

/// An image could not be decoded.
#[derive(Debug, thiserror::Error)]
pub enum ImageError {
    /// The image has more than [`MAX_IMAGE_PIXELS`].
    #[error("the image is {width}x{height} pixels, and the limit is {MAX_IMAGE_PIXELS} pixels of 32 bits")]
    TooLarge {
        /// The width that the image claims, in pixels.
        width: u32,
        /// The height that the image claims, in pixels.
        height: u32,
    },
    /// An animated GIF has too many frames, or too many pixels in them.
    #[error(
        "the GIF is past the limit of {MAX_GIF_FRAME_PIXELS} pixels a frame, {MAX_GIF_TOTAL_PIXELS} in all, \
         or {MAX_GIF_FRAMES} frames"
    )]
    GifTooLarge,
    /// The image is damaged, or in another format.
    #[error("not a readable PNG, JPEG, GIF or BMP image: {0}")]
    Unreadable(String),
}

impl From<image::ImageError> for ImageError {
    fn from(error: image::ImageError) -> Self {
        Self::Unreadable(error.to_string())
    }
}

/// One frame of an image, from [`decode_frames`].
#[derive(Clone, Debug)]
pub struct ImageFrame {
    /// The frame's pixels, at the size of the whole image.
    pub picture: Picture,
    /// For how long the frame shows.
    pub seconds: f32,
}

/// Loads a PNG, JPEG, GIF or BMP image as pixels, for a sprite or an `Image`.
///
/// The format is detected from the file's content. For an animated GIF this returns the first frame; [`decode_frames`]
/// returns them all. To have an image as cells, use [`Artwork::load`](crate::Artwork::load).
///
/// The picture remembers `path`, so a saved game stores the path instead of the pixels. Each call reads and decodes the
/// file again, so load a picture once and keep it. It needs the feature `art` of `runegrid`.
///
/// # Errors
///
/// An [`ArtError`] if the file cannot be read, is damaged or in another format, or has more than [`MAX_IMAGE_PIXELS`].
///
/// # Examples
///
/// ```
/// use runegrid::art::load_picture;
/// use runegrid::prelude::*;
///
/// # let one_red_pixel = b"GIF89a\x01\0\x01\0\x80\0\0\xff\0\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";
/// // In a scene, the assets are `&*cx.assets`.
/// let assets = Embedded::new().with("dot.gif", one_red_pixel);
///
/// let dot = load_picture(&assets, "dot.gif")?;
/// assert_eq!(dot.size(), Size::new(1, 1));
/// assert_eq!(dot.get((0, 0)), Color::RED);
/// # Ok::<(), runegrid::Error>(())
/// ```
#[doc(alias("load_image", "load_texture"))]
pub fn load_picture(assets: &dyn Assets, path: impl AsRef<Path>) -> Result<Picture, ArtError> {
    reload_picture(assets, &PictureSource { path: path.as_ref().to_owned(), color_key: None })
}

/// Loads again the picture that had this [`source`](Picture::source), with its colour key made transparent.
///
/// # Errors
///
/// An [`ArtError`], in the same cases as [`load_picture`].
pub fn reload_picture(assets: &dyn Assets, source: &PictureSource) -> Result<Picture, ArtError> {
    let mut picture =
        parse_file(assets, &source.path, |bytes| decode_image(bytes).map_err(ArtErrorKind::other))?;
    if let Some(key) = source.color_key {
        picture.clear_color(key);
    }
    Ok(picture.with_source(source.clone()))
}

/// Decodes a PNG, JPEG, GIF or BMP image that is in memory. For an animation this returns the first frame.
///
/// # Errors
///
/// [`ImageError::TooLarge`] if it has more than [`MAX_IMAGE_PIXELS`], and [`ImageError::Unreadable`] if it is damaged or
/// in another format.
pub fn decode_image(bytes: &[u8]) -> Result<Picture, ImageError> {
    let mut decoder = open(bytes)?;
    if is_truncated_jpeg(bytes) {
        return Err(ImageError::Unreadable("the file is cut short".into()));
    }
    // A camera stores a photo in its sensor's orientation, with a tag that says which way is up.
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    to_picture(image.into_rgba8())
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

/// The frames of an animated GIF, each decoded as it is asked for. Any other image has one frame.
///
/// # Errors
///
/// The call fails if the header is damaged or claims too many pixels. A frame is [`ImageError::Unreadable`] if it is
/// damaged, and [`ImageError::GifTooLarge`] if there have been too many frames or pixels before it.
pub fn decode_frames(
    bytes: &[u8],
) -> Result<impl Iterator<Item = Result<ImageFrame, ImageError>>, ImageError> {
    let size = image_size(bytes)?;
    let frames: Box<dyn Iterator<Item = _>> = if bytes.starts_with(b"GIF") {
        Box::new(decode_gif(bytes, size)?)
    } else {
        let only_frame = decode_image(bytes).map(|picture| ImageFrame { picture, seconds: 1.0 });
        Box::new(iter::once(only_frame))
    };
    Ok(frames)
}

fn decode_gif(
    bytes: &[u8],
    size: Size,
) -> Result<impl Iterator<Item = Result<ImageFrame, ImageError>>, ImageError> {
    if size.area() > MAX_GIF_FRAME_PIXELS {
        return Err(ImageError::GifTooLarge);
    }
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(MAX_GIF_DECODER_BYTES);
    let mut decoder = GifDecoder::new(Cursor::new(bytes))?;
    decoder.set_limits(limits)?;

    Ok(decoder.into_frames().enumerate().map(move |(index, frame)| {
        let frame = frame?;
        let count = index as u64 + 1;
        if count > MAX_GIF_FRAMES || count * size.area() > MAX_GIF_TOTAL_PIXELS {
            return Err(ImageError::GifTooLarge);
        }
        let delay = Duration::from(frame.delay()).as_secs_f32();
        let seconds = if delay > NEGLIGIBLE_GIF_SECONDS { delay } else { DEFAULT_GIF_SECONDS };
        Ok(ImageFrame { picture: to_picture(frame.into_buffer())?, seconds })
    }))
}

/// The size in pixels of an image as it is stored, read from its header alone.
///
/// # Errors
///
/// [`ImageError::TooLarge`] if it has more than [`MAX_IMAGE_PIXELS`], and [`ImageError::Unreadable`] if its header is
/// damaged or of another format.
pub fn image_size(bytes: &[u8]) -> Result<Size, ImageError> {
    let (width, height) = open(bytes)?.dimensions();
    Ok(Size::new(width as i32, height as i32))
}

/// A decoder that has read the header, and found it within the limits.
fn open(bytes: &[u8]) -> Result<impl ImageDecoder, ImageError> {
    let format = image::guess_format(bytes)?;
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
    let (width, height) = decoder.dimensions();
    let pixels = u64::from(width) * u64::from(height);
    if pixels > MAX_IMAGE_PIXELS || decoder.total_bytes() > BYTES_PER_PIXEL * MAX_IMAGE_PIXELS {
        return Err(ImageError::TooLarge { width, height });
    }
    Ok(decoder)
}

fn to_picture(image: RgbaImage) -> Result<Picture, ImageError> {
    let size = Size::new(image.width() as i32, image.height() as i32);
    Picture::from_rgba(size, image.into_raw())
        .ok_or_else(|| ImageError::Unreadable("it is not the size that it claims".into()))
}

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
