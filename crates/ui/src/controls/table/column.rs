//! A table's columns, and the order of its rows.

use std::cmp::Ordering;
use std::ops::Range;

use runegrid_core::{Align, Text};

use crate::Length;

type Comparison<'a> = Box<dyn Fn(usize, usize) -> Ordering + 'a>;

/// One column of a [`Table`](super::Table).
#[must_use = "a column does nothing until it is given to a table"]
pub struct Column<'a> {
    pub(super) title: &'a str,
    pub(super) text: Box<dyn Fn(usize) -> Text + 'a>,
    pub(super) width: Length,
    pub(super) align: Align,
    pub(super) compare: Option<Comparison<'a>>,
}

impl<'a> Column<'a> {
    /// A column in which `text` gives each row's cell. For colours, give a [`Text`].
    pub fn new<T: Into<Text>>(title: &'a str, text: impl Fn(usize) -> T + 'a) -> Self {
        Self {
            title,
            text: Box::new(move |row| text(row).into()),
            width: Length::Content,
            align: Align::Left,
            compare: None,
        }
    }

    /// Its width. Otherwise that grows to the widest cell that has shown.
    pub fn width(self, width: impl Into<Length>) -> Self {
        Self { width: width.into(), ..self }
    }

    /// Where its text stands.
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Lets the player sort by it, in the order of each row's `key`. What has no order, as NaN has none, comes last.
    pub fn sorted_by<K: PartialOrd>(self, key: impl Fn(usize) -> K + 'a) -> Self {
        let compare = move |one, other| {
            let (one, other, is_odd) = (key(one), key(other), |key: &K| key.partial_cmp(key).is_none());
            one.partial_cmp(&other).unwrap_or_else(|| is_odd(&one).cmp(&is_odd(&other)))
        };
        Self { compare: Some(Box::new(compare)), ..self }
    }
}

/// Which row shows at each place. The author's own data is never moved.
#[derive(Debug, Default)]
pub(super) struct Order {
    /// The column, and whether it is descending.
    pub(super) by: Option<(usize, bool)>,
    rows: Vec<usize>,
    /// The place of each row.
    places: Vec<usize>,
    sorted_as: Option<((usize, bool), u64)>,
}

impl Order {
    /// Sorts if it must: when the column, the count or `version` has changed, or the rows that show are out of order.
    pub(super) fn update(&mut self, columns: &[Column], count: usize, version: u64, shown: Range<usize>) {
        let sorting =
            self.by.and_then(|(column, descends)| Some((columns.get(column)?.compare.as_ref()?, descends)));
        let Some((compare, descends)) = sorting else { return *self = Self::default() };
        let compare = |one: &usize, other: &usize| {
            if descends { compare(*other, *one) } else { compare(*one, *other) }.then(one.cmp(other))
        };
        let wanted = self.by.map(|by| (by, version));
        let near =
            || &self.rows[shown.start.min(count).saturating_sub(1)..shown.end.saturating_add(1).min(count)];
        if self.rows.len() == count
            && self.sorted_as == wanted
            && near().is_sorted_by(|one, other| compare(one, other).is_le())
        {
            return;
        }
        // From the order that there is, which is usually nearly right.
        self.rows.retain(|&row| row < count);
        self.rows.extend(self.rows.len()..count);
        self.rows.sort_by(compare);
        self.places.resize(count, 0);
        self.rows.iter().enumerate().for_each(|(place, &row)| self.places[row] = place);
        self.sorted_as = wanted;
    }

    pub(super) fn row_at(&self, place: usize) -> usize {
        self.rows.get(place).copied().unwrap_or(place)
    }

    pub(super) fn place_of(&self, row: usize) -> usize {
        self.places.get(row).copied().unwrap_or(row)
    }
}
