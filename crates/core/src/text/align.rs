//! Placing text in a wider space.

/// Where a line of text stands in a wider space.
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut surface = Surface::new((8, 1));
/// surface.print_wrapped(surface.area(), "1200", Align::Right);
/// assert_eq!(surface.text_rows(), ["    1200"]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// The text stands against the left edge.
    #[default]
    Left,
    /// The text stands in the middle.
    Center,
    /// The text stands against the right edge.
    Right,
}

impl Align {
    /// Returns the starting column of text that is `width` wide, in a space that is `room` wide. Text that is too wide
    /// starts at 0.
    pub fn offset(self, width: i32, room: i32) -> i32 {
        let spare = room.saturating_sub(width).max(0);
        match self {
            Self::Left => 0,
            Self::Center => spare / 2,
            Self::Right => spare,
        }
    }
}
