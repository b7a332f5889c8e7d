//! Making a floor, and filling it.

use runegrid::prelude::*;

use crate::floor::{Floor, Tile};
use crate::things::{Kind, spawn};

pub const MAX_DEPTH: u32 = 5;
pub const FLOOR_SIZE: Size = Size::new(58, 30);
const MAX_ROOMS: usize = 10;
const TRIES_FOR_ROOMS: usize = 200;
const TRIES_FOR_A_FREE_CELL: usize = 20;

/// The monsters, from weak to strong. Each floor picks from four consecutive entries, starting one later than the floor
/// above.
const MONSTERS: [Kind; 8] =
    [Kind::Rat, Kind::Rat, Kind::Goblin, Kind::Goblin, Kind::Archer, Kind::Orc, Kind::Orc, Kind::Troll];
/// The first rooms have one of these each.
const ITEMS: [Kind; 5] = [Kind::Potion, Kind::Scroll, Kind::Potion, Kind::Whetstone, Kind::Shield];
/// The light of each room. The rooms cycle through this list.
const LAMPS: [Option<Kind>; 4] = [Some(Kind::Brazier), Some(Kind::Crystal), Some(Kind::Brazier), None];

pub struct NewFloor {
    pub floor: Floor,
    /// Where the hero arrives.
    pub start: Point,
}

/// Makes the floor at `depth`, and puts its monsters and things in the world.
pub fn floor(cx: &mut Context, depth: u32) -> NewFloor {
    let rooms = choose_rooms(&mut cx.random);
    let mut floor = Floor { tiles: dig(&rooms, &mut cx.random), known: Field::new(FLOOR_SIZE, false) };

    // The stairs, or the Ember, go in the room that is the longest walk from the start.
    let start = rooms[0].center();
    let distances = Distances::new(&floor, [start], u32::MAX);
    let centers = rooms.iter().map(|room| room.center());
    let end = centers.max_by_key(|&center| distances.get(center)).unwrap_or(start);

    let mut spawner = Spawner { tiles: &floor.tiles, taken: vec![start, end] };
    for (index, &room) in rooms.iter().enumerate() {
        let monster_count = if index == 0 { 0 } else { cx.random.range(0..3) };
        for _ in 0..monster_count {
            let weakest_here = depth as usize - 1;
            let kind = MONSTERS[weakest_here + cx.random.range(0..4) as usize];
            spawner.spawn_in(cx, room, kind);
        }
        if let Some(&item) = ITEMS.get(index) {
            spawner.spawn_in(cx, room, item);
        }
        if let Some(lamp) = LAMPS[index % LAMPS.len()] {
            spawner.spawn_in(cx, room, lamp);
        }
    }
    if depth < MAX_DEPTH {
        floor.tiles[end] = Tile::Stairs;
    } else {
        spawn(&mut cx.world, Kind::Ember, end);
        let beside_ember = Rect::from(end).grown(1);
        spawner.spawn_in(cx, beside_ember, Kind::Dragon);
    }
    NewFloor { floor, start }
}

/// Chooses rooms at random, with at least two cells of rock between any two.
fn choose_rooms(random: &mut Random) -> Vec<Rect> {
    let mut rooms: Vec<Rect> = Vec::new();
    for _ in 0..TRIES_FOR_ROOMS {
        let width = random.range(7..15);
        let height = random.range(4..8);
        let x = random.range(1..FLOOR_SIZE.width - width);
        let y = random.range(1..FLOOR_SIZE.height - height);
        let room = Rect::new(x, y, width, height);

        let is_apart = rooms.iter().all(|other| other.grown(2).intersection(room).is_empty());
        if is_apart && rooms.len() < MAX_ROOMS {
            rooms.push(room);
        }
    }
    rooms
}

/// Hollows out the rooms, and joins each to the next.
fn dig(rooms: &[Rect], random: &mut Random) -> Field<Tile> {
    let mut tiles = Field::new(FLOOR_SIZE, Tile::Wall);
    for room in rooms {
        for at in room.points() {
            tiles[at] = Tile::Ground;
        }
    }
    for pair in rooms.windows(2) {
        dig_tunnel(&mut tiles, pair[0].center(), pair[1].center(), random);
    }
    for &room in rooms {
        decorate(&mut tiles, room, random);
    }
    tiles
}

fn dig_tunnel(tiles: &mut Field<Tile>, from: Point, to: Point, random: &mut Random) {
    let hardness = Field::from_fn(FLOOR_SIZE, |_| random.range(2..6) as u32);
    let tunnel =
        find_path(&Rock { tiles, hardness }, from, to).expect("all rock inside the border can be dug");
    for at in tunnel {
        tiles[at] = Tile::Ground;
    }
}

/// The map on which a tunnel's path is found. Uneven hardness makes tunnels wind, and existing tunnels are cheap to follow.
struct Rock<'a> {
    tiles: &'a Field<Tile>,
    hardness: Field<u32>,
}

impl GridMap for Rock<'_> {
    fn size(&self) -> Size {
        FLOOR_SIZE
    }

    /// Only the border cannot be dug.
    fn is_opaque(&self, at: Point) -> bool {
        !self.tiles.area().inset(1).contains(at)
    }

    fn cost(&self, from: Point, to: Point) -> Option<u32> {
        let is_diagonal = from.x != to.x && from.y != to.y;
        if is_diagonal || self.is_opaque(to) {
            None
        } else if self.tiles[to] == Tile::Wall {
            Some(self.hardness[to])
        } else {
            Some(1)
        }
    }
}

/// May add a ragged patch of moss or water to a room. A large room also gets two pillars.
fn decorate(tiles: &mut Field<Tile>, room: Rect, random: &mut Random) {
    let patch = match random.range(0..4) {
        0 | 1 => Tile::Moss,
        2 => Tile::Water,
        _ => Tile::Ground,
    };
    let center = random_cell(room, random);
    for at in room.points() {
        let radius = 1.2 + 2.0 * random.fraction();
        if (at - center).to_vec2().length() < radius {
            tiles[at] = patch;
        }
    }

    // The pillars stand one cell away from the walls, so that they block no door.
    if room.height > 5 {
        tiles[room.corner() + (1, 1)] = Tile::Wall;
        tiles[Point::new(room.right() - 2, room.bottom() - 2)] = Tile::Wall;
    }
}

fn random_cell(area: Rect, random: &mut Random) -> Point {
    Point::new(random.range(area.columns()), random.range(area.rows()))
}

/// Puts things on a floor, no two on one cell.
struct Spawner<'a> {
    tiles: &'a Field<Tile>,
    taken: Vec<Point>,
}

impl Spawner<'_> {
    /// Spawns a thing on a random free cell of `area`. Gives up if it finds none in a few tries.
    fn spawn_in(&mut self, cx: &mut Context, area: Rect, kind: Kind) {
        for _ in 0..TRIES_FOR_A_FREE_CELL {
            let at = random_cell(area, &mut cx.random);
            if self.tiles[at].is_bare() && !self.taken.contains(&at) {
                self.taken.push(at);
                spawn(&mut cx.world, kind, at);
                return;
            }
        }
    }
}
