//! [`Image`] components in a save. Images share reels, and reels share sheets, so each of those is stored once, in a list. The
//! names here are part of the save format.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use runegrid_core::{Art, Cell, Color, Flip, Image, Picture, Rect, Reel, Vec2};
use runegrid_ecs::Registry;
use serde::{Deserialize, Serialize};

use crate::context::Context;
use crate::context::saves::sheets::{SheetCache, StoredSheet};

/// The name of the component in a save.
const NAME: &str = "runegrid/image";

#[derive(Serialize, Deserialize)]
struct StoredImage {
    /// The index of its reel.
    reel: usize,
    age: f64,
    size: Vec2,
    anchor: Vec2,
    flip: Flip,
    #[serde(default)]
    flips_about_anchor: bool,
    rotation: f32,
    tint: Color,
    z: i32,
    visible: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredArt {
    /// `sheet` is an index of the sheets.
    Picture {
        sheet: usize,
        source: Rect,
    },
    Cell(Cell),
}

#[derive(Serialize, Deserialize)]
struct StoredReel {
    /// Each frame, with the time in seconds at which it ends.
    frames: Vec<(StoredArt, f64)>,
    repeats: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredReels {
    sheets: Vec<StoredSheet>,
    reels: Vec<StoredReel>,
}

/// The reels of the images that have been stored so far.
#[derive(Default)]
pub(super) struct ReelList {
    reels: Vec<Reel>,
    indices: HashMap<ReelIdentity, usize>,
}

/// A key that is equal for a reel and its clones.
#[derive(PartialEq, Eq, Hash)]
struct ReelIdentity {
    frames_address: usize,
    repeats: bool,
}

impl ReelList {
    /// The index of `reel`, which is added if it is new.
    fn index_of(&mut self, reel: &Reel) -> usize {
        let identity =
            ReelIdentity { frames_address: reel.timeline().as_ptr().addr(), repeats: reel.repeats() };
        *self.indices.entry(identity).or_insert_with(|| {
            self.reels.push(reel.clone());
            self.reels.len() - 1
        })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.reels.is_empty()
    }

    pub(super) fn to_stored(&self, cache: &mut SheetCache, cx: &Context) -> StoredReels {
        let mut sheets = Vec::new();
        let mut sheet_indices = HashMap::new();
        let mut store_art = |art: &Art| match art {
            Art::Picture { sheet, source } => {
                let index = *sheet_indices.entry(Arc::as_ptr(sheet)).or_insert_with(|| {
                    sheets.push(cache.store(sheet, cx));
                    sheets.len() - 1
                });
                StoredArt::Picture { sheet: index, source: *source }
            }
            Art::Cell(cell) => StoredArt::Cell(*cell),
        };

        let mut reels = Vec::new();
        for reel in &self.reels {
            // The next run reads the files as they are now, where the old frames may lie elsewhere.
            let reel = cx.replacements.newest_reel(reel);
            let mut frames = Vec::new();
            for (art, end) in reel.timeline() {
                let new_art = cx.replacements.new_art(art);
                frames.push((store_art(new_art.as_ref().unwrap_or(art)), *end));
            }
            reels.push(StoredReel { frames, repeats: reel.repeats() });
        }
        StoredReels { sheets, reels }
    }
}

impl StoredReels {
    pub(super) fn load(self, cache: &mut SheetCache, cx: &Context) -> Result<Vec<Reel>, String> {
        let mut sheets = Vec::new();
        for sheet in self.sheets {
            sheets.push(cache.load(sheet, cx)?);
        }
        let mut reels = Vec::new();
        for reel in self.reels {
            let mut frames = Vec::new();
            for (art, end) in reel.frames {
                frames.push((art.load(&sheets)?, end));
            }
            reels.push(Reel::from_timeline(frames, reel.repeats));
        }
        Ok(reels)
    }
}

impl StoredArt {
    fn load(self, sheets: &[Arc<Picture>]) -> Result<Art, &'static str> {
        match self {
            Self::Picture { sheet, source } => {
                let sheet = sheets.get(sheet).ok_or("a frame has no sheet")?;
                Ok(Art::part(sheet, source))
            }
            Self::Cell(cell) => Ok(Art::Cell(cell)),
        }
    }
}

/// Lets `registry` store images, and returns the list that their reels will go to.
pub(super) fn register_for_storing(registry: &mut Registry) -> Rc<RefCell<ReelList>> {
    let list = Rc::default();
    register(registry, Rc::clone(&list));
    list
}

/// Lets `registry` load images that show these `reels`.
pub(super) fn register_for_loading(registry: &mut Registry, reels: Vec<Reel>) {
    let list = ReelList { reels, ..ReelList::default() };
    register(registry, Rc::new(RefCell::new(list)));
}

fn register(registry: &mut Registry, list: Rc<RefCell<ReelList>>) {
    let list_for_storing = Rc::clone(&list);
    let to_stored = move |image: &Image| {
        let Image { ref reel, age, size, anchor, flip, flips_about_anchor, rotation, tint, z, visible } =
            *image;
        let reel = list_for_storing.borrow_mut().index_of(reel);
        StoredImage { reel, age, size, anchor, flip, flips_about_anchor, rotation, tint, z, visible }
    };
    let from_stored = move |stored: StoredImage| {
        let StoredImage { reel, age, size, anchor, flip, flips_about_anchor, rotation, tint, z, visible } =
            stored;
        let reel = list.borrow().reels.get(reel).cloned().ok_or("it has no reel")?;
        Ok(Image { reel, age, size, anchor, flip, flips_about_anchor, rotation, tint, z, visible })
    };
    registry.stored_as(NAME, to_stored, from_stored);
}
