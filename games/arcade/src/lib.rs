//! A menu of the sample games. They know nothing of it: when one quits, the menu is home.

mod banner;
mod samples;

use std::cell::Cell;
use std::rc::Rc;

use runegrid::prelude::*;

use samples::SAMPLES;

const HOME: &str = "arcade";
/// The menu is no larger, however large the screen is.
const MAX_SIZE: Size = Size::new(110, 34);

/// The menu, and all that it leads to.
pub fn arcade() -> impl Scene {
    let played = Rc::new(Cell::new(0));
    let menu = Scenes::new().with(HOME, move || Menu {
        selected: Some(played.get()),
        played: Rc::clone(&played),
        banner: Surface::default(),
        previews: Default::default(),
    });
    SAMPLES.iter().fold(menu, |scenes, sample| scenes.with(sample.name, || sample.scene()))
}

struct Menu {
    selected: Option<usize>,
    /// It outlives the menu, which then comes back with that game selected.
    played: Rc<Cell<usize>>,
    banner: Surface,
    previews: [Surface; SAMPLES.len()],
}

impl Menu {
    fn games(&mut self, ui: &mut Ui, cx: &mut Context) {
        let list = List::new("Games", SAMPLES.len(), &mut self.selected).row_height(3).single_click();
        let muted = ui.theme().muted;
        let response = list.show(ui.plain().width(25), |canvas, row, style| {
            canvas.print((1, 1), SAMPLES[row].name, style.bold());
            let kind = SAMPLES[row].kind;
            canvas.print(
                (canvas.width() - 1 - runegrid::text::width(kind), 1),
                kind,
                if style.background.is_some() { style } else { muted },
            );
        });
        if let Some(index) = self.selected.filter(|_| response.submitted()) {
            self.played.set(index);
            cx.scenes.switch(SAMPLES[index].name).through(Transition::fade(0.3));
        }
    }

    fn preview(&mut self, ui: &mut Ui, abilities: Abilities) {
        let index = self.selected.unwrap_or(0);
        ui.column(|ui| {
            ui.width(Length::Share(1)).height(Length::Share(1)).drawing("Preview", (20, 4), |canvas, _| {
                if self.previews[index].size() != canvas.size() {
                    self.previews[index] = SAMPLES[index].preview(canvas.size(), abilities);
                }
                canvas.copy_from(&self.previews[index], canvas.area(), (0, 0));
            });
            ui.height(2).label(SAMPLES[index].about);
        });
    }
}

impl Scene for Menu {
    fn start(&mut self, cx: &mut Context) {
        cx.scenes.set_home(HOME);
        cx.set_title("Runegrid");
        banner::load().map_or_else(|error| cx.fail(error), |banner| self.banner = banner);
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        ui.backdrop();
        let screen = cx.screen.area();
        let card = screen.centered(MAX_SIZE).kept_within(screen);
        ui.at(card.corner()).width(card.width).height(card.height).padding(2, 0).column(|ui| {
            banner::show(ui, &self.banner, card.size());
            ui.gap(2).row(|ui| {
                self.games(ui, cx);
                if card.width >= 56 {
                    self.preview(ui, cx.abilities);
                }
            });
            let keys = [("↑↓", "choose"), ("Enter", "play"), ("Esc", "quit")].into_iter();
            ui.hint(keys.fold(Text::default(), |all, (key, meaning)| {
                all + Text::new(key, ui.theme().text) + format!(" {meaning}  ")
            }));
        });
        if ui.shortcut(Key::Escape) || ui.shortcut('q') {
            cx.quit();
        }
    }
}
