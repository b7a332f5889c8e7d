//! A value for each cell, for a search that may reach only a small part of a huge map.

use runegrid_core::{Point, Size};

use crate::field::is_within;
use crate::map::neighbour;

const CHUNK_SIDE: usize = 64;

/// A square of values, row by row.
type Chunk<T> = [[T; CHUNK_SIDE]; CHUNK_SIDE];

/// Like a [`Field`](crate::Field), but it is cut into chunks, each of which is allocated when it is first written to.
#[derive(Clone, Debug, Default)]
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

    #[inline]
    fn value_mut(&mut self, at: Point) -> &mut T {
        let place = self.place_of(at);
        let chunk = self.chunks[place.chunk].get_or_insert_with(|| new_chunk(self.blank));
        &mut chunk[place.row][place.column]
    }

    /// Calls `visit` with each of the `steps` from `at` that leads to a cell of the field, and with that cell's value.
    #[inline(always)]
    pub(crate) fn visit_steps(
        &mut self,
        at: Point,
        steps: &[Point; 8],
        mut visit: impl FnMut(Point, &mut T),
    ) {
        let Place { chunk, row, column } = self.place_of(at);
        let inner = 1..CHUNK_SIDE - 1;
        let is_inland = inner.contains(&row)
            && inner.contains(&column)
            && is_within(self.size, neighbour(at, Point::new(1, 1)));
        if is_inland && let Some(chunk) = &mut self.chunks[chunk] {
            for &step in steps {
                let row = row.wrapping_add_signed(step.y as isize) % CHUNK_SIDE;
                let column = column.wrapping_add_signed(step.x as isize) % CHUNK_SIDE;
                visit(step, &mut chunk[row][column]);
            }
            return;
        }
        for &step in steps {
            let next = neighbour(at, step);
            if is_within(self.size, next) {
                visit(step, self.value_mut(next));
            }
        }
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

/// Which chunks have been allocated makes no difference.
impl<T: Copy + PartialEq> PartialEq for SparseField<T> {
    fn eq(&self, other: &Self) -> bool {
        let blank = [[self.blank; CHUNK_SIDE]; CHUNK_SIDE];
        let mut chunks = self.chunks.iter().zip(&other.chunks);
        self.size == other.size
            && chunks
                .all(|(own, other)| own.as_deref().unwrap_or(&blank) == other.as_deref().unwrap_or(&blank))
    }
}

impl<T: Copy + Eq> Eq for SparseField<T> {}

#[cold]
#[expect(clippy::unnecessary_box_returns, reason = "a chunk is too large to pass on the stack")]
fn new_chunk<T: Copy>(blank: T) -> Box<Chunk<T>> {
    Box::new([[blank; CHUNK_SIDE]; CHUNK_SIDE])
}
