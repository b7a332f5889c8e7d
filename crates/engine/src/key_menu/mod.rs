//! The window in which a player rebinds a game's actions.

mod change;
mod dialogs;
mod row;

use runegrid_core::text;
use runegrid_core::{Key, Style, Text};
use runegrid_ui::{List, Ui, Window};

use crate::context::Context;
use crate::context::scenes::Scene;
use crate::input::{Capture, Input};
use crate::time::TICKS_PER_SECOND;
use change::{Change, Clash, Edit, clear};
use dialogs::{Outcome, confirm_defaults, settle_clash, show_prompt};
use row::{Part, Row};

/// How long the menu waits for a key.
const CAPTURE_SECONDS: u64 = 5;
/// The width of the row of buttons.
const MIN_WIDTH: i32 = 50;
/// The columns and rows that the window needs besides its list.
const CHROME_COLUMNS: i32 = 7;
const CHROME_ROWS: i32 = 9;
const MIN_LIST_ROWS: i32 = 3;
const LABEL_GAP: i32 = 2;

/// A window in which the player rebinds actions: they choose a row, and press a key, a chord, a mouse button or a pad's control.
///
/// The menu warns of a clash and offers to move the key, and it can restore the defaults. If the game
/// [remembers its bindings](Context::remember_bindings), each change is saved at once.
///
/// A `KeyMenu` is a scene, which closes itself: register it and push it. Or [`show`](Self::show) it in a GUI of your own. By
/// default it lists every action and axis under its name. [`action`](Self::action) and [`axis`](Self::axis) choose and label
/// the rows instead.
///
/// ```
/// use runegrid::prelude::*;
/// use runegrid::input::KeyMenu;
///
/// let mut game = Harness::new(with_start(|cx| {
///     cx.input.bind("jump", [Key::Space]);
///     cx.scenes.register("keys", KeyMenu::default);
///     cx.scenes.push("keys");
///     Ok(())
/// }));
///
/// game.click_on("Change").press('z');
/// assert_eq!(game.context().input.label("jump").to_string(), "Z");
/// ```
#[doc(alias = "Rebind", alias = "Remap", alias = "Controls")]
#[derive(Debug, Default)]
pub struct KeyMenu {
    rows: Vec<Row>,
    player: usize,
    selected: Option<usize>,
    step: Step,
    /// Why the last change could not be saved.
    save_error: Option<String>,
}

#[derive(Debug, Default)]
enum Step {
    #[default]
    Choosing,
    Waiting {
        row: Row,
        edit: Edit,
    },
    Clashing {
        change: Change,
        clashes: Vec<Clash>,
    },
    ConfirmingDefaults,
}

impl KeyMenu {
    /// Lists the named action, with this `label`.
    pub fn action(mut self, name: &str, label: &str) -> Self {
        self.rows.push(Row::new(name, Part::Action, label));
        self
    }

    /// Lists the two directions of the named axis, with these labels.
    pub fn axis(mut self, name: &str, negative_label: &str, positive_label: &str) -> Self {
        self.rows.push(Row::new(name, Part::Negative, negative_label));
        self.rows.push(Row::new(name, Part::Positive, positive_label));
        self
    }

    /// Makes the menu rebind the [local player](Input::player) with this `number`, and not player 0.
    pub fn player(self, number: usize) -> Self {
        Self { player: number, ..self }
    }

    /// Adds the menu to `ui` as a modal window, while `is_open` is true. The menu makes that false when the player is done.
    ///
    /// # Panics
    ///
    /// If the number of the menu's [player](Self::player) is not less than [`Input::MAX_PLAYERS`].
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Context, is_open: &mut bool) {
        if !*is_open {
            return;
        }
        let input = cx.input.player_mut(self.player);
        let rows = if self.rows.is_empty() { Row::all_of(input) } else { self.rows.clone() };
        self.follow_capture(&rows, cx);

        let title = match cx.input.player_count() {
            1 => "Keys".to_owned(),
            _ => format!("Keys of player {}", self.player + 1),
        };
        if is_narrow(cx) {
            ui.gap(0);
        }
        Window::new(&title).open(is_open).modal().show(ui, |ui| {
            self.show_rows(ui, &rows, cx);
            self.show_buttons(ui, &rows, cx);
        });
        self.show_step(ui, cx);
    }

    fn show_rows(&mut self, ui: &mut Ui, rows: &[Row], cx: &mut Context) {
        let input = cx.input.player(self.player);
        let label_width = rows.iter().map(|row| text::width(&row.label)).max().unwrap_or(0) + LABEL_GAP;
        let lines: Vec<Text> = rows.iter().map(|row| line_of(row, label_width, input)).collect();

        let screen = cx.screen.size();
        let wanted_width = lines.iter().map(|line| line.size().width).max().unwrap_or(0) + LABEL_GAP;
        let width = wanted_width.max(MIN_WIDTH).min(screen.width - CHROME_COLUMNS);
        let height = (rows.len() as i32).min((screen.height - CHROME_ROWS).max(MIN_LIST_ROWS));
        self.selected.get_or_insert(0);
        let list = List::new("Actions", rows.len(), &mut self.selected);
        let response = list.show_text(ui.plain().width(width).height(height), |index| lines[index].clone());
        if response.submitted() {
            self.ask_for_key(rows, Edit::Replace, cx);
        }
        if let Some(error) = &self.save_error {
            ui.width(width).hint(error.as_str());
        }
    }

    fn show_buttons(&mut self, ui: &mut Ui, rows: &[Row], cx: &mut Context) {
        if is_narrow(cx) {
            ui.gap(1).row(|ui| self.show_row_buttons(ui, rows, cx));
            ui.gap(1).row(|ui| self.show_menu_buttons(ui));
        } else {
            ui.row(|ui| {
                self.show_row_buttons(ui, rows, cx);
                self.show_menu_buttons(ui);
            });
        }
    }

    fn show_row_buttons(&mut self, ui: &mut Ui, rows: &[Row], cx: &mut Context) {
        if ui.button("Change").clicked() {
            self.ask_for_key(rows, Edit::Replace, cx);
        }
        if ui.button("Add").clicked() || ui.shortcut(Key::Insert) {
            self.ask_for_key(rows, Edit::Add, cx);
        }
        let wants_to_clear = ui.button("Clear").clicked() || ui.shortcut(Key::Delete);
        if wants_to_clear && let Some(row) = self.selected_row(rows) {
            clear(row, cx.input.player_mut(self.player));
            self.save(cx);
        }
    }

    fn show_menu_buttons(&mut self, ui: &mut Ui) {
        if ui.button("Defaults").clicked() {
            self.step = Step::ConfirmingDefaults;
        }
        if ui.button("Done").clicked() {
            ui.close();
        }
    }

    fn selected_row<'a>(&self, rows: &'a [Row]) -> Option<&'a Row> {
        rows.get(self.selected?)
    }

    fn ask_for_key(&mut self, rows: &[Row], edit: Edit, cx: &mut Context) {
        let Some(row) = self.selected_row(rows) else { return };
        cx.input.begin_capture(CAPTURE_SECONDS * TICKS_PER_SECOND);
        self.step = Step::Waiting { row: row.clone(), edit };
    }

    /// Goes on from waiting for a key, once one has come or the wait is over.
    fn follow_capture(&mut self, rows: &[Row], cx: &mut Context) {
        let Step::Waiting { row, edit } = &self.step else { return };
        match cx.input.capture {
            Capture::Waiting { .. } => {}
            Capture::Off => self.step = Step::Choosing,
            Capture::Caught(caught) => {
                cx.input.capture = Capture::Off;
                let change = Change { player: self.player, row: row.clone(), edit: *edit, caught };
                let clashes = change.clashes(&cx.input, rows);
                if clashes.is_empty() {
                    change.apply(&mut cx.input);
                    self.save(cx);
                    self.step = Step::Choosing;
                } else {
                    self.step = Step::Clashing { change, clashes };
                }
            }
        }
    }

    fn show_step(&mut self, ui: &mut Ui, cx: &mut Context) {
        let outcome = match &self.step {
            Step::Choosing => Outcome::Pending,
            Step::Waiting { row, .. } => {
                show_prompt(ui, row);
                Outcome::Pending
            }
            Step::Clashing { change, clashes } => settle_clash(ui, change, clashes, &mut cx.input),
            Step::ConfirmingDefaults => confirm_defaults(ui, cx.input.player_mut(self.player)),
        };
        if outcome == Outcome::Changed {
            self.save(cx);
        }
        if outcome != Outcome::Pending {
            self.step = Step::Choosing;
        }
    }

    #[cfg(feature = "serde")]
    fn save(&mut self, cx: &Context) {
        self.save_error = cx.save_bindings().err().map(|error| format!("Your keys are not saved: {error}."));
    }

    /// Without the feature `saves`, a change lasts until the game ends.
    #[cfg(not(feature = "serde"))]
    fn save(&mut self, _: &Context) {
        self.save_error = None;
    }
}

impl Scene for KeyMenu {
    /// Music that is heard as the menu opens goes on, and music that is paused stays so.
    #[cfg(feature = "sound")]
    fn start(&mut self, cx: &mut Context) {
        if cx.sound.is_music_heard() {
            cx.sound.keep_music();
        }
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        let mut is_open = true;
        self.show(ui, cx, &mut is_open);
        if !is_open {
            cx.scenes.pop();
        }
    }
}

/// Whether the buttons need two rows.
fn is_narrow(cx: &Context) -> bool {
    cx.screen.width() < MIN_WIDTH + CHROME_COLUMNS
}

/// A row's label, and then its bindings from the column `label_width` on.
fn line_of(row: &Row, label_width: i32, input: &Input) -> Text {
    let padding = " ".repeat((label_width - text::width(&row.label)) as usize);
    let mut names = Vec::new();
    for binding in row.bindings(input) {
        // A player with no pad has no use for its controls.
        if !binding.is_pad() || input.pads().next().is_some() || input.uses_pad() {
            names.push(input.as_printed(*binding).to_string());
        }
    }
    let keys = if names.is_empty() {
        Text::new("none", Style::new().italic())
    } else {
        Text::new(names.join("  "), Style::new().bold())
    };
    Text::from(format!("{}{padding}", row.label)) + keys
}
