//! How controls look.

#[cfg(feature = "serde")]
mod file;
mod presets;

use runegrid_core::{Attributes, Color, ColorDepth, Glyph, LineStyle, Style};

#[cfg(feature = "serde")]
pub use file::ThemeError;
pub use presets::Palette;

/// What holds for a control, or for a part of one, just now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct State {
    /// It cannot be used.
    pub disabled: bool,
    /// A mouse button is down on it.
    pub mouse_down: bool,
    /// The mouse is over it.
    pub mouse_over: bool,
    /// It gets the keys.
    pub focused: bool,
    /// It is the chosen one, or is switched on.
    pub selected: bool,
}

/// A style for each [`State`]. Of several that hold, the first here is the one that shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[expect(missing_docs, reason = "they are the fields of `State`")]
pub struct StateStyles {
    pub disabled: Style,
    pub mouse_down: Style,
    pub mouse_over: Style,
    pub focused: Style,
    pub selected: Style,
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
}

/// The glyphs that controls are marked with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Marks {
    /// At the two ends of a button or a field.
    pub caps: [Glyph; 2],
    /// In their place, while it has the focus. The first also marks a list's chosen row.
    pub focus: [Glyph; 2],
    /// In a check box that is on.
    pub check: Glyph,
    /// In the chosen radio button.
    pub dot: Glyph,
}

impl Marks {
    /// The caps that show in `state`.
    pub fn caps(&self, state: State) -> [Glyph; 2] {
        if state.focused { self.focus } else { self.caps }
    }
}

/// How controls look: plain data. Start from a preset or a [`Palette`], or [`load`](Self::load) one.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_ui::*;
/// let mut theme = Theme::new(Palette { accent: Color::LIME, ..Palette::NIGHT });
/// theme.lines = LineStyle::Double;
/// assert_eq!(theme.button.focused.background, Some(Color::LIME));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Theme {
    /// What [`Ui::backdrop`](crate::Ui::backdrop) fills with.
    pub backdrop: Style,
    /// The inside of a panel.
    pub panel: Style,
    /// The inside of a window or a pop-up.
    pub window: Style,
    /// A tooltip.
    pub tooltip: Style,
    /// Labels.
    pub text: Style,
    /// Captions and hints.
    pub muted: Style,
    /// Titles, and whatever shows a value or the focus.
    pub accent: Style,
    /// Text that is not valid.
    pub error: Style,
    /// Frames, rules and tracks.
    pub border: Style,
    /// Selected text.
    pub selection: Style,
    /// Buttons.
    pub button: StateStyles,
    /// Boxes to type or choose in.
    pub field: StateStyles,
    /// Rows, tabs, menu items and check boxes.
    pub item: StateStyles,
    /// The lines of frames.
    pub lines: LineStyle,
    /// The glyphs of controls.
    pub marks: Marks,
    /// What a modal window lays over all beneath it.
    pub shade: Color,
    /// The shadow of a window or a button.
    pub shadow: Color,
}

impl Theme {
    /// This theme for a host with `colors`. With 16 or none, colours cannot be trusted to differ, so controls get
    /// brackets and states get text styles.
    pub(crate) fn for_colors(mut self, colors: ColorDepth) -> Self {
        if colors > ColorDepth::Palette16 {
            return self;
        }
        if self.marks.caps[0].is_blank() {
            self.marks.caps = ['[', ']'].map(Glyph::from);
        }
        for looks in [&mut self.button, &mut self.field, &mut self.item] {
            let normal = looks.normal;
            (looks.mouse_down, looks.mouse_over) =
                (normal.with(Attributes::REVERSE).underline(), normal.underline());
            (looks.focused, looks.selected) =
                (normal.with(Attributes::REVERSE).bold(), looks.selected.bold());
            looks.disabled = looks.disabled.with(Attributes::DIM);
        }
        self.field.focused = self.field.normal.underline().bold();
        self.field.mouse_down = self.field.focused;
        self.selection = self.field.normal.with(Attributes::REVERSE);
        self.tooltip = self.text.or(self.window).with(Attributes::REVERSE);
        self
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self::night()
    }
}
