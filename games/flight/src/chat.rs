//! What has been said, over the picture.

use runegrid::prelude::*;
use runegrid::text::rationed;

const MAX_LINES: usize = 200;
/// For how long a line shows while the chat is closed, and how many do.
const FRESH: (f64, usize) = (12.0, 6);
const WIDTH: i32 = 56;
const PAPER: Color = Color::hex(0x14162a);

#[derive(Default)]
pub struct Chat {
    lines: Vec<Text>,
    /// When each was said.
    times: Vec<f64>,
    /// What is being typed, while the chat is open.
    draft: Option<String>,
}

impl Chat {
    fn add(&mut self, line: Text, seconds: f64) {
        let old = self.lines.len().saturating_sub(MAX_LINES - 1);
        self.lines.drain(..old);
        self.times.drain(..old);
        self.lines.push(line);
        self.times.push(seconds);
    }

    pub fn say(&mut self, name: &str, color: Color, text: &str, seconds: f64) {
        self.add(
            Text::new(rationed(name) + ": ", Style::from(color.mix(Color::WHITE, 0.35)).bold())
                + rationed(text),
            seconds,
        );
    }

    pub fn note(&mut self, text: &str, seconds: f64) {
        self.add(Text::new(format!("· {}", rationed(text)), Color::hex(0x9aa3c7)), seconds);
    }

    pub fn is_open(&self) -> bool {
        self.draft.is_some()
    }

    /// Shows it at the bottom of `room`, and gives a line that the player has just sent.
    pub fn show(&mut self, ui: &mut Ui, room: Rect, seconds: f64) -> Option<String> {
        let width = WIDTH.min(room.width);
        if self.draft.is_none() && ui.shortcut('t') {
            self.draft = Some(String::new());
        }
        let Some(draft) = &mut self.draft else {
            let fresh = self
                .lines
                .iter()
                .zip(&self.times)
                .rev()
                .take(FRESH.1)
                .take_while(|(_, time)| seconds - **time < FRESH.0);
            let mut y = room.bottom();
            for (line, _) in fresh {
                let size =
                    Size::new((line.size().width + 2).min(width), (line.wrap(width - 2).len() as i32).min(7));
                y -= size.height;
                ui.at((room.x, y)).control(Shape::new("", size).inert()).paint(|canvas, _| {
                    canvas.fill(size, ' ', Color::WHITE.on(PAPER));
                    canvas.print_wrapped((1, 0, width - 2, size.height), line, Align::Left);
                });
            }
            return None;
        };
        let height = room.height.min(10);
        let is_sent =
            ui.at((room.x, room.bottom() - height)).width(width).height(height).gap(0).padding(0, 0).panel(
                "Chat",
                |ui| {
                    ui.plain().log("Log", &self.lines);
                    TextBox::new("Say", draft)
                        .limit(200)
                        .hint("Enter sends, Esc cancels")
                        .show(ui.plain().default_focus())
                        .submitted()
                },
            );
        if is_sent || ui.shortcut(Key::Escape) {
            self.draft.take().filter(|line| is_sent && !line.trim().is_empty())
        } else {
            None
        }
    }
}
