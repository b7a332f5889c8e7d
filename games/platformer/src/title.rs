//! The title screen: a menu, in front of a slow flight along the selected level.

use runegrid::prelude::*;
use runegrid::{SaveChoice, SaveMenu};

use crate::campaign::Campaign;
use crate::graphics::Graphics;
use crate::menus::{BUTTON_WIDTH, common_buttons, fit_rows};
use crate::progress::{Progress, SLOT, SavedGame, slots};

/// The size by which the menu's window is placed, with its border and padding. Further buttons make it grow downwards.
const MENU_SIZE: Size = Size::new(BUTTON_WIDTH + 6, 9);
/// With fewer rows than this there is no room for the picture of the game's name.
const MIN_ROWS_FOR_PICTURES: i32 = 20;
/// In tiles a second.
const FLIGHT_SPEED: f32 = 1.5;
/// The offset from the hero's spawn point to the start of the flight, in tiles.
const FLIGHT_START: Vec2 = vec2(7.0, -3.0);
/// Roughly how many tiles wide the screen is. The flight turns back this far before the end of the level.
const VIEW_WIDTH: f32 = 20.0;
/// Roughly how fast the level scrolls. The scene uses this to wake only once for each pixel of movement.
const COLUMNS_PER_SECOND: f32 = 6.0;

pub struct Title {
    level: usize,
    saves: SaveMenu<SavedGame>,
}

impl Default for Title {
    fn default() -> Self {
        let saves = SaveMenu::new(slots, SLOT, SavedGame::read).width(BUTTON_WIDTH).new_game_label("Play");
        Self { level: 0, saves }
    }
}

impl Scene for Title {
    fn start(&mut self, cx: &mut Context) {
        cx.sound.music("title");
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        let names: Vec<String> = Campaign::of(cx).levels.iter().map(|(name, _)| name.clone()).collect();
        let screen = cx.screen.size();
        let x = screen.width / 2 - MENU_SIZE.width / 2;
        let y = (screen.height - MENU_SIZE.height) * 2 / 3;
        fit_rows(ui, screen);
        Window::new("").at((x, y)).movable(false).show(ui, |ui| {
            match self.saves.show(ui, cx) {
                Some(SaveChoice::Continue(game)) => game.play(cx),
                Some(SaveChoice::NewGame) => {
                    let progress = Progress { level: self.level, ..Progress::default() };
                    SavedGame::entering(progress).play(cx);
                }
                None => {}
            }
            ui.plain().width(BUTTON_WIDTH).combo_box("Level", &mut self.level, &names);
            common_buttons(ui, cx);
            if ui.shortcut(Key::Escape) {
                cx.quit();
            }
        });
    }

    fn update(&mut self, cx: &mut Context) {
        let columns_per_pixel = 1.0 / cx.abilities.pixels_per_cell().x;
        cx.wait_for(columns_per_pixel / COLUMNS_PER_SECOND);
    }

    fn draw(&self, cx: &mut DrawContext) {
        let Some(campaign) = cx.services.get::<Campaign>() else { return };
        let Some(graphics) = cx.services.get::<Graphics>() else { return };
        let screen = cx.size();
        let picture = graphics.title.size();

        let has_room = screen.width >= picture.width && screen.height >= MIN_ROWS_FOR_PICTURES;
        if !has_room || cx.abilities.colors == ColorDepth::None {
            let row = (screen.height - MENU_SIZE.height) / 3;
            cx.canvas.print_centered(row, "M E A D O W   R U N", Style::from(Color::GOLD).bold());
            return;
        }

        let (_, level) = &campaign.levels[self.level];
        draw_flight(cx, level);

        // At 80x24 a pixel of the picture is half a cell. The picture is scaled only by whole numbers, so that it stays
        // crisp.
        let scale = (screen.width / 80).min(screen.height / 24).max(1);
        let size = Size::new(picture.width * scale, picture.height / 2 * scale);
        let corner = Point::new((screen.width - size.width) / 2, screen.height / 8);
        cx.sprites.push(Sprite::new(&graphics.title, Rect::at(corner, size)));
    }
}

/// Draws `level` through a camera that goes to its end and back, again and again.
fn draw_flight(cx: &mut DrawContext, level: &Level) {
    let length = level.bounds().size().x - VIEW_WIDTH;
    let into_round_trip = (cx.time.seconds() as f32 * FLIGHT_SPEED) % (2.0 * length);
    let from_far_end = (into_round_trip - length).abs();
    let from_start = length - from_far_end;

    let mut camera = level.map().camera(cx.size()).for_host(cx.abilities);
    camera.center = level.spawn() + FLIGHT_START + vec2(from_start, 0.0);
    camera.keep_within(level.bounds());
    level.map().draw(&camera, cx.time.seconds(), cx.sprites);
}
