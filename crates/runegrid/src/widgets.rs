//! ratatui's widgets on a canvas.

use ratatui_core::buffer::Buffer;
use ratatui_core::style::{Color as TheirColor, Modifier};
use ratatui_core::widgets::{StatefulWidget, Widget};
use runegrid_core::{Attributes, Canvas, Color, Glyph, Rect, Style};

/// Draws ratatui's widgets. A colour that a widget leaves unset stays as the canvas has it.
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

    /// The same, for one with a state, such as a list.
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

fn color_of(color: TheirColor) -> Option<Color> {
    use TheirColor::*;
    let named = [
        Black,
        Red,
        Green,
        Yellow,
        Blue,
        Magenta,
        Cyan,
        Gray,
        DarkGray,
        LightRed,
        LightGreen,
        LightYellow,
        LightBlue,
        LightMagenta,
        LightCyan,
        White,
    ];
    match color {
        Rgb(red, green, blue) => Some(Color::rgb(red, green, blue)),
        Indexed(index) => Some(Color::indexed(index)),
        _ => (0..).zip(named).find_map(|(index, name)| (name == color).then(|| Color::indexed(index))),
    }
}

fn draw(canvas: &mut Canvas, area: Rect, render: impl FnOnce(&mut Buffer)) {
    const STYLES: [(Modifier, Attributes); 6] = [
        (Modifier::BOLD, Attributes::BOLD),
        (Modifier::DIM, Attributes::DIM),
        (Modifier::ITALIC, Attributes::ITALIC),
        (Modifier::UNDERLINED, Attributes::UNDERLINE),
        (Modifier::REVERSED, Attributes::REVERSE),
        (Modifier::CROSSED_OUT, Attributes::STRIKETHROUGH),
    ];
    let [width, height] =
        [area.width, area.height].map(|side| side.clamp(0, runegrid_engine::Game::MAX_SIDE) as u16);
    let mut buffer = Buffer::empty(ratatui_core::layout::Rect::new(0, 0, width, height));
    render(&mut buffer);
    for y in 0..height {
        let mut x = 0;
        while let Some(cell) = buffer.cell((x, y)) {
            let glyph =
                if cell.modifier.contains(Modifier::HIDDEN) { Glyph::SPACE } else { cell.symbol().into() };
            let attributes = STYLES
                .iter()
                .filter(|(modifier, _)| cell.modifier.contains(*modifier))
                .map(|&(_, own)| own)
                .collect();
            canvas.put(
                area.corner() + (x.into(), y.into()),
                glyph,
                Style {
                    foreground: color_of(cell.fg),
                    background: color_of(cell.bg),
                    attributes,
                    ..Style::new()
                },
            );
            x += glyph.width().max(1) as u16;
        }
    }
}
