//! The art that is drawn in place of art whose file has been saved.
//!
//! A game keeps its pictures and reels anywhere, and they cannot change. So they stay as they are, and are replaced as they are
//! drawn.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, Weak};

use runegrid_core::{Art, Image, Picture, Rect, Reel, Sprite, Vec2};

#[derive(Default)]
pub(crate) struct Replacements {
    by_old_address: HashMap<*const Picture, Replacement>,
}

/// The newest version of a picture, or of a sheet's picture and its reels.
pub(crate) struct Replacement {
    /// This keeps the address of the old picture from being given to another.
    #[cfg_attr(not(feature = "art"), expect(dead_code, reason = "only art is replaced"))]
    pub(crate) old: Weak<Picture>,
    pub(crate) new: Arc<Picture>,
    /// Where some parts of the old picture are in the new one. Any other part is where it was.
    pub(crate) parts: HashMap<Rect, Rect>,
    pub(crate) reels: HashMap<ReelId, NewReel>,
}

/// A key that is equal for a reel and its clones, and does not keep them alive.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct ReelId {
    frames_address: usize,
}

impl ReelId {
    pub(crate) fn of(reel: &Reel) -> Self {
        Self { frames_address: reel.timeline().as_ptr().addr() }
    }
}

/// The newest version of a reel. What the game has changed since the sheet gave it the old one stays as the game has it.
pub(crate) struct NewReel {
    pub(crate) reel: Reel,
    pub(crate) anchor: Vec2,
    pub(crate) old_anchor: Vec2,
    pub(crate) old_repeats: bool,
}

impl Replacements {
    #[cfg(feature = "art")]
    pub(crate) fn set(&mut self, replacement: Replacement) {
        self.by_old_address.retain(|_, known| known.old.strong_count() > 0);
        self.by_old_address.insert(replacement.old.as_ptr(), replacement);
    }

    /// The replacement for `picture`, if its file has been saved since it was loaded.
    pub(crate) fn of(&self, picture: &Arc<Picture>) -> Option<&Replacement> {
        self.by_old_address.get(&Arc::as_ptr(picture))
    }

    /// Whether `picture` is the newest version of another.
    #[cfg(feature = "serde")]
    pub(crate) fn is_replacement(&self, picture: &Arc<Picture>) -> bool {
        self.by_old_address.values().any(|replacement| Arc::ptr_eq(&replacement.new, picture))
    }

    /// `image` as it is shown: with the newest version of its reel.
    pub(crate) fn newest<'a>(&self, image: &'a Image) -> Cow<'a, Image> {
        let Some(new) = self.new_reel(&image.reel) else { return Cow::Borrowed(image) };
        let anchor = if image.anchor == new.old_anchor { new.anchor } else { image.anchor };
        Cow::Owned(Image { reel: self.newest_reel(&image.reel), anchor, ..*image })
    }

    pub(crate) fn newest_reel(&self, reel: &Reel) -> Reel {
        let Some(new) = self.new_reel(reel) else { return reel.clone() };
        let is_made_once = new.old_repeats && !reel.repeats();
        if is_made_once { new.reel.clone().once() } else { new.reel.clone() }
    }

    /// What is drawn in place of `art`, if its picture has been replaced.
    pub(crate) fn new_art(&self, art: &Art) -> Option<Art> {
        let Art::Picture { sheet, source } = art else { return None };
        let replacement = self.of(sheet)?;
        let source = replacement.parts.get(source).unwrap_or(source);
        Some(Art::part(&replacement.new, *source))
    }

    fn new_reel(&self, reel: &Reel) -> Option<&NewReel> {
        if self.by_old_address.is_empty() {
            return None;
        }
        let (Art::Picture { sheet, .. }, _end) = reel.timeline().first()? else { return None };
        self.of(sheet)?.reels.get(&ReelId::of(reel))
    }

    /// Makes each sprite show the newest version of its picture.
    pub(crate) fn update_sprites(&self, sprites: &mut [Sprite]) {
        if self.by_old_address.is_empty() {
            return;
        }
        for sprite in sprites {
            if let Some(art) = self.new_art(&sprite.art) {
                sprite.art = art;
            }
        }
    }
}
