//! Animated WebP images.

use std::io::Cursor;

use image_webp::WebPDecoder;
use runegrid_core::{Picture, Size};

use super::error::ImageError;
use super::frame::ImageFrame;

pub(super) fn count_frames(bytes: &[u8]) -> Result<usize, ImageError> {
    let decoder = WebPDecoder::new(Cursor::new(bytes)).map_err(ImageError::unreadable)?;
    Ok(if decoder.is_animated() { decoder.num_frames() as usize } else { 1 })
}

pub(super) struct WebPPlayer<'a> {
    decoder: WebPDecoder<Cursor<&'a [u8]>>,
    /// The latest frame, with three bytes to a pixel, or four if the image has alpha.
    canvas: Vec<u8>,
    milliseconds: u32,
}

impl<'a> WebPPlayer<'a> {
    /// The caller has checked that the image is animated, and within the limits.
    pub(super) fn new(bytes: &'a [u8]) -> Result<Self, ImageError> {
        let decoder = WebPDecoder::new(Cursor::new(bytes)).map_err(ImageError::unreadable)?;
        let canvas = vec![0; decoder.output_buffer_size().unwrap_or_default()];
        Ok(Self { decoder, canvas, milliseconds: 0 })
    }

    /// Draws the next frame on the canvas.
    pub(super) fn advance(&mut self) -> Result<(), ImageError> {
        self.milliseconds = self.decoder.read_frame(&mut self.canvas).map_err(ImageError::unreadable)?;
        Ok(())
    }

    pub(super) fn frame(&self) -> ImageFrame {
        let (width, height) = self.decoder.dimensions();
        let mut picture = Picture::new(Size::new(width as i32, height as i32));
        if self.decoder.has_alpha() {
            picture.pixels_mut().as_flattened_mut().copy_from_slice(&self.canvas);
        } else {
            let (colors, _) = self.canvas.as_chunks();
            for (pixel, &[red, green, blue]) in picture.pixels_mut().iter_mut().zip(colors) {
                *pixel = [red, green, blue, u8::MAX];
            }
        }
        ImageFrame::as_in_a_browser(picture, self.milliseconds)
    }
}
