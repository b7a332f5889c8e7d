//! Making a floor, and filling it.

use runegrid::prelude::*;

use crate::floor::{Floor, Tile};
use crate::things::{Kind, spawn};

pub const DEEPEST: u32 = 5;
const SIZE: Size = Size::new(58, 30);

fn rooms(random: &mut Random) -> Vec<Rect> {
    let mut rooms: Vec<Rect> = Vec::new();
    for _ in 0..200 {
        let size = Size::new(random.range(7..15), random.range(4..8));
        let room = Rect::at(
            (random.range(1..SIZE.width - size.width), random.range(1..SIZE.height - size.height)),
            size,
        );
        if rooms.len() < 10 && rooms.iter().all(|other| other.inset(-2).intersection(room).is_empty()) {
            rooms.push(room);
        }
    }
    rooms
}

/// Rock to tunnel through. Its uneven hardness makes tunnels wind, and old ones are cheap to follow.
struct Rock<'a>(&'a Field<Tile>, Field<u32>);

impl GridMap for Rock<'_> {
    fn size(&self) -> Size {
        SIZE
    }

    fn is_opaque(&self, at: Point) -> bool {
        !self.0.area().inset(1).contains(at)
    }

    fn cost(&self, from: Point, to: Point) -> Option<u32> {
        ((from.x == to.x || from.y == to.y) && !self.is_opaque(to))
            .then(|| if self.0[to] == Tile::Wall { self.1[to] } else { 1 })
    }
}

fn dig(rooms: &[Rect], random: &mut Random) -> Field<Tile> {
    let mut tiles = Field::from_fn(SIZE, |at| {
        if rooms.iter().any(|room| room.contains(at)) { Tile::Ground } else { Tile::Wall }
    });
    for pair in rooms.windows(2) {
        let rock = Rock(&tiles, Field::from_fn(SIZE, |_| random.range(2..6) as u32));
        find_path(&rock, pair[0].center(), pair[1].center())
            .into_iter()
            .flatten()
            .for_each(|at| tiles[at] = Tile::Ground);
    }
    for room in rooms {
        let (patch, middle) = (
            [Tile::Moss, Tile::Moss, Tile::Water, Tile::Ground][random.range(0..4) as usize],
            spot(*room, random),
        );
        room.points()
            .filter(|&at| (at - middle).to_vec2().length() < 1.2 + 2.0 * random.fraction())
            .for_each(|at| tiles[at] = patch);
        // Pillars, where they block no door.
        for corner in [room.corner() + (1, 1), Point::new(room.right() - 2, room.bottom() - 2)]
            .into_iter()
            .filter(|_| room.height > 5)
        {
            tiles[corner] = Tile::Wall;
        }
    }
    tiles
}

fn spot(room: Rect, random: &mut Random) -> Point {
    Point::new(random.range(room.columns()), random.range(room.rows()))
}

/// The floor at `depth`, and where the hero starts on it. Its monsters and things are put in the world.
pub fn floor(cx: &mut Context, depth: u32) -> (Floor, Point) {
    let rooms = rooms(&mut cx.random);
    let mut floor = Floor { tiles: dig(&rooms, &mut cx.random), known: Field::new(SIZE, false) };
    let start = rooms[0].center();
    let distances = Distances::new(&floor, [start], u32::MAX);
    let end = rooms.iter().map(|room| room.center()).max_by_key(|&at| distances.get(at)).unwrap_or(start);
    let mut taken = vec![start, end];
    let mut place = |cx: &mut Context, kind: Kind, room: Rect| {
        let is_free =
            |at: &Point| matches!(floor.tiles[*at], Tile::Ground | Tile::Moss) && !taken.contains(at);
        if let Some(at) = (0..20).map(|_| spot(room, &mut cx.random)).find(is_free) {
            spawn(&mut cx.world, kind, *taken.push_mut(at));
        }
    };
    let foes =
        [Kind::Rat, Kind::Rat, Kind::Goblin, Kind::Goblin, Kind::Archer, Kind::Orc, Kind::Orc, Kind::Troll];
    for (index, &room) in rooms.iter().enumerate() {
        for _ in 0..if index == 0 { 0 } else { cx.random.range(0..3) } {
            let kind = foes[depth as usize - 1 + cx.random.range(0..4) as usize];
            place(cx, kind, room);
        }
        let thing =
            [Kind::Potion, Kind::Scroll, Kind::Potion, Kind::Whetstone, Kind::Shield].get(index).copied();
        let lamp = [Kind::Brazier, Kind::Crystal, Kind::Brazier].get(index % 4).copied();
        thing.into_iter().chain(lamp).for_each(|kind| place(cx, kind, room));
    }
    if depth < DEEPEST {
        floor.tiles[end] = Tile::Stairs;
    } else {
        spawn(&mut cx.world, Kind::Ember, end);
        place(cx, Kind::Dragon, Rect::from(end).inset(-1));
    }
    (floor, start)
}
