//! A log of messages. Only those that show are wrapped.

use runegrid_core::{Rect, Text};

use super::{Bars, Scroll};
use crate::{Response, Shape, Ui};

/// Where the view ends: below which row of which message. With none it follows the newest.
type End = Option<(usize, usize)>;

struct Log<'a> {
    messages: &'a [Text],
    width: i32,
}

impl Log<'_> {
    fn rows(&self, message: usize) -> usize {
        self.messages[message].wrap(self.width).len()
    }

    fn last(&self) -> (usize, usize) {
        (self.messages.len() - 1, self.rows(self.messages.len() - 1) - 1)
    }

    /// The place `rows` further on, as far as there is one.
    fn moved(&self, (mut message, row): (usize, usize), rows: i64) -> (usize, usize) {
        let mut row = row.min(self.rows(message) - 1) as i64 + rows;
        while row < 0 && message > 0 {
            message -= 1;
            row += self.rows(message) as i64;
        }
        while row >= self.rows(message) as i64 && message + 1 < self.messages.len() {
            row -= self.rows(message) as i64;
            message += 1;
        }
        (message, (row.max(0) as usize).min(self.rows(message) - 1))
    }
}

impl Ui {
    /// Shows `messages`, wrapped, with the newest at the bottom. It follows new ones unless it is scrolled back.
    pub fn log(&mut self, label: &str, messages: &[Text]) -> Response {
        let mut control = self.control(Shape::new(label, (30, 5)).wide().tall().framed());
        let (mut scroll, mut end): (Scroll, End) = control.recall();
        let area = control.area();
        let (log, height) = (Log { messages, width: area.width - 2 }, i64::from(area.height));
        if !messages.is_empty() && log.width > 0 && height > 0 {
            let (first, last) = (log.moved((0, 0), height - 1), log.last());
            let now =
                end.filter(|&(message, _)| message < messages.len()).unwrap_or(last).max(first).min(last);
            // The bar counts each message as one row, with a page more at each end for those that are long.
            let length = if first == last { 0 } else { (last.0 - first.0) as i64 + 2 * height.max(3) };
            let offset = |at: (usize, usize)| {
                if at == first {
                    0
                } else if at == last {
                    length
                } else {
                    (at.0 - first.0) as i64 + height.max(3)
                }
            };
            scroll.offset[1] = offset(now);
            scroll.fit(&mut control, area, [0, length + height], Bars::AsNeeded);
            let is_far = scroll.is_held() && control.dragged_to().is_some();
            let is_to_end = control.stroke().is_some_and(|stroke| {
                matches!(stroke.key, runegrid_core::Key::Home | runegrid_core::Key::End)
            });
            if scroll.overflows() {
                scroll.keys(&mut control);
            }
            let new = match scroll.offset[1] {
                to if to == offset(now) => now,
                to if !is_far && !is_to_end => log.moved(now, to - offset(now)),
                0 => first,
                to if to == length => last,
                to => {
                    log.moved((first.0 + (to * (last.0 - first.0) as i64 / length) as usize, usize::MAX), 0)
                }
            };
            let new = new.clamp(first, last);
            (scroll.offset[1], end) = (offset(new), Some(new).filter(|&new| new != last));

            let (top, state) = (log.moved(new, 1 - height), control.state());
            control.paint(|canvas, theme| {
                let (mut canvas, mut y) = (canvas.region(Rect { x: 1, width: log.width, ..area }), 0);
                let lines = messages[top.0..].iter().flat_map(|message| {
                    message.wrap(log.width).into_iter().map(|row| &message.letters()[row])
                });
                for letters in lines.skip(top.1).take(area.height as usize) {
                    let line: Text = letters.iter().cloned().collect();
                    canvas.print_text(
                        (0, y),
                        &line.with_style(if state.disabled { theme.item.disabled } else { theme.text }),
                    );
                    y += 1;
                }
            });
            scroll.paint(&mut control);
        }
        super::mark_focus(&mut control);
        control.keep((scroll, end));
        control.response()
    }
}
