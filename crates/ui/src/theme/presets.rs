//! A whole theme from a few colours, and the themes that are built in.

use runegrid_core::{Color, Glyph, LineStyle, Style};

use super::{Marks, StateStyles, Theme};

/// The few colours from which [`Theme::new`] makes a whole theme.
///
/// The styles for the mouse, the focus and disabled controls are mixed from these, so to recolour a GUI it is usually
/// enough to change one or two colours of a preset.
///
/// ```
/// use runegrid::prelude::*;
///
/// let palette = Palette { accent: Color::CRIMSON, on_accent: Color::WHITE, ..Palette::PAPER };
/// let theme = Theme::new(palette);
/// assert_eq!(theme.selection, Color::WHITE.on(Color::CRIMSON));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    /// The colour behind everything.
    pub backdrop: Color,
    /// The colour behind a panel.
    pub panel: Color,
    /// The colour behind a window.
    pub window: Color,
    /// The colour behind a button.
    pub button: Color,
    /// The colour behind a box to type in.
    pub field: Color,
    /// The colour of text.
    pub text: Color,
    /// The colour of captions and hints.
    pub muted: Color,
    /// The colour of frames, rules and tracks.
    pub border: Color,
    /// The colour that shows the focus.
    pub accent: Color,
    /// The colour of text on the accent.
    pub on_accent: Color,
    /// The colour of errors.
    pub error: Color,
}

impl Palette {
    /// A dark palette: gold on indigo.
    pub const NIGHT: Self = Self {
        backdrop: Color::hex(0x0d0f1c),
        panel: Color::hex(0x181b30),
        window: Color::hex(0x20243f),
        button: Color::hex(0x394070),
        field: Color::hex(0x2c3156),
        text: Color::hex(0xdde1f5),
        muted: Color::hex(0x8f98c6),
        border: Color::hex(0x48508a),
        accent: Color::hex(0xf5c463),
        on_accent: Color::hex(0x1a1405),
        error: Color::hex(0xf2728c),
    };
    /// A light palette: ink and teal on cream.
    pub const PAPER: Self = Self {
        backdrop: Color::hex(0xe6dfd0),
        panel: Color::hex(0xf3eee2),
        window: Color::hex(0xfdfaf3),
        button: Color::hex(0xd8cfba),
        field: Color::hex(0xe5ddc9),
        text: Color::hex(0x33302a),
        muted: Color::hex(0x756d5c),
        border: Color::hex(0xb8ad94),
        accent: Color::hex(0x17736e),
        on_accent: Color::hex(0xffffff),
        error: Color::hex(0xb8322a),
    };
    /// A palette of cyan on blue, as in the days of DOS.
    pub const CLASSIC: Self = Self {
        backdrop: Color::hex(0x001050),
        panel: Color::hex(0x002080),
        window: Color::hex(0x0030a8),
        button: Color::hex(0x2a62d8),
        field: Color::hex(0x001560),
        text: Color::hex(0xffffff),
        muted: Color::hex(0xa8c8ff),
        border: Color::hex(0x5a94f0),
        accent: Color::hex(0x55ffff),
        on_accent: Color::hex(0x001050),
        error: Color::hex(0xffb0a0),
    };
}

impl Theme {
    /// The theme that is made from `palette`, with rounded frames.
    pub fn new(palette: Palette) -> Self {
        let Palette { backdrop, panel, window, button, field, text, muted, border, accent, on_accent, error } =
            palette;
        let faint = muted.mix(panel, 0.4);
        let focused = on_accent.on(accent).bold();
        let pressed = on_accent.on(accent.mix(on_accent, 0.3)).bold();
        Self {
            backdrop: text.on(backdrop),
            panel: text.on(panel),
            window: text.on(window),
            tooltip: backdrop.on(text),
            text: text.into(),
            muted: muted.into(),
            accent: Style::from(accent).bold(),
            error: error.into(),
            border: border.into(),
            selection: on_accent.on(accent),
            button: StateStyles {
                disabled: faint.on(button.mix(panel, 0.6)),
                mouse_down: pressed,
                mouse_over: text.on(button.mix(text, 0.2)),
                focused,
                selected: accent.on(button).bold(),
                normal: text.on(button),
            },
            field: StateStyles {
                disabled: faint.on(field.mix(panel, 0.6)),
                mouse_down: text.on(field.mix(text, 0.16)),
                mouse_over: text.on(field.mix(text, 0.08)),
                focused: text.on(field.mix(text, 0.12)),
                selected: accent.on(field),
                normal: text.on(field),
            },
            item: StateStyles {
                disabled: faint.into(),
                mouse_down: pressed,
                mouse_over: text.on(button),
                focused,
                selected: accent.into(),
                normal: text.into(),
            },
            lines: LineStyle::Rounded,
            marks: Marks {
                caps: [Glyph::SPACE; 2],
                focus: ['›'.into(), '‹'.into()],
                check: 'x'.into(),
                dot: '•'.into(),
            },
            shade: Color::BLACK.with_alpha(130),
            shadow: Color::BLACK.with_alpha(110),
        }
    }

    /// The dark theme that a game starts with.
    pub fn night() -> Self {
        Self::new(Palette::NIGHT)
    }

    /// A light theme.
    pub fn paper() -> Self {
        let dark_brown = Color::hex(0x3a2f1a);
        Self {
            lines: LineStyle::Thin,
            shade: dark_brown.with_alpha(80),
            shadow: dark_brown.with_alpha(60),
            ..Self::new(Palette::PAPER)
        }
    }

    /// A blue theme with double lines, all of whose marks are in code page 437.
    pub fn classic() -> Self {
        let marks = Marks {
            caps: [Glyph::SPACE; 2],
            focus: ['►'.into(), '◄'.into()],
            check: '√'.into(),
            dot: '•'.into(),
        };
        Self { lines: LineStyle::Double, marks, ..Self::new(Palette::CLASSIC) }
    }
}
