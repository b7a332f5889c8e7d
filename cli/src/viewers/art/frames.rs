//! The frames of an image, as the art viewer shows them.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use runegrid::art::ImageFrame;
use runegrid::prelude::*;
use runegrid::{Error, Result};
use runegrid_art::max_frame_count;

use crate::files::image::ImageFile;

/// Frames are kept until they have this many pixels together. Any others are decoded again each time that they show.
const MAX_KEPT_PIXELS: u64 = 1 << 25;

/// Each frame is decoded when it is first due, so a long animation starts at once.
pub struct Frames {
    file: ImageFile,
    /// The first frames, of which there is at least one.
    kept: Vec<Arc<Picture>>,
    /// For how long each frame shows. One that has not been decoded yet is taken to be as long as the first.
    seconds: Vec<f32>,
    decoder: Option<Decoder>,
}

impl Frames {
    pub fn new(file: ImageFile) -> Result<Self> {
        let ImageFrame { picture, seconds } = file.frame(0)?;
        let playable_count = file.frame_count.min(max_frame_count(picture.size()).max(1));
        Ok(Self {
            kept: vec![Arc::new(picture)],
            seconds: vec![seconds; playable_count],
            decoder: None,
            file,
        })
    }

    pub fn size(&self) -> Size {
        self.kept[0].size()
    }

    /// How many frames the file has. Only the first of them are played if it is past the limits.
    pub fn count_in_file(&self) -> usize {
        self.file.frame_count
    }

    /// An animation of empty frames, which show for as long as the image's are known to.
    pub fn timing(&self) -> Animation {
        Animation::timed(self.seconds.iter().map(|&seconds| (Surface::default(), seconds)))
    }

    pub fn seconds_of(&self, index: usize) -> f32 {
        self.seconds[index]
    }

    /// Whether every frame is at hand.
    pub fn are_all_kept(&self) -> bool {
        self.kept.len() == self.seconds.len()
    }

    pub fn picture(&mut self, index: usize) -> Result<Arc<Picture>> {
        if let Some(picture) = self.kept.get(index) {
            return Ok(Arc::clone(picture));
        }

        // A frame is drawn over the one before, so going back means starting again.
        self.decoder.take_if(|decoder| decoder.decoded_count > index + 1);
        let decoder =
            self.decoder.get_or_insert_with(|| Decoder::start(self.file.clone(), self.seconds.len()));
        while decoder.decoded_count <= index {
            let decoded_index = decoder.decoded_count;
            self.seconds[decoded_index] = decoder.advance()?;

            let has_room = (self.kept.len() as u64 + 1) * decoder.latest.size().area() <= MAX_KEPT_PIXELS;
            if has_room && decoded_index == self.kept.len() {
                self.kept.push(Arc::clone(&decoder.latest));
            }
        }
        Ok(Arc::clone(&decoder.latest))
    }
}

/// Decodes an image on a thread, one frame ahead of what shows. The thread ends when this is dropped.
struct Decoder {
    frames: Receiver<Result<ImageFrame, String>>,
    decoded_count: usize,
    latest: Arc<Picture>,
    /// Why the next frame cannot be decoded.
    fault: Option<String>,
}

impl Decoder {
    fn start(file: ImageFile, frame_count: usize) -> Self {
        let (sender, frames) = mpsc::sync_channel(0);
        thread::spawn(move || {
            // Sending fails only when the viewer has gone on to something else.
            let send =
                |frame: Result<ImageFrame>| sender.send(frame.map_err(|error| error.to_string())).is_ok();
            match file.frames(frame_count) {
                Ok(frames) => {
                    for frame in frames {
                        if !send(frame) {
                            return;
                        }
                    }
                }
                Err(error) => _ = send(Err(error)),
            }
        });
        Self { frames, decoded_count: 0, latest: Arc::default(), fault: None }
    }

    /// Waits for the next frame, and returns for how many seconds it shows.
    fn advance(&mut self) -> Result<f32> {
        if let Some(fault) = &self.fault {
            return Err(Error::new(fault.clone()));
        }
        let ended = |_| Err("the image has fewer frames than it claims".to_owned());
        match self.frames.recv().unwrap_or_else(ended) {
            Ok(frame) => {
                self.latest = Arc::new(frame.picture);
                self.decoded_count += 1;
                Ok(frame.seconds)
            }
            Err(fault) => {
                self.fault = Some(fault.clone());
                Err(Error::new(fault))
            }
        }
    }
}
