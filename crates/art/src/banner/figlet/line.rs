//! Joining letters into a line.
//!
//! The rows of a letter should be equally long, but in many fonts they are not. As in `figlet`, the top row then gives the
//! width, and no row is padded.

use super::layout::{Fit, Layout};
use super::marks::Mark;

/// A narrower letter is never smushed, since it would vanish.
const MIN_SMUSHED_WIDTH: usize = 2;

/// A line of letters. Its marks are in the order of the text, so a line from right to left is mirrored until it is finished.
pub(super) struct Line {
    layout: Layout,
    spacing: usize,
    rows: Vec<Row>,
    last_letter_width: usize,
}

#[derive(Clone, Default)]
struct Row {
    marks: Vec<Mark>,
    /// The length of `marks` without their trailing spaces.
    solid_length: usize,
}

impl Line {
    pub(super) fn new(layout: Layout, height: usize, spacing: usize) -> Self {
        Self { layout, spacing, rows: vec![Row::default(); height], last_letter_width: 0 }
    }

    pub(super) fn longest_row(&self) -> usize {
        self.rows.iter().map(|row| row.marks.len()).max().unwrap_or(0)
    }

    pub(super) fn into_rows(self) -> Vec<Vec<Mark>> {
        let mut rows: Vec<Vec<Mark>> = self.rows.into_iter().map(|row| row.marks).collect();
        if self.layout.is_right_to_left {
            for row in &mut rows {
                row.reverse();
            }
        }
        rows
    }

    /// Adds a letter, which has as many rows as the line.
    pub(super) fn push(&mut self, letter: &[&[Mark]]) {
        if self.layout.is_right_to_left {
            let mirrored: Vec<Vec<Mark>> =
                letter.iter().map(|row| row.iter().rev().copied().collect()).collect();
            self.append(&mirrored.iter().map(Vec::as_slice).collect::<Vec<_>>());
        } else {
            self.append(letter);
        }
    }

    fn append(&mut self, letter: &[&[Mark]]) {
        let letter_width = letter[0].len();
        if self.width() > 0 && letter_width > 0 {
            for row in &mut self.rows {
                row.marks.resize(row.marks.len() + self.spacing, Mark::SPACE);
            }
        }

        let overlap = self.overlap_with(letter);
        let line_width = self.width();
        for (row, marks) in self.rows.iter_mut().zip(letter) {
            let (overlapping, rest) = marks.split_at(overlap.min(marks.len()));
            for (index, &mark) in overlapping.iter().enumerate() {
                // What falls before the start of the line is only spaces.
                if let Some(column) = (line_width + index).checked_sub(overlap) {
                    row.overlay(column, mark, self.layout);
                }
            }
            row.extend(rest);
        }
        self.last_letter_width = letter_width;
    }

    fn width(&self) -> usize {
        self.rows[0].marks.len()
    }

    /// How many columns of `letter` go over the end of the line.
    fn overlap_with(&self, letter: &[&[Mark]]) -> usize {
        if self.spacing > 0 || matches!(self.layout.fit, Fit::FullWidth) {
            return 0;
        }
        let letter_width = letter[0].len();
        let may_smush = self.last_letter_width.min(letter_width) >= MIN_SMUSHED_WIDTH;

        let mut overlap = letter_width;
        for (row, marks) in self.rows.iter().zip(letter) {
            let leading_spaces = marks.iter().take_while(|mark| !mark.is_solid()).count();
            let mut reach = self.width() + leading_spaces;
            if may_smush
                && let Some(earlier) = row.marks[..row.solid_length].last()
                && let Some(later) = marks.get(leading_spaces)
                && self.layout.smush(earlier.character, later.character).is_some()
            {
                reach += 1;
            }
            overlap = overlap.min(reach.saturating_sub(row.solid_length));
        }
        overlap
    }
}

impl Row {
    /// Puts `later` on top of the mark at `column`.
    fn overlay(&mut self, column: usize, later: Mark, layout: Layout) {
        if !later.is_solid() {
            return;
        }
        let Some(earlier) = self.marks.get_mut(column) else {
            return;
        };
        if !earlier.is_solid() {
            *earlier = later;
        } else if let Some(character) = layout.smush(earlier.character, later.character)
            && character != earlier.character
        {
            *earlier = Mark { character, ..later };
        }
        self.solid_length = self.solid_length.max(column + 1);
    }

    fn extend(&mut self, marks: &[Mark]) {
        if let Some(last) = marks.iter().rposition(|mark| mark.is_solid()) {
            self.solid_length = self.marks.len() + last + 1;
        }
        self.marks.extend_from_slice(marks);
    }
}
