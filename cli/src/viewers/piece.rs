//! One file, as the art viewer shows it.

use std::path::Path;
use std::sync::Arc;

use runegrid::Result;
use runegrid::art::ArtOptions;
use runegrid::prelude::*;

use crate::files::Kind;
use crate::{art, map};

/// An animated image is kept at a smaller size than would take more.
const MAX_PIXELS: u64 = 1 << 25;

#[derive(Default)]
pub struct Piece {
    /// It has no frames if the file is all pixels.
    pub art: Artwork,
    /// The frames in cells. For pixels they are empty, and only keep the time.
    pub animation: Option<Animation>,
    pictures: Vec<Arc<Picture>>,
    /// The frame of `art` that was last drawn in pixels.
    drawn: Option<(usize, Arc<Picture>)>,
    pub size: Size,
}

impl Piece {
    pub fn load(folder: &Folder, path: &Path, options: &ArtOptions) -> Result<Self> {
        let mut frames = Vec::new();
        let (mut size, mut halvings) = (Size::default(), 0);
        if Kind::of(path, &Default::default()) == Kind::Map {
            let picture = map::picture(folder, path, true)?;
            size = picture.size();
            frames.push((picture, 1.0));
        } else if art::keeps_pixels(path, options) {
            art::read_image(folder, path, |picture, seconds| {
                size = picture.size();
                frames.push((picture, seconds));
                let is_full = (frames.len() as u64 * size.area()) >> (2 * halvings) > MAX_PIXELS;
                halvings += u32::from(is_full);
                let small = Size::new((size.width >> halvings).max(1), (size.height >> halvings).max(1));
                for (picture, _) in frames.iter_mut().rev().take_while(|(picture, _)| picture.size() != small)
                {
                    *picture = runegrid::raster::shrink(picture, picture.area(), small);
                }
            })?;
        } else {
            let art = art::load(folder, path, options)?;
            return Ok(Self { animation: Some(art.animation()), size: art.size(), art, ..Self::default() });
        }
        let animation =
            Some(Animation::timed(frames.iter().map(|(_, seconds)| (Surface::default(), *seconds))));
        Ok(Self {
            animation,
            size,
            pictures: frames.into_iter().map(|(picture, _)| picture.into()).collect(),
            ..Self::default()
        })
    }

    pub fn has_cells(&self) -> bool {
        !self.art.frames.is_empty()
    }

    /// The frame that shows now, unless it is too large to draw.
    pub fn picture(&mut self, font: &Font) -> Option<Arc<Picture>> {
        let index = self.animation.as_ref()?.index();
        if self.has_cells() && self.drawn.as_ref().is_none_or(|(drawn, _)| *drawn != index) {
            self.drawn = Some((index, self.art.picture(index, font).ok()?.into()));
        }
        self.drawn.as_ref().map(|(_, picture)| picture).or(self.pictures.get(index)).cloned()
    }

    pub fn toggle_layer(&mut self, layer: usize) {
        self.art
            .frames
            .iter_mut()
            .filter_map(|frame| frame.layers.get_mut(layer))
            .for_each(|layer| layer.visible ^= true);
        if let Some(old) = self.animation.as_mut().filter(|_| !self.art.frames.is_empty()) {
            let mut new = self.art.animation();
            new.go_to(old.index());
            new.playing = old.playing;
            (*old, self.drawn) = (new, None);
        }
    }
}
