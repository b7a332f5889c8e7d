//! The title, over a floor of the dungeon.

use runegrid::prelude::*;

use crate::floor::Tile;
use crate::run::{SLOT, slots};
use crate::things::Fighter;
use crate::{generate, view};

const WIDTH: i32 = 22;

/// It may be opened with the error that a save could not be resumed for.
#[derive(Default)]
pub struct Title {
    save: Option<Save>,
    /// Why the save cannot be used.
    fault: Option<String>,
    is_asking: bool,
}

impl Title {
    fn begin(&self, cx: &mut Context, save: Option<Save>) {
        // One that cannot be read is not this game's to destroy. If it cannot be moved, saving will fail too, and say why.
        _ = self.fault.is_some().then(|| slots(cx).set_aside(SLOT));
        let change = cx.scenes.switch("play").through(Transition::fade(0.4));
        save.map(|save| change.with(save));
    }
}

impl Scene for Title {
    fn start(&mut self, cx: &mut Context) {
        match (cx.scenes.data::<SaveError>(), slots(cx).read(SLOT)) {
            (None, Ok(save)) => self.save = save,
            (Some(error), _) => self.fault = Some(error.to_string()),
            (_, Err(error)) => self.fault = Some(error.to_string()),
        }
        if self.fault.is_some() {
            self.save = slots(cx).read_previous(SLOT).ok().flatten();
        }
        let (floor, _) = generate::floor(cx, generate::DEEPEST);
        cx.world.in_order::<&Fighter>().into_iter().for_each(|monster| _ = cx.world.despawn(monster));
        let (light, mut map) = (view::light(&cx.world, &floor), view::map_node(cx));
        let is_exposed = |at: Point| {
            Rect::from(at)
                .inset(-1)
                .points()
                .any(|at| floor.tiles.get(at).is_some_and(|&tile| tile != Tile::Wall))
        };
        view::paint(&mut map.surface, &floor, |at| is_exposed(at).then(|| light[at]));
        cx.stage.add(map);
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        view::frame(cx, cx.screen.size(), Point::new(29, 15));
        Window::new("").movable(false).show(ui, |ui| {
            ui.align(Align::Center).heading(Text::from("E M B E R   D E E P").with_gradient([
                Color::GOLD,
                Color::ORANGE,
                Color::CRIMSON,
            ]));
            self.fault.iter().for_each(|fault| {
                _ = ui
                    .width(WIDTH)
                    .hint(format!("Cannot continue: {fault}. It will be set aside in its folder."))
            });
            if self.save.is_some()
                && ui
                    .width(WIDTH)
                    .button(if self.fault.is_some() { "The save before" } else { "Continue" })
                    .clicked()
            {
                self.begin(cx, self.save.clone());
            }
            if ui.width(WIDTH).button("New game").clicked() {
                self.is_asking = self.save.is_some();
                (!self.is_asking).then(|| self.begin(cx, None));
            }
            if ui.width(WIDTH).button("Quit").clicked() || ui.shortcut(Key::Escape) || ui.shortcut('q') {
                cx.quit();
            }
        });
        if ui.confirm("New game", "Give up the run that is saved?", &mut self.is_asking) == Some(true) {
            self.begin(cx, None);
        }
    }
}
