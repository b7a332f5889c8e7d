//! The title, over a floor of the dungeon.

use runegrid::prelude::*;
use runegrid::{SaveChoice, SaveMenu};

use crate::floor::{Floor, Tile};
use crate::generate::{self, FLOOR_SIZE, MAX_DEPTH};
use crate::run::{Run, SLOT, slots};
use crate::things::Fighter;
use crate::view;

const BUTTON_WIDTH: i32 = 22;
/// On a screen with fewer rows than this, the menu has no gaps between its buttons.
const MIN_ROWS_FOR_GAPS: i32 = 16;

pub struct Title {
    saves: SaveMenu<Save>,
}

impl Default for Title {
    fn default() -> Self {
        Self { saves: SaveMenu::new(slots, SLOT, Run::check_save).width(BUTTON_WIDTH) }
    }
}

impl Scene for Title {
    fn try_start(&mut self, cx: &mut Context) -> runegrid::Result<()> {
        let floor = generate::floor(cx, MAX_DEPTH).floor;
        for monster in cx.world.in_order::<&Fighter>() {
            cx.world.despawn(monster)?;
        }
        let light = view::light(&cx.world, &floor);
        let mut map = view::map_node(cx);
        view::paint(
            &mut map.surface,
            &floor,
            |at| if is_buried(&floor, at) { None } else { Some(light[at]) },
        );
        cx.stage.add(map);
        cx.sound.music("title");
        Ok(())
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        view::scroll_map(cx, cx.screen.size(), Rect::from(FLOOR_SIZE).center());
        if cx.screen.height() < MIN_ROWS_FOR_GAPS {
            ui.gap(0);
        }
        Window::new("").movable(false).show(ui, |ui| {
            let name =
                Text::from("E M B E R   D E E P").with_gradient([Color::GOLD, Color::ORANGE, Color::CRIMSON]);
            ui.align(Align::Center).heading(name);

            if let Some(choice) = self.saves.show(ui, cx) {
                let change = cx.scenes.switch("play").through(view::fade());
                if let SaveChoice::Continue(save) = choice {
                    change.with(save);
                }
            }
            ui.width(BUTTON_WIDTH).row(|ui| {
                if ui.width(Length::Share(1)).button("Keys").clicked() {
                    cx.scenes.push("keys");
                }
                if ui.width(Length::Share(1)).button("Sound").clicked() {
                    cx.scenes.push("sound");
                }
            });
            let quit = ui.width(BUTTON_WIDTH).button("Quit");
            if quit.clicked() || ui.shortcut(Key::Escape) || ui.shortcut('q') {
                cx.quit();
            }
        });
    }
}

/// Whether a cell has only rock all round it, so that nobody could see it.
fn is_buried(floor: &Floor, at: Point) -> bool {
    let neighbourhood = Rect::from(at).grown(1).intersection(floor.tiles.area());
    neighbourhood.points().all(|neighbour| floor.tiles[neighbour] == Tile::Wall)
}
