//! A log of messages. Only those that show are wrapped.

use runegrid_core::{Key, Text};

use super::paint::{mark_focus, within_margins};
use super::scroll::{Bars, Scroll};
use crate::{Control, PerAxis, Response, Shape, Ui};

/// The minimum for [`View::slack`]: the rows that one notch of the wheel scrolls.
const MIN_SLACK: i64 = 3;

impl Ui {
    /// Adds a log that shows `messages`, wrapped, with the newest at the bottom. It follows new ones unless it is scrolled
    /// back.
    ///
    /// The log remembers its scroll position by index, so dropping old messages moves a view that is scrolled back.
    pub fn log(&mut self, label: &str, messages: &[Text]) -> Response {
        let mut control = self.control(Shape::new(label, (30, 5)).wide().tall().framed());
        let mut memory: Memory = control.recall();
        let text_area = within_margins(control.area());
        if !messages.is_empty() && !text_area.is_empty() {
            let log = Log { messages, width: text_area.width };
            let view = View::new(log, text_area.height.into());
            let bottom = view.follow_input(&mut control, &mut memory);
            view.paint(&mut control, bottom);
            memory.scroll.paint(&mut control);
        }
        mark_focus(&mut control);
        control.keep(memory);
        control.response()
    }
}

#[derive(Default)]
struct Memory {
    scroll: Scroll,
    /// The line at the bottom of the view, if it is scrolled back.
    bottom: Option<Line>,
}

/// One row of one wrapped message.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Line {
    message: usize,
    row: usize,
}

/// The messages, of which there is at least one, and the width to wrap them to.
#[derive(Clone, Copy)]
struct Log<'a> {
    messages: &'a [Text],
    width: i32,
}

impl Log<'_> {
    fn row_count(self, message: usize) -> i64 {
        self.messages[message].wrap(self.width).len() as i64
    }

    fn last_line_of(self, message: usize) -> Line {
        Line { message, row: self.row_count(message) as usize - 1 }
    }

    /// The line that is `rows` after `from`, or the nearest that there is.
    fn line_after(self, from: Line, rows: i64) -> Line {
        let mut message = from.message;
        // The message has fewer rows than it had, if the log has grown wider.
        let mut row = (from.row as i64).min(self.row_count(message) - 1) + rows;
        while row < 0 && message > 0 {
            message -= 1;
            row += self.row_count(message);
        }
        while row >= self.row_count(message) && message + 1 < self.messages.len() {
            row -= self.row_count(message);
            message += 1;
        }
        Line { message, row: row.clamp(0, self.row_count(message) - 1) as usize }
    }
}

/// A window of `height` rows on a log. Its scroll position is expressed as the line at its bottom.
struct View<'a> {
    log: Log<'a>,
    height: i64,
    /// The bottom line when the view is scrolled fully back.
    oldest: Line,
    /// The bottom line when the view follows new messages.
    newest: Line,
}

impl<'a> View<'a> {
    fn new(log: Log<'a>, height: i64) -> Self {
        let oldest = log.line_after(Line { message: 0, row: 0 }, height - 1);
        let newest = log.last_line_of(log.messages.len() - 1);
        Self { log, height, oldest, newest }
    }

    /// The extra rows at each end of the scroll bar's range. The bar counts each message as one row, since counting real
    /// rows would mean wrapping every message. The slack leaves a page to scroll even when there are only a few long
    /// messages.
    fn slack(&self) -> i64 {
        self.height.max(MIN_SLACK)
    }

    fn messages_to(&self, line: Line) -> i64 {
        (line.message - self.oldest.message) as i64
    }

    fn max_offset(&self) -> i64 {
        if self.oldest == self.newest { 0 } else { self.messages_to(self.newest) + 2 * self.slack() }
    }

    /// The scroll bar's offset for a bottom line.
    fn offset_of(&self, bottom: Line) -> i64 {
        if bottom == self.oldest {
            0
        } else if bottom == self.newest {
            self.max_offset()
        } else {
            self.slack() + self.messages_to(bottom)
        }
    }

    /// The bottom line for an offset of the scroll bar.
    fn bottom_at(&self, offset: i64) -> Line {
        if offset == 0 {
            self.oldest
        } else if offset == self.max_offset() {
            self.newest
        } else {
            let messages = offset * self.messages_to(self.newest) / self.max_offset();
            self.log.last_line_of(self.oldest.message + messages as usize)
        }
    }

    /// Scrolls in response to this pass's key or mouse input, and returns the bottom line.
    fn follow_input(&self, control: &mut Control, memory: &mut Memory) -> Line {
        let mut bottom = memory.bottom.unwrap_or(self.newest).clamp(self.oldest, self.newest);
        let old_offset = self.offset_of(bottom);

        let scroll = &mut memory.scroll;
        scroll.offset.y = old_offset;
        let area = control.area();
        scroll.fit(control, area, PerAxis::new(0, self.max_offset() + self.height), Bars::AsNeeded);
        let is_dragged = scroll.is_held() && control.dragged_to().is_some();
        let is_sent_to_end =
            control.key_event().is_some_and(|event| matches!(event.key, Key::Home | Key::End));
        if scroll.overflows() {
            scroll.handle_keys(control);
        }

        // A drag, Home or End moves by whole messages. Other scrolling moves by wrapped rows.
        let new_offset = scroll.offset.y;
        if new_offset != old_offset {
            let moved = if is_dragged || is_sent_to_end {
                self.bottom_at(new_offset)
            } else {
                self.log.line_after(bottom, new_offset - old_offset)
            };
            bottom = moved.clamp(self.oldest, self.newest);
        }
        scroll.offset.y = self.offset_of(bottom);
        memory.bottom = if bottom == self.newest { None } else { Some(bottom) };
        bottom
    }

    fn paint(&self, control: &mut Control, bottom: Line) {
        let Log { messages, width } = self.log;
        let top = self.log.line_after(bottom, 1 - self.height);
        let is_disabled = control.state().disabled;
        control.paint_on(within_margins(control.area()), |canvas, theme| {
            let style = if is_disabled { theme.item.disabled } else { theme.text };
            let rows = messages[top.message..]
                .iter()
                .flat_map(|message| message.wrap(width).into_iter().map(|row| &message.letters()[row]));
            for (y, letters) in canvas.area().rows().zip(rows.skip(top.row)) {
                let line: Text = letters.iter().cloned().collect();
                canvas.print_text((0, y), line.with_style(style));
            }
        });
    }
}
