//! The loaders of pictures and sheets.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Weak};

use runegrid_art::{ArtError, Sheet, reload_picture};
use runegrid_core::text::Printable;
use runegrid_core::{Art, Image, Picture, PictureSource, Rect, Vec2};

use super::Lifetime;
use super::replacements::{NewReel, ReelId, Replacement};
use crate::context::Context;

impl Context {
    /// Loads a picture, which is replaced whenever its file is saved.
    pub(crate) fn load_live_picture(&self, source: PictureSource) -> Result<Arc<Picture>, ArtError> {
        let reloader = &self.host.reloader;
        let loaded = reloader.load(&self.assets, |assets| reload_picture(&*assets, &source));
        let picture = Arc::new(loaded.outcome?);
        let Some(reading) = loaded.reading else { return Ok(picture) };

        let old = Arc::downgrade(&picture);
        let old_area = picture.area();
        reloader.add(reading, None, lifetime_of(old.clone()), move |cx| {
            let new = Arc::new(reload_picture(&*cx.assets, &source)?);
            // The whole picture may have another size now.
            let parts = HashMap::from([(old_area, new.area())]);
            cx.replacements.set(Replacement { old: old.clone(), new, parts, reels: HashMap::new() });
            Ok(())
        });
        Ok(picture)
    }

    /// Loads a sheet, whose frames and reels are replaced whenever one of its files is saved.
    pub(crate) fn load_live_sheet(&self, path: &Path) -> Result<Sheet, ArtError> {
        let reloader = &self.host.reloader;
        let loaded = reloader.load(&self.assets, |assets| Sheet::load(&*assets, path));
        let sheet = loaded.outcome?;
        let Some(reading) = loaded.reading else { return Ok(sheet) };

        let old = OldSheet::of(&sheet);
        let path = path.to_owned();
        reloader.add(reading, None, lifetime_of(old.picture.clone()), move |cx| {
            let new = Sheet::load(&*cx.assets, &path)?;
            cx.replacements.set(old.replaced_by(&new));
            Ok(())
        });
        Ok(sheet)
    }
}

fn lifetime_of(picture: Weak<Picture>) -> Lifetime {
    Lifetime::While(Box::new(move || picture.strong_count() > 0))
}

/// What is needed to recognise the art of a sheet, without keeping it in memory once the game has dropped it.
struct OldSheet {
    picture: Weak<Picture>,
    frames: Vec<Rect>,
    reels: Vec<OldReel>,
}

struct OldReel {
    /// `None` for the reel of all the frames.
    tag: Option<String>,
    id: ReelId,
    anchor: Vec2,
    repeats: bool,
}

impl OldSheet {
    fn of(sheet: &Sheet) -> Self {
        let mut tags = vec![None];
        tags.extend(sheet.tags().iter().map(|tag| Some(tag.name.clone())));
        let mut reels = Vec::new();
        for tag in tags {
            if let Some(Image { reel, anchor, .. }) = image_of(sheet, tag.as_deref()) {
                reels.push(OldReel { tag, id: ReelId::of(&reel), anchor, repeats: reel.repeats() });
            }
        }
        let (picture, frames) = frames_of(sheet);
        Self { picture: Arc::downgrade(&picture), frames, reels }
    }

    fn replaced_by(&self, sheet: &Sheet) -> Replacement {
        let (new, new_frames) = frames_of(sheet);
        let mut parts = HashMap::new();
        for (index, &frame) in self.frames.iter().enumerate() {
            // The last frame stands in for those that have been deleted.
            parts.insert(frame, new_frames[index.min(new_frames.len() - 1)]);
        }

        let mut reels = HashMap::new();
        for old in &self.reels {
            if let Some(Image { reel, anchor, .. }) = image_of(sheet, old.tag.as_deref()) {
                reels.insert(
                    old.id,
                    NewReel { reel, anchor, old_anchor: old.anchor, old_repeats: old.repeats },
                );
            } else if let Some(tag) = &old.tag {
                let file = Printable(sheet.path().display());
                log::warn!(target: "assets", "{file}: the tag \"{}\" has gone", Printable(tag));
            }
        }
        Replacement { old: self.picture.clone(), new, parts, reels }
    }
}

/// An image that plays `tag`, or with none all the frames. It is `None` if the sheet cannot play that tag.
fn image_of(sheet: &Sheet, tag: Option<&str>) -> Option<Image> {
    match tag {
        Some(tag) => sheet.image(tag, Vec2::ONE).ok(),
        None => Some(Image::new(sheet.all_frames().clone(), Vec2::ONE)),
    }
}

/// The one picture that holds all of a sheet's frames, and where each is in it.
fn frames_of(sheet: &Sheet) -> (Arc<Picture>, Vec<Rect>) {
    let mut picture = None;
    let mut frames = Vec::new();
    for index in 0..sheet.frame_count() {
        if let Some(Art::Picture { sheet, source }) = sheet.frame(index) {
            picture = Some(sheet);
            frames.push(source);
        }
    }
    (picture.expect("a sheet has at least one frame"), frames)
}
