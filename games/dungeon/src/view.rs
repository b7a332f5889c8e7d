//! The map on the screen: light, fog of war, and effects.

use runegrid::prelude::*;

use crate::floor::{Floor, Tile};
use crate::font;
use crate::run::Run;
use crate::things::{Fighter, Kind};

/// The name of the node that shows the floor.
pub const MAP: &str = "map";
/// The name of the layer over the map, which shows where a firebolt is aimed.
pub const MARKS: &str = "marks";

pub const FIRE: Color = Color::hex(0xffa040);
const DARK: Color = Color::hex(0x08080e);
/// The light on cells that are in sight but far from any lamp.
const GLOOM: Color = Color::hex(0x686c88);
/// The light on cells that have been seen before but are out of sight now.
const MEMORY: Color = Color::hex(0x4a5284);
/// The map scrolls when the hero comes within this many cells of the edge of the view. A small screen has a smaller margin.
const MAX_SCROLL_MARGIN: i32 = 6;

/// The transition between the title and a run.
pub fn fade() -> Transition {
    Transition::fade(0.4)
}

pub fn map_node(cx: &Context) -> Node {
    let mut node = Node::default().named(MAP);
    node.font = cx.fonts.find(font::NAME);
    node.shows_entities = true;
    node.shade = Some(DARK);
    node
}

/// Paints each cell of `floor` in the light that `light_at` returns for it. A cell is hidden if that is `None`.
pub fn paint(surface: &mut Surface, floor: &Floor, light_at: impl Fn(Point) -> Option<Color>) {
    surface.resize(floor.size());
    for (at, &tile) in floor.tiles.iter() {
        let cell = match light_at(at) {
            Some(light) => lit_cell(tile, light),
            None => Cell::new(' ', DARK.on(DARK)),
        };
        surface.set(at, cell);
    }
}

fn lit_cell(tile: Tile, light: Color) -> Cell {
    // The stairs are drawn brighter, so that they are easy to find again.
    let light = if tile == Tile::Stairs { light.mix(Color::WHITE, 0.6) } else { light };
    let mut cell = tile.cell();
    cell.foreground = cell.foreground.multiply(light);
    cell.background = cell.background.multiply(light);
    cell
}

/// The light on each cell, from all the things that shine.
pub fn light(world: &World, floor: &Floor) -> Field<Color> {
    let mut things = world.query::<(&Kind, &Position)>();
    let lamps = things.iter().filter_map(|(kind, position)| kind.lamp(position.cell()));
    light_up(floor, GLOOM, lamps)
}

/// Marks the cells that the hero now sees as known, and repaints the map.
pub fn look_around(run: &mut Run, cx: &mut Context) {
    let sight = run.sight(&cx.world);
    for at in sight.iter() {
        run.floor.known[at] = true;
    }

    // Items and lights stay visible once seen. Monsters show only while they are in sight.
    for (look, position, fighter) in cx.world.query_mut::<(&mut Look, &Position, Option<&Fighter>)>() {
        let at = position.cell();
        look.visible = if fighter.is_some() { sight.contains(at) } else { run.floor.known[at] };
    }

    let light = light(&cx.world, &run.floor);
    let light_at = |at: Point| {
        if sight.contains(at) {
            Some(light[at])
        } else if run.floor.known[at] {
            Some(MEMORY)
        } else {
            None
        }
    };
    if let Ok(map) = cx.stage.named(MAP) {
        paint(&mut map.surface, &run.floor, light_at);
    }
}

/// Fits the map into a `room` at the top left of the screen, and scrolls it so that `focus` shows.
pub fn scroll_map(cx: &mut Context, room: Size, focus: Point) {
    let Some(map) = cx.stage.find(MAP) else { return };
    // In a window the map's cells are wider than the screen's, so fewer of them fit.
    let capacity = cx.stage.cells_within(map, room);
    let node = &mut cx.stage[map];
    let shown = node.surface.area().intersection(capacity.into()).size();

    let view = node.surface.view();
    let corner = if view.size() == shown && view.contains(focus) {
        // Scroll only when necessary, since a map that moves at every step is hard to read.
        let margin = (capacity.width.min(capacity.height) / 3).min(MAX_SCROLL_MARGIN);
        let nearest_inside = Rect::from(focus).kept_within(view.inset(margin)).corner();
        view.corner() + (focus - nearest_inside)
    } else {
        focus - (shown.width / 2, shown.height / 2)
    };
    node.surface.set_view(Rect::at(corner, shown));

    // A map that is smaller than its room is centred there.
    let spare_map_columns = capacity.width - shown.width;
    let spare_screen_columns = spare_map_columns * room.width / capacity.width.max(1);
    let spare_rows = capacity.height - shown.height;
    node.position = Point::new(spare_screen_columns / 2, spare_rows / 2);
}

pub fn flash(world: &mut World, entity: Entity, color: Color) {
    if let Ok(look) = world.query_one_mut::<&mut Look>(entity) {
        look.set_effect(Effect::fade_from(Color::WHITE.on(color), 0.35));
    }
}

/// Lights the cells of `path`, one after another.
pub fn streak(cx: &mut Context, path: &[Point], color: Color) {
    let Ok(map) = cx.stage.named(MAP) else { return };
    for (index, &at) in path.iter().enumerate() {
        let delay = index as f32 * 0.02;
        map.surface.add_effect(at, Effect::fade_from(Color::WHITE.on(color), 0.3).after(delay));
    }
}
