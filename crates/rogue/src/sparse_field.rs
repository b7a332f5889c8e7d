//! A value for each cell, for a search that may reach only a small part of a huge map.

use runegrid_core::{Point, Size};

use crate::field::is_within;

const CHUNK_SIDE: usize = 64;

/// A square of values, row by row.
type Chunk<T> = [[T; CHUNK_SIDE]; CHUNK_SIDE];

/// Like a [`Field`](crate::Field), but it is cut into chunks, each of which is allocated when it is first written to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SparseField<T> {
    size: Size,
    /// The value of a cell that has not been set.
    blank: T,
    chunks_across: usize,
    /// The chunks, row by row.
    chunks: Vec<Option<Box<Chunk<T>>>>,
}

/// Where the value of a cell is kept.
struct Place {
    chunk: usize,
    row: usize,
    column: usize,
}

impl<T: Copy> SparseField<T> {
    pub(crate) fn new(size: Size, blank: T) -> Self {
        let chunks_along = |cells: i32| (cells.max(0) as usize).div_ceil(CHUNK_SIDE);
        let chunks_across = chunks_along(size.width);
        Self { size, blank, chunks_across, chunks: vec![None; chunks_across * chunks_along(size.height)] }
    }

    /// Returns the value at `at`, or `None` off the edge of the field.
    #[inline]
    pub(crate) fn get(&self, at: Point) -> Option<T> {
        if !is_within(self.size, at) {
            return None;
        }
        let place = self.place_of(at);
        match &self.chunks[place.chunk] {
            Some(chunk) => Some(chunk[place.row][place.column]),
            None => Some(self.blank),
        }
    }

    /// Sets the value at `at`, which must be on the field.
    #[inline]
    pub(crate) fn set(&mut self, at: Point, value: T) {
        *self.value_mut(at) = value;
    }

    /// Sets the value at `at`, which must be on the field, if that lowers it. Returns whether it did.
    #[inline]
    pub(crate) fn lower(&mut self, at: Point, value: T) -> bool
    where
        T: Ord,
    {
        let known = self.value_mut(at);
        let is_lower = value < *known;
        if is_lower {
            *known = value;
        }
        is_lower
    }

    #[inline]
    fn value_mut(&mut self, at: Point) -> &mut T {
        let place = self.place_of(at);
        let chunk = self.chunks[place.chunk].get_or_insert_with(|| new_chunk(self.blank));
        &mut chunk[place.row][place.column]
    }

    /// Returns the indices of the `steps` from `at` that lead to a cell of the field whose value `is_wanted`.
    ///
    /// Away from the edges of chunks this takes no branch for each step, which the processor could not predict.
    #[inline]
    pub(crate) fn find_steps(
        &self,
        at: Point,
        steps: &[Point; 8],
        is_wanted: impl Fn(T) -> bool,
    ) -> StepIndices {
        let mut found = StepIndices(0);
        if let Some(rows) = self.around(at) {
            for (index, step) in steps.iter().enumerate() {
                let value = rows[(step.y + 1) as usize][(step.x + 1) as usize];
                found.insert_if(is_wanted(value), index);
            }
        } else {
            for (index, &step) in steps.iter().enumerate() {
                found.insert_if(self.get(at + step).is_some_and(&is_wanted), index);
            }
        }
        found
    }

    /// The three by three values round `at`, if they are all on the field and in one chunk that has been written to.
    #[inline]
    fn around(&self, at: Point) -> Option<[&[T; 3]; 3]> {
        let top_left = Point::new(at.x - 1, at.y - 1);
        let bottom_right = Point::new(at.x + 1, at.y + 1);
        if !is_within(self.size, top_left) || !is_within(self.size, bottom_right) {
            return None;
        }
        let Place { chunk, row, column } = self.place_of(top_left);
        let [top, middle, bottom] = self.chunks[chunk].as_ref()?[row..].first_chunk()?;
        Some([top[column..].first_chunk()?, middle[column..].first_chunk()?, bottom[column..].first_chunk()?])
    }

    #[inline]
    fn place_of(&self, at: Point) -> Place {
        let x = at.x as u32 as usize;
        let y = at.y as u32 as usize;
        Place {
            chunk: y / CHUNK_SIDE * self.chunks_across + x / CHUNK_SIDE,
            row: y % CHUNK_SIDE,
            column: x % CHUNK_SIDE,
        }
    }
}

#[cold]
fn new_chunk<T: Copy>(blank: T) -> Box<Chunk<T>> {
    Box::new([[blank; CHUNK_SIDE]; CHUNK_SIDE])
}

/// A set of indices into an array of eight steps, with a bit for each. It yields them from the lowest.
pub(crate) struct StepIndices(u8);

impl StepIndices {
    #[inline]
    fn insert_if(&mut self, condition: bool, index: usize) {
        if condition {
            self.0 |= 1 << index;
        }
    }
}

impl Iterator for StepIndices {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let lowest = self.0.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(lowest as usize)
    }
}
