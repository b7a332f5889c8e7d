//! The windows that open over a level. Each is a scene of its own.

use runegrid::prelude::*;

use crate::campaign::{Campaign, Mode};
use crate::play::Visit;
use crate::progress::{self, LevelState, Progress, SavedGame};

pub const BUTTON_WIDTH: i32 = 18;
/// On a screen with fewer rows than this, a menu has no gaps between its buttons.
const MIN_ROWS_FOR_GAPS: i32 = 16;

/// Returns a scene that shows `menu`, and plays `jingle` as it opens.
pub fn with_jingle(jingle: &'static str, menu: fn(&mut Ui, &mut Context)) -> impl Scene {
    with_start(move |cx| {
        cx.sound.music(jingle).once();
        Ok(with_ui(menu))
    })
}

pub fn pause(ui: &mut Ui, cx: &mut Context) {
    window(ui, cx, "Paused", |ui, cx| {
        if button(ui, "Resume").clicked() || ui.shortcut(Key::Escape) || cx.input.shortcut(ui, "pause") {
            cx.scenes.pop();
        }
        if button(ui, "Restart").clicked() {
            restart_level(cx);
        }
        leave_buttons(ui, cx);
    });
}

pub fn game_over(ui: &mut Ui, cx: &mut Context) {
    let progress = *Progress::of(cx);
    window(ui, cx, "Game over", |ui, cx| {
        coins_and_score(ui, progress);
        if button(ui, "Try again").clicked() {
            Visit::start_over(cx);
            SavedGame::entering(Progress { level: progress.level, ..Progress::default() }).play(cx);
        }
        leave_buttons(ui, cx);
    });
}

pub fn won(ui: &mut Ui, cx: &mut Context) {
    window(ui, cx, "You win", |ui, cx| {
        ui.heading(Text::from("♦ You made it! ♦").with_gradient([Color::GOLD, Color::PINK, Color::SKY_BLUE]));
        coins_and_score(ui, *Progress::of(cx));
        if button(ui, "Play again").clicked() {
            Visit::start_over(cx);
            SavedGame::entering(Progress::default()).play(cx);
        }
        leave_buttons(ui, cx);
    });
}

/// Asks whether to leave although saving has failed. The scene's data is the error message.
pub fn not_saved(ui: &mut Ui, cx: &mut Context) {
    const LEAVE_ANYWAY: usize = 0;
    const STAY: usize = 1;

    let reason = cx.scenes.data::<String>().cloned().unwrap_or_default();
    let mut is_open = true;
    let dialog = Dialog::new("Not saved", reason, &mut is_open).buttons(&["Leave anyway", "Stay"]);
    let Some(answer) = dialog.default_button(STAY).show(ui) else { return };
    if answer == LEAVE_ANYWAY {
        go_to_title(cx);
    } else {
        cx.scenes.pop();
    }
}

fn button(ui: &mut Ui, label: &str) -> Response {
    ui.width(BUTTON_WIDTH).button(label)
}

/// Makes the next window close up its rows, if the screen is short.
pub fn fit_rows(ui: &mut Ui, screen: Size) {
    if screen.height < MIN_ROWS_FOR_GAPS {
        ui.gap(0);
    }
}

fn window(ui: &mut Ui, cx: &mut Context, title: &str, body: impl FnOnce(&mut Ui, &mut Context)) {
    fit_rows(ui, cx.screen.size());
    let window = Window::new(title).title_align(Align::Center).modal().movable(false);
    window.show(ui.align(Align::Center), |ui| body(ui, cx));
}

fn coins_and_score(ui: &mut Ui, progress: Progress) {
    ui.label(Text::new("● ", Color::GOLD) + format!("{}   Score {}", progress.coins, progress.score));
}

/// Adds the "Title" button, if the game has a title screen, and the buttons that end every menu.
fn leave_buttons(ui: &mut Ui, cx: &mut Context) {
    let has_title = Campaign::of(cx).mode == Mode::Campaign;
    if has_title && button(ui, "Title").clicked() {
        if let Err(error) = progress::save(cx) {
            cx.scenes.push("not saved").with(format!("Your progress is not saved: {error}."));
        } else {
            go_to_title(cx);
        }
    }
    common_buttons(ui, cx);
}

/// Adds "Keys", "Sound" and "Quit".
pub fn common_buttons(ui: &mut Ui, cx: &mut Context) {
    ui.width(BUTTON_WIDTH).row(|ui| {
        if ui.width(Length::Share(1)).button("Keys").clicked() {
            cx.scenes.push("keys");
        }
        if ui.width(Length::Share(1)).button("Sound").clicked() {
            cx.scenes.push("sound");
        }
    });
    if button(ui, "Quit").clicked() || cx.input.shortcut(ui, "quit") {
        cx.quit();
    }
}

/// Plays the level again from its start. Everything won in the level is taken away, and lives lost in it stay lost.
fn restart_level(cx: &mut Context) {
    let now = *Progress::of(cx);
    let entry = LevelState::of(cx).entry;
    let progress =
        Progress { level: now.level, lives: entry.lives.min(now.lives), checkpoint: None, ..entry };
    SavedGame::entering(progress).play(cx);
}

fn go_to_title(cx: &mut Context) {
    cx.scenes.switch("title").through(Transition::fade(0.4));
}
