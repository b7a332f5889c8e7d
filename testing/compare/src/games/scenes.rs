//! The two cases that no sample provides: a busy page of the GUI, and translucent layers.

use std::sync::Arc;

use runegrid::Result;
use runegrid::prelude::*;

const TABLE_ROWS: usize = 10_000;
const GAUGES: [&str; 4] = ["Health", "Mana", "Stamina", "Experience"];
const NAMES: [&str; 7] = ["Bat", "Ghoul", "Slime", "Wyvern", "Imp", "Troll", "Wisp"];

/// A table that a key scrolls, beside gauges that move and a log that grows in every tick.
pub struct BusyPage {
    selected: Option<usize>,
    messages: Vec<Text>,
    search: String,
    is_sorted: bool,
}

impl Default for BusyPage {
    fn default() -> Self {
        Self { selected: Some(0), messages: Vec::new(), search: String::new(), is_sorted: false }
    }
}

impl Scene for BusyPage {
    fn update(&mut self, cx: &mut Context) {
        let name = NAMES[cx.random.range(0..NAMES.len())];
        let damage = cx.random.range(1..100);
        self.messages.push(markup!("The [c:r f:gold]{}[c:u] hits you for {}.", name, damage));
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        let seconds = cx.time.seconds() as f32;
        ui.backdrop();
        ui.row(|ui| {
            let name = Column::new("Name", |row| format!("{} {row}", NAMES[row % NAMES.len()]));
            let health = Column::new("Health", |row| (row * 37 % 101).to_string()).align(Align::Right);
            let table = Table::new("Bestiary", TABLE_ROWS, &mut self.selected);
            table.column(name.width(Length::Share(1))).column(health).show(ui);

            ui.panel("Hero", |ui| {
                for (index, gauge) in GAUGES.into_iter().enumerate() {
                    ui.progress(gauge, (seconds / (index + 1) as f32).fract());
                }
                ui.text_box("Search", &mut self.search);
                ui.check_box("Sorted", &mut self.is_sorted);
                ui.log("Messages", &self.messages);
            });
        });
    }
}

const WALKERS: usize = 100;
const VEILS: [Color; 4] = [
    Color::rgba(20, 30, 90, 90),
    Color::rgba(200, 200, 220, 40),
    Color::rgba(255, 140, 30, 30),
    Color::rgba(0, 0, 0, 60),
];

/// A map with a hundred walkers, beneath four translucent layers that fill the screen.
///
/// As with fog and light, each layer's alpha varies from cell to cell. The top layer is half faded out as well.
pub fn translucent_layers() -> impl Scene {
    with_start(add_layers)
}

/// The same, but the lowest layer drifts, so that every cell must be blended again in every frame.
pub fn drifting_fog() -> impl Scene {
    with_start(|cx| {
        add_layers(cx)?;
        cx.systems.add("drift", drift);
        Ok(())
    })
}

fn add_layers(cx: &mut Context) -> Result<()> {
    let size = cx.screen.size();
    let mut map = Node::new(size);
    map.shows_entities = true;
    for at in map.surface.area().points() {
        let glyph = if cx.random.chance(0.2) { '#' } else { '.' };
        let shade = cx.random.range(20..60);
        map.surface.put(at, glyph, Color::GRAY.on(Color::rgb(10, shade, 20)));
    }
    cx.stage.add(map);

    for (index, color) in VEILS.into_iter().enumerate() {
        let mut veil = Node::new(size);
        veil.name = format!("veil {index}");
        veil.surface.update(size, |at, cell| {
            let wave = (at.x as f32 / 7.0 + at.y as f32 / 3.0 + index as f32).sin();
            cell.background = color.faded(0.7 + 0.3 * wave);
        });
        if index == VEILS.len() - 1 {
            veil.opacity = 0.5;
        }
        cx.stage.add(veil);
    }

    for _ in 0..WALKERS {
        let at = Point::new(cx.random.range(0..size.width), cx.random.range(0..size.height));
        cx.world.spawn((Position(at.to_vec2()), Look::new('@', Color::GOLD)));
    }
    cx.systems.add("walk", walk);
    Ok(())
}

fn drift(cx: &mut Context) {
    let is_odd_tick = cx.time.tick % 2 == 1;
    if let Some(veil) = cx.stage.find("veil 0") {
        cx.stage[veil].position.x = if is_odd_tick { -1 } else { 0 };
    }
}

fn walk(cx: &mut Context) {
    let size = cx.screen.size();
    for Position(at) in cx.world.query_mut::<&mut Position>() {
        let step = Point::new(cx.random.range(-1..=1), cx.random.range(-1..=1));
        *at = (*at + step.to_vec2()).rem_euclid(size.to_vec2());
    }
}

/// A picture that grows from one screen across to three, again and again, so that it is seldom drawn twice at one size.
pub struct ZoomingBackdrop {
    picture: Arc<Picture>,
    zoom: f32,
}

impl ZoomingBackdrop {
    pub fn new() -> Self {
        let mut picture = Picture::new((160, 45));
        for at in picture.area().points() {
            picture.set(at, Color::rgb((at.x / 8 * 12) as u8, (at.y / 4 * 20) as u8, 160));
        }
        Self { picture: Arc::new(picture), zoom: 1.0 }
    }
}

impl Scene for ZoomingBackdrop {
    fn update(&mut self, cx: &mut Context) {
        self.zoom = 1.0 + (cx.time.tick % 200) as f32 / 100.0;
    }

    fn draw(&self, cx: &mut DrawContext) {
        let screen = cx.canvas.size().to_vec2();
        let size = screen * self.zoom;
        cx.sprites.push(Sprite::new(&self.picture, Bounds::at((screen - size) / 2.0, size)));
    }
}
