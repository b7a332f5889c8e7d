//! The parts of the screen that must be flattened again.

use std::ops::Range;

use runegrid_core::{Rect, Size};

/// A mask with a bit for each of these many strips covers a row of any width.
const STRIPS: i32 = u64::BITS as i32;

/// The damaged runs of each row. The screen is divided into upright strips, and a run is made of whole strips.
#[derive(Debug, Default)]
pub(super) struct Damage {
    size: Size,
    /// A strip is two to this power columns wide.
    strip_shift: u32,
    /// For each row, a bit for each strip that is damaged in it.
    rows: Vec<u64>,
}

impl Damage {
    /// Damage to the whole of a screen of `size`.
    pub(super) fn everywhere(size: Size) -> Self {
        let strip_width = (size.width as u32).div_ceil(STRIPS as u32).next_power_of_two();
        let mut damage = Self { size, strip_shift: strip_width.ilog2(), rows: vec![0; size.height as usize] };
        damage.add(size.into());
        damage
    }

    #[inline]
    pub(super) fn add(&mut self, area: Rect) {
        let area = area.intersection(self.size.into());
        if area.is_empty() {
            return;
        }
        let first = area.x >> self.strip_shift;
        let last = (area.right() - 1) >> self.strip_shift;
        let strips = (u64::MAX << first) & (u64::MAX >> (STRIPS - 1 - last));
        for y in area.rows() {
            self.rows[y as usize] |= strips;
        }
    }

    /// Removes the leftmost damaged run of row `y`, and returns its columns.
    #[inline]
    pub(super) fn take_run(&mut self, y: i32) -> Option<Range<i32>> {
        let strips = &mut self.rows[y as usize];
        if *strips == 0 {
            return None;
        }
        let first = strips.trailing_zeros();
        let end = first + (*strips >> first).trailing_ones();
        *strips &= u64::MAX.unbounded_shl(end);

        let start_column = (first << self.strip_shift) as i32;
        let end_column = (end << self.strip_shift) as i32;
        Some(start_column..end_column.min(self.size.width))
    }

    pub(super) fn clear_row(&mut self, y: i32) {
        self.rows[y as usize] = 0;
    }
}
