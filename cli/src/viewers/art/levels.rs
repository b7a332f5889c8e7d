//! A map, or the levels of a world one at a time, as the art viewer shows them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use runegrid::Result;
use runegrid::prelude::*;
use runegrid::text::Printable;
use runegrid::tiles::{MapWorld, TileObjects};

use crate::files::map_picture::{LargeMap, MapPicture};
use crate::output::counted;

pub struct Levels {
    path: PathBuf,
    world: MapWorld,
    index: usize,
    /// The current level, unless it could not be loaded.
    shown: Option<Shown>,
    warnings: Vec<String>,
}

enum Shown {
    Whole(Arc<Picture>),
    Large { map: Box<LargeMap>, drawn: Option<DrawnPart> },
}

/// The part of a large map that was last drawn, and at what size.
struct DrawnPart {
    part: Rect,
    size: Size,
    picture: Arc<Picture>,
}

impl Levels {
    /// Opens the level of this name, or else the first.
    pub fn load(path: &Path, level: Option<&str>) -> Result<Self> {
        let world = MapWorld::load(&Folder::default(), path)?;
        let index = match level {
            Some(name) => world.index_of(name)?,
            None => 0,
        };
        let mut levels = Self { path: path.to_owned(), world, index, shown: None, warnings: Vec::new() };
        levels.load_current()?;
        Ok(levels)
    }

    /// Moves on by `steps`, or back if that is negative, and goes round at the ends.
    pub fn step(&mut self, steps: i32) -> Result<()> {
        self.index = (self.index as i32 + steps).rem_euclid(self.count() as i32) as usize;
        self.load_current()
    }

    fn load_current(&mut self) -> Result<()> {
        self.shown = None;
        self.warnings.clear();
        let map = self.world.load_level(&Folder::default(), self.index)?;
        self.warnings = map.warnings.iter().map(ToString::to_string).collect();
        self.shown = Some(match MapPicture::new(map, TileObjects::Drawn, &self.path)? {
            MapPicture::Whole(picture) => Shown::Whole(Arc::new(picture)),
            MapPicture::Large(map) => Shown::Large { map, drawn: None },
        });
        Ok(())
    }

    pub fn count(&self) -> usize {
        self.world.levels().len()
    }

    /// The size of the current level, in pixels.
    pub fn size(&self) -> Size {
        match &self.shown {
            Some(Shown::Whole(picture)) => picture.size(),
            Some(Shown::Large { map, .. }) => map.size(),
            None => Size::default(),
        }
    }

    /// The art of `part` of the current level, with enough pixels to be shown at `size`.
    pub fn part(&mut self, part: Rect, size: Size) -> Option<Art> {
        match self.shown.as_mut()? {
            Shown::Whole(picture) => Some(Art::part(picture, part)),
            Shown::Large { map, drawn } => {
                drawn.take_if(|drawn| drawn.part != part || drawn.size != size);
                let draw = || DrawnPart { part, size, picture: Arc::new(map.draw(part, size)) };
                Some(Art::from(&drawn.get_or_insert_with(draw).picture))
            }
        }
    }

    /// Returns such as "Cave 2/7" and "1 warning".
    pub fn status(&self) -> Vec<String> {
        let mut parts = Vec::new();
        let levels = self.world.levels();
        if levels.len() > 1 {
            parts.push(format!(
                "{} {}/{}",
                Printable(&levels[self.index].name),
                self.index + 1,
                levels.len()
            ));
        }
        if !self.warnings.is_empty() {
            parts.push(counted(self.warnings.len(), "warning"));
        }
        parts
    }

    /// The names of the levels, and the warnings of the current one.
    pub fn about(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if !self.world.is_lone_map() {
            let names: Vec<&str> = self.world.levels().iter().map(|level| level.name.as_str()).collect();
            lines.push(format!("Levels: {}", Printable(names.join(", "))));
        }
        lines.extend_from_slice(&self.warnings);
        lines
    }
}
