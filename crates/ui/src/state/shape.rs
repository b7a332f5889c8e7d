//! What a control asks for, and what it answers.

use runegrid_core::{Rect, Size, Style};

use crate::layout::{Length, Track};
use crate::theme::Theme;

/// What a control that takes a share can be squeezed to.
const MIN_SHARE: [i32; 2] = [8, 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dress {
    Bare,
    Caption,
    Frame,
}

/// What a control is, for [`Ui::control`](super::Ui::control). At first it is just as large as it says, and meets the
/// mouse and the focus.
#[derive(Clone, Copy, Debug)]
pub struct Shape<'a> {
    pub(super) label: &'a str,
    pub(super) tracks: [Track; 2],
    pub(super) dress: Dress,
    pub(super) solid: bool,
    pub(super) focusable: bool,
    pub(super) types: bool,
    pub(super) fills: bool,
    pub(super) ground: Option<fn(&Theme) -> Style>,
}

impl<'a> Shape<'a> {
    /// A control that is known by `label`, and would like to be of `size`.
    pub fn new(label: &'a str, size: impl Into<Size>) -> Self {
        let Size { width, height } = size.into();
        let tracks =
            [width, height].map(|cells| Track { length: Length::Content, wanted: cells, least: cells });
        Self {
            label,
            tracks,
            dress: Dress::Bare,
            solid: true,
            focusable: true,
            types: false,
            fills: false,
            ground: None,
        }
    }

    /// A container. It fills its place, and the mouse and the focus pass it by.
    pub fn container(label: &'a str) -> Self {
        Self { fills: true, ..Self::new(label, (0, 0)).inert() }
    }

    /// It takes a share of the width.
    pub fn wide(self) -> Self {
        self.shared(0)
    }

    /// It takes a share of the height.
    pub fn tall(self) -> Self {
        self.shared(1)
    }

    fn shared(mut self, axis: usize) -> Self {
        let track = &mut self.tracks[axis];
        (track.length, track.least) = (Length::Share(1), track.least.min(MIN_SHARE[axis]));
        self
    }

    /// Its label is written at its left.
    pub fn captioned(self) -> Self {
        Self { dress: Dress::Caption, ..self }
    }

    /// It has a frame, with its label as the title.
    pub fn framed(self) -> Self {
        Self { dress: Dress::Frame, ..self }
    }

    /// It stands, with its frame, on the ground that `style` picks from the theme.
    pub fn ground(self, style: fn(&Theme) -> Style) -> Self {
        Self { ground: Some(style), ..self }
    }

    /// It is only looked at: the mouse and the focus pass it by.
    pub fn inert(self) -> Self {
        Self { solid: false, focusable: false, ..self }
    }

    /// It meets the mouse, and never gets the focus.
    pub fn mouse_only(self) -> Self {
        Self { solid: true, focusable: false, ..self }
    }

    /// It is typed in, so a click gives it the focus even if it is [passive](super::Ui::passive).
    pub fn types(self) -> Self {
        Self { types: true, ..self }
    }
}

/// What the player has just done with a control. Each act is told once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Response {
    pub(super) clicked: bool,
    pub(super) right_clicked: bool,
    pub(super) changed: bool,
    pub(super) submitted: bool,
    pub(super) hovered: bool,
    pub(super) focused: bool,
    pub(super) area: Rect,
}

impl Response {
    /// Whether it was clicked; or, for a button, pressed with Enter or Space.
    pub fn clicked(self) -> bool {
        self.clicked
    }

    /// Whether the right button clicked it.
    pub fn right_clicked(self) -> bool {
        self.right_clicked
    }

    /// Whether its value changed.
    pub fn changed(self) -> bool {
        self.changed
    }

    /// Whether Enter was pressed on valid text; or a row was chosen, with Enter or a double click.
    pub fn submitted(self) -> bool {
        self.submitted
    }

    /// Whether the mouse is over it.
    pub fn hovered(self) -> bool {
        self.hovered
    }

    /// Whether it has the focus.
    pub fn focused(self) -> bool {
        self.focused
    }

    /// Where it is on the screen or its node, without its caption or frame.
    pub fn area(self) -> Rect {
        self.area
    }
}
