//! The windows that open over a level. Each is a scene of its own.

use runegrid::prelude::*;

use crate::campaign::{Campaign, Mode};
use crate::progress::{self, LevelState, Progress, SavedGame};

pub const BUTTON_WIDTH: i32 = 18;

pub fn pause(ui: &mut Ui, cx: &mut Context) {
    window(ui, "Paused", |ui| {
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
    window(ui, "Game over", |ui| {
        coins_and_score(ui, progress);
        if button(ui, "Try again").clicked() {
            SavedGame::entering(Progress { level: progress.level, ..Progress::default() }).play(cx);
        }
        leave_buttons(ui, cx);
    });
}

pub fn won(ui: &mut Ui, cx: &mut Context) {
    window(ui, "You win", |ui| {
        ui.heading(Text::from("♦ You made it! ♦").with_gradient([Color::GOLD, Color::PINK, Color::SKY_BLUE]));
        coins_and_score(ui, *Progress::of(cx));
        if button(ui, "Play again").clicked() {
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

fn window(ui: &mut Ui, title: &str, body: impl FnOnce(&mut Ui)) {
    let window = Window::new(title).title_align(Align::Center).modal().movable(false);
    window.show(ui.align(Align::Center), body);
}

fn coins_and_score(ui: &mut Ui, progress: Progress) {
    ui.label(Text::new("● ", Color::GOLD) + format!("{}   Score {}", progress.coins, progress.score));
}

/// Adds the "Title" button, if the game has a title screen, and the last row of buttons.
fn leave_buttons(ui: &mut Ui, cx: &mut Context) {
    let has_title = Campaign::of(cx).mode == Mode::Campaign;
    if has_title && button(ui, "Title").clicked() {
        if let Err(error) = progress::save(cx) {
            cx.scenes.push("not saved").with(format!("Your progress is not saved: {error}."));
        } else {
            go_to_title(cx);
        }
    }
    keys_and_quit(ui, cx);
}

pub fn keys_and_quit(ui: &mut Ui, cx: &mut Context) {
    ui.width(BUTTON_WIDTH).row(|ui| {
        if ui.width(Length::Share(1)).button("Keys").clicked() {
            cx.scenes.push("keys");
        }
        if ui.width(Length::Share(1)).button("Quit").clicked() || cx.input.shortcut(ui, "quit") {
            cx.quit();
        }
    });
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
