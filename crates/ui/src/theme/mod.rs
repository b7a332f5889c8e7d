//! How controls look.

#[cfg(feature = "serde")]
mod file;
mod presets;

use runegrid_core::{Attributes, Color, ColorDepth, Glyph, LineStyle, Style};

#[cfg(feature = "serde")]
pub use file::ThemeError;
pub use presets::Palette;

/// The state of a control, or of a part of one, which decides the style that it is drawn in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct State {
    /// The control cannot be used.
    pub disabled: bool,
    /// A mouse button is down on the control.
    #[doc(alias = "pressed")]
    pub mouse_down: bool,
    /// The mouse is over the control.
    #[doc(alias = "hovered")]
    pub mouse_over: bool,
    /// The control gets the keys.
    pub focused: bool,
    /// The control is the chosen one, or is switched on.
    pub selected: bool,
}

/// A style for each [`State`]. If several states apply, the first in the order of these fields is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct StateStyles {
    /// The style of a control that cannot be used.
    pub disabled: Style,
    /// The style while a mouse button is down on the control.
    pub mouse_down: Style,
    /// The style while the mouse is over the control.
    pub mouse_over: Style,
    /// The style while the control gets the keys.
    pub focused: Style,
    /// The style of a control that is the chosen one, or is switched on.
    pub selected: Style,
    /// The style when no other state holds.
    pub normal: Style,
}

impl StateStyles {
    /// The style that shows in `state`.
    pub fn of(&self, state: State) -> Style {
        match state {
            State { disabled: true, .. } => self.disabled,
            State { mouse_down: true, .. } => self.mouse_down,
            State { mouse_over: true, .. } => self.mouse_over,
            State { focused: true, .. } => self.focused,
            State { selected: true, .. } => self.selected,
            _ => self.normal,
        }
    }

    /// These styles, told apart by attributes in place of colours.
    fn with_attributes(self) -> Self {
        let reversed = self.normal.with(Attributes::REVERSE);
        Self {
            disabled: self.disabled.with(Attributes::DIM),
            mouse_down: reversed.underline(),
            mouse_over: self.normal.underline(),
            focused: reversed.bold(),
            selected: self.selected.bold(),
            normal: self.normal,
        }
    }
}

/// The glyphs that controls are marked with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Marks {
    /// The glyphs at the left and the right end of a button or a field.
    pub caps: [Glyph; 2],
    /// The glyphs in place of the caps while a control has the focus. The left one also marks a list's selected row.
    pub focus: [Glyph; 2],
    /// The glyph in a check box that is on.
    pub check: Glyph,
    /// The glyph in the selected radio button.
    pub dot: Glyph,
}

impl Marks {
    /// The left and the right cap that show in `state`.
    pub fn caps(&self, state: State) -> [Glyph; 2] {
        if state.focused { self.focus } else { self.caps }
    }

    /// The glyph that points at a row.
    pub(crate) fn cursor(&self) -> Glyph {
        let [left, _] = self.focus;
        left
    }

    /// Whether controls are set off by glyphs, and not only by their colours.
    pub(crate) fn has_caps(&self) -> bool {
        let [left, _] = self.caps;
        !left.is_blank()
    }
}

/// How controls look: plain data, which a game keeps in `cx.theme`.
///
/// Start from a preset ([`night`](Self::night), [`paper`](Self::paper) or [`classic`](Self::classic)), from a [`Palette`]
/// with [`new`](Self::new), or from a file with `Theme::load`, and then change any field. To change the look of one
/// control or container alone, use [`Ui::themed`](crate::Ui::themed).
///
/// On a host with 16 colours or none, controls get brackets, the focus is in reverse and the mouse underlines, whatever
/// the theme says.
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut theme = Theme::new(Palette { accent: Color::LIME, ..Palette::NIGHT });
/// theme.lines = LineStyle::Double;
/// assert_eq!(theme.button.focused.background, Some(Color::LIME));
///
/// let scene = with_ui(|ui, _| {
///     ui.panel("Bag", |ui| ui.label("Rope"));
/// });
/// let mut game = Harness::with_size(scene, (9, 3));
/// game.context().theme = theme;
/// assert_eq!(game.advance(1).rows(), ["╔ Bag ══╗", "║ Rope  ║", "╚═══════╝"]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[doc(alias = "skin")]
pub struct Theme {
    /// The style that [`Ui::backdrop`](crate::Ui::backdrop) fills with.
    pub backdrop: Style,
    /// The style of the inside of a panel.
    pub panel: Style,
    /// The style of the inside of a window or a pop-up.
    pub window: Style,
    /// The style of a tooltip.
    pub tooltip: Style,
    /// The style of labels.
    pub text: Style,
    /// The style of captions and hints.
    pub muted: Style,
    /// The style of titles, and of whatever shows a value or the focus.
    pub accent: Style,
    /// The style of text that is not valid.
    pub error: Style,
    /// The style of frames, rules and tracks.
    pub border: Style,
    /// The style of selected text.
    pub selection: Style,
    /// The styles of buttons.
    pub button: StateStyles,
    /// The styles of boxes to type or choose in.
    pub field: StateStyles,
    /// The styles of rows, tabs, menu items and check boxes.
    pub item: StateStyles,
    /// The lines that frames are drawn with.
    pub lines: LineStyle,
    /// The glyphs that controls are marked with.
    pub marks: Marks,
    /// The colour that a modal window lays over all beneath it.
    pub shade: Color,
    /// The colour of the shadow of a window or a button.
    pub shadow: Color,
}

impl Theme {
    /// This theme for a host with `colors`. With 16 or none, colours cannot be trusted to differ, so controls get
    /// brackets and states get text attributes.
    pub(crate) fn for_colors(mut self, colors: ColorDepth) -> Self {
        if colors > ColorDepth::Palette16 {
            return self;
        }
        if !self.marks.has_caps() {
            self.marks.caps = ['['.into(), ']'.into()];
        }
        self.button = self.button.with_attributes();
        self.field = self.field.with_attributes();
        self.item = self.item.with_attributes();

        // In a field, reverse is for the caret and the selection.
        self.field.focused = self.field.normal.underline().bold();
        self.field.mouse_down = self.field.focused;
        self.selection = self.field.normal.with(Attributes::REVERSE);
        self.tooltip = self.text.or(self.window).with(Attributes::REVERSE);
        self
    }

    /// The style for drawing lines: the colours of `style`, with the border's attributes.
    pub(crate) fn line_style(&self, style: Style) -> Style {
        Style { attributes: self.border.attributes, ..style }
    }

    /// The style of a frame's lines.
    pub(crate) fn frame_style(&self, has_focus: bool) -> Style {
        if has_focus { self.line_style(self.accent) } else { self.border }
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self::night()
    }
}
