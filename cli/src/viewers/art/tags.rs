//! A sprite sheet, of which the art viewer plays all the frames or one tag.

use runegrid::Result;
use runegrid::art::Sheet;
use runegrid::prelude::*;
use runegrid::text::Printable;

use crate::files::sheet;
use crate::output::counted;

pub struct Tags {
    pub sheet: Sheet,
    /// The index of the tag that plays, or `None` for all the frames.
    tag: Option<usize>,
    /// The index of each frame that plays, in order.
    order: Vec<usize>,
}

impl Tags {
    pub fn new(sheet: Sheet, tag: Option<&str>) -> Result<Self> {
        let order = sheet::play_order(&sheet, tag)?;
        let tag = sheet.tags().iter().position(|known| Some(known.name.as_str()) == tag);
        Ok(Self { sheet, tag, order })
    }

    /// Moves on by `steps` tags, or back if that is negative. Between the last and the first, all the frames play.
    pub fn step(&mut self, steps: i32) {
        let tags = self.sheet.tags();
        let position = self.tag.unwrap_or(tags.len()) as i32;
        let position = (position + steps).rem_euclid(tags.len() as i32 + 1) as usize;
        self.tag = (position < tags.len()).then_some(position);
        // A tag whose frames were left out of an export has nothing to play.
        self.order = sheet::play_order(&self.sheet, self.tag_name()).unwrap_or_default();
    }

    fn tag_name(&self) -> Option<&str> {
        Some(&self.sheet.tags()[self.tag?].name)
    }

    /// An animation of empty frames, which show for as long as those that play.
    pub fn timing(&self) -> Animation {
        Animation::timed(
            self.order.iter().map(|&index| (Surface::default(), sheet::seconds_of(&self.sheet, index))),
        )
    }

    /// The index in the sheet of the frame that plays at this `step` of the [`timing`](Self::timing).
    pub fn frame_at(&self, step: usize) -> Option<usize> {
        self.order.get(step).copied()
    }

    /// The art of `part` of the frame that plays at `step`.
    pub fn part(&self, step: usize, part: Rect) -> Option<Art> {
        let Art::Picture { sheet, source } = self.sheet.frame(self.frame_at(step)?)? else { return None };
        Some(Art::part(&sheet, Rect::at(source.corner() + part.corner(), part.size())))
    }

    /// Returns such as "tag run 2/5", or "5 tags" while all the frames play.
    pub fn status(&self) -> Option<String> {
        let count = self.sheet.tags().len();
        match self.tag {
            Some(index) => Some(format!("tag {} {}/{count}", Printable(self.tag_name()?), index + 1)),
            None if count > 0 => Some(counted(count, "tag")),
            None => None,
        }
    }
}
