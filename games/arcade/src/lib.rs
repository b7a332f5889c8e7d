//! A menu of the sample games. The games know nothing of the menu: it is the home scene, so it reopens when one of them
//! quits.

mod banner;
mod samples;

use std::cell::Cell;
use std::rc::Rc;

use runegrid::prelude::*;
use runegrid::text;

use samples::SAMPLES;

const HOME: &str = "arcade";
/// The maximum size of the menu, however large the screen is.
const MAX_SIZE: Size = Size::new(110, 34);
/// A narrower menu has no preview.
const MIN_WIDTH_FOR_PREVIEW: i32 = 56;

/// Creates the menu, with a scene for each sample game.
pub fn arcade() -> impl Scene {
    let last_played = Rc::new(Cell::new(0));
    let mut scenes = Scenes::new();
    scenes.register(HOME, move || {
        let last_played = Rc::clone(&last_played);
        with_start(|cx| Menu::new(cx, last_played))
    });
    for sample in &SAMPLES {
        scenes.register(sample.name, || with_start(|_| (sample.game)()));
    }
    scenes
}

struct Menu {
    selected: Option<usize>,
    /// The index of the last game played. It outlives the menu, so that the menu reopens with that game selected.
    last_played: Rc<Cell<usize>>,
    banner: Surface,
    /// The preview of each game. One is made when it is first shown, and again when its size changes.
    previews: [Surface; SAMPLES.len()],
}

impl Menu {
    fn new(cx: &mut Context, last_played: Rc<Cell<usize>>) -> runegrid::Result<Self> {
        cx.scenes.set_home(HOME);
        cx.set_title("Runegrid");
        // The last game may have asked for more room than the others need.
        cx.window.least_size = None;
        Ok(Self {
            selected: Some(last_played.get()),
            last_played,
            banner: banner::load()?,
            previews: Default::default(),
        })
    }

    fn games(&mut self, ui: &mut Ui, cx: &mut Context) {
        let muted = ui.theme().muted;
        let draw_row = |canvas: &mut Canvas, row: usize, style: Style| {
            let sample = &SAMPLES[row];
            canvas.print((1, 1), sample.name, style.bold());
            let is_highlighted = style.background.is_some();
            let genre_column = canvas.width() - 1 - text::width(sample.genre);
            canvas.print((genre_column, 1), sample.genre, if is_highlighted { style } else { muted });
        };
        let list = List::new("Games", SAMPLES.len(), &mut self.selected).row_height(3).single_click();
        let response = list.show(ui.plain().width(25), draw_row);

        if response.submitted()
            && let Some(index) = self.selected
        {
            self.last_played.set(index);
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
    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        ui.backdrop();
        let screen = cx.screen.area();
        let card = screen.centered(MAX_SIZE).kept_within(screen);
        ui.at(card.corner()).width(card.width).height(card.height).padding(2, 0).column(|ui| {
            banner::show(ui, &self.banner, card.size());
            ui.gap(2).row(|ui| {
                self.games(ui, cx);
                if card.width >= MIN_WIDTH_FOR_PREVIEW {
                    self.preview(ui, cx.abilities);
                }
            });
            ui.key_hints(&[("↑↓", "choose"), ("Enter", "play"), ("Esc", "quit")]);
        });
        if ui.shortcut(Key::Escape) || ui.shortcut('q') {
            cx.quit();
        }
    }
}
