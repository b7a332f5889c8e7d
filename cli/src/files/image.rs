//! Images, which may be animated.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use runegrid::Result;
use runegrid::art::{ImageError, ImageFrame, count_frames, decode_frame};
use runegrid::prelude::*;
use runegrid_art::decode_first_frames;
use serde_json::{Value, json};

use super::Describe;
use crate::output::{counted, error_in};

/// An image's file, of which only the frames that are asked for are decoded.
#[derive(Clone)]
pub struct ImageFile {
    path: PathBuf,
    bytes: Arc<Vec<u8>>,
    pub frame_count: usize,
}

impl ImageFile {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = Folder::default().read(path)?.into_owned();
        let frame_count = count_frames(&bytes).map_err(|error| error_in(path, error))?;
        Ok(Self { path: path.to_owned(), bytes: Arc::new(bytes), frame_count })
    }

    /// Decodes the frame at `index`, and those before it that it is drawn over.
    pub fn frame(&self, index: usize) -> Result<ImageFrame> {
        decode_frame(&self.bytes, index).map_err(|error| self.error(&error))
    }

    /// Decodes each of the first `count` frames in turn, so that they need not all be in memory.
    pub fn frames(&self, count: usize) -> Result<impl Iterator<Item = Result<ImageFrame>>> {
        let frames = decode_first_frames(&self.bytes, count).map_err(|error| self.error(&error))?;
        Ok(frames.map(|frame| frame.map_err(|error| self.error(&error))))
    }

    /// Checks that every frame can be decoded.
    pub fn check(&self) -> Result<()> {
        for frame in self.frames(self.frame_count)? {
            frame?;
        }
        Ok(())
    }

    /// The first frame is decoded, since a photo may be turned, and its header then gives the wrong shape.
    pub fn summary(&self) -> Result<ImageSummary> {
        Ok(ImageSummary { size: self.frame(0)?.picture.size(), frame_count: self.frame_count })
    }

    fn error(&self, cause: &ImageError) -> runegrid::Error {
        error_in(&self.path, cause)
    }
}

pub struct ImageSummary {
    pub size: Size,
    pub frame_count: usize,
}

impl Describe for ImageSummary {
    fn lines(&self) -> Vec<String> {
        vec![format!("Image, {} pixels, {}", self.size, counted(self.frame_count, "frame"))]
    }

    fn json(&self) -> Value {
        json!({
            "kind": "image",
            "width": self.size.width,
            "height": self.size.height,
            "frame_count": self.frame_count,
        })
    }
}
