//! A value for each cell.

use std::ops::{Index, IndexMut};

use runegrid_core::{Point, Rect, Size};

/// A two-dimensional array, with a value for each cell of a grid: its tile, say, or whether it has been explored.
///
/// A field is indexed by a [`Point`] or by `(x, y)`. Indexing panics off the edge, so use [`get`](Self::get) for a cell
/// that may not be there, such as a neighbour or the cell under the mouse. A `Field<bool>` is a
/// [`GridMap`](crate::GridMap) with a wall wherever it is `true`. With the `saves` feature of `runegrid`, a field can be
/// saved if its values can.
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut tiles = Field::new((4, 2), '.');
/// tiles[(2, 1)] = '#';
/// assert_eq!(tiles.get((2, 1)), Some(&'#'));
/// assert_eq!(tiles.get((4, 1)), None);
///
/// for (at, tile) in tiles.iter_mut() {
///     if at.x == 0 {
///         *tile = '#';
///     }
/// }
/// let walls = tiles.map(|&tile| tile == '#');
/// assert!(walls.is_opaque(Point::new(0, 1)));
/// ```
#[doc(alias = "Grid", alias = "Array2D")]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(try_from = "Unchecked<T>"))]
pub struct Field<T> {
    size: Size,
    /// The values, row by row.
    values: Vec<T>,
}

impl<T> Field<T> {
    /// Makes a field with `value` in every cell.
    pub fn new(size: impl Into<Size>, value: T) -> Self
    where
        T: Clone,
    {
        let size = size.into();
        Self { size, values: vec![value; size.area() as usize] }
    }

    /// Makes a field by calling `value` for each cell, row by row.
    pub fn from_fn(size: impl Into<Size>, value: impl FnMut(Point) -> T) -> Self {
        let size = size.into();
        Self { size, values: Rect::from(size).points().map(value).collect() }
    }

    /// Returns how many columns and rows the field has.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Returns the rectangle of all the field's cells, whose corner is `(0, 0)`.
    #[doc(alias = "bounds", alias = "rect")]
    pub fn area(&self) -> Rect {
        self.size.into()
    }

    /// Returns the value at `at`, or `None` off the edge of the field.
    #[inline]
    pub fn get(&self, at: impl Into<Point>) -> Option<&T> {
        let index = self.index_of(at.into())?;
        self.values.get(index)
    }

    /// Returns a mutable reference to the value at `at`, or `None` off the edge of the field.
    #[inline]
    pub fn get_mut(&mut self, at: impl Into<Point>) -> Option<&mut T> {
        let index = self.index_of(at.into())?;
        self.values.get_mut(index)
    }

    /// Iterates over each cell with its value, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Point, &T)> {
        self.area().points().zip(&self.values)
    }

    /// Iterates over each cell with a mutable reference to its value, row by row.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Point, &mut T)> {
        self.area().points().zip(&mut self.values)
    }

    /// Sets every cell of the field to `value`.
    #[doc(alias = "clear")]
    pub fn fill(&mut self, value: T)
    where
        T: Clone,
    {
        self.values.fill(value);
    }

    /// Makes a field of the same size by calling `convert` with each value, row by row. To know the cell as well, use
    /// [`from_fn`](Self::from_fn).
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Field<U> {
        Field { size: self.size, values: self.values.iter().map(convert).collect() }
    }

    #[inline]
    fn index_of(&self, at: Point) -> Option<usize> {
        if !is_within(self.size, at) {
            return None;
        }
        Some(at.y as usize * self.size.width as usize + at.x as usize)
    }
}

impl<T, P: Into<Point>> Index<P> for Field<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, at: P) -> &T {
        self.get(at).expect("the cell is off the field")
    }
}

impl<T, P: Into<Point>> IndexMut<P> for Field<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, at: P) -> &mut T {
        self.get_mut(at).expect("the cell is off the field")
    }
}

/// Whether `at` is on a grid of `size`. A negative coordinate becomes a huge one, so two comparisons are enough.
#[inline]
pub(crate) fn is_within(size: Size, at: Point) -> bool {
    (at.x as u32) < size.width.max(0) as u32 && (at.y as u32) < size.height.max(0) as u32
}

/// A field as it is read from a save, whose size and values may not agree.
#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
struct Unchecked<T> {
    size: Size,
    values: Vec<T>,
}

#[cfg(feature = "serde")]
impl<T> TryFrom<Unchecked<T>> for Field<T> {
    type Error = &'static str;

    fn try_from(Unchecked { size, values }: Unchecked<T>) -> Result<Self, Self::Error> {
        if size.area() != values.len() as u64 {
            return Err("a field has the wrong number of values");
        }
        Ok(Self { size, values })
    }
}
