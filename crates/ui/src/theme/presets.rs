//! A whole theme from a few colours, and the themes that are built in.

use runegrid_core::{Color, Glyph, LineStyle};

use super::{Marks, StateStyles, Theme};

/// The colours that a [`Theme`] is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    /// Behind everything.
    pub backdrop: Color,
    /// Behind a panel.
    pub panel: Color,
    /// Behind a window.
    pub window: Color,
    /// Behind a button.
    pub button: Color,
    /// Behind a box to type in.
    pub field: Color,
    /// Text.
    pub text: Color,
    /// Lesser text.
    pub muted: Color,
    /// Lines.
    pub border: Color,
    /// The focus.
    pub accent: Color,
    /// Text on the accent.
    pub on_accent: Color,
    /// Faults.
    pub error: Color,
}

impl Palette {
    /// Gold on indigo.
    pub const NIGHT: Self = Self::of([
        0x0d0f1c, 0x181b30, 0x20243f, 0x394070, 0x2c3156, 0xdde1f5, 0x8f98c6, 0x48508a, 0xf5c463, 0x1a1405,
        0xf2728c,
    ]);
    /// Ink and teal on cream.
    pub const PAPER: Self = Self::of([
        0xe6dfd0, 0xf3eee2, 0xfdfaf3, 0xd8cfba, 0xe5ddc9, 0x33302a, 0x756d5c, 0xb8ad94, 0x17736e, 0xffffff,
        0xb8322a,
    ]);
    /// Cyan on blue, as in the days of DOS.
    pub const CLASSIC: Self = Self::of([
        0x001050, 0x002080, 0x0030a8, 0x2a62d8, 0x001560, 0xffffff, 0xa8c8ff, 0x5a94f0, 0x55ffff, 0x001050,
        0xffb0a0,
    ]);

    const fn of(hex: [u32; 11]) -> Self {
        Self {
            backdrop: Color::hex(hex[0]),
            panel: Color::hex(hex[1]),
            window: Color::hex(hex[2]),
            button: Color::hex(hex[3]),
            field: Color::hex(hex[4]),
            text: Color::hex(hex[5]),
            muted: Color::hex(hex[6]),
            border: Color::hex(hex[7]),
            accent: Color::hex(hex[8]),
            on_accent: Color::hex(hex[9]),
            error: Color::hex(hex[10]),
        }
    }
}

impl Theme {
    /// The theme of these colours, with rounded frames.
    pub fn new(palette: Palette) -> Self {
        let Palette { backdrop, panel, window, button, field, text, muted, border, accent, on_accent, error } =
            palette;
        let (lit, faint) = (on_accent.on(accent).bold(), muted.mix(panel, 0.4));
        let pressed = on_accent.on(accent.mix(on_accent, 0.3)).bold();
        Self {
            backdrop: text.on(backdrop),
            panel: text.on(panel),
            window: text.on(window),
            tooltip: backdrop.on(text),
            text: text.into(),
            muted: muted.into(),
            accent: runegrid_core::Style::from(accent).bold(),
            error: error.into(),
            border: border.into(),
            selection: on_accent.on(accent),
            button: StateStyles {
                disabled: faint.on(button.mix(panel, 0.6)),
                mouse_down: pressed,
                mouse_over: text.on(button.mix(text, 0.2)),
                focused: lit,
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
                focused: lit,
                selected: accent.into(),
                normal: text.into(),
            },
            lines: LineStyle::Rounded,
            marks: Marks {
                caps: [Glyph::SPACE; 2],
                focus: ['›', '‹'].map(Glyph::from),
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
        let dusk = Color::hex(0x3a2f1a);
        Self {
            lines: LineStyle::Thin,
            shade: dusk.with_alpha(80),
            shadow: dusk.with_alpha(60),
            ..Self::new(Palette::PAPER)
        }
    }

    /// A blue theme with double lines, all of whose marks are in code page 437.
    pub fn classic() -> Self {
        let marks = Marks {
            caps: [Glyph::SPACE; 2],
            focus: ['►', '◄'].map(Glyph::from),
            check: '√'.into(),
            dot: '•'.into(),
        };
        Self { lines: LineStyle::Double, marks, ..Self::new(Palette::CLASSIC) }
    }
}
