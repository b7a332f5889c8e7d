//! The three things that are timed: our whole frame, our encoding alone, and ratatui's.

use std::time::{Duration, Instant};

use ratatui::style::Modifier;
use runegrid::Result;
use runegrid::host::Encoder;
use runegrid::prelude::*;
use runegrid_terminal::LossyFilter;

use super::cases::{Case, FRAMES};
use crate::ratatui_terminal::RatatuiTerminal;

const MODIFIERS: [(Attributes, Modifier); 6] = [
    (Attributes::BOLD, Modifier::BOLD),
    (Attributes::DIM, Modifier::DIM),
    (Attributes::ITALIC, Modifier::ITALIC),
    (Attributes::UNDERLINE, Modifier::UNDERLINED),
    (Attributes::REVERSE, Modifier::REVERSED),
    (Attributes::STRIKETHROUGH, Modifier::CROSSED_OUT),
];

/// Receives the time and the bytes of each frame.
pub type OnFrame<'a> = &'a mut dyn FnMut(Duration, &[u8]);

/// The finished cells of one frame.
pub struct Screen {
    pub cells: Surface,
    pub has_moving_picture: bool,
}

/// Plays the game, and times each frame from the keys to the bytes.
pub fn session(case: &Case, size: Size, on_frame: OnFrame) -> Result<()> {
    let mut play = case.start(size);
    let mut bytes = Vec::new();
    for _ in 0..FRAMES {
        bytes.clear();
        let began = Instant::now();
        play.next_frame(&mut bytes);
        on_frame(began.elapsed(), &bytes);
    }
    Ok(())
}

/// Times what a session does with finished cells. Every row is drawn on, so the encoder must compare them all, as ratatui must.
pub fn encoder(screens: &[Screen], on_frame: OnFrame) -> Result<()> {
    let mut surface = Surface::new(screens[0].cells.size());
    let mut filter = LossyFilter::default();
    let mut encoder = Encoder::new(ColorDepth::TrueColor);
    for screen in screens {
        for y in 0..surface.height() {
            surface.set_row((0, y), screen.cells.row(y));
        }
        let began = Instant::now();
        let cells = if screen.has_moving_picture { filter.apply(&surface) } else { &surface };
        let bytes = encoder.encode(cells, None);
        on_frame(began.elapsed(), bytes);
    }
    Ok(())
}

/// Times ratatui's comparing and encoding. Filling its buffer is not counted.
pub fn ratatui(screens: &[Screen], on_frame: OnFrame) -> Result<()> {
    let mut terminal = RatatuiTerminal::new(screens[0].cells.size())?;
    for screen in screens {
        let cells = (0..screen.cells.height()).flat_map(|y| screen.cells.row(y));
        for (cell, theirs) in cells.zip(&mut terminal.buffer().content) {
            if cell.glyph != Glyph::TAIL {
                convert(cell.undecorated(), theirs);
            }
        }
        let time = terminal.encode()?;
        on_frame(time, &terminal.bytes());
    }
    Ok(())
}

fn convert(cell: Cell, theirs: &mut ratatui::buffer::Cell) {
    match cell.glyph.grapheme() {
        Some(grapheme) => theirs.set_symbol(grapheme),
        None => theirs.set_char(cell.glyph.to_char()),
    };
    theirs.fg = convert_color(cell.foreground);
    theirs.bg = convert_color(cell.background);
    for (attribute, modifier) in MODIFIERS {
        theirs.modifier.set(modifier, cell.attributes.contains(attribute));
    }
}

fn convert_color(color: Color) -> ratatui::style::Color {
    if let Some([red, green, blue, _]) = color.channels() {
        ratatui::style::Color::Rgb(red, green, blue)
    } else if let Some(index) = color.index() {
        ratatui::style::Color::Indexed(index)
    } else {
        ratatui::style::Color::Reset
    }
}
