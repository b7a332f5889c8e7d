//! One file, as the art viewer shows it.

use std::path::Path;
use std::sync::Arc;

use runegrid::art::{ArtOptions, ImageFrame};
use runegrid::prelude::*;
use runegrid::tiles::TileObjects;
use runegrid::{FontFlags, Result};
use runegrid_raster::shrink;

use crate::files::{FileKind, art, map};

/// The limit on the pixels of all an image's frames together. Larger images are kept at a reduced size.
const MAX_KEPT_PIXELS: u64 = 1 << 25;

/// A loaded file: either cell art, or the pictures of an image or a map. The default is an empty document.
#[derive(Default)]
pub struct Document {
    /// The cell art. It has no frames if the document holds pictures.
    pub art: Artwork,
    /// The animation of the cell art. For pictures its frames are empty, and it serves only for the timing.
    pub animation: Option<Animation>,
    /// The size, in cells for cell art and in pixels for pictures.
    pub size: Size,
    pictures: Vec<Arc<Picture>>,
    /// The frame of `art` that was last drawn in pixels.
    rendered: Option<RenderedFrame>,
}

struct RenderedFrame {
    index: usize,
    picture: Arc<Picture>,
}

impl Document {
    pub fn load(path: &Path, options: &ArtOptions) -> Result<Self> {
        if FileKind::of(path, &FontFlags::default()) == FileKind::Map {
            let picture = map::picture(path, None, TileObjects::Drawn)?;
            let size = picture.size();
            Ok(Self::from_pictures(vec![ImageFrame { picture, seconds: 1.0 }], size))
        } else if art::can_stay_in_pixels(path, options) {
            Self::load_image(path)
        } else {
            let art = art::load(path, options)?;
            Ok(Self { animation: Some(art.animation()), size: art.size(), art, ..Self::default() })
        }
    }

    /// Loads an image's frames, halving the size of all of them whenever they would exceed [`MAX_KEPT_PIXELS`].
    fn load_image(path: &Path) -> Result<Self> {
        let mut frames = Vec::new();
        let mut full_size = Size::default();
        let mut divisor = 1;
        art::read_image_frames(path, |frame| {
            full_size = frame.picture.size();
            frames.push(frame);

            let kept_pixels = frames.len() as u64 * full_size.area() / (divisor * divisor) as u64;
            if kept_pixels > MAX_KEPT_PIXELS {
                divisor *= 2;
            }
            let kept_size =
                Size::new((full_size.width / divisor).max(1), (full_size.height / divisor).max(1));
            // As a rule only the newest frame is too large, if any is.
            let too_large = frames.iter_mut().rev().take_while(|frame| frame.picture.size() != kept_size);
            for frame in too_large {
                frame.picture = shrink(&frame.picture, frame.picture.area(), kept_size);
            }
        })?;
        Ok(Self::from_pictures(frames, full_size))
    }

    fn from_pictures(frames: Vec<ImageFrame>, size: Size) -> Self {
        let animation = Animation::timed(frames.iter().map(|frame| (Surface::default(), frame.seconds)));
        let pictures = frames.into_iter().map(|frame| Arc::new(frame.picture)).collect();
        Self { animation: Some(animation), size, pictures, ..Self::default() }
    }

    pub fn has_cells(&self) -> bool {
        !self.art.frames.is_empty()
    }

    /// The frame that shows now, in pixels. Cells are drawn in `font` if the art has none of its own.
    pub fn picture(&mut self, font: &Font) -> Option<Arc<Picture>> {
        let index = self.animation.as_ref()?.index();
        if !self.has_cells() {
            return self.pictures.get(index).cloned();
        }
        if let Some(rendered) = &self.rendered
            && rendered.index == index
        {
            return Some(Arc::clone(&rendered.picture));
        }
        // The only error is that the picture would be too large, and the viewer then shows the cells.
        let picture = Arc::new(self.art.picture(index, font).ok()?);
        self.rendered = Some(RenderedFrame { index, picture: Arc::clone(&picture) });
        Some(picture)
    }

    /// Shows or hides the layer at `index` in every frame.
    pub fn toggle_layer(&mut self, index: usize) {
        if !self.has_cells() {
            return;
        }
        for frame in &mut self.art.frames {
            if let Some(layer) = frame.layers.get_mut(index) {
                layer.visible = !layer.visible;
            }
        }

        let mut animation = self.art.animation();
        if let Some(old) = &self.animation {
            animation.go_to(old.index());
            animation.playing = old.playing;
        }
        self.animation = Some(animation);
        self.rendered = None;
    }
}
