//! A gallery of the engine's drawing features. Each page is a scene, opened in front of the scene that draws the frame.

mod actions;
mod assets;
mod pages;
mod sounds;
mod theme;

use runegrid::Input;
use runegrid::prelude::*;

use actions::{BACK, KEYS, Keys, NEXT, QUIT, labelled};
use pages::PAGES;
use theme::{CARD_SIZE, GOLD, MUTED, NIGHT, PAGE, PANEL, ROSE, TEXT, VIOLET, card, key_hints};

/// The name under which the player's keys and volumes are kept.
const GAME: &str = "runegrid-gallery";
const KEY_MENU: &str = "key menu";
const QUIT_DIALOG: &str = "quit dialog";
const TURNING_HINTS: [(Keys, &str); 2] = [(Keys::Of(&[NEXT]), "next"), (Keys::Of(&[BACK]), "back")];
const MENU_HINTS: [(Keys, &str); 2] = [(Keys::Of(&[KEYS]), "keys"), (Keys::Of(&[QUIT]), "quit")];

/// The frame round the pages, and the list to choose one from.
#[derive(Default)]
pub struct Gallery {
    page: usize,
    /// The page whose name the mouse is over.
    hovered: Option<usize>,
}

impl Scene for Gallery {
    fn start(&mut self, cx: &mut Context) {
        cx.set_title("Runegrid gallery");
        // A phone has fewer cells than a page needs, and shrinks them to give these.
        cx.window.least_size = Some(CARD_SIZE);
        actions::bind(cx);
        cx.remember_bindings(GAME);
        cx.remember_volumes(GAME);
        if let Err(error) = sounds::add(cx) {
            cx.fail(error);
            return;
        }
        sounds::start_music(cx);
        pages::register(&mut cx.scenes);
        cx.scenes.register(KEY_MENU, actions::key_menu);
        cx.scenes.register(QUIT_DIALOG, || with_ui(quit_dialog));
        cx.scenes.open(PAGES[self.page].name);
    }

    fn update(&mut self, cx: &mut Context) {
        let mouse = cx.input.mouse().map(|mouse| mouse - card(cx.screen.size()).corner());
        self.hovered = (0..PAGES.len()).find(|&page| mouse.is_some_and(|at| list_entry(page).contains(at)));

        if let Some(page) = self.page_asked_for(&cx.input) {
            self.turn_to(page, cx);
        } else if cx.input.pressed(KEYS) && !self.is_trying_pad(&cx.input) {
            cx.scenes.push(KEY_MENU);
        } else if cx.input.pressed(QUIT) && !self.is_trying_pad(&cx.input) {
            quit(cx);
        }
        cx.wait();
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        let corner = card(cx.screen.size()).corner();
        // On a screen with few rows, the gallery's key hints move up to stay in sight.
        let last_row = cx.screen.height().min(CARD_SIZE.height) - 1;
        let mut own_hints = labelled(&TURNING_HINTS, &cx.input);
        if !self.is_trying_pad(&cx.input) {
            own_hints.extend(labelled(&MENU_HINTS, &cx.input));
        }
        key_hints(&own_hints).show_at(ui, corner + (2, last_row), CARD_SIZE.width);

        if last_row > PAGE.bottom() {
            let page_hints = labelled(PAGES[self.page].keys, &cx.input);
            let hints = key_hints(&page_hints);
            let left = PAGE.right() - hints.width_within(PAGE.width);
            hints.show_at(ui, corner + (left, PAGE.bottom()), PAGE.width);
        }
    }

    // Painting belongs here, so that the frame follows the screen's size even beneath a menu.
    fn draw(&self, cx: &mut DrawContext) {
        cx.canvas.fill(cx.canvas.area(), ' ', TEXT.on(NIGHT));
        let mut card = cx.canvas.region(card(cx.canvas.size()));
        self.paint_list(&mut card);
        card.print((PAGE.x + 1, 1), PAGES[self.page].about, TEXT);
    }
}

impl Gallery {
    fn turn_to(&mut self, page: usize, cx: &mut Context) {
        // Close any scenes that the old page has opened.
        let gallery = cx.scenes.current();
        let in_front = cx.scenes.names().skip_while(|&name| name != gallery).skip(1);
        let others: Vec<String> =
            in_front.filter(|&name| PAGES.iter().all(|page| page.name != name)).map(str::to_owned).collect();
        for name in others {
            cx.scenes.close(name);
        }

        // The old page is only hidden, so that it keeps what was typed.
        let old_name = PAGES[self.page].name;
        if cx.scenes.is_open(old_name) {
            cx.scenes.toggle(old_name);
        }
        if page != self.page {
            cx.sound.play(sounds::PAGE_TURN);
        }
        self.page = page;
        cx.scenes.open(PAGES[page].name);
    }

    fn page_asked_for(&self, input: &Input) -> Option<usize> {
        if input.pressed_or_repeated(NEXT) {
            Some((self.page + 1) % PAGES.len())
        } else if input.pressed_or_repeated(BACK) {
            Some((self.page + PAGES.len() - 1) % PAGES.len())
        } else if input.pressed(MouseButton::Left) {
            self.hovered
        } else {
            None
        }
    }

    /// Whether the player is trying a pad's buttons on the page that shows them, where they should do little else.
    fn is_trying_pad(&self, input: &Input) -> bool {
        PAGES[self.page].name == pages::INPUT && input.uses_pad()
    }

    fn paint_list(&self, card: &mut Canvas) {
        let title = Text::new("◆ Runegrid", Style::new().bold()).with_gradient([GOLD, ROSE, VIOLET]);
        card.print_text((2, 1), &title);
        for (index, page) in PAGES.iter().enumerate() {
            let area = list_entry(index);
            let (marker, style) = if index == self.page {
                ('▌', GOLD.on(PANEL).bold())
            } else if self.hovered == Some(index) {
                (' ', TEXT.into())
            } else {
                (' ', MUTED.into())
            };
            card.fill(area, ' ', style);
            card.print(area.corner(), format!("{marker} {}", page.name), style);
        }
    }
}

/// Where a page's name stands in the list.
fn list_entry(page: usize) -> Rect {
    Rect::new(1, PAGE.y + 1 + page as i32, PAGE.x - 1, 1)
}

/// Quits, but asks first if the player has been to a page on which they may have typed something.
fn quit(cx: &mut Context) {
    if PAGES.iter().any(|page| page.takes_text && cx.scenes.is_open(page.name)) {
        cx.scenes.push(QUIT_DIALOG);
    } else {
        cx.quit();
    }
}

fn quit_dialog(ui: &mut Ui, cx: &mut Context) {
    const LEAVE: usize = 0;
    const STAY: usize = 1;
    let mut is_open = true;
    let dialog =
        Dialog::new("Leave the gallery?", "Anything that you have typed will be lost.", &mut is_open);
    match dialog.buttons(&["Leave", "Stay"]).default_button(STAY).show(ui) {
        Some(LEAVE) => cx.quit(),
        Some(_) => {
            cx.scenes.pop();
        }
        None => {}
    }
}
