//! The order of a table's rows.

use std::ops::Range;

use super::column::Column;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Ascending,
    Descending,
}

/// What the player has chosen to sort by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Sort {
    pub(super) column: usize,
    pub(super) direction: Direction,
}

/// Which row shows at each position. A row is an index into the caller's data, which is never moved.
#[derive(Debug, Default)]
pub(super) struct Order {
    pub(super) sort: Option<Sort>,
    /// The row at each position. It is empty while the table is unsorted.
    rows: Vec<usize>,
    /// The position of each row.
    positions: Vec<usize>,
    /// What `rows` was sorted by, and the version of the data then.
    applied_sort: Option<Sort>,
    applied_version: u64,
}

impl Order {
    /// Sorts by `column`, or reverses the direction if the table is already sorted by it.
    pub(super) fn toggle(&mut self, column: usize) {
        let ascending = Sort { column, direction: Direction::Ascending };
        let descending = Sort { column, direction: Direction::Descending };
        self.sort = Some(if self.sort == Some(ascending) { descending } else { ascending });
    }

    /// Sorts if it must: when the sort, the count or `version` has changed, or the rows at the `visible` positions are
    /// out of order.
    pub(super) fn update(&mut self, columns: &[Column], count: usize, version: u64, visible: Range<usize>) {
        let Some(sort) = self.sort else { return };
        let Some(Column { compare: Some(compare), .. }) = columns.get(sort.column) else {
            *self = Self::default();
            return;
        };
        let compare_rows = |&one: &usize, &other: &usize| {
            let by_key = match sort.direction {
                Direction::Ascending => compare(one, other),
                Direction::Descending => compare(other, one),
            };
            by_key.then(one.cmp(&other))
        };

        let is_unchanged =
            self.rows.len() == count && self.applied_sort == Some(sort) && self.applied_version == version;
        if is_unchanged {
            // One extra row at each end checks that the first and last visible rows are in the right place.
            let start = visible.start.min(count).saturating_sub(1);
            let end = visible.end.saturating_add(1).min(count);
            if self.rows[start..end].is_sorted_by(|one, other| compare_rows(one, other).is_le()) {
                return;
            }
        }

        // The sort starts from the current order, which is usually nearly right.
        self.rows.retain(|&row| row < count);
        self.rows.extend(self.rows.len()..count);
        self.rows.sort_by(compare_rows);
        self.positions.resize(count, 0);
        for (position, &row) in self.rows.iter().enumerate() {
            self.positions[row] = position;
        }
        self.applied_sort = Some(sort);
        self.applied_version = version;
    }

    pub(super) fn row_at(&self, position: usize) -> usize {
        self.rows.get(position).copied().unwrap_or(position)
    }

    pub(super) fn position_of(&self, row: usize) -> usize {
        self.positions.get(row).copied().unwrap_or(row)
    }
}
