//! The map on the screen: light, fog of war, and effects.

use runegrid::prelude::*;

use crate::floor::{Floor, Tile};
use crate::run::Run;
use crate::things::{Fighter, Kind};

pub const MAP: &str = "map";
const DARK: Color = Color::hex(0x08080e);
/// The light on what is in sight and far from any lamp; and on what is only remembered.
const GLOOM: Color = Color::hex(0x686c88);
const MEMORY: Color = Color::hex(0x4a5284);

pub fn map_node(cx: &Context) -> Node {
    let mut node = Node::default().named(MAP);
    (node.font, node.shows_entities, node.shade) = (cx.fonts.find(crate::tiles::FONT), true, Some(DARK));
    node
}

/// The cells of `floor` in the light that `light` gives each, if any.
pub fn paint(surface: &mut Surface, floor: &Floor, light: impl Fn(Point) -> Option<Color>) {
    surface.resize(floor.size());
    for (at, tile) in floor.tiles.iter() {
        let cell = light(at).map_or(Cell::new(' ', DARK.on(DARK)), |light| {
            let cell = Cell::new(tile.look().0, tile.look().1);
            // The stairs can always be found again.
            let light = if *tile == Tile::Stairs { light.mix(Color::WHITE, 0.6) } else { light };
            Cell {
                foreground: cell.foreground.multiply(light),
                background: cell.background.multiply(light),
                ..cell
            }
        });
        surface.set(at, cell);
    }
}

pub fn light(world: &World, floor: &Floor) -> Field<Color> {
    light_up(
        floor,
        GLOOM,
        world.query::<(&Kind, &Position)>().iter().filter_map(|(kind, at)| kind.lamp(at.cell())),
    )
}

/// Shows what the hero now sees, and remembers it.
pub fn look_around(run: &mut Run, cx: &mut Context) {
    let (sight, light) = (run.sight(&cx.world), light(&cx.world, &run.floor));
    sight.iter().for_each(|at| run.floor.known[at] = true);
    for (look, at, fighter) in cx.world.query_mut::<(&mut Look, &Position, Option<&Fighter>)>() {
        look.visible = if fighter.is_some() { sight.contains(at.cell()) } else { run.floor.known[at.cell()] };
    }
    if let Ok(map) = cx.stage.named(MAP) {
        paint(&mut map.surface, &run.floor, |at| {
            run.floor.known[at].then(|| if sight.contains(at) { light[at] } else { MEMORY })
        });
    }
}

/// Has the map fill `room` of the screen, with `middle` as near its middle as can be.
pub fn frame(cx: &mut Context, room: Size, middle: Point) {
    let Some(map) = cx.stage.find(MAP) else { return };
    let size = cx.stage.cells_within(map, room);
    let node = &mut cx.stage[map];
    // It scrolls only when it must, since a map that moves at every step is hard to read.
    let (view, margin) = (node.surface.view(), (size.width.min(size.height) / 3).min(6));
    let fitted = Size::new(size.width.min(node.surface.width()), size.height.min(node.surface.height()));
    let inner = Rect::from(middle).kept_within(view.inset(margin));
    let corner = if view.size() == fitted && view.contains(middle) {
        view.corner() + (middle - inner.corner())
    } else {
        middle - (fitted.width / 2, fitted.height / 2)
    };
    node.surface.set_view(Rect::at(corner, fitted));
    node.position = Point::new(
        (size.width - fitted.width) * room.width / size.width.max(1) / 2,
        (size.height - fitted.height) / 2,
    );
}

pub fn flash(world: &mut World, entity: Entity, color: Color) {
    world
        .query_one_mut::<&mut Look>(entity)
        .into_iter()
        .for_each(|look| look.set_effect(Effect::fade_from(Color::WHITE.on(color), 0.35)));
}

/// Lights the cells of `path`, one after another.
pub fn streak(cx: &mut Context, path: &[Point], color: Color) {
    let Ok(map) = cx.stage.named(MAP) else { return };
    for (index, &at) in path.iter().enumerate() {
        map.surface.add_effect(at, Effect::fade_from(Color::WHITE.on(color), 0.3).after(index as f32 * 0.02));
    }
}
