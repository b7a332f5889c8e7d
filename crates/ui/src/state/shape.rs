//! What a control asks for.

use runegrid_core::{Size, Style};

use crate::axis::PerAxis;
use crate::layout::Track;
use crate::theme::Theme;

/// The minimum size of a control that takes a share of the space.
const MIN_SHARE: Size = Size::new(8, 2);

/// How a control's label is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Decoration {
    None,
    Caption,
    Frame,
}

/// What kind of control [`Ui::control`](super::Ui::control) is to add: its label, its size, and the input that it takes.
///
/// A new shape is just as large as it says, shows no label, and takes the mouse and the focus. The caller's options, such
/// as [`Ui::width`](super::Ui::width) and [`Ui::plain`](super::Ui::plain), override the shape.
///
/// ```
/// use runegrid::prelude::*;
///
/// let scene = with_ui(|ui, _| {
///     let shape = Shape::new("Sea", (4, 1)).wide().captioned().inert();
///     ui.control(shape).paint(|canvas, theme| canvas.fill(canvas.area(), '~', theme.text));
/// });
/// assert_eq!(Harness::with_size(scene, (12, 1)).rows(), ["Sea  ~~~~~~~"]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Shape<'a> {
    pub(super) label: &'a str,
    pub(super) tracks: PerAxis<Track>,
    pub(super) decoration: Decoration,
    pub(super) blocks_mouse: bool,
    pub(super) is_focusable: bool,
    pub(super) is_text_input: bool,
    pub(super) leaves_focus: bool,
    /// Whether the control stretches to fill its slot, without requesting a larger one.
    pub(super) fills: bool,
    pub(super) background: Option<fn(&Theme) -> Style>,
}

impl<'a> Shape<'a> {
    /// The shape of a control that is known by `label`, and prefers `size`.
    pub fn new(label: &'a str, size: impl Into<Size>) -> Self {
        let size = size.into();
        Self {
            label,
            tracks: PerAxis::new(Track::content(size.width), Track::content(size.height)),
            decoration: Decoration::None,
            blocks_mouse: true,
            is_focusable: true,
            is_text_input: false,
            leaves_focus: false,
            fills: false,
            background: None,
        }
    }

    /// The shape of a container, which fills its place and takes neither the mouse nor the focus.
    pub fn container(label: &'a str) -> Self {
        Self { fills: true, ..Self::new(label, (0, 0)).inert() }
    }

    /// Makes the control take a share of the width.
    pub fn wide(mut self) -> Self {
        let Track { preferred, min, .. } = self.tracks.x;
        self.tracks.x = Track::share(preferred, min.min(MIN_SHARE.width));
        self
    }

    /// Makes the control take a share of the height.
    pub fn tall(mut self) -> Self {
        let Track { preferred, min, .. } = self.tracks.y;
        self.tracks.y = Track::share(preferred, min.min(MIN_SHARE.height));
        self
    }

    /// Writes the label at the left of the control.
    pub fn captioned(self) -> Self {
        Self { decoration: Decoration::Caption, ..self }
    }

    /// Draws a frame round the control, with the label as its title.
    pub fn framed(self) -> Self {
        Self { decoration: Decoration::Frame, ..self }
    }

    /// Fills the control and its frame, before anything is drawn on them, in the style that `pick` takes from the theme.
    pub fn background(self, pick: fn(&Theme) -> Style) -> Self {
        Self { background: Some(pick), ..self }
    }

    /// Makes the control one that is only looked at: it takes neither the mouse nor the focus.
    pub fn inert(self) -> Self {
        Self { blocks_mouse: false, is_focusable: false, ..self }
    }

    /// Makes the control take the mouse, but never the focus.
    pub fn mouse_only(self) -> Self {
        Self { blocks_mouse: true, is_focusable: false, ..self }
    }

    /// Makes the control take the mouse, and leave the focus exactly where it is, even in another window. It suits a key hint
    /// or a button of a tool bar.
    pub fn leaves_focus(self) -> Self {
        Self { leaves_focus: true, ..self.mouse_only() }
    }

    /// Marks the control as one to type in, so that a click gives it the focus even if it is
    /// [passive](super::Ui::passive).
    pub fn text_input(self) -> Self {
        Self { is_text_input: true, ..self }
    }
}
