//! The chat, which is drawn over the 3D view.

use runegrid::prelude::*;
use runegrid::text::rationed;

const MAX_LINES: usize = 200;
/// While the chat is closed, a line shows for this long.
const RECENT_SECONDS: f64 = 12.0;
const MAX_RECENT_LINES: usize = 6;
const MAX_ROWS_OF_A_LINE: i32 = 7;
const MAX_SIZE: Size = Size::new(56, 10);
const BACKGROUND: Color = Color::hex(0x14162a);
const NOTE_COLOR: Color = Color::hex(0x9aa3c7);

#[derive(Default)]
pub struct Chat {
    lines: Vec<Text>,
    /// When each of `lines` was added, in seconds.
    times: Vec<f64>,
    /// What is being typed, while the chat is open.
    draft: Option<String>,
}

impl Chat {
    fn add(&mut self, line: Text, seconds: f64) {
        self.lines.push(line);
        self.times.push(seconds);
        if self.lines.len() > MAX_LINES {
            self.lines.drain(..1);
            self.times.drain(..1);
        }
    }

    pub fn say(&mut self, name: &str, color: Color, text: &str, seconds: f64) {
        let speaker = Text::new(rationed(name) + ": ", color.mix(Color::WHITE, 0.35).bold());
        self.add(speaker + rationed(text), seconds);
    }

    /// Adds a notice from the game itself, such as that a player has joined.
    pub fn note(&mut self, text: &str, seconds: f64) {
        self.add(Text::new(format!("· {}", rationed(text)), NOTE_COLOR), seconds);
    }

    pub fn open(&mut self) {
        self.draft.get_or_insert_default();
    }

    pub fn is_open(&self) -> bool {
        self.draft.is_some()
    }

    /// Shows the chat at the bottom of `room`. Returns the line that the player has just sent, if any.
    pub fn show(&mut self, ui: &mut Ui, room: Rect, seconds: f64) -> Option<String> {
        let Some(draft) = &mut self.draft else {
            self.show_recent_lines(ui, room, seconds);
            return None;
        };

        let width = MAX_SIZE.width.min(room.width);
        let height = MAX_SIZE.height.min(room.height);
        let corner = Point::new(room.x, room.bottom() - height);
        let text_box = ui.at(corner).width(width).height(height).gap(0).padding(0, 0).panel("Chat", |ui| {
            ui.plain().log("Log", &self.lines);
            TextBox::new("Say", draft)
                .limit(200)
                .hint("Enter sends, Esc cancels")
                .show(ui.plain().default_focus())
        });
        if text_box.submitted() {
            return self.draft.take().filter(|line| !line.trim().is_empty());
        }
        if ui.shortcut(Key::Escape) {
            self.draft = None;
        }
        None
    }

    /// Shows the newest line at the bottom, and each earlier one above that.
    fn show_recent_lines(&self, ui: &mut Ui, room: Rect, seconds: f64) {
        let max_width = MAX_SIZE.width.min(room.width);
        let text_width = max_width - 2;
        let mut y = room.bottom();
        for (line, &time) in self.lines.iter().zip(&self.times).rev().take(MAX_RECENT_LINES) {
            if seconds - time >= RECENT_SECONDS {
                break;
            }
            let rows = (line.wrap(text_width).len() as i32).min(MAX_ROWS_OF_A_LINE);
            let size = Size::new((line.size().width + 2).min(max_width), rows);
            y -= rows;
            ui.at((room.x, y)).control(Shape::new("", size).inert()).paint(|canvas, _| {
                canvas.fill(size, ' ', Color::WHITE.on(BACKGROUND));
                canvas.print_wrapped((1, 0, text_width, rows), line, Align::Left);
            });
        }
    }
}
