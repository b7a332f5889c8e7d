//! Each library, drawing a workload a cell at a time through its public API, and encoding it into memory.

use std::io;
use std::time::{Duration, Instant};

use retroglyph::backend::{Cursor, DrawCell, Input, Output};
use retroglyph_terminal::TerminalRenderer;
use runegrid::host::Encoder;
use runegrid::prelude::*;
use runegrid::raster::Flattener;
use runegrid::{Game, Result, TICK};

use super::workloads::{FRAMES, HEIGHT, PlainCell, WIDTH, Workload};
use crate::ratatui_terminal::RatatuiTerminal;

pub const SIZE: Size = Size::new(WIDTH as i32, HEIGHT as i32);

/// What one frame took.
#[derive(Clone, Copy)]
pub struct Sample<'a> {
    /// Finding what has changed, and writing its bytes.
    pub encoding: Duration,
    /// The encoding and the drawing together.
    pub whole: Duration,
    pub bytes: &'a [u8],
}

/// Runs frames 0 to [`FRAMES`] of a workload, and calls its second argument with a sample of each frame.
pub type Contender = fn(Workload, &mut dyn FnMut(Sample)) -> Result<()>;

#[inline]
pub fn put(canvas: &mut Canvas, x: u32, y: u32, cell: PlainCell) {
    let style = Color::hex(cell.foreground).on(Color::hex(cell.background));
    canvas.put((x as i32, y as i32), cell.character, style);
}

/// The encoder alone, on a surface whose every row was drawn on, so that it must compare every cell itself.
#[expect(clippy::unnecessary_wraps, reason = "it is a `Contender`")]
pub fn runegrid_encoder(workload: Workload, on_frame: &mut dyn FnMut(Sample)) -> Result<()> {
    let mut surface = Surface::new(SIZE);
    let mut encoder = Encoder::new(ColorDepth::TrueColor);
    for time in 0..=FRAMES {
        let began = Instant::now();
        workload.draw(time, |x, y, cell| put(&mut surface, x, y, cell));
        let drawn = Instant::now();
        let bytes = encoder.encode(&surface, None);
        on_frame(Sample { encoding: drawn.elapsed(), whole: began.elapsed(), bytes });
    }
    Ok(())
}

/// All that the terminal host does for a frame: the tick, drawing, layers, flattening and encoding.
#[expect(clippy::unnecessary_wraps, reason = "it is a `Contender`")]
pub fn runegrid_game(workload: Workload, on_frame: &mut dyn FnMut(Sample)) -> Result<()> {
    let scene = move |cx: &mut Context| {
        workload.draw(cx.time.tick as u32, |x, y, cell| put(&mut cx.screen, x, y, cell));
    };
    let mut game = Game::new(scene, Setup { size: SIZE, ..Setup::default() });
    let mut flattener = Flattener::default();
    let mut encoder = Encoder::new(ColorDepth::TrueColor);
    for _ in 0..=FRAMES {
        let began = Instant::now();
        game.step(TICK, []);
        let cells = flattener.flatten(game.draw(), SIZE, ColorDepth::TrueColor);
        let drawn = Instant::now();
        let bytes = encoder.encode(cells, None);
        on_frame(Sample { encoding: drawn.elapsed(), whole: began.elapsed(), bytes });
    }
    Ok(())
}

pub fn ratatui(workload: Workload, on_frame: &mut dyn FnMut(Sample)) -> Result<()> {
    let mut terminal = RatatuiTerminal::new(SIZE)?;
    let color = ratatui::style::Color::from_u32;

    for time in 0..=FRAMES {
        let began = Instant::now();
        let buffer = terminal.buffer();
        workload.draw(time, |x, y, PlainCell { character, foreground, background }| {
            buffer[(x as u16, y as u16)]
                .set_char(character)
                .set_fg(color(foreground))
                .set_bg(color(background));
        });
        let encoding = terminal.encode()?;
        on_frame(Sample { encoding, whole: began.elapsed(), bytes: &terminal.bytes() });
    }
    Ok(())
}

/// The renderer of retroglyph's crossterm back end, without the set-up that it writes to standard output.
struct InMemory {
    renderer: TerminalRenderer<Vec<u8>>,
}

impl Output for InMemory {
    type Error = io::Error;

    fn draw_layers<'a, I: Iterator<Item = DrawCell<'a>>>(&mut self, content: I) -> io::Result<()> {
        self.renderer.draw_frame(content)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.renderer.end_frame()
    }

    fn size(&self) -> retroglyph::grid::Size {
        retroglyph::grid::Size::new(WIDTH as u16, HEIGHT as u16)
    }

    fn clear(&mut self) -> io::Result<()> {
        self.renderer.clear_screen()
    }
}

impl Input for InMemory {
    fn poll_event(&mut self, _: Duration) -> Option<retroglyph::event::Event> {
        None
    }
}

impl Cursor for InMemory {}

pub fn retroglyph(workload: Workload, on_frame: &mut dyn FnMut(Sample)) -> Result<()> {
    let backend = InMemory { renderer: TerminalRenderer::new(Vec::new()) };
    let mut terminal = retroglyph::terminal::Terminal::new(backend);
    let color = |hex: u32| {
        let [_, red, green, blue] = hex.to_be_bytes();
        retroglyph::color::Color::rgb(red, green, blue)
    };

    for time in 0..=FRAMES {
        let began = Instant::now();
        let mut surface = terminal.surface();
        workload.draw(time, |x, y, PlainCell { character, foreground, background }| {
            let style = retroglyph::color::Style::new().fg(color(foreground)).bg(color(background));
            surface.put((x as u16, y as u16), character, style);
        });
        let drawn = Instant::now();
        terminal.present()?;
        on_frame(Sample {
            encoding: drawn.elapsed(),
            whole: began.elapsed(),
            bytes: terminal.backend().renderer.writer(),
        });
        terminal.backend_mut().renderer.writer_mut().clear();
    }
    Ok(())
}
