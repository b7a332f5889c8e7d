//! What is painted round and over the map: the side panel, the row of keys, and tooltips.

use runegrid::entities_at;
use runegrid::input::TOUCH_CROSS;
use runegrid::prelude::*;
use runegrid::ui::KeyHints;

use crate::generate::MAX_DEPTH;
use crate::run::{MAX_MANA, Run};
use crate::things::{Fighter, Kind};

const PANEL: Color = Color::hex(0x14162a);
const TOOLTIP: Color = Color::hex(0x262b4a);
const MUTED: Color = Color::hex(0x8790bd);
const TEXT: Color = Color::hex(0xdde1f5);
const GOLD: Color = Color::hex(0xf5c463);
const HEALTH: Color = Color::hex(0xa83448);
const MANA: Color = Color::hex(0x3860b8);

const PANEL_WIDTH: i32 = 22;
const FIRST_MONSTER_ROW: i32 = 9;
const LOG_ROWS: i32 = 4;

/// The columns at the right that a phone's buttons take.
const TOUCH_BUTTON_COLUMNS: i32 = 25;

/// Where the log goes: above the row of keys, and clear of a phone's buttons.
pub fn log_area(cx: &Context) -> Rect {
    let screen = cx.screen.size();
    let area = Rect::new(1, screen.height - LOG_ROWS - 1, screen.width - 2, LOG_ROWS);
    // A cell is twice as tall as it is wide.
    let is_upright = 2 * screen.height > screen.width;
    if !cx.abilities.touch {
        area
    } else if is_upright {
        area.moved((0, -TOUCH_CROSS.height))
    } else {
        Rect { x: TOUCH_CROSS.width, width: screen.width - TOUCH_CROSS.width - TOUCH_BUTTON_COLUMNS, ..area }
    }
}

/// Returns the space that remains for the map beside the side panel, and above the log.
pub fn map_room(cx: &Context) -> Size {
    Size::new(cx.screen.width() - PANEL_WIDTH, log_area(cx).y)
}

pub fn show(run: &Run, cx: &mut Context) {
    let screen = cx.screen.size();
    let room = map_room(cx);
    let panel = Rect::new(room.width, 0, PANEL_WIDTH, room.height);
    side_panel(run, &cx.world, &mut cx.screen.region(panel));

    cx.screen.fill((0, room.height, screen.width, screen.height - room.height), ' ', TEXT.on(PANEL));
}

/// Adds the row of keys, which can be clicked.
pub fn show_hints(ui: &mut Ui, screen: Size, keys: &[(String, &str)]) {
    let hints = KeyHints::new(keys).key_style(GOLD).meaning_style(MUTED);
    hints.show_at(ui, (1, screen.height - 1), screen.width - 1);
}

fn side_panel(run: &Run, world: &World, canvas: &mut Canvas) {
    let row = |y| Rect::new(1, y, PANEL_WIDTH - 2, 1);
    canvas.fill(canvas.area(), ' ', TEXT.on(PANEL));
    canvas.print((1, 1), format!("Floor {} of {MAX_DEPTH}", run.depth), Style::from(GOLD).bold());

    if let Ok(hero) = world.get::<&Fighter>(run.hero) {
        Bar { label: "Health", value: hero.health, max: hero.max_health, color: HEALTH }.draw(canvas, row(3));
        let attack = Text::new("Attack", MUTED) + format!(" {:<2}  ", hero.attack);
        let armour = Text::new("Armour", MUTED) + format!(" {}", hero.armour);
        canvas.print_text((1, 6), &(attack + armour));
    }
    Bar { label: "Mana", value: run.mana as i32, max: MAX_MANA as i32, color: MANA }.draw(canvas, row(4));

    let mut at = canvas.print((1, 7), "Pack   ", MUTED);
    for (_, kind) in run.pack(world) {
        let item = kind.description();
        canvas.put(at, item.glyph, item.color);
        at.x += 1;
    }

    let mut y = FIRST_MONSTER_ROW;
    for (monster, _) in run.monsters_in_sight(world) {
        if let Ok((kind, fighter)) = world.query_one::<(&Kind, &Fighter)>(monster).get() {
            monster_row(canvas, y, *kind, fighter);
            y += 1;
        }
    }
}

fn monster_row(canvas: &mut Canvas, y: i32, kind: Kind, fighter: &Fighter) {
    let monster = kind.description();
    canvas.put((1, y), monster.glyph, monster.color);
    let color = PANEL.mix(HEALTH, 0.6);
    let bar = Bar { label: monster.name, value: fighter.health, max: fighter.max_health, color };
    bar.draw(canvas, Rect::new(3, y, PANEL_WIDTH - 4, 1));
}

struct Bar<'a> {
    label: &'a str,
    value: i32,
    max: i32,
    color: Color,
}

impl Bar<'_> {
    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        // Rounded up, so that the last point still shows.
        let filled = (area.width * self.value + self.max - 1) / self.max.max(1);
        canvas.fill(area, ' ', Color::WHITE.on(PANEL.mix(self.color, 0.25)));
        canvas.fill(Rect { width: filled, ..area }, ' ', Color::WHITE.on(self.color));

        let figures = format!("{}/{} ", self.value, self.max);
        canvas.print(area.corner() + (1, 0), self.label, Color::WHITE);
        canvas.print((area.right() - figures.len() as i32, area.y), figures, Color::WHITE);
    }
}

/// Draws a tooltip beside the mouse, describing the map cell `at`.
pub fn tooltip(run: &Run, cx: &mut Context, at: Point) {
    let Some(mouse) = cx.input.mouse() else { return };
    if run.floor.known.get(at) != Some(&true) {
        return;
    }
    let text = describe_thing(&cx.world, at).unwrap_or_else(|| run.floor.tiles[at].name().into());
    let size = Size::new(text.size().width + 2, text.size().height);
    let room = Rect::from(map_room(cx));
    let area = Rect::at(mouse + (2, 1), size).kept_within(room);
    cx.screen.fill(area, ' ', TEXT.on(TOOLTIP));
    cx.screen.print_wrapped(area.moved((1, 0)), text, Align::Left);
}

/// Returns the name, health and description of the frontmost visible thing on the cell `at`.
fn describe_thing(world: &World, at: Point) -> Option<Text> {
    for entity in entities_at(world, at) {
        let mut query = world.query_one::<(&Kind, &Look, Option<&Fighter>)>(entity);
        if let Ok((kind, look, fighter)) = query.get()
            && look.visible
        {
            let health = match fighter {
                Some(fighter) => format!("  {}/{}", fighter.health, fighter.max_health),
                None => String::new(),
            };
            return Some(kind.label() + health + "\n" + Text::new(kind.description().about, MUTED));
        }
    }
    None
}
