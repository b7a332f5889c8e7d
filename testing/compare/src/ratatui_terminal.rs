//! ratatui's terminal with its crossterm back end, writing into memory.

use std::cell::{Ref, RefCell};
use std::io::{self, Write};
use std::rc::Rc;
use std::time::{Duration, Instant};

use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::{Terminal, TerminalOptions, Viewport};
use runegrid::prelude::Size;

/// A buffer that we can read while ratatui holds it, since ratatui offers no access to its writer.
#[derive(Clone, Default)]
struct SharedBytes(Rc<RefCell<Vec<u8>>>);

impl Write for SharedBytes {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub struct RatatuiTerminal {
    terminal: Terminal<CrosstermBackend<SharedBytes>>,
    sent: SharedBytes,
}

impl RatatuiTerminal {
    pub fn new(size: Size) -> io::Result<Self> {
        ratatui::crossterm::style::force_color_output(true);
        let sent = SharedBytes::default();
        let area = ratatui::layout::Rect::new(0, 0, size.width as u16, size.height as u16);
        let options = TerminalOptions { viewport: Viewport::Fixed(area) };
        let terminal = Terminal::with_options(CrosstermBackend::new(sent.clone()), options)?;
        Ok(Self { terminal, sent })
    }

    /// The blank cells on which to draw the next frame.
    pub fn buffer(&mut self) -> &mut Buffer {
        self.terminal.current_buffer_mut()
    }

    /// Ends the frame, and returns how long it took to compare its cells and write its bytes.
    pub fn encode(&mut self) -> io::Result<Duration> {
        self.sent.0.borrow_mut().clear();
        let began = Instant::now();
        self.terminal.flush()?;
        let encoding = began.elapsed();
        self.terminal.swap_buffers();
        Ok(encoding)
    }

    /// The bytes of the last frame.
    pub fn bytes(&self) -> Ref<'_, [u8]> {
        Ref::map(self.sent.0.borrow(), Vec::as_slice)
    }
}
