//! Sheets of named animations.

mod contents;
mod json;
mod schema;
mod source;

use std::path::Path;
use std::sync::Arc;

use runegrid_core::{Art, Assets, Image, Picture, Rect, Reel, Size, Vec2};
use runegrid_raster::shrink;

use crate::error::{ArtError, ArtErrorKind};
use crate::limits::MAX_TAG_FRAMES;
use crate::slice::Slice;
use crate::tag::Tag;
use contents::Contents;
pub(crate) use source::SheetSource;

/// The frames of a sprite with its named animations, from an Aseprite file or from a sheet that was exported as JSON.
///
/// Load a sheet once, as a scene starts, and keep it. [`image`](Self::image) makes the component that plays a tag on an
/// entity, and [`reel`](Self::reel) gives another tag for it to play. Clones share all that they hold. It needs the feature
/// `art` of `runegrid`.
///
/// A save holds the name of the sheet's file, and not its pixels.
///
/// # Examples
///
/// ```
/// use runegrid::art::Sheet;
/// use runegrid::prelude::*;
///
/// # let dot = b"GIF89a\x01\0\x01\0\x80\0\0\xff\0\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";
/// # let json = br#"{"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}], "meta": {"image": "hero.gif",
/// #     "frameTags": [{"name": "run", "from": 0, "to": 0}, {"name": "jump", "from": 0, "to": 0}]}}"#;
/// # let assets = Embedded::new().with("hero.json", json).with("hero.gif", dot);
/// let hero = Sheet::load(&assets, "hero.json")?;
/// let mut image = hero.image("run", vec2(1.0, 2.0))?;
///
/// // This may be called in every tick. It starts the animation only if another is playing.
/// image.play(hero.reel("jump")?);
///
/// let error = hero.reel("fly").unwrap_err();
/// assert_eq!(error.to_string(), r#"hero.json: there is no tag "fly"; its tags are "run", "jump""#);
/// # Ok::<(), runegrid::Error>(())
/// ```
#[doc(alias("Aseprite", "SpriteSheet", "Atlas"))]
#[derive(Clone, Debug)]
pub struct Sheet {
    shared: Arc<Shared>,
}

#[derive(Debug)]
struct Shared {
    source: SheetSource,
    size: Size,
    /// The frames, one below another.
    picture: Arc<Picture>,
    frame_milliseconds: Vec<u32>,
    all_frames: Reel,
    tags: Vec<Tag>,
    /// The reel of each tag.
    reels: Vec<Reel>,
    slices: Vec<Slice>,
    layers: Vec<String>,
}

impl Sheet {
    /// Loads an `.aseprite` or `.ase` file with its visible layers flattened, or a `.json` sheet with its image.
    ///
    /// Any other image, such as an animated GIF, is a sheet with no tags. The format is told from the file's content.
    ///
    /// # Errors
    ///
    /// An [`ArtError`] that names the file and the frame, if the file or its image cannot be read, is damaged, or has more
    /// than 2<sup>28</sup> pixels in all its frames.
    pub fn load(assets: &dyn Assets, path: impl AsRef<Path>) -> Result<Self, ArtError> {
        Self::from_source(assets, SheetSource { path: path.as_ref().to_owned(), layers: None })
    }

    /// Loads an Aseprite file with only the named `layers` flattened, whether or not they are hidden in the editor.
    ///
    /// The name of a group stands for its visible layers. Where layers share a name, tell them apart as in `"Body/Arm"`.
    ///
    /// # Errors
    ///
    /// Those of [`load`](Self::load), and an error that lists the layers if one is not there. An exported sheet has no layers
    /// to choose from, and is an error too.
    pub fn load_layers(
        assets: &dyn Assets,
        path: impl AsRef<Path>,
        layers: &[&str],
    ) -> Result<Self, ArtError> {
        let layers = layers.iter().map(ToString::to_string).collect();
        Self::from_source(assets, SheetSource { path: path.as_ref().to_owned(), layers: Some(layers) })
    }

    fn from_source(assets: &dyn Assets, source: SheetSource) -> Result<Self, ArtError> {
        let Contents { size, picture, frame_milliseconds, tags, slices, layers } = source.load(assets)?;
        let frame_count = frame_milliseconds.len();
        check_tags(&tags, frame_count).map_err(|cause| ArtError { file: source.path.clone(), cause })?;

        let picture = Arc::new(picture.with_source(source.picture_source()));
        let timed_frame = |index: usize| {
            (Art::part(&picture, area_of(index, size)), frame_milliseconds[index] as f32 / 1000.0)
        };
        let all_frames = Reel::new((0..frame_count).map(timed_frame));
        let mut reels = Vec::new();
        for tag in &tags {
            let reel = Reel::new(tag.play_order(frame_count).into_iter().map(timed_frame));
            reels.push(if tag.repeat.is_some() { reel.once() } else { reel });
        }
        let shared =
            Shared { source, size, picture, frame_milliseconds, all_frames, tags, reels, slices, layers };
        Ok(Self { shared: Arc::new(shared) })
    }

    /// Makes an image that plays the tag called `tag`, stretched to `size`.
    ///
    /// If the tag's first frame has a pivot, the image stands on that, however it is flipped. Otherwise it stands on its
    /// feet, as any image does.
    ///
    /// # Errors
    ///
    /// Those of [`reel`](Self::reel).
    pub fn image(&self, tag: &str, size: Vec2) -> Result<Image, ArtError> {
        let mut image = Image::new(self.reel(tag)?.clone(), size);
        if let Some(anchor) = self.frame_of(&image).and_then(|frame| self.anchor(frame)) {
            image.anchor = anchor;
            image.flips_about_anchor = true;
        }
        Ok(image)
    }

    /// Returns the animation of the tag called `tag`, for [`Image::play`]. Nothing is copied, so call it in any tick.
    ///
    /// It plays in the tag's direction. If the tag has a count of repeats it then stays on its last frame, and otherwise it
    /// plays for ever. Of tags with the same name, the first is taken.
    ///
    /// # Errors
    ///
    /// An [`ArtError`] that lists the sheet's tags, if it has none of this name. It is also an error if the tag's frames were
    /// left out of an export.
    #[doc(alias = "animation")]
    pub fn reel(&self, tag: &str) -> Result<&Reel, ArtError> {
        let tags = self.tags();
        let Some(index) = tags.iter().position(|known| known.name == tag) else {
            let names = tags.iter().map(|known| known.name.as_str());
            return Err(self.error(ArtErrorKind::unknown_name("tag", tag, names)));
        };
        let count = self.frame_count();
        if tags[index].length(count) == 0 {
            let message = format!("the tag \"{tag}\" has none of the sheet's {count} frames");
            return Err(self.error(ArtErrorKind::Other(message)));
        }
        Ok(&self.shared.reels[index])
    }

    /// Returns an animation of all the frames in order, which repeats. Use it for a sheet that has no tags.
    pub fn all_frames(&self) -> &Reel {
        &self.shared.all_frames
    }

    /// Returns the size of each frame, in pixels. A frame that was trimmed for an export has its whole canvas again.
    pub fn size(&self) -> Size {
        self.shared.size
    }

    /// Returns how many frames the sheet has, which is at least one.
    pub fn frame_count(&self) -> usize {
        self.shared.frame_milliseconds.len()
    }

    /// Returns for how long each frame shows, in milliseconds.
    #[doc(alias = "durations")]
    pub fn frame_milliseconds(&self) -> &[u32] {
        &self.shared.frame_milliseconds
    }

    /// Returns the frame with this index, counted from 0, for a sprite or a still image. It is `None` past the last frame.
    pub fn frame(&self, index: usize) -> Option<Art> {
        Some(Art::part(&self.shared.picture, self.area_of_frame(index)?))
    }

    /// Copies the pixels of the frame with this index, counted from 0. It is `None` past the last frame.
    pub fn picture(&self, index: usize) -> Option<Picture> {
        Some(shrink(&self.shared.picture, self.area_of_frame(index)?, self.size()))
    }

    /// Returns the index of the frame that `image` shows now, or `None` if it shows something that is not of this sheet.
    pub fn frame_of(&self, image: &Image) -> Option<usize> {
        let Art::Picture { sheet, source } = image.reel.frame_at(image.age)? else { return None };
        // An image from a save has its own copy of the picture, so they are compared by name.
        if sheet.source() != self.shared.picture.source() {
            return None;
        }
        let index = usize::try_from(source.y / self.size().height).ok()?;
        if self.area_of_frame(index) == Some(*source) { Some(index) } else { None }
    }

    /// Returns the sheet's tags, in the order of its file.
    pub fn tags(&self) -> &[Tag] {
        &self.shared.tags
    }

    /// Returns the sheet's slices, in the order of its file.
    pub fn slices(&self) -> &[Slice] {
        &self.shared.slices
    }

    /// Returns the first slice that is called `name`.
    ///
    /// # Errors
    ///
    /// An [`ArtError`] that lists the sheet's slices, if it has none of this name.
    pub fn slice(&self, name: &str) -> Result<&Slice, ArtError> {
        self.slices().iter().find(|slice| slice.name == name).ok_or_else(|| {
            let names = self.slices().iter().map(|slice| slice.name.as_str());
            self.error(ArtErrorKind::unknown_name("slice", name, names))
        })
    }

    /// Returns the pivot of the frame with this index as an [`Image::anchor`], or `None` if no slice has a pivot there.
    ///
    /// If several slices have one, that called "pivot" is taken, or else the first.
    #[doc(alias = "pivot")]
    pub fn anchor(&self, frame: usize) -> Option<Vec2> {
        let slices = self.slices().iter();
        let named = slices.clone().filter(|slice| slice.name.eq_ignore_ascii_case("pivot"));
        let pivot = named.chain(slices).find_map(|slice| slice.at(frame)?.pivot)?;
        Some(pivot.to_vec2() / self.size().to_vec2())
    }

    /// Returns the names that [`load_layers`](Self::load_layers) can choose from: an Aseprite file's layers and groups.
    pub fn layers(&self) -> &[String] {
        &self.shared.layers
    }

    /// Returns the path that the sheet was loaded from.
    pub fn path(&self) -> &Path {
        &self.shared.source.path
    }

    fn area_of_frame(&self, index: usize) -> Option<Rect> {
        if index < self.frame_count() { Some(area_of(index, self.size())) } else { None }
    }

    fn error(&self, cause: ArtErrorKind) -> ArtError {
        ArtError { file: self.path().to_owned(), cause }
    }
}

/// Where the frame with this index is in a sheet's picture.
fn area_of(index: usize, size: Size) -> Rect {
    Rect::at((0, index as i32 * size.height), size)
}

/// Refuses tags whose reels would take too much memory.
fn check_tags(tags: &[Tag], frame_count: usize) -> Result<(), ArtErrorKind> {
    let mut total = 0;
    for tag in tags {
        total += tag.length(frame_count).max(1) as u64 * u64::from(tag.repeat.unwrap_or(1));
        if total > MAX_TAG_FRAMES {
            return Err(ArtErrorKind::Other(format!(
                "with \"{}\", its tags play more than the limit of {MAX_TAG_FRAMES} frames",
                tag.name
            )));
        }
    }
    Ok(())
}
