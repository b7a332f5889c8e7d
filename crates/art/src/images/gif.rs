//! Animated GIFs. Each frame changes a rectangle of one canvas, and passing over a frame costs only that rectangle.

use std::io::Read;

use gif::{ColorOutput, DecodeOptions, Decoder, DisposalMethod};
use runegrid_core::{Picture, Pixel, Rect, Size};

use super::error::ImageError;
use super::frame::ImageFrame;

const MILLISECONDS_PER_DELAY: u32 = 10;
/// How a GIF ends.
const TRAILER: &[u8] = b";";

/// What the headers of a GIF's frames say.
pub(super) struct Survey {
    pub(super) frame_count: usize,
    /// The area of the largest frame. A frame may reach past the canvas, and all of it must be decoded.
    pub(super) largest_frame: u64,
}

/// Reads the headers of up to `max_frames` frames, and decodes none of them.
pub(super) fn survey(bytes: &[u8], max_frames: usize) -> Result<Survey, ImageError> {
    let mut options = DecodeOptions::new();
    options.skip_frame_decoding(true);
    // Some programs leave the trailer out, and browsers do not mind.
    let mut decoder = options.read_info(bytes.chain(TRAILER)).map_err(ImageError::unreadable)?;

    let mut survey = Survey { frame_count: 0, largest_frame: 0 };
    while survey.frame_count < max_frames
        && let Some(frame) = decoder.next_frame_info().map_err(ImageError::unreadable)?
    {
        survey.frame_count += 1;
        survey.largest_frame = survey.largest_frame.max(area_of(frame).size().area());
    }
    Ok(survey)
}

fn area_of(frame: &gif::Frame) -> Rect {
    Rect::new(frame.left.into(), frame.top.into(), frame.width.into(), frame.height.into())
}

pub(super) struct GifPlayer<'a> {
    decoder: Decoder<&'a [u8]>,
    canvas: Picture,
    /// The pixels of the latest frame alone. The buffer is kept for the next one.
    patch: Vec<Pixel>,
    /// The part of the canvas that the latest frame covers.
    covered: Rect,
    /// What is put in `covered` before the next frame, row by row. It is empty if the frame stays.
    replacement: Vec<Pixel>,
    milliseconds: u32,
}

impl<'a> GifPlayer<'a> {
    /// The caller has checked the canvas and the frames against the limits.
    pub(super) fn new(bytes: &'a [u8]) -> Result<Self, ImageError> {
        let mut options = DecodeOptions::new();
        options.set_color_output(ColorOutput::RGBA);
        let decoder = options.read_info(bytes).map_err(ImageError::unreadable)?;
        let canvas = Picture::new(Size::new(decoder.width().into(), decoder.height().into()));
        Ok(Self {
            decoder,
            canvas,
            patch: Vec::new(),
            covered: Rect::default(),
            replacement: Vec::new(),
            milliseconds: 0,
        })
    }

    /// Draws the next frame on the canvas.
    pub(super) fn advance(&mut self) -> Result<(), ImageError> {
        let Some(frame) = self.decoder.next_frame_info().map_err(ImageError::unreadable)? else {
            return Err(ImageError::unreadable("the file is cut short"));
        };
        let area = area_of(frame);
        let disposal = frame.dispose;
        self.milliseconds = u32::from(frame.delay) * MILLISECONDS_PER_DELAY;

        self.dispose_of_last_frame();
        self.covered = area.intersection(self.canvas.area());
        if self.covered.is_empty() {
            return Ok(());
        }
        self.prepare_disposal(disposal);

        self.patch.clear();
        self.patch.resize(area.size().area() as usize, Pixel::default());
        self.decoder.read_into_buffer(self.patch.as_flattened_mut()).map_err(ImageError::unreadable)?;
        // A frame begins within the canvas, so only its right and bottom can be cut off.
        for (row, patch_row) in
            rows_mut(&mut self.canvas, self.covered).zip(self.patch.chunks(area.width as usize))
        {
            for (pixel, &new @ [.., alpha]) in row.iter_mut().zip(patch_row) {
                if alpha != 0 {
                    *pixel = new;
                }
            }
        }
        Ok(())
    }

    pub(super) fn frame(&self) -> ImageFrame {
        ImageFrame::as_in_a_browser(self.canvas.clone(), self.milliseconds)
    }

    fn prepare_disposal(&mut self, disposal: DisposalMethod) {
        match disposal {
            DisposalMethod::Any | DisposalMethod::Keep => {}
            // Browsers clear to transparency, whatever the file's background colour is.
            DisposalMethod::Background => {
                self.replacement.resize(self.covered.size().area() as usize, Pixel::default());
            }
            DisposalMethod::Previous => {
                for row in rows_mut(&mut self.canvas, self.covered) {
                    self.replacement.extend_from_slice(row);
                }
            }
        }
    }

    fn dispose_of_last_frame(&mut self) {
        if self.replacement.is_empty() {
            return;
        }
        let new_rows = self.replacement.chunks(self.covered.width as usize);
        for (row, new_row) in rows_mut(&mut self.canvas, self.covered).zip(new_rows) {
            row.copy_from_slice(new_row);
        }
        self.replacement.clear();
    }
}

/// The rows of `area`, which lies within `picture` and is not empty.
fn rows_mut(picture: &mut Picture, area: Rect) -> impl Iterator<Item = &mut [Pixel]> {
    let width = picture.size().width as usize;
    let rows = picture.pixels_mut().chunks_mut(width).skip(area.y as usize).take(area.height as usize);
    rows.map(move |row| &mut row[area.x as usize..area.right() as usize])
}
