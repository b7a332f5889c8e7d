//! Controls that scroll, a tab each.

use runegrid::prelude::*;

use crate::theme::*;

const BEASTS: [(&str, u32, &str); 12] = [
    ("Bat", 3, "Caverns"),
    ("Ghoul", 14, "Crypt"),
    ("Slime", 5, "Marsh"),
    ("Wyvern", 48, "Sky keep"),
    ("Imp", 7, "Forge"),
    ("Troll", 31, "Bridge"),
    ("Wisp", 1, "Marsh"),
    ("Golem", 60, "Forge"),
    ("Rat", 2, "Anywhere"),
    ("Lich", 75, "Crypt"),
    ("Kappa 河童", 12, "River"),
    ("Mimic", 20, "Vault"),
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
        let mut map = Surface::new((120, 40));
        map.update(map.area(), |at, cell| {
            let (x, y) = (at.x as f32 / 9.0, at.y as f32 / 4.0);
            let height = x.sin() + (y + x * 0.4).sin() + (x * 0.37 - y * 0.8).cos();
            let (glyph, color) = [('~', BLUE), ('~', BLUE), ('·', GOLD), ('♣', GREEN), ('▲', TEXT)]
                [((height + 2.4) as usize).min(4)];
            *cell = Cell::new(glyph, color.on(color.mix(NIGHT, 0.75)));
        });
        let messages = vec![
            markup!("[c:r f:{}]The gate closes behind you.", ROSE),
            "Long messages wrap, and the log follows the newest unless you have scrolled back.".into(),
        ];
        Self { tab: 0, room: Some(0), beast: None, messages, line: String::new(), map, spells: [false; 24] }
    }
}

impl Scene for Lists {
    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        form(ui, cx, |ui, _| {
            ui.tabs(&mut self.tab, &["Table", "List", "Log", "Viewer", "Scroll"], |ui, tab| match tab {
                0 => {
                    _ = Table::new("Bestiary", BEASTS.len(), &mut self.beast)
                        .column(
                            Column::new("Name", |row| BEASTS[row].0)
                                .width(Length::Share(1))
                                .sorted_by(|row| BEASTS[row].0),
                        )
                        .column(
                            Column::new("Health", |row| BEASTS[row].1.to_string())
                                .align(Align::Right)
                                .sorted_by(|row| BEASTS[row].1),
                        )
                        .column(
                            Column::new("Haunt", |row| BEASTS[row].2)
                                .width(Length::Share(1))
                                .sorted_by(|row| BEASTS[row].2),
                        )
                        .show(ui)
                }
                1 => {
                    _ = List::new("A million rooms", 1_000_000, &mut self.room).show(
                        ui,
                        |canvas, row, style| {
                            let (beast, health, _) = BEASTS[row * 7 % BEASTS.len()];
                            canvas.print((0, 0), format!("Room {:<8} {beast}", row + 1), style);
                            canvas.fill((28, 0, health as i32 / 3 + 1, 1), '■', style);
                        },
                    )
                }
                2 => ui.gap(0).column(|ui| {
                    ui.log("Messages", &self.messages);
                    if TextBox::new("Say", &mut self.line)
                        .hint("Type, and press Enter")
                        .show(ui.plain())
                        .submitted()
                    {
                        self.messages.push(Text::new("You: ", TEAL) + std::mem::take(&mut self.line));
                    }
                }),
                3 => _ = ui.surface_viewer("World", &self.map, Bars::AsNeeded),
                _ => ui.gap(0).scroll_area("Spells", |ui| {
                    (1..).zip(&mut self.spells).for_each(|(number, known)| {
                        _ = ui.check_box(&format!("Spell of the circle {number}"), known)
                    });
                }),
            });
        });
    }
}
