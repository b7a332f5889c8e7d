//! Sharing out room among the children of a row, a column or a grid.
//!
//! Each pass places children according to their requests in the previous pass. If any request changes, another pass runs,
//! so nothing is ever shown out of place.

mod plan;
mod track;

use runegrid_core::{Align, Size};

pub(crate) use plan::{LayoutRequest, Plan, Slot};
pub use track::Track;

/// The greatest length in a layout. The limit keeps sums from overflowing.
const MAX_LENGTH: i32 = 1 << 24;

/// How wide or high a control, a container or a column is. A number converts to [`Fixed`](Self::Fixed).
///
/// Give one to [`Ui::width`](crate::Ui::width), [`Ui::height`](crate::Ui::height), [`Ui::grid`](crate::Ui::grid) or
/// [`Column::width`](crate::Column::width). Fixed lengths are allocated first, then content, and the shares divide what is
/// left. Text boxes, sliders and lists take a share unless they are told otherwise, and so does a container that holds
/// something with a share.
///
/// When there is too little room, content is squeezed as far as it can be. A fixed length never shrinks, so it may be
/// cut off at the edge of its container.
///
/// ```
/// use runegrid::prelude::*;
///
/// fn bar(ui: &mut Ui, glyph: char) {
///     ui.drawing("", (2, 1), |canvas, _| canvas.fill(canvas.area(), glyph, Color::WHITE));
/// }
///
/// let scene = with_ui(|ui, _| {
///     ui.row(|ui| {
///         bar(ui.width(3), 'a');
///         bar(ui.width(Length::Content), 'b');
///         bar(ui.width(Length::Share(1)), 'c');
///         bar(ui.width(Length::Share(3)), 'd');
///     });
/// });
/// let mut game = Harness::with_size(scene, (16, 1));
/// assert_eq!(game.rows(), ["aaa bb cc dddddd"]);
/// assert_eq!(game.resize((24, 1)).rows(), ["aaa bb cccc dddddddddddd"]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(alias("constraint", "flex"))]
pub enum Length {
    /// Exactly this many cells.
    Fixed(i32),
    /// As many cells as the content needs.
    #[default]
    Content,
    /// This many shares of the room that the others leave. Zero counts as one.
    Share(u16),
}

impl From<i32> for Length {
    fn from(cells: i32) -> Self {
        Self::Fixed(cells)
    }
}

impl Length {
    /// The number of shares, or 0 for any other kind of length.
    fn weight(self) -> i64 {
        match self {
            Self::Share(weight) => weight.max(1).into(),
            Self::Fixed(_) | Self::Content => 0,
        }
    }
}

/// The vertical alignment of a control in its space, for [`Ui::align_vertically`](crate::Ui::align_vertically).
///
/// ```
/// use runegrid::prelude::*;
///
/// let scene = with_ui(|ui, _| {
///     ui.height(3).row(|ui| {
///         ui.label("high");
///         ui.align_vertically(VerticalAlign::Bottom).label("low");
///     });
/// });
/// assert_eq!(Harness::with_size(scene, (10, 3)).rows(), ["high", "", "     low"]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum VerticalAlign {
    /// At the top of the space.
    #[default]
    Top,
    /// Halfway down the space.
    Middle,
    /// At the bottom of the space.
    Bottom,
}

impl From<VerticalAlign> for Align {
    fn from(align: VerticalAlign) -> Self {
        match align {
            VerticalAlign::Top => Self::Left,
            VerticalAlign::Middle => Self::Center,
            VerticalAlign::Bottom => Self::Right,
        }
    }
}

/// The order in which a container places its children.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow<'a> {
    /// From left to right.
    Row,
    /// From top to bottom.
    Column,
    /// Row by row, in columns of these widths.
    Grid(&'a [Length]),
}

/// How a container places its children. Any [`Flow`] converts to one with gaps of a cell and no padding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout<'a> {
    /// The order in which children are placed.
    pub flow: Flow<'a>,
    /// The cells between neighbours.
    pub gap: i32,
    /// The empty columns at each side, and the empty rows above and below.
    pub padding: Size,
}

impl<'a> Layout<'a> {
    /// The layout of `flow` with no gaps and no padding.
    pub(crate) const fn packed(flow: Flow<'a>) -> Self {
        Self { flow, gap: 0, padding: Size::new(0, 0) }
    }
}

impl<'a> From<Flow<'a>> for Layout<'a> {
    fn from(flow: Flow<'a>) -> Self {
        Self { flow, gap: 1, padding: Size::default() }
    }
}
