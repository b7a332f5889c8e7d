//! An inventory: things are dragged between a pack, slots, a chest in a window, and the floor.

use runegrid::prelude::*;
use runegrid::ui::print_line;

use crate::theme::{BLUE, FAINT, GOLD, GREEN, MUTED, NIGHT, PAGE, ROSE, TEAL, VIOLET, card, short_form};

/// The rows of the page that the controls take. The floor has the rest.
const FORM_ROWS: i32 = 14;
const FLOOR_SIZE: Size = Size::new(PAGE.width, PAGE.height - FORM_ROWS);
const FLOOR_COLOR: Color = Color::hex(0x12152a);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Slot {
    Head,
    Hand,
    Finger,
}

const SLOTS: [(Slot, &str); 3] = [(Slot::Head, "Head"), (Slot::Hand, "Hand"), (Slot::Finger, "Finger")];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Pack,
    Chest,
    Worn(Slot),
    /// A cell, from the corner of the floor.
    Floor(Point),
}

/// What is dragged. Each item has a name of its own.
#[derive(Clone, Copy)]
struct Item {
    glyph: char,
    color: Color,
    name: &'static str,
    /// Where it can be worn.
    slot: Option<Slot>,
    place: Place,
}

impl Item {
    fn text(&self) -> Text {
        Text::new(self.glyph.to_string(), self.color) + format!(" {}", self.name)
    }
}

const ITEMS: [Item; 9] = [
    Item { glyph: '†', color: BLUE, name: "Sword", slot: Some(Slot::Hand), place: Place::Pack },
    Item { glyph: '∩', color: TEAL, name: "Helmet", slot: Some(Slot::Head), place: Place::Pack },
    Item { glyph: '♥', color: ROSE, name: "Apple", slot: None, place: Place::Pack },
    Item { glyph: '○', color: GOLD, name: "Gold ring", slot: Some(Slot::Finger), place: Place::Pack },
    Item { glyph: '¡', color: GREEN, name: "Potion", slot: None, place: Place::Pack },
    Item {
        glyph: '☼', color: GOLD, name: "Lantern", slot: Some(Slot::Hand), place: Place::Worn(Slot::Hand)
    },
    Item { glyph: '▲', color: VIOLET, name: "Witch's hat", slot: Some(Slot::Head), place: Place::Chest },
    Item { glyph: '♦', color: ROSE, name: "Ruby", slot: None, place: Place::Chest },
    Item { glyph: '§', color: TEAL, name: "Rope", slot: None, place: Place::Floor(Point::new(46, 3)) },
];

pub struct Dragging {
    /// Each list shows its items in this order.
    items: Vec<Item>,
    pack_row: Option<usize>,
    chest_row: Option<usize>,
    status: String,
    /// Whether the page has yet to be shown. A new window would take the focus from the pack.
    is_new: bool,
}

impl Default for Dragging {
    fn default() -> Self {
        let status = "Drag something. Whatever can take it lights up.".into();
        Self { items: ITEMS.into(), pack_row: Some(0), chest_row: Some(0), status, is_new: true }
    }
}

impl Scene for Dragging {
    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        let is_new = std::mem::take(&mut self.is_new);
        short_form(ui, cx, FORM_ROWS, |ui, _| {
            ui.gap(2).row(|ui| {
                self.list(ui.width(18).focus_if(is_new), "Pack", Place::Pack);
                ui.gap(0).column(|ui| {
                    for (slot, label) in SLOTS {
                        self.slot(ui, label, slot);
                    }
                });
            });
            ui.hint(&self.status);
        });

        let page = card(cx.screen.size()).corner() + PAGE.corner();
        // On a screen with few rows, the floor stops above the key hints.
        let above_keys = Rect::new(0, 0, cx.screen.width(), cx.screen.height() - 1);
        self.floor(ui, Rect::at(page + (0, FORM_ROWS), FLOOR_SIZE).intersection(above_keys));
        Window::new("Chest").at(page + (42, 1)).show(ui, |ui| {
            self.list(ui.plain().width(14).height(5), "Chest", Place::Chest);
            if let Some(dropped) = ui.drop_target(ui.container(), |_: &Item| true) {
                self.put(dropped.value, Place::Chest, None);
            }
        });
    }
}

impl Dragging {
    fn items_in(&self, place: Place) -> Vec<Item> {
        self.items.iter().copied().filter(|item| item.place == place).collect()
    }

    fn list(&mut self, ui: &mut Ui, label: &str, place: Place) {
        let items = self.items_in(place);
        let selected = if place == Place::Pack { &mut self.pack_row } else { &mut self.chest_row };
        let list = List::new(label, items.len(), selected).show_text(ui, |row| items[row].text());

        ui.drag_rows(list, |row| Some((items[row].text(), items[row])));
        if let Some(dropped) = ui.drop_target(list, |_: &Item| true) {
            self.put(dropped.value, place, dropped.row.map(|row| items[row]));
        }
    }

    fn slot(&mut self, ui: &mut Ui, label: &str, slot: Slot) {
        let worn = self.items_in(Place::Worn(slot)).pop();
        let mut control = ui.control(Shape::new(label, (16, 1)).framed());
        control.paint(|canvas, theme| {
            let text = worn.map_or_else(|| Text::new("empty", theme.item.disabled), |item| item.text());
            print_line(canvas, (1, 0, canvas.width() - 1, 1), &text, Align::Left, theme.text);
        });
        let response = control.response();

        if let Some(item) = worn {
            ui.drag_source(response, item.text(), item);
        }
        if let Some(dropped) = ui.drop_target(response, |item: &Item| item.slot == Some(slot)) {
            // What was worn changes places with the new thing.
            if let Some(old) = worn {
                self.put(old, dropped.value.place, None);
            }
            self.put(dropped.value, Place::Worn(slot), None);
        }
    }

    /// The floor takes no input, as a game's map would not, so a drop on it is a drop on nothing.
    fn floor(&mut self, ui: &mut Ui, area: Rect) {
        ui.at(area.corner()).control(Shape::new("Floor", area.size()).inert()).paint(paint_floor);
        for item in &self.items {
            let Place::Floor(cell) = item.place else { continue };
            let mut control = ui.at(area.corner() + cell).control(Shape::new(item.name, (1, 1)));
            let state = control.state();
            control.paint(|canvas, theme| {
                let style =
                    if state.focused || state.mouse_over { theme.item.of(state) } else { item.color.into() };
                canvas.put((0, 0), item.glyph, style);
            });
            let response = control.response();
            ui.drag_source(response, item.text(), *item);
        }

        if let Some(dropped) = ui.dropped_on_nothing::<Item>() {
            if area.contains(dropped.at) {
                self.put(dropped.value, Place::Floor(dropped.at - area.corner()), None);
            } else {
                self.status = format!("{} cannot lie there. Try the floor.", dropped.value.name);
            }
        }
    }

    /// Moves `item` to `place`: into the row of `displaced`, or else to the end.
    fn put(&mut self, item: Item, place: Place, displaced: Option<Item>) {
        let index =
            displaced.and_then(|displaced| self.items.iter().position(|other| other.name == displaced.name));
        let old_index = self.items.iter().position(|other| other.name == item.name);
        self.items.retain(|other| other.name != item.name);
        let index = match (index, old_index) {
            // An item that comes from another list goes above the row, wherever it was in the whole order.
            (Some(index), Some(old_index)) if item.place != place && old_index < index => index - 1,
            (Some(index), _) => index,
            (None, _) => self.items.len(),
        };
        self.items.insert(index, Item { place, ..item });

        let whereabouts = match place {
            Place::Pack => "in the pack".to_owned(),
            Place::Chest => "in the chest".to_owned(),
            Place::Worn(_) => "in use".to_owned(),
            Place::Floor(cell) => format!("on the floor, at {},{}", cell.x, cell.y),
        };
        self.status = format!("{} is {whereabouts}.", item.name);
    }
}

fn paint_floor(canvas: &mut Canvas, _: &Theme) {
    canvas.fill(canvas.area(), ' ', FAINT.on(FLOOR_COLOR));
    for at in canvas.area().points() {
        if (at.x + 2 * at.y) % 4 == 0 {
            canvas.put(at, '·', FAINT.mix(NIGHT, 0.2));
        }
    }
    canvas.print((1, 0), " On the floor, a drop is a drop on nothing. ", MUTED);
}
