//! A gallery of what there is to draw with. Each page is a scene, opened in front of the one that draws the frame.

mod pages;
mod theme;

use runegrid::prelude::*;

use pages::PAGES;
use theme::*;

/// The frame round the pages, and the list to choose one from.
#[derive(Default)]
pub struct Gallery {
    page: usize,
}

impl Gallery {
    fn turn_to(&mut self, page: usize, cx: &mut Context) {
        let open: Vec<_> =
            cx.scenes.names().skip_while(|&name| name != cx.scenes.current()).map(str::to_owned).collect();
        open.iter().skip(1).for_each(|name| _ = cx.scenes.close(name));
        self.page = page % PAGES.len();
        cx.scenes.open(PAGES[self.page].name);
    }

    /// The page that `event` asks for.
    fn chosen(&self, event: &Event, card: Rect) -> Option<usize> {
        let (next, previous) = (self.page + 1, self.page + PAGES.len() - 1);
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
                (0..PAGES.len()).find(|&page| entry(page).contains(mouse.position - card.corner()))
            }
            _ => None,
        }
    }

    fn paint(&self, card: &mut Canvas, rows: i32, mouse: Option<Point>) {
        card.print_text(
            (2, 1),
            &Text::new("◆ Runegrid", Style::new().bold()).with_gradient([GOLD, ROSE, VIOLET]),
        );
        for (index, page) in PAGES.iter().enumerate() {
            let area = entry(index);
            let style = match mouse.is_some_and(|mouse| area.contains(mouse)) {
                _ if index == self.page => GOLD.on(PANEL).bold(),
                true => TEXT.into(),
                false => MUTED.into(),
            };
            card.fill(area, ' ', style);
            card.print(
                area.corner(),
                format!("{} {}", if index == self.page { '▌' } else { ' ' }, page.name),
                style,
            );
        }
        let page = &PAGES[self.page];
        card.print((PAGE.x + 1, 1), page.about, TEXT);
        card.print_text((2, rows.min(24) - 1), &keys("^N next  ^P back  Esc quit"));
        let hint = keys(page.keys);
        card.print_text((PAGE.right() - hint.size().width, 23), &hint);
    }
}

/// Where a page's name stands in the list.
fn entry(page: usize) -> Rect {
    Rect::new(1, PAGE.y + 1 + page as i32, PAGE.x - 1, 1)
}

impl Scene for Gallery {
    fn start(&mut self, cx: &mut Context) {
        cx.set_title("Runegrid gallery");
        PAGES.iter().for_each(|page| (page.register)(&mut cx.scenes, page.name));
        self.turn_to(self.page, cx);
    }

    fn update(&mut self, cx: &mut Context) {
        let card = card(cx);
        if let Some(page) = cx.input.events().iter().find_map(|event| self.chosen(event, card)) {
            self.turn_to(page, cx);
        }
        if cx.input.pressed(Key::Escape) {
            cx.quit();
        }
        cx.screen.fill(cx.screen.area(), ' ', TEXT.on(NIGHT));
        let rows = cx.screen.height();
        self.paint(&mut cx.screen.region(card), rows, cx.input.mouse().map(|mouse| mouse - card.corner()));
        cx.wait();
    }
}
