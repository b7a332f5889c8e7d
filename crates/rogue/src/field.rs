//! A value for each cell.

use std::ops::{Index, IndexMut};

use runegrid_core::{Point, Rect, Size};

/// A value for each cell of a grid, such as its tile. Indexing panics off the edge; [`get`](Self::get) does not.
///
/// ```
/// # use runegrid_rogue::Field;
/// let mut heights = Field::new((3, 2), 0);
/// heights[(2, 1)] = 7;
/// assert_eq!([heights.get((2, 1)), heights.get((3, 1))], [Some(&7), None]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(try_from = "Unchecked<T>"))]
pub struct Field<T> {
    size: Size,
    values: Vec<T>,
}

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
        (size.area() == values.len() as u64)
            .then_some(Self { size, values })
            .ok_or("a field has the wrong number of values")
    }
}

impl<T> Field<T> {
    /// `value` everywhere.
    pub fn new(size: impl Into<Size>, value: T) -> Self
    where
        T: Clone,
    {
        let size = size.into();
        Self { size, values: vec![value; size.area() as usize] }
    }

    /// What `value` gives for each cell, row by row.
    pub fn from_fn(size: impl Into<Size>, value: impl FnMut(Point) -> T) -> Self {
        let size = size.into();
        Self { size, values: Rect::from(size).points().map(value).collect() }
    }

    /// Its columns and rows.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The rectangle of all its cells.
    pub fn area(&self) -> Rect {
        self.size.into()
    }

    #[inline]
    fn place(&self, at: Point) -> Option<usize> {
        crate::is_on(self.size, at).then(|| at.y as usize * self.size.width as usize + at.x as usize)
    }

    /// The value at `at`, unless that is off the edge.
    #[inline]
    pub fn get(&self, at: impl Into<Point>) -> Option<&T> {
        self.values.get(self.place(at.into())?)
    }

    /// The same, to change.
    #[inline]
    pub fn get_mut(&mut self, at: impl Into<Point>) -> Option<&mut T> {
        self.place(at.into()).and_then(|place| self.values.get_mut(place))
    }

    /// Each cell with its value, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Point, &T)> {
        self.area().points().zip(&self.values)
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
