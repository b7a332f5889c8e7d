//! The panel that F12 opens. It changes nothing in the game: its keys never reach the game or a recording.

mod gauges;
mod pages;
mod style;

use std::time::Duration;

use runegrid_core::{
    Align, Canvas, Event, Key, KeyEvent, KeyState, MouseAction, MouseEvent, Rect, Size, Style, Text,
};

use crate::context::Context;
pub(crate) use gauges::Gauge;
use gauges::Gauges;
use style::{ACCENT, BACKGROUND, MUTED, TEXT, WIDTH};

const SCROLL_UP_KEY: Key = Key::Function(7);
const SCROLL_DOWN_KEY: Key = Key::Function(8);
const NEXT_PAGE_KEY: Key = Key::Function(9);
const TOGGLE_KEY: Key = Key::Function(12);
const ROWS_PER_KEY: i32 = 10;
const ROWS_PER_NOTCH: i32 = 3;
const TAB_WIDTH: i32 = WIDTH / Page::ALL.len() as i32;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Frames,
    Stage,
    Entities,
    Log,
}

impl Page {
    const ALL: [Self; 4] = [Self::Frames, Self::Stage, Self::Entities, Self::Log];

    fn title(self) -> &'static str {
        match self {
            Self::Frames => "Frames",
            Self::Stage => "Stage",
            Self::Entities => "Entities",
            Self::Log => "Log",
        }
    }

    fn next(self) -> Self {
        match self {
            Self::Frames => Self::Stage,
            Self::Stage => Self::Entities,
            Self::Entities => Self::Log,
            Self::Log => Self::Frames,
        }
    }
}

#[derive(Default)]
pub(crate) struct Inspector {
    pub(crate) is_open: bool,
    page: Page,
    /// The rows that are scrolled past: from the top, or in the log from the bottom.
    scrolled: usize,
    gauges: Gauges,
}

fn panel_area(screen: Size) -> Rect {
    Rect::new(screen.width - WIDTH, 0, WIDTH, screen.height).kept_within(screen.into())
}

impl Inspector {
    /// Handles `event` if it is for the inspector, and returns whether it was.
    pub(crate) fn handle_event(&mut self, event: &Event, screen: Size) -> bool {
        match *event {
            Event::Key(key) => self.handle_key(key),
            Event::Mouse(mouse) => self.handle_mouse(mouse, panel_area(screen)),
            _ => false,
        }
    }

    fn handle_key(&mut self, KeyEvent { key, state, .. }: KeyEvent) -> bool {
        if key == TOGGLE_KEY {
            if state == KeyState::Press {
                self.is_open = !self.is_open;
            }
            return true;
        }
        if !self.is_open || !matches!(key, SCROLL_UP_KEY | SCROLL_DOWN_KEY | NEXT_PAGE_KEY) {
            return false;
        }
        if state != KeyState::Release {
            match key {
                SCROLL_UP_KEY => self.scroll_down(-ROWS_PER_KEY),
                SCROLL_DOWN_KEY => self.scroll_down(ROWS_PER_KEY),
                _ => self.turn_to(self.page.next()),
            }
        }
        true
    }

    fn handle_mouse(&mut self, mouse: MouseEvent, panel: Rect) -> bool {
        if !self.is_open || !panel.contains(mouse.position) {
            return false;
        }
        match mouse.action {
            MouseAction::Scroll(notches) => self.scroll_down(notches.y.saturating_mul(ROWS_PER_NOTCH)),
            MouseAction::Press(_) if mouse.position.y == 0 => {
                let tab = (mouse.position.x - panel.x) / TAB_WIDTH;
                self.turn_to(Page::ALL[tab as usize]);
            }
            // A press elsewhere on the panel does nothing, but must not reach the game beneath.
            MouseAction::Press(_) => {}
            _ => return false,
        }
        true
    }

    fn turn_to(&mut self, page: Page) {
        self.page = page;
        self.scrolled = 0;
    }

    fn scroll_down(&mut self, rows: i32) {
        let rows = if self.page == Page::Log { rows.saturating_neg() } else { rows };
        self.scrolled = self.scrolled.saturating_add_signed(rows as isize);
    }

    pub(crate) fn note(&mut self, gauge: Gauge, value: f32) {
        self.gauges.note(gauge, value);
    }

    pub(crate) fn note_time(&mut self, gauge: Gauge, time: Duration) {
        let milliseconds = time.as_secs_f32() * 1000.0;
        self.note(gauge, milliseconds);
    }

    pub(crate) fn paint(&mut self, cx: &Context, screen: &mut Canvas) {
        let canvas = &mut screen.region(panel_area(screen.size()));
        let whole = canvas.area();
        canvas.fill(whole, ' ', TEXT.on(BACKGROUND));
        self.paint_tabs(canvas);
        canvas.print((1, whole.height - 1), "F9 page  F7 F8 scroll  F12 close", MUTED);
        self.paint_page(cx, canvas, whole.inset(1));
    }

    fn paint_tabs(&self, canvas: &mut Canvas) {
        let width = TAB_WIDTH as usize;
        let mut x = 0;
        for page in Page::ALL {
            let style = if page == self.page { BACKGROUND.on(ACCENT).bold() } else { Style::from(MUTED) };
            canvas.print((x, 0), format!("{:^width$}", page.title()), style);
            x += TAB_WIDTH;
        }
    }

    fn paint_page(&mut self, cx: &Context, canvas: &mut Canvas, body: Rect) {
        let height = body.height.max(0) as usize;
        // A world or a stage may be huge, so no more of it is listed than could show.
        let max_items = self.scrolled.saturating_add(height);
        let lines = match self.page {
            Page::Frames => pages::frames(cx, &self.gauges),
            Page::Stage => pages::stage(&cx.stage, max_items),
            Page::Entities => pages::entities(cx, max_items),
            Page::Log => pages::log(max_items),
        };
        let rows = wrap(&lines, body.width);

        let max_scrolled = rows.len().saturating_sub(height);
        self.scrolled = self.scrolled.min(max_scrolled);
        let first = if self.page == Page::Log { max_scrolled - self.scrolled } else { self.scrolled };
        for (y, row) in body.rows().zip(&rows[first..]) {
            canvas.print_wrapped((body.x, y, body.width, 1), row, Align::Left);
        }
    }
}

fn wrap(lines: &[Text], width: i32) -> Vec<Text> {
    let mut rows = Vec::new();
    for line in lines {
        for range in line.wrap(width) {
            rows.push(line.letters()[range].iter().cloned().collect());
        }
    }
    rows
}
