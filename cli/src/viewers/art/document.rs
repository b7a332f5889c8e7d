//! One file, as the art viewer shows it.

use std::path::Path;
use std::sync::Arc;

use runegrid::art::ArtOptions;
use runegrid::prelude::*;
use runegrid::{FontFlags, Result};

use super::frames::Frames;
use super::levels::Levels;
use super::tags::Tags;
use crate::files::image::ImageFile;
use crate::files::{Describe, FileKind, art, banner, sheet};

/// Which part of a file is shown first.
#[derive(Clone, Copy, Default)]
pub struct Choice<'a> {
    pub level: Option<&'a str>,
    pub tag: Option<&'a str>,
}

/// A loaded file: cell art, an image or a map. The default is an empty document.
#[derive(Default)]
pub struct Document {
    pub kind: Option<FileKind>,
    /// The cell art. It has no frames if the document holds pixels.
    pub art: Artwork,
    /// The animation of the cell art. For an image its frames are empty, and it serves only for the timing.
    pub animation: Option<Animation>,
    /// The size, in cells for cell art and in pixels for an image or a map.
    pub size: Size,
    /// Why the file, or its current level or frame, cannot be shown.
    pub error: Option<String>,
    pixels: Pixels,
}

/// Where a document's pixels come from.
#[derive(Default)]
enum Pixels {
    /// They are drawn from the cell art, as none has been yet.
    #[default]
    Undrawn,
    /// They are drawn from the cell art, as the frame at `index` was last.
    Drawn {
        index: usize,
        picture: Arc<Picture>,
    },
    Image(Box<Frames>),
    Sheet(Tags),
    Map(Box<Levels>),
}

/// Loading.
impl Document {
    pub fn load(path: &Path, kind: FileKind, choice: Choice, options: &ArtOptions) -> Result<Self> {
        let needs_cells = options.fitting.colors != ColorDepth::TrueColor || options.sheet.is_some();
        let document = match kind {
            FileKind::Map => {
                let levels = Levels::load(path, choice.level)?;
                Self { size: levels.size(), pixels: Pixels::Map(Box::new(levels)), ..Self::default() }
            }
            FileKind::Sheet if !needs_cells => {
                let tags = Tags::new(sheet::load(path)?, choice.tag)?;
                let animation = Some(tags.timing());
                Self { animation, size: tags.sheet.size(), pixels: Pixels::Sheet(tags), ..Self::default() }
            }
            FileKind::Sheet if options.sheet.is_none() => {
                Self::of_cells(sheet::cells(&sheet::load(path)?, choice.tag, options.fitting)?)
            }
            FileKind::Image if !needs_cells => {
                let frames = Frames::new(ImageFile::read(path)?)?;
                let animation = Some(frames.timing());
                Self {
                    animation,
                    size: frames.size(),
                    pixels: Pixels::Image(Box::new(frames)),
                    ..Self::default()
                }
            }
            FileKind::Banner => Self::of_cells(Artwork::from(banner::cells(path)?)),
            _ => Self::of_cells(art::load(path, options)?),
        };
        Ok(Self { kind: Some(kind), ..document })
    }

    /// Loads a file of any kind. If that fails, the document is empty but for its error.
    pub fn load_or_explain(path: &Path, options: &ArtOptions) -> Self {
        let load = || {
            let kind = FileKind::of_argument(path, options, &FontFlags::default())?;
            Self::load(path, kind, Choice::default(), options)
        };
        load().unwrap_or_else(|error| Self { error: Some(error.to_string()), ..Self::default() })
    }

    fn of_cells(art: Artwork) -> Self {
        Self { animation: Some(art.animation()), size: art.size(), art, ..Self::default() }
    }
}

/// Showing.
impl Document {
    pub fn has_cells(&self) -> bool {
        !self.art.frames.is_empty()
    }

    /// The document's size in pixels. Cells are drawn in `font` if the art has none of its own.
    ///
    /// Returns `None` if there is nothing to show, or the art is too large for a picture.
    pub fn pixel_size(&self, font: &Font) -> Option<Size> {
        if !self.has_cells() {
            return (self.size.area() > 0).then_some(self.size);
        }
        let cell = self.art.font.as_ref().unwrap_or(font).cell_size();
        if self.size.area() * cell.area() > Artwork::MAX_PIXELS {
            return None;
        }
        Some(Size::new(self.size.width * cell.width, self.size.height * cell.height))
    }

    /// The art of `part` of the frame that shows now, with enough pixels to be shown at `size`.
    pub fn part(&mut self, part: Rect, size: Size, font: &Font) -> Option<Art> {
        let step = self.animation.as_ref().map_or(0, Animation::index);
        match &mut self.pixels {
            Pixels::Map(levels) => levels.part(part, size),
            Pixels::Sheet(tags) => tags.part(step, part),
            Pixels::Image(frames) => {
                let assumed_seconds = frames.seconds_of(step);
                let picture = frames.picture(step);
                if frames.seconds_of(step) != assumed_seconds {
                    replace_animation(&mut self.animation, frames.timing());
                }
                self.error = picture.as_ref().err().map(ToString::to_string);
                Some(Art::part(&picture.ok()?, part))
            }
            Pixels::Drawn { index, picture } if *index == step => Some(Art::part(picture, part)),
            Pixels::Drawn { .. } | Pixels::Undrawn => {
                // The only error is that the picture would be too large, and the viewer then shows the cells.
                let picture = Arc::new(self.art.picture(step, font).ok()?);
                let art = Art::part(&picture, part);
                self.pixels = Pixels::Drawn { index: step, picture };
                Some(art)
            }
        }
    }

    /// Returns such as "frame 2/8", if there is more than one.
    pub fn frame_status(&self) -> Option<String> {
        let animation = self.animation.as_ref()?;
        let (index, count) = match &self.pixels {
            Pixels::Sheet(tags) => (tags.frame_at(animation.index())?, tags.sheet.frame_count()),
            _ => (animation.index(), animation.frames().len()),
        };
        if let Pixels::Image(frames) = &self.pixels
            && frames.count_in_file() > count
        {
            return Some(format!("frame {}/{count} of {}", index + 1, frames.count_in_file()));
        }
        if count > 1 { Some(format!("frame {}/{count}", index + 1)) } else { None }
    }

    /// Whether the file has other tags or levels to show.
    pub fn has_choices(&self) -> bool {
        match &self.pixels {
            Pixels::Sheet(tags) => !tags.sheet.tags().is_empty(),
            Pixels::Map(levels) => levels.count() > 1,
            _ => false,
        }
    }

    /// Says which tag or level shows.
    pub fn choice_status(&self) -> Vec<String> {
        match &self.pixels {
            Pixels::Sheet(tags) => Vec::from_iter(tags.status()),
            Pixels::Map(levels) => levels.status(),
            _ => Vec::new(),
        }
    }

    /// What the file says of itself, in lines.
    pub fn about(&self) -> Vec<String> {
        match &self.pixels {
            Pixels::Sheet(tags) => tags.sheet.lines(),
            Pixels::Map(levels) => levels.about(),
            _ => self.art.sauce.as_ref().map(art::credits).unwrap_or_default(),
        }
    }
}

/// Changing what shows.
impl Document {
    pub fn advance(&mut self, mut seconds: f64) {
        let Some(animation) = &mut self.animation else { return };
        // To skip frames would be no quicker, since each must be decoded on the way. The image would fall ever further behind.
        if let Pixels::Image(frames) = &self.pixels
            && !frames.are_all_kept()
        {
            seconds = seconds.min(animation.next_change());
        }
        animation.advance(seconds);
    }

    /// Goes on to another tag of a sheet, or another level of a world.
    pub fn step_choice(&mut self, steps: i32) {
        match &mut self.pixels {
            Pixels::Sheet(tags) => {
                tags.step(steps);
                self.animation = Some(tags.timing());
            }
            Pixels::Map(levels) => {
                self.error = levels.step(steps).err().map(|error| error.to_string());
                self.size = levels.size();
            }
            _ => {}
        }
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

        replace_animation(&mut self.animation, self.art.animation());
        self.pixels = Pixels::Undrawn;
    }
}

/// Puts `new` in the place of `current`, at the start of the same frame, and paused if that was.
fn replace_animation(current: &mut Option<Animation>, mut new: Animation) {
    if let Some(old) = current {
        new.go_to(old.index());
        new.playing = old.playing;
    }
    *current = Some(new);
}
