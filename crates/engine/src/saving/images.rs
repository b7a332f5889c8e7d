//! [`Image`] components in a save. Images share reels, and reels share sheets, so each of those is stored once, in a list.
//! The names here are a file format.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use runegrid_core::{Art, Assets, Cell, Color, Flip, Image, Picture, Rect, Reel, Vec2};
use runegrid_ecs::Registry;
use serde::{Deserialize, Serialize};

use crate::context::saves::sheets::{NamedSheets, StoredSheet};

const NAME: &str = "runegrid/image";

#[derive(Serialize, Deserialize)]
struct StoredImage {
    /// Its place among the reels.
    reel: usize,
    age: f64,
    size: Vec2,
    anchor: Vec2,
    flip: Flip,
    rotation: f32,
    tint: Color,
    z: i32,
    visible: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredArt {
    /// `sheet` is a place among the sheets.
    Picture {
        sheet: usize,
        source: Rect,
    },
    Cell(Cell),
}

#[derive(Serialize, Deserialize)]
struct StoredReel {
    /// Each with the seconds at which it ends.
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
    /// By the address of a reel's frames, and whether it repeats.
    places: HashMap<(usize, bool), usize>,
}

impl ReelList {
    fn place_of(&mut self, reel: &Reel) -> usize {
        let key = (reel.timeline().as_ptr().addr(), reel.repeats());
        *self.places.entry(key).or_insert_with(|| {
            self.reels.push(reel.clone());
            self.reels.len() - 1
        })
    }

    /// It gives nothing for a world that has no image.
    pub(super) fn stored(&self, named: &mut NamedSheets, assets: &dyn Assets) -> Option<StoredReels> {
        if self.reels.is_empty() {
            return None;
        }
        let mut sheets = Vec::new();
        let mut places = HashMap::new();
        let mut store_art = |art: &Art| match art {
            Art::Picture { sheet, source } => {
                let place = *places.entry(Arc::as_ptr(sheet)).or_insert_with(|| {
                    sheets.push(named.store(sheet, assets));
                    sheets.len() - 1
                });
                StoredArt::Picture { sheet: place, source: *source }
            }
            Art::Cell(cell) => StoredArt::Cell(*cell),
        };
        let mut reels = Vec::new();
        for reel in &self.reels {
            let frames = reel.timeline().iter().map(|(art, end)| (store_art(art), *end)).collect();
            reels.push(StoredReel { frames, repeats: reel.repeats() });
        }
        Some(StoredReels { sheets, reels })
    }
}

impl StoredReels {
    pub(super) fn load(self, named: &mut NamedSheets, assets: &dyn Assets) -> Result<Vec<Reel>, String> {
        let mut sheets = Vec::new();
        for sheet in self.sheets {
            sheets.push(named.load(sheet, assets)?);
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
                Ok(Art::part(sheets.get(sheet).ok_or("a frame has no sheet")?, source))
            }
            Self::Cell(cell) => Ok(Art::Cell(cell)),
        }
    }
}

/// Lets `registry` store images, and gives the list that their reels will go to.
pub(super) fn register_for_storing(registry: &mut Registry) -> Rc<RefCell<ReelList>> {
    let reels = Rc::default();
    register(registry, Rc::clone(&reels));
    reels
}

/// Lets `registry` load images that show these `reels`.
pub(super) fn register_for_loading(registry: &mut Registry, reels: Vec<Reel>) {
    register(registry, Rc::new(RefCell::new(ReelList { reels, ..ReelList::default() })));
}

fn register(registry: &mut Registry, list: Rc<RefCell<ReelList>>) {
    let storing = Rc::clone(&list);
    let to_stored = move |image: &Image| {
        let Image { ref reel, age, size, anchor, flip, rotation, tint, z, visible } = *image;
        let reel = storing.borrow_mut().place_of(reel);
        StoredImage { reel, age, size, anchor, flip, rotation, tint, z, visible }
    };
    let from_stored = move |stored: StoredImage| {
        let StoredImage { reel, age, size, anchor, flip, rotation, tint, z, visible } = stored;
        let reel = list.borrow().reels.get(reel).cloned().ok_or("it has no reel")?;
        Ok(Image { reel, age, size, anchor, flip, rotation, tint, z, visible })
    };
    registry.stored_as(NAME, to_stored, from_stored);
}
