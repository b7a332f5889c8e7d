//! The title, over a floor of the dungeon.

use runegrid::prelude::*;
use runegrid::{SaveChoice, SaveMenu};

use crate::floor::Tile;
use crate::run::{Run, SLOT, slots};
use crate::things::Fighter;
use crate::{generate, view};

const WIDTH: i32 = 22;

pub struct Title {
    saves: SaveMenu<Save>,
}

impl Default for Title {
    fn default() -> Self {
        Self { saves: SaveMenu::new(slots, SLOT, Run::checked).width(WIDTH) }
    }
}

impl Scene for Title {
    fn start(&mut self, cx: &mut Context) {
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
            if let Some(choice) = self.saves.show(ui, cx) {
                let change = cx.scenes.switch("play").through(Transition::fade(0.4));
                if let SaveChoice::Continue(save) = choice {
                    change.with(save);
                }
            }
            if ui.width(WIDTH).button("Quit").clicked() || ui.shortcut(Key::Escape) || ui.shortcut('q') {
                cx.quit();
            }
        });
    }
}
