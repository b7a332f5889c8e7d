//! The rows that letters are made of.

use std::ops::Range;

use runegrid_core::Style;

/// One character of a letter.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub(super) character: char,
    /// An index into the styles of the font's [`Rows`].
    pub(super) style: u32,
}

impl Mark {
    pub(super) const SPACE: Self = Self { character: ' ', style: 0 };

    /// Whether the mark keeps letters apart, as all but a space do.
    pub(super) fn is_solid(self) -> bool {
        self.character != ' '
    }
}

/// The rows of all a font's letters. A font may have thousands of letters, so they share one list of marks.
#[derive(Clone, Debug)]
pub(super) struct Rows {
    marks: Vec<Mark>,
    /// The marks of each finished row.
    ranges: Vec<Range<usize>>,
    /// The last is the style of the marks that are being added.
    styles: Vec<Style>,
}

impl Rows {
    pub(super) fn new() -> Self {
        Self { marks: Vec::new(), ranges: Vec::new(), styles: vec![Style::new()] }
    }

    pub(super) fn len(&self) -> usize {
        self.ranges.len()
    }

    pub(super) fn get(&self, index: usize) -> &[Mark] {
        &self.marks[self.ranges[index].clone()]
    }

    pub(super) fn style_of(&self, mark: Mark) -> Style {
        self.styles[mark.style as usize]
    }

    pub(super) fn set_style(&mut self, style: Style) {
        if self.styles.last() != Some(&style) {
            self.styles.push(style);
        }
    }

    /// Adds `characters` to the unfinished row.
    pub(super) fn extend(&mut self, characters: impl IntoIterator<Item = char>) {
        let style = self.styles.len() as u32 - 1;
        self.marks.extend(characters.into_iter().map(|character| Mark { character, style }));
    }

    /// Finishes a row, and returns its width. Its last visible character is its end mark, which is dropped with any repeats.
    pub(super) fn finish_row(&mut self) -> usize {
        let start = self.ranges.last().map_or(0, |row| row.end);
        let line = &self.marks[start..];
        let width = match line.iter().rposition(|mark| !mark.character.is_ascii_whitespace()) {
            Some(last) => {
                let end_mark = line[last].character;
                line[..last].iter().rposition(|mark| mark.character != end_mark).map_or(0, |index| index + 1)
            }
            None => 0,
        };
        self.marks.truncate(start + width);
        self.ranges.push(start..start + width);
        width
    }
}
