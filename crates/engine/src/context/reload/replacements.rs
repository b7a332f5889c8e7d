//! The art that is drawn in place of art whose file has been saved.
//!
//! A game keeps its pictures and reels anywhere, and they cannot change. So they stay as they are, and are replaced as they are
//! drawn.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use runegrid_core::{Art, Picture, Sprite};

#[derive(Default)]
pub(crate) struct Replacements {
    /// The key is the address of the old picture.
    pictures: HashMap<*const Picture, NewPicture>,
}

struct NewPicture {
    /// This keeps the address from being given to another picture.
    old: Weak<Picture>,
    new: Arc<Picture>,
}

impl Replacements {
    #[cfg(feature = "art")]
    pub(crate) fn set_picture(&mut self, old: Weak<Picture>, new: Arc<Picture>) {
        self.pictures.retain(|_, replacement| replacement.old.strong_count() > 0);
        self.pictures.insert(old.as_ptr(), NewPicture { old, new });
    }

    /// Makes each sprite show the newest version of its picture.
    pub(crate) fn update_sprites(&self, sprites: &mut [Sprite]) {
        if self.pictures.is_empty() {
            return;
        }
        for sprite in sprites {
            if let Art::Picture { sheet, source } = &sprite.art
                && let Some(NewPicture { new, .. }) = self.pictures.get(&Arc::as_ptr(sheet))
            {
                // The whole picture may have another size now.
                let source = if *source == sheet.area() { new.area() } else { *source };
                sprite.art = Art::part(new, source);
            }
        }
    }
}
