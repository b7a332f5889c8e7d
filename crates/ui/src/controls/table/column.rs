//! A table's columns.

use std::cmp::Ordering;

use runegrid_core::{Align, Text, text};

use crate::{Length, Track};

/// The columns that a cell has besides its text: one of margin at each side.
const MARGINS: i32 = 2;
/// The columns after a title for a space and the arrow that shows the sorting.
const ARROW_WIDTH: i32 = 2;

/// Compares two rows, by their indices.
pub(super) type Comparison<'a> = Box<dyn Fn(usize, usize) -> Ordering + 'a>;

/// One column of a [`Table`](super::Table): a title, and a function that returns the text of each row's cell.
///
/// The player can sort by a column only if it has [`sorted_by`](Self::sorted_by). That takes a key of its own, so numbers
/// sort as numbers whatever their text is.
///
/// ```
/// use runegrid::prelude::*;
///
/// let prices = [120, 9];
/// let mut selected = None;
/// let scene = with_ui(move |ui, _| {
///     let price = Column::new("Price", |row| format!("{} g", prices[row]))
///         .align(Align::Right)
///         .sorted_by(|row| prices[row]);
///     Table::new("Shop", prices.len(), &mut selected).column(price).show(ui.plain());
/// });
/// let mut game = Harness::with_size(scene, (10, 3));
/// assert_eq!(game.click_on("Price").rows(), [" Price ▲", "     9 g", "   120 g"]);
/// ```
#[must_use = "a column does nothing until it is given to a table"]
pub struct Column<'a> {
    pub(super) title: &'a str,
    pub(super) text: Box<dyn Fn(usize) -> Text + 'a>,
    width: Length,
    pub(super) align: Align,
    pub(super) compare: Option<Comparison<'a>>,
}

impl<'a> Column<'a> {
    /// A column in which `text` returns the cell of each row, by its index. For colours, give a [`Text`].
    pub fn new<T: Into<Text>>(title: &'a str, text: impl Fn(usize) -> T + 'a) -> Self {
        Self {
            title,
            text: Box::new(move |row| text(row).into()),
            width: Length::Content,
            align: Align::Left,
            compare: None,
        }
    }

    /// Sets the width of the column's text. By default it grows to fit the widest cell shown so far.
    pub fn width(self, width: impl Into<Length>) -> Self {
        Self { width: width.into(), ..self }
    }

    /// Sets where the title and the text stand in the column.
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Lets the player sort by the column, in the order of each row's `key`. An unordered key, such as NaN, counts as the
    /// greatest.
    pub fn sorted_by<K: PartialOrd>(self, key: impl Fn(usize) -> K + 'a) -> Self {
        let compare = move |one, other| compare_keys(&key(one), &key(other));
        Self { compare: Some(Box::new(compare)), ..self }
    }

    pub(super) fn is_sortable(&self) -> bool {
        self.compare.is_some()
    }

    /// The room that the column asks for, with its margins, when its text is up to `text_width` wide.
    pub(super) fn track(&self, text_width: i32) -> Track {
        let arrow_width = if self.is_sortable() { ARROW_WIDTH } else { 0 };
        let title_width = text::width(self.title).saturating_add(arrow_width);
        let preferred = title_width.max(text_width).saturating_add(MARGINS);
        match self.width {
            Length::Fixed(cells) => {
                Track { length: Length::Fixed(cells.saturating_add(MARGINS)), preferred, min: 0 }
            }
            Length::Content => Track::content(preferred),
            Length::Share(_) => {
                Track { length: self.width, preferred, min: title_width.saturating_add(MARGINS) }
            }
        }
    }
}

fn compare_keys<K: PartialOrd>(one: &K, other: &K) -> Ordering {
    let is_unordered = |key: &K| key.partial_cmp(key).is_none();
    one.partial_cmp(other).unwrap_or_else(|| is_unordered(one).cmp(&is_unordered(other)))
}
