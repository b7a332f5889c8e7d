//! ratatui's widgets on a canvas.

use ratatui_core::buffer::{Buffer, Cell as RatatuiCell};
use ratatui_core::layout::Rect as RatatuiRect;
use ratatui_core::style::{Color as RatatuiColor, Modifier};
use ratatui_core::widgets::{StatefulWidget, Widget};
use runegrid_core::{Attributes, Canvas, Color, Glyph, Rect, Style};
use runegrid_engine::Game;

/// Draws ratatui's widgets on a canvas. This trait needs the feature `ratatui`.
///
/// A colour that a widget leaves unset stays as the canvas has it.
///
/// ```
/// use ratatui_core::{style::Stylize, text::Line};
/// use runegrid::Widgets;
/// use runegrid::prelude::*;
///
/// let mut canvas = Surface::filled((8, 1), Cell::new('.', Color::GRAY.on(Color::NAVY)));
/// canvas.widget((1, 0, 6, 1), Line::from("勇 ok".red().bold()).right_aligned());
/// assert_eq!(canvas.text_rows(), [". 勇 ok."]);
/// assert_eq!(canvas.row(0)[5].style(), Color::indexed(1).on(Color::NAVY).bold());
/// ```
pub trait Widgets {
    /// Draws `widget` in `area`.
    fn widget(&mut self, area: impl Into<Rect>, widget: impl Widget);

    /// Draws a widget that has a state, such as a list, in `area`.
    fn stateful_widget<W: StatefulWidget>(&mut self, area: impl Into<Rect>, widget: W, state: &mut W::State);
}

impl Widgets for Canvas {
    fn widget(&mut self, area: impl Into<Rect>, widget: impl Widget) {
        draw(self, area.into(), |buffer| widget.render(buffer.area, buffer));
    }

    fn stateful_widget<W: StatefulWidget>(&mut self, area: impl Into<Rect>, widget: W, state: &mut W::State) {
        draw(self, area.into(), |buffer| widget.render(buffer.area, buffer, state));
    }
}

/// ratatui's named colours, in the order of a terminal's first sixteen.
const NAMED_COLORS: [RatatuiColor; 16] = [
    RatatuiColor::Black,
    RatatuiColor::Red,
    RatatuiColor::Green,
    RatatuiColor::Yellow,
    RatatuiColor::Blue,
    RatatuiColor::Magenta,
    RatatuiColor::Cyan,
    RatatuiColor::Gray,
    RatatuiColor::DarkGray,
    RatatuiColor::LightRed,
    RatatuiColor::LightGreen,
    RatatuiColor::LightYellow,
    RatatuiColor::LightBlue,
    RatatuiColor::LightMagenta,
    RatatuiColor::LightCyan,
    RatatuiColor::White,
];

const ATTRIBUTES: [(Modifier, Attributes); 6] = [
    (Modifier::BOLD, Attributes::BOLD),
    (Modifier::DIM, Attributes::DIM),
    (Modifier::ITALIC, Attributes::ITALIC),
    (Modifier::UNDERLINED, Attributes::UNDERLINE),
    (Modifier::REVERSED, Attributes::REVERSE),
    (Modifier::CROSSED_OUT, Attributes::STRIKETHROUGH),
];

/// Converts one of ratatui's colours. Returns `None` for `Reset`, which is the colour that a widget leaves unset.
fn color_of(color: RatatuiColor) -> Option<Color> {
    match color {
        RatatuiColor::Rgb(red, green, blue) => Some(Color::rgb(red, green, blue)),
        RatatuiColor::Indexed(index) => Some(Color::indexed(index)),
        _ => {
            let index = NAMED_COLORS.iter().position(|&named| named == color)?;
            Some(Color::indexed(index as u8))
        }
    }
}

fn style_of(cell: &RatatuiCell) -> Style {
    let mut attributes = Attributes::empty();
    for (modifier, attribute) in ATTRIBUTES {
        if cell.modifier.contains(modifier) {
            attributes.insert(attribute);
        }
    }
    Style { foreground: color_of(cell.fg), background: color_of(cell.bg), attributes, ..Style::new() }
}

fn draw(canvas: &mut Canvas, area: Rect, render: impl FnOnce(&mut Buffer)) {
    let width = area.width.clamp(0, Game::MAX_SIDE) as u16;
    let height = area.height.clamp(0, Game::MAX_SIDE) as u16;
    let mut buffer = Buffer::empty(RatatuiRect::new(0, 0, width, height));
    render(&mut buffer);

    for y in 0..height {
        let mut x = 0;
        while let Some(cell) = buffer.cell((x, y)) {
            let is_hidden = cell.modifier.contains(Modifier::HIDDEN);
            let glyph = if is_hidden { Glyph::SPACE } else { cell.symbol().into() };
            canvas.put(area.corner() + (x.into(), y.into()), glyph, style_of(cell));
            // A wide glyph covers the next cell too.
            x += glyph.width().max(1) as u16;
        }
    }
}
