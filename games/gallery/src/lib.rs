//! A gallery of the engine's drawing features. Each page is a scene, opened in front of the scene that draws the frame.

mod pages;
mod theme;

use runegrid::prelude::*;

use pages::PAGES;
use theme::{CARD_SIZE, GOLD, MUTED, NIGHT, PAGE, PANEL, ROSE, TEXT, VIOLET, card, key_hints};

const KEYS: &[(&str, &str)] = &[("^N", "next"), ("^P", "back"), ("Esc", "quit")];

/// The frame round the pages, and the list to choose one from.
#[derive(Default)]
pub struct Gallery {
    page: usize,
}

impl Scene for Gallery {
    fn start(&mut self, cx: &mut Context) {
        cx.set_title("Runegrid gallery");
        pages::register(&mut cx.scenes);
        self.turn_to(self.page, cx);
    }

    fn update(&mut self, cx: &mut Context) {
        let card = card(cx.screen.size());
        if let Some(page) = cx.input.events().iter().find_map(|event| self.page_asked_for(event, card)) {
            self.turn_to(page, cx);
        }
        if cx.input.pressed(Key::Escape) {
            cx.quit();
        }

        let mouse = cx.input.mouse().map(|mouse| mouse - card.corner());
        // On a screen with few rows, the gallery's key hints move up to stay in sight.
        let last_row = cx.screen.height().min(CARD_SIZE.height) - 1;
        cx.screen.fill(cx.screen.area(), ' ', TEXT.on(NIGHT));
        self.paint_list(&mut cx.screen.region(card), mouse);
        self.paint_captions(&mut cx.screen.region(card), last_row);
        cx.wait();
    }
}

impl Gallery {
    fn turn_to(&mut self, page: usize, cx: &mut Context) {
        // Close the old page, and any scenes that it has opened.
        let gallery = cx.scenes.current();
        let in_front: Vec<String> =
            cx.scenes.names().skip_while(|&name| name != gallery).skip(1).map(str::to_owned).collect();
        for name in in_front {
            cx.scenes.close(name);
        }
        self.page = page;
        cx.scenes.open(PAGES[page].name);
    }

    fn page_asked_for(&self, event: &Event, card: Rect) -> Option<usize> {
        let next = (self.page + 1) % PAGES.len();
        let previous = (self.page + PAGES.len() - 1) % PAGES.len();
        match *event {
            Event::Key(key) if key.state != KeyState::Release => match key.key {
                Key::Tab if key.modifiers.contains(Modifiers::SHIFT) => Some(previous),
                Key::Tab | Key::PageDown => Some(next),
                Key::PageUp => Some(previous),
                Key::Char('n') if key.modifiers == Modifiers::CONTROL => Some(next),
                Key::Char('p') if key.modifiers == Modifiers::CONTROL => Some(previous),
                _ => None,
            },
            Event::Mouse(mouse) if mouse.action == MouseAction::Press(MouseButton::Left) => {
                (0..PAGES.len()).find(|&page| list_entry(page).contains(mouse.position - card.corner()))
            }
            _ => None,
        }
    }

    fn paint_list(&self, card: &mut Canvas, mouse: Option<Point>) {
        let title = Text::new("◆ Runegrid", Style::new().bold()).with_gradient([GOLD, ROSE, VIOLET]);
        card.print_text((2, 1), &title);
        for (index, page) in PAGES.iter().enumerate() {
            let area = list_entry(index);
            let is_hovered = mouse.is_some_and(|mouse| area.contains(mouse));
            let (marker, style) = if index == self.page {
                ('▌', GOLD.on(PANEL).bold())
            } else if is_hovered {
                (' ', TEXT.into())
            } else {
                (' ', MUTED.into())
            };
            card.fill(area, ' ', style);
            card.print(area.corner(), format!("{marker} {}", page.name), style);
        }
    }

    fn paint_captions(&self, card: &mut Canvas, last_row: i32) {
        let page = &PAGES[self.page];
        card.print((PAGE.x + 1, 1), page.about, TEXT);
        key_hints(KEYS).draw(card, (2, last_row), CARD_SIZE.width);
        let hints = key_hints(page.keys);
        hints.draw(card, (PAGE.right() - hints.width(), CARD_SIZE.height - 1), PAGE.width);
    }
}

/// Where a page's name stands in the list.
fn list_entry(page: usize) -> Rect {
    Rect::new(1, PAGE.y + 1 + page as i32, PAGE.x - 1, 1)
}
