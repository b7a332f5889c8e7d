//! The title, and the windows that open over a level.

use runegrid::prelude::*;
use runegrid::{SaveChoice, SaveMenu};

use crate::campaign::{Campaign, LevelSoFar, Progress, SLOT, slots};
use crate::looks::Looks;

const WIDTH: i32 = 18;

fn begin(cx: &mut Context, level: usize) {
    let progress = Progress { level, ..Progress::default() };
    go_on(cx, progress, LevelSoFar::untouched(progress));
}

fn go_on(cx: &mut Context, progress: Progress, level: LevelSoFar) {
    cx.services.insert(progress);
    cx.services.insert(level);
    cx.scenes.switch("level").through(Transition::fade(0.4));
}

/// Plays the level again from its start. What was won in it is given back, and what was won before it stays.
fn restart(cx: &mut Context) {
    let now = *Progress::of(cx);
    let entry = LevelSoFar::of(cx).entry;
    let progress =
        Progress { level: now.level, lives: entry.lives.min(now.lives), checkpoint: None, ..entry };
    go_on(cx, progress, LevelSoFar::untouched(progress));
}

fn go_to_title(cx: &mut Context) {
    cx.scenes.switch("title").through(Transition::fade(0.4));
}

/// The way out: to the title, or with none out of the game.
fn leave_button(ui: &mut Ui, cx: &mut Context) {
    let has_title = cx.services.get::<Campaign>().is_some_and(|campaign| campaign.has_title);
    if has_title && ui.width(WIDTH).button("Title").clicked() {
        match Progress::save(cx) {
            Ok(()) => go_to_title(cx),
            Err(error) => {
                _ = cx.scenes.push("not saved").with(format!("Your progress is not saved: {error}."))
            }
        }
    }
    if ui.width(WIDTH).button("Quit").clicked() || ui.shortcut('q') {
        cx.quit();
    }
}

/// Asks before the player leaves behind what could not be saved.
pub fn not_saved(ui: &mut Ui, cx: &mut Context) {
    let reason = cx.scenes.data::<String>().cloned().unwrap_or_default();
    let mut is_open = true;
    let question = Dialog::new("Not saved", reason, &mut is_open).buttons(&["Leave anyway", "Stay"]);
    match question.default_button(1).show(ui) {
        Some(0) => go_to_title(cx),
        Some(_) => _ = cx.scenes.pop(),
        None => {}
    }
}

fn dialog(ui: &mut Ui, title: &str, body: impl FnOnce(&mut Ui)) {
    Window::new(title).title_align(Align::Center).modal().movable(false).show(ui.align(Align::Center), body);
}

/// The menu, over a slow flight along the level that is chosen.
pub struct Title {
    level: usize,
    saves: SaveMenu<(Progress, LevelSoFar)>,
}

impl Default for Title {
    fn default() -> Self {
        Self {
            level: 0,
            saves: SaveMenu::new(slots, SLOT, Progress::read).width(WIDTH).new_game_label("Play"),
        }
    }
}

impl Scene for Title {
    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        let names: Vec<_> = cx
            .services
            .get::<Campaign>()
            .iter()
            .flat_map(|campaign| &campaign.levels)
            .map(|(name, _)| name.clone())
            .collect();
        let corner = (cx.screen.width() / 2 - WIDTH / 2 - 3, (cx.screen.height() - 9) * 2 / 3);
        Window::new("").at(corner).movable(false).show(ui, |ui| {
            match self.saves.show(ui, cx) {
                Some(SaveChoice::Continue((progress, level))) => go_on(cx, progress, level),
                Some(SaveChoice::NewGame) => begin(cx, self.level),
                None => {}
            }
            ui.plain().width(WIDTH).combo_box("Level", &mut self.level, &names);
            if ui.width(WIDTH).button("Quit").clicked() || ui.shortcut('q') || ui.shortcut(Key::Escape) {
                cx.quit();
            }
        });
    }

    fn update(&mut self, cx: &mut Context) {
        cx.wait_for(1.0 / cx.abilities.pixels_per_cell().x / 6.0);
    }

    fn draw(&self, cx: &mut DrawContext) {
        let (Some(campaign), Some(looks)) = (cx.services.get::<Campaign>(), cx.services.get::<Looks>())
        else {
            return;
        };
        let (level, screen) = (&campaign.levels[self.level].1, cx.size());
        let width = looks.title.size().width;
        if cx.abilities.colors == ColorDepth::None || screen.width < width || screen.height < 20 {
            cx.canvas.print_centered(
                (screen.height - 9) / 3,
                "M E A D O W   R U N",
                Style::from(Color::GOLD).bold(),
            );
            return;
        }
        let (mut camera, length) =
            (level.map().camera(screen).for_host(cx.abilities), level.bounds().size().x - 20.0);
        camera.center = level.spawn()
            + vec2(7.0 + length - (cx.time.seconds() as f32 * 1.5 % (2.0 * length) - length).abs(), -3.0);
        camera.keep_within(level.bounds());
        level.map().draw(&camera, cx.time.seconds(), cx.sprites);
        let scale = (screen.width / 80).min(screen.height / 24).max(1);
        let size = Size::new(width * scale, looks.title.size().height / 2 * scale);
        cx.sprites.push(Sprite::new(
            &looks.title,
            Rect::at(((screen.width - size.width) / 2, screen.height / 8), size),
        ));
    }
}

pub fn pause(ui: &mut Ui, cx: &mut Context) {
    dialog(ui, "Paused", |ui| {
        if ui.width(WIDTH).button("Resume").clicked() || ui.shortcut(Key::Escape) || ui.shortcut('p') {
            cx.scenes.pop();
        }
        if ui.width(WIDTH).button("Restart").clicked() {
            restart(cx);
        }
        leave_button(ui, cx);
    });
}

fn tally(ui: &mut Ui, progress: Progress) {
    ui.label(Text::new("● ", Color::GOLD) + format!("{}   Score {}", progress.coins, progress.score));
}

pub fn game_over(ui: &mut Ui, cx: &mut Context) {
    let progress = *Progress::of(cx);
    dialog(ui, "Game over", |ui| {
        tally(ui, progress);
        if ui.width(WIDTH).button("Try again").clicked() {
            begin(cx, progress.level);
        }
        leave_button(ui, cx);
    });
}

pub fn won(ui: &mut Ui, cx: &mut Context) {
    dialog(ui, "You win", |ui| {
        ui.heading(Text::from("♦ You made it! ♦").with_gradient([Color::GOLD, Color::PINK, Color::SKY_BLUE]));
        tally(ui, *Progress::of(cx));
        if ui.width(WIDTH).button("Play again").clicked() {
            begin(cx, 0);
        }
        leave_button(ui, cx);
    });
}
