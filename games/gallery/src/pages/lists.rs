//! Controls that scroll, each on its own tab.

use runegrid::prelude::*;

use crate::theme::{BLUE, GOLD, GREEN, NIGHT, ROSE, TEAL, TEXT, form};

struct Beast {
    name: &'static str,
    health: u32,
    haunt: &'static str,
}

const BEASTS: [Beast; 12] = [
    Beast { name: "Bat", health: 3, haunt: "Caverns" },
    Beast { name: "Ghoul", health: 14, haunt: "Crypt" },
    Beast { name: "Slime", health: 5, haunt: "Marsh" },
    Beast { name: "Wyvern", health: 48, haunt: "Sky keep" },
    Beast { name: "Imp", health: 7, haunt: "Forge" },
    Beast { name: "Troll", health: 31, haunt: "Bridge" },
    Beast { name: "Wisp", health: 1, haunt: "Marsh" },
    Beast { name: "Golem", health: 60, haunt: "Forge" },
    Beast { name: "Rat", health: 2, haunt: "Anywhere" },
    Beast { name: "Lich", health: 75, haunt: "Crypt" },
    Beast { name: "Kappa 河童", health: 12, haunt: "River" },
    Beast { name: "Mimic", health: 20, haunt: "Vault" },
];

pub struct Lists {
    tab: usize,
    room: Option<usize>,
    beast: Option<usize>,
    messages: Vec<Text>,
    line: String,
    map: Surface,
    spells: [bool; 24],
}

impl Default for Lists {
    fn default() -> Self {
        let messages = vec![
            markup!("[c:r f:{}]The gate closes behind you.", ROSE),
            "Long messages wrap, and the log follows the newest unless you have scrolled back.".into(),
        ];
        Self {
            tab: 0,
            room: Some(0),
            beast: None,
            messages,
            line: String::new(),
            map: world_map(),
            spells: [false; 24],
        }
    }
}

impl Scene for Lists {
    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        const TABS: [&str; 5] = ["Table", "List", "Log", "Viewer", "Scroll"];
        form(ui, cx, |ui, _| {
            ui.tabs(&mut self.tab, &TABS, |ui, tab| match TABS[tab] {
                "Table" => bestiary(ui, &mut self.beast),
                "List" => rooms(ui, &mut self.room),
                "Log" => chat(ui, &mut self.messages, &mut self.line),
                "Viewer" => {
                    ui.surface_viewer("World", &self.map, Bars::AsNeeded);
                }
                _ => spell_book(ui, &mut self.spells),
            });
        });
    }
}

fn bestiary(ui: &mut Ui, selected: &mut Option<usize>) {
    let name = |row: usize| BEASTS[row].name;
    let health = |row: usize| BEASTS[row].health;
    let haunt = |row: usize| BEASTS[row].haunt;
    Table::new("Bestiary", BEASTS.len(), selected)
        .column(Column::new("Name", name).width(Length::Share(1)).sorted_by(name))
        .column(Column::new("Health", |row| health(row).to_string()).align(Align::Right).sorted_by(health))
        .column(Column::new("Haunt", haunt).width(Length::Share(1)).sorted_by(haunt))
        .show(ui);
}

fn rooms(ui: &mut Ui, selected: &mut Option<usize>) {
    // Only the rows in view are ever asked for.
    List::new("A million rooms", 1_000_000, selected).show(ui, |canvas, row, style| {
        let beast = &BEASTS[row * 7 % BEASTS.len()];
        canvas.print((0, 0), format!("Room {:<8} {}", row + 1, beast.name), style);
        canvas.fill((28, 0, beast.health as i32 / 3 + 1, 1), '■', style);
    });
}

fn chat(ui: &mut Ui, messages: &mut Vec<Text>, line: &mut String) {
    ui.gap(0).column(|ui| {
        ui.log("Messages", messages);
        let text_box = TextBox::new("Say", line).hint("Type, and press Enter").show(ui.plain());
        if text_box.submitted() {
            messages.push(Text::new("You: ", TEAL) + std::mem::take(line));
        }
    });
}

fn spell_book(ui: &mut Ui, spells: &mut [bool]) {
    ui.gap(0).scroll_area("Spells", |ui| {
        for (index, is_known) in spells.iter_mut().enumerate() {
            ui.check_box(&format!("Spell of the circle {}", index + 1), is_known);
        }
    });
}

/// Seas, shores, woods and peaks, from a few waves added together.
fn world_map() -> Surface {
    let mut map = Surface::new((120, 40));
    map.update(map.area(), |at, cell| {
        let x = at.x as f32 / 9.0;
        let y = at.y as f32 / 4.0;
        let height = x.sin() + (y + x * 0.4).sin() + (x * 0.37 - y * 0.8).cos() + 2.4;
        let (glyph, color) = match height {
            ..2.0 => ('~', BLUE),
            ..3.0 => ('·', GOLD),
            ..4.0 => ('♣', GREEN),
            _ => ('▲', TEXT),
        };
        *cell = Cell::new(glyph, color.on(color.mix(NIGHT, 0.75)));
    });
    map
}
