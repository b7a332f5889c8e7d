//! The status line, and the box that tells of a win.

use runegrid::prelude::*;
use runegrid::text;

const PANEL: Color = Color::hex(0x1c1b2b);
const TEXT: Style = Color::hex(0x9aa3bd).on(PANEL);
const STRONG: Style = Color::WHITE.on(PANEL).bold();
const COIN: Style = Color::GOLD.on(PANEL).bold();
const HINT: Style = Color::GOLD.on(PANEL).bold().with(Attributes::REVERSE);

const KEYS: [(&str, &str); 5] =
    [("←→", "run"), ("Space", "jump"), ("Q", "quit"), ("R", "restart"), ("+-", "zoom")];

pub struct Hud {
    name: String,
    collected: usize,
    total: usize,
    /// Kept as text, so that a frame formats nothing.
    score: String,
    result: Option<String>,
}

impl Hud {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), collected: 0, total: 0, score: String::new(), result: None }
    }

    /// The part of the screen above the status line, which a tiny screen does without.
    pub fn play_area(screen: Size) -> Size {
        Size::new(screen.width, screen.height - i32::from(screen.height > 4))
    }

    pub fn restart(&mut self, coins: usize) {
        (self.collected, self.total, self.result) = (0, coins, None);
        self.write_score();
    }

    pub fn add_coin(&mut self) {
        self.collected += 1;
        self.write_score();
    }

    fn write_score(&mut self) {
        self.score =
            if self.total > 0 { format!("● {}/{}  ", self.collected, self.total) } else { String::new() };
    }

    pub fn win(&mut self, seconds: f64) {
        self.result = Some(format!("{}{seconds:.1} seconds", self.score));
    }

    pub fn has_won(&self) -> bool {
        self.result.is_some()
    }

    /// `runs_on` says that the player runs by itself, since the terminal cannot tell when the key is let go.
    pub fn show(&self, screen: &mut Canvas, runs_on: bool) {
        let (width, row) = (screen.width(), Self::play_area(screen.size()).height);
        screen.fill((0, row, width, 1), ' ', TEXT);
        let mut at = screen.print((1, row), &self.score, COIN);
        if runs_on && !self.has_won() {
            at = screen.print(at, " Running on: ↓ stops ", HINT) + (2, 0);
        }
        for (key, action) in KEYS {
            if at.x + text::width(key) + text::width(action) < width {
                at = screen.print(at, key, STRONG);
                at = screen.print(at + (1, 0), action, TEXT) + (2, 0);
            }
        }
        let name_column = width - text::width(&self.name) - 1;
        if name_column >= at.x {
            screen.print((name_column, row), &self.name, TEXT);
        }

        if let Some(result) = &self.result {
            let mut panel = screen.region(screen.area().centered((34, 7)));
            let area = panel.area();
            panel.fill(area, ' ', TEXT);
            panel.border(area, LineStyle::Rounded, COIN);
            panel.print_centered(1, "You made it!", COIN);
            panel.print_centered(3, result, STRONG);
            panel.print_centered(5, "R plays again, Q quits", TEXT);
        }
    }
}
