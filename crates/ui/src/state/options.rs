//! Options for the next control or container.

use std::hash::Hash;
use std::rc::Rc;

use runegrid_core::{Align, Point, Size};

use super::{Id, Ui, id_of};
use crate::layout::{Length, VerticalAlign};
use crate::theme::Theme;

const MAX_SPACING: i32 = 1 << 12;

#[derive(Clone, Debug, Default)]
pub(super) struct Options {
    pub(super) id: Option<Id>,
    pub(super) lengths: [Option<Length>; 2],
    pub(super) align: [Option<Align>; 2],
    pub(super) at: Option<Point>,
    pub(super) gap: Option<i32>,
    pub(super) padding: Option<Size>,
    pub(super) theme: Option<Rc<Theme>>,
    pub(super) tooltip: Option<String>,
    pub(super) disabled: bool,
    pub(super) plain: bool,
    pub(super) passive: bool,
    pub(super) group: bool,
    pub(super) preferred: bool,
    pub(super) takes_focus: bool,
}

/// Options for the next control or container.
impl Ui {
    fn with(&mut self, set: impl FnOnce(&mut Options)) -> &mut Self {
        set(&mut self.options);
        self
    }

    /// Its width, with its caption or frame.
    pub fn width(&mut self, width: impl Into<Length>) -> &mut Self {
        self.with(|options| options.lengths[0] = Some(width.into()))
    }

    /// Its height.
    pub fn height(&mut self, height: impl Into<Length>) -> &mut Self {
        self.with(|options| options.lengths[1] = Some(height.into()))
    }

    /// Where it stands in a wider place. A container's content then stands so too.
    pub fn align(&mut self, align: Align) -> &mut Self {
        self.with(|options| options.align[0] = Some(align))
    }

    /// Where it stands in a taller place.
    pub fn align_vertically(&mut self, align: VerticalAlign) -> &mut Self {
        self.with(|options| options.align[1] = Some(align.into()))
    }

    /// Puts it outside the flow, with its corner this far from its container's.
    pub fn at(&mut self, corner: impl Into<Point>) -> &mut Self {
        self.with(|options| options.at = Some(corner.into()))
    }

    /// The cells between the things in a container. It is 1 otherwise.
    pub fn gap(&mut self, cells: i32) -> &mut Self {
        self.with(|options| options.gap = Some(cells.clamp(0, MAX_SPACING)))
    }

    /// The columns at each side of a container's content, and the rows above and below.
    pub fn padding(&mut self, columns: i32, rows: i32) -> &mut Self {
        self.with(|options| {
            options.padding = Some(Size::new(columns.clamp(0, MAX_SPACING), rows.clamp(0, MAX_SPACING)))
        })
    }

    /// Whether it, and all in it, can be used.
    pub fn enabled(&mut self, enabled: bool) -> &mut Self {
        self.with(|options| options.disabled = !enabled)
    }

    /// Lets `change` alter the theme for it, and all in it.
    pub fn themed(&mut self, change: impl FnOnce(&mut Theme)) -> &mut Self {
        let mut theme = **self.options.theme.as_ref().unwrap_or(&self.scope.theme);
        change(&mut theme);
        self.options.theme = Some(Rc::new(theme.for_colors(self.colors)));
        self
    }

    /// Shows `text` when the mouse rests on it, or when F1 is pressed while it has the focus.
    pub fn tooltip(&mut self, text: impl Into<String>) -> &mut Self {
        self.with(|options| options.tooltip = Some(text.into()))
    }

    /// Leaves off its caption or frame. Its label still names it.
    pub fn plain(&mut self) -> &mut Self {
        self.with(|options| options.plain = true)
    }

    /// Knows it by `id` and not by its label, which may then change. Things made in a loop whose order can change
    /// need one, or else the focus and carets stay where they were.
    pub fn id(&mut self, id: impl Hash) -> &mut Self {
        self.with(|options| options.id = Some(id_of(id)))
    }

    /// Leaves the keyboard to the game: it, and all in it, get the focus only from Tab or a click to type, and Escape
    /// or a click elsewhere gives that back. It suits a status bar or a chat line.
    pub fn passive(&mut self) -> &mut Self {
        self.with(|options| options.passive = true)
    }

    /// Makes a container one stop for Tab, within which the arrows go round.
    pub fn group(&mut self) -> &mut Self {
        self.with(|options| options.group = true)
    }

    /// Makes it the control that has the focus when its window or scene opens, in place of the first.
    pub fn default_focus(&mut self) -> &mut Self {
        self.with(|options| options.preferred = true)
    }

    /// Gives it the focus, if `now`.
    pub fn focus_if(&mut self, now: bool) -> &mut Self {
        self.with(|options| options.takes_focus = now)
    }

    /// Drops the options that have been set: for something that turns out not to be shown.
    pub fn skip(&mut self) {
        self.options = Options::default();
    }

    /// The theme of the innermost container.
    pub fn theme(&self) -> &Theme {
        &self.scope.theme
    }
}
