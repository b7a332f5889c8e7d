//! Sharing out room along one axis.

use std::ops::Range;

use super::{Length, MAX_LENGTH};

/// The number of bits in the highest level, at which a share gets the greatest possible length. See [`Track::size_at`].
const LEVEL_BITS: u32 = 26;

/// The room that a control, a column or a row asks for along one axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Track {
    /// The rule by which the track is sized.
    pub length: Length,
    /// The cells that its content would like.
    pub preferred: i32,
    /// The cells that its content can be squeezed to.
    pub min: i32,
}

impl Track {
    /// A track for content of `cells`, which cannot be squeezed.
    pub const fn content(cells: i32) -> Self {
        Self { length: Length::Content, preferred: cells, min: cells }
    }

    /// A track that takes one share of the spare room.
    pub const fn share(preferred: i32, min: i32) -> Self {
        Self { length: Length::Share(1), preferred, min }
    }

    /// Where each of `tracks` lies in `room`, with `gap` cells between neighbours. None gets less than its minimum, so
    /// they may reach past the end.
    ///
    /// ```
    /// use runegrid::prelude::*;
    /// use runegrid::ui::Track;
    ///
    /// let lengths = [Length::Fixed(4), Length::Share(1), Length::Share(2)];
    /// let tracks = lengths.map(|length| Track { length, ..Track::default() });
    /// assert_eq!(Track::divide(&tracks, 15, 1), [0..4, 5..8, 9..15]);
    /// ```
    pub fn divide(tracks: &[Self], room: i32, gap: i32) -> Vec<Range<i32>> {
        let gap = i64::from(gap);
        let room = i64::from(room) - gap * (tracks.len() as i64 - 1);
        let max_weight = tracks.iter().map(|track| track.length.weight()).max().unwrap_or(0).max(1);
        let total_at = |level| tracks.iter().map(|track| track.size_at(level, max_weight)).sum::<i64>();

        // A binary search for the highest level at which they all fit.
        let mut level = 0;
        for bit in (0..LEVEL_BITS).rev() {
            let higher = level + (1 << bit);
            if total_at(higher) <= room {
                level = higher;
            }
        }

        // The cells that are left over go to the first tracks that would grow at the next level.
        let mut spare = room - total_at(level);
        let mut start = 0;
        let mut spans = Vec::with_capacity(tracks.len());
        for track in tracks {
            let size = track.size_at(level, max_weight);
            let growth = track.size_at(level + 1, max_weight) - size;
            let extra = growth.min(spare).max(0);
            spare -= extra;

            let end = capped(start + size + extra);
            spans.push(capped(start)..end);
            start = i64::from(end) + gap;
        }
        spans
    }

    /// The track's size at `level`, a single number that all tracks grow with. As the level rises to [`MAX_LENGTH`],
    /// content grows to its preferred size. Above that, shares grow in proportion to their weights.
    fn size_at(self, level: i64, max_weight: i64) -> i64 {
        let min = i64::from(self.min_cells());
        match self.length.weight() {
            0 => level.clamp(min, self.preferred_cells().into()),
            weight => ((level - i64::from(MAX_LENGTH)) * weight / max_weight).max(min),
        }
    }

    /// What `tracks` ask for together, with `gap` between neighbours and `padding` at each end.
    pub(super) fn sum(tracks: &[Self], gap: i32, padding: i32) -> Self {
        let total_weight: i64 = tracks.iter().map(|track| track.length.weight()).sum();
        let mut min = 0;
        let mut unshared = 0;
        // The smallest total for the shares that gives each of them its preferred size.
        let mut shared = 0;
        for track in tracks {
            min += i64::from(track.min_cells());
            let preferred = i64::from(track.preferred_cells());
            match track.length.weight() {
                0 => unshared += preferred,
                weight => shared = shared.max((preferred * total_weight + weight - 1) / weight),
            }
        }

        let gaps = tracks.len().saturating_sub(1) as i64;
        let spacing = i64::from(gap) * gaps + 2 * i64::from(padding);
        Self {
            length: if total_weight > 0 { Length::Share(1) } else { Length::Content },
            preferred: capped(shared + unshared + spacing),
            min: capped(min + spacing),
        }
    }

    /// Grows so that it can hold `other` too, as a column of a grid holds each of its cells.
    pub(super) fn include(&mut self, other: Self) {
        self.min = self.min.max(other.min_cells());
        self.preferred = self.preferred.max(other.preferred_cells());
        if other.length.weight() > self.length.weight() {
            self.length = other.length;
        }
    }

    /// This track with `cells` more, for a caption or a frame.
    pub(crate) fn grown(self, cells: i32) -> Self {
        Self { preferred: self.preferred.saturating_add(cells), min: self.min.saturating_add(cells), ..self }
    }

    /// The fewest cells that the track may be given.
    pub(super) fn min_cells(self) -> i32 {
        let cells = match self.length {
            Length::Fixed(cells) => cells,
            Length::Content | Length::Share(_) => self.min.min(self.preferred),
        };
        cells.clamp(0, MAX_LENGTH)
    }

    /// The cells that the track would like to be given.
    pub(super) fn preferred_cells(self) -> i32 {
        let cells = match self.length {
            Length::Fixed(cells) => cells,
            Length::Content | Length::Share(_) => self.preferred,
        };
        cells.clamp(0, MAX_LENGTH)
    }
}

fn capped(cells: i64) -> i32 {
    cells.min(MAX_LENGTH.into()) as i32
}
