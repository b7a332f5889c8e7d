//! Options for the next control or container.

use std::hash::Hash;
use std::rc::Rc;

use runegrid_core::{Align, Point, Size};

use super::{Id, Ui, id_of};
use crate::axis::PerAxis;
use crate::layout::{Length, VerticalAlign};
use crate::theme::Theme;

/// The largest gap or padding. The limit keeps layout sums from overflowing.
const MAX_SPACING: i32 = 1 << 12;

#[derive(Clone, Debug, Default)]
pub(super) struct Options {
    pub(super) id: Option<Id>,
    pub(super) lengths: PerAxis<Option<Length>>,
    pub(super) align: PerAxis<Option<Align>>,
    pub(super) at: Option<Point>,
    pub(super) gap: Option<i32>,
    pub(super) padding: Option<Size>,
    pub(super) theme: Option<Rc<Theme>>,
    pub(super) tooltip: Option<String>,
    pub(super) is_disabled: bool,
    pub(super) is_plain: bool,
    pub(super) is_passive: bool,
    pub(super) is_group: bool,
    pub(super) is_default_focus: bool,
    pub(super) takes_focus: bool,
}

/// Options for the next control or container.
impl Ui {
    /// Sets the width of the next control or container, which includes its caption or frame.
    pub fn width(&mut self, width: impl Into<Length>) -> &mut Self {
        self.options.lengths.x = Some(width.into());
        self
    }

    /// Sets the height of the next control or container, which includes its frame.
    pub fn height(&mut self, height: impl Into<Length>) -> &mut Self {
        self.options.lengths.y = Some(height.into());
        self
    }

    /// Sets the horizontal alignment of the next control or container. A column passes it on to its children.
    pub fn align(&mut self, align: Align) -> &mut Self {
        self.options.align.x = Some(align);
        self
    }

    /// Sets the vertical alignment of the next control or container.
    pub fn align_vertically(&mut self, align: VerticalAlign) -> &mut Self {
        self.options.align.y = Some(align.into());
        self
    }

    /// Puts the next control or container outside the flow, with its corner this far from its container's.
    #[doc(alias("absolute", "position"))]
    pub fn at(&mut self, corner: impl Into<Point>) -> &mut Self {
        self.options.at = Some(corner.into());
        self
    }

    /// Sets the number of cells between the children of the next container. The default is 1.
    #[doc(alias = "spacing")]
    pub fn gap(&mut self, cells: i32) -> &mut Self {
        self.options.gap = Some(cells.clamp(0, MAX_SPACING));
        self
    }

    /// Sets the empty columns at each side of the next container's content, and the empty rows above and below.
    pub fn padding(&mut self, columns: i32, rows: i32) -> &mut Self {
        self.options.padding = Some(Size::new(columns.clamp(0, MAX_SPACING), rows.clamp(0, MAX_SPACING)));
        self
    }

    /// Sets whether the next control, or everything in the next container, can be used.
    pub fn enabled(&mut self, enabled: bool) -> &mut Self {
        self.options.is_disabled = !enabled;
        self
    }

    /// Lets `change` alter the theme for the next control, or for the next container and everything in it.
    pub fn themed(&mut self, change: impl FnOnce(&mut Theme)) -> &mut Self {
        let mut theme = *self.next_theme();
        change(&mut theme);
        self.options.theme = Some(Rc::new(theme.for_colors(self.colors)));
        self
    }

    /// Shows `text` when the mouse rests on the next control, or when F1 is pressed while that has the focus.
    pub fn tooltip(&mut self, text: impl Into<String>) -> &mut Self {
        self.options.tooltip = Some(text.into());
        self
    }

    /// Leaves off the caption or frame of the next control or container. Its label still names it.
    pub fn plain(&mut self) -> &mut Self {
        self.options.is_plain = true;
        self
    }

    /// Makes the next control or container known by `id` and not by its label, which may then change.
    ///
    /// Controls that are added in a loop whose order can change need an id. Otherwise the focus and carets do not follow
    /// them when they move.
    pub fn id(&mut self, id: impl Hash) -> &mut Self {
        self.options.id = Some(id_of(id));
        self
    }

    /// Makes the next control, or everything in the next container, leave the keyboard to the game. It suits a status bar
    /// or a chat line.
    ///
    /// A passive control gets the focus only from Tab, [`focus_if`](Self::focus_if) or a click on a text box. Escape, a
    /// click elsewhere or [`release_focus`](Self::release_focus) gives the keyboard back.
    pub fn passive(&mut self) -> &mut Self {
        self.options.is_passive = true;
        self
    }

    /// Makes the next container one stop for Tab, within which the arrow keys wrap round.
    pub fn group(&mut self) -> &mut Self {
        self.options.is_group = true;
        self
    }

    /// Makes the next control the one that has the focus when its window or scene opens, in place of the first.
    #[doc(alias = "autofocus")]
    pub fn default_focus(&mut self) -> &mut Self {
        self.options.is_default_focus = true;
        self
    }

    /// Gives the next control the focus, if `now` is true.
    pub fn focus_if(&mut self, now: bool) -> &mut Self {
        self.options.takes_focus = now;
        self
    }

    /// Drops the options that have been set, for a control that turns out not to be shown.
    pub fn clear_options(&mut self) {
        self.options = Options::default();
    }

    /// The theme of the innermost container.
    pub fn theme(&self) -> &Theme {
        &self.scope.theme
    }

    /// The theme that the next control will have.
    pub(super) fn next_theme(&self) -> &Theme {
        self.options.theme.as_ref().unwrap_or(&self.scope.theme)
    }
}
