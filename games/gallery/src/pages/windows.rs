//! A menu bar, windows and dialogs.

use runegrid::prelude::*;

use crate::theme::{card, form};

const ITEMS: [&str; 4] = ["Lantern", "Rope", "Silver key", "Half a map"];
const ABOUT: &str =
    "Windows are dragged by their frames. A modal one, like this, shades the rest and takes all input.";

pub struct Windows {
    shows_inventory: bool,
    shows_about: bool,
    asks_to_give_up: bool,
    asks_for_name: bool,
    item: Option<usize>,
    status: String,
}

impl Default for Windows {
    fn default() -> Self {
        Self {
            shows_inventory: true,
            shows_about: false,
            asks_to_give_up: false,
            asks_for_name: false,
            item: Some(0),
            status: "Nothing has happened yet.".into(),
        }
    }
}

impl Windows {
    fn menus(&mut self, ui: &mut Ui) {
        ui.menu("Game", |ui| {
            if ui.menu_item("New hero…").clicked() {
                self.asks_for_name = true;
            }
            ui.menu("Load", |ui| {
                for slot in ["Dawn", "Dusk", "Before the dragon"] {
                    if ui.menu_item(slot).clicked() {
                        self.status = format!("You load {slot}.");
                    }
                }
            });
            ui.enabled(false).menu_item("Save");
            ui.separator();
            if ui.menu_item("Give up…").clicked() {
                self.asks_to_give_up = true;
            }
        });
        ui.menu("View", |ui| {
            if ui.menu_item_with("Inventory", "I").clicked() {
                self.shows_inventory = !self.shows_inventory;
            }
        });
        ui.menu("Help", |ui| {
            if ui.menu_item("About").clicked() {
                self.shows_about = true;
            }
        });
    }

    fn inventory_window(&mut self, ui: &mut Ui, corner: Point) {
        Window::new("Inventory").open(&mut self.shows_inventory).at(corner).show(ui, |ui| {
            let list = ui.plain().list("Items", &mut self.item, &ITEMS);
            let use_button = ui.align(Align::Right).button("Use");
            if (list.submitted() || use_button.clicked())
                && let Some(item) = self.item
            {
                self.status = format!("You use: {}.", ITEMS[item]);
            }
        });
    }

    fn dialogs(&mut self, ui: &mut Ui) {
        ui.message("About", ABOUT, &mut self.shows_about);
        match ui.confirm("Give up", "Leave the dungeon for good?", &mut self.asks_to_give_up) {
            Some(true) => self.status = "You give up.".into(),
            Some(false) => self.status = "You press on.".into(),
            None => {}
        }
        if let Some(name) =
            Dialog::new("New hero", "What are you called?", &mut self.asks_for_name).ask(ui, check_name)
        {
            self.status = format!("Welcome, {name}.");
        }
    }
}

impl Scene for Windows {
    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        form(ui, cx, |ui, _| {
            ui.menu_bar(|ui| self.menus(ui));
            ui.label(&self.status);
            ui.spring();
            ui.row(|ui| {
                if ui.button("Message").clicked() {
                    self.shows_about = true;
                }
                if ui.button("Confirm").clicked() {
                    self.asks_to_give_up = true;
                }
                if ui.button("Ask").clicked() {
                    self.asks_for_name = true;
                }
            });
        });
        if ui.shortcut('i') {
            self.shows_inventory = !self.shows_inventory;
        }
        self.inventory_window(ui, card(cx.screen.size()).corner() + (46, 6));
        self.dialogs(ui);
    }
}

fn check_name(name: &str) -> Result<(), &'static str> {
    if name.trim().is_empty() { Err("A hero needs a name") } else { Ok(()) }
}
