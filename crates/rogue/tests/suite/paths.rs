use std::cell::Cell;

use runegrid_core::{Point, Random, Size};
use runegrid_rogue::{Distances, Field, GridMap, find_path};

use crate::walls;

const MAX_TOLL: u32 = 5;

/// A map with a toll on each cell. A step costs the toll of the cell that it enters, and a toll of 0 is a wall.
///
/// Leaving a cell with the highest toll costs 1 more, so that a step's cost depends on both of its cells.
struct Tolls(Field<u32>);

impl GridMap for Tolls {
    fn size(&self) -> Size {
        self.0.size()
    }

    fn is_opaque(&self, _at: Point) -> bool {
        false
    }

    fn cost(&self, from: Point, to: Point) -> Option<u32> {
        let toll = self.0[to];
        if toll == 0 {
            return None;
        }
        if self.0[from] == MAX_TOLL { Some(toll + 1) } else { Some(toll) }
    }
}

/// A random map, with a start on its left edge and a goal on its right.
struct Trip {
    map: Tolls,
    from: Point,
    to: Point,
}

impl Trip {
    fn random(random: &mut Random) -> Self {
        Self {
            map: Tolls(Field::from_fn((9, 7), |_| random.range(0..=MAX_TOLL))),
            from: Point::new(0, random.range(0..7)),
            to: Point::new(8, random.range(0..7)),
        }
    }

    fn cost_of(&self, path: &[Point]) -> u32 {
        let mut cost = 0;
        let mut at = self.from;
        for &next in path {
            cost += self.map.cost(at, next).unwrap();
            at = next;
        }
        cost
    }
}

/// The distance from each open cell of a corridor to the corridor's first cell. The last open cell is behind a wall.
fn corridor_distances(max_cost: u32) -> [Option<u32>; 5] {
    let distances = Distances::new(&walls(&["....#."]), [(0, 0)], max_cost);
    [0, 1, 2, 3, 5].map(|x| distances.get((x, 0)))
}

#[test]
fn two_cheap_steps_beat_one_costly_step() {
    struct CostlyDiagonal;

    impl GridMap for CostlyDiagonal {
        fn size(&self) -> Size {
            Size::new(2, 2)
        }

        fn is_opaque(&self, at: Point) -> bool {
            at == Point::new(0, 1)
        }

        fn cost(&self, from: Point, to: Point) -> Option<u32> {
            if self.is_opaque(to) {
                return None;
            }
            let is_diagonal = from.x != to.x && from.y != to.y;
            Some(if is_diagonal { 3 } else { 1 })
        }
    }

    assert_eq!(find_path(&CostlyDiagonal, (0, 0), (1, 1)), Some(vec![Point::new(1, 0), Point::new(1, 1)]));
}

#[test]
fn there_is_no_path_through_a_wall() {
    assert_eq!(find_path(&walls(&["....#."]), (0, 0), (5, 0)), None);
}

#[test]
fn the_path_from_a_cell_to_itself_is_empty() {
    assert_eq!(find_path(&walls(&["..."]), (1, 0), (1, 0)), Some(vec![]));
}

#[test]
fn a_path_over_open_ground_does_not_zigzag() {
    let straight = (1..=8).map(|x| Point::new(x, 2)).collect();
    assert_eq!(find_path(&Field::new((9, 5), false), (0, 2), (8, 2)), Some(straight));
}

#[test]
fn distances_count_from_the_goal_as_far_as_a_wall() {
    assert_eq!(corridor_distances(u32::MAX), [Some(0), Some(1), Some(2), Some(3), None]);
}

#[test]
fn distances_end_at_the_max_cost() {
    assert_eq!(corridor_distances(2), [Some(0), Some(1), Some(2), None, None]);
}

#[test]
fn a_path_costs_what_the_distances_say() {
    let mut random = Random::new(19);
    for _ in 0..200 {
        let trip = Trip::random(&mut random);
        let distances = Distances::new(&trip.map, [trip.to], u32::MAX);
        let path = find_path(&trip.map, trip.from, trip.to);
        assert_eq!(path.map(|path| trip.cost_of(&path)), distances.get(trip.from));
    }
}

#[test]
fn taking_the_best_step_each_time_costs_what_the_distances_say() {
    let mut random = Random::new(19);
    for _ in 0..200 {
        let trip = Trip::random(&mut random);
        let distances = Distances::new(&trip.map, [trip.to], u32::MAX);

        let mut path = Vec::new();
        let mut at = trip.from;
        while let Some(&next) = distances.steps_from(&trip.map, at).first() {
            path.push(next);
            at = next;
        }

        let cost = if path.is_empty() { None } else { Some(trip.cost_of(&path)) };
        assert_eq!(cost, distances.get(trip.from));
    }
}

#[test]
fn a_path_across_a_large_cave_is_as_long_as_the_distances_say() {
    let mut random = Random::new(18);
    for _ in 0..30 {
        let size = Size::new(random.range(60..400), random.range(280..300));
        let density = random.range(0.2..0.65);
        let cave = Field::from_fn(size, |_| random.chance(density));
        // Either end may be a wall, and is often at an edge.
        let mut place = || {
            Point::new(
                random.range(-20..size.width + 20).clamp(0, size.width - 1),
                random.range(0..size.height),
            )
        };
        let to = place();
        let distances = Distances::new(&cave, [to], u32::MAX);

        for _ in 0..8 {
            let from = place();
            let path = find_path(&cave, from, to);
            assert_eq!(
                path.as_ref().map(|path| path.len() as u32),
                distances.get(from),
                "from {from:?} to {to:?}"
            );

            let Some(path) = path else { continue };
            let mut at = from;
            for next in path {
                assert_eq!((at.steps_to(next), cave[next]), (1, false));
                at = next;
            }
            assert_eq!(at, to);
        }
    }
}

#[test]
fn distances_are_equal_if_every_cost_is() {
    let corner_room = Field::from_fn((200, 200), |at| at.x >= 63 || at.y >= 63);
    assert_eq!(Distances::new(&corner_room, [(0, 0)], 63), Distances::new(&corner_room, [(0, 0)], 999));
    assert_ne!(Distances::new(&corner_room, [(0, 0)], 9), Distances::new(&corner_room, [(0, 0)], 999));
}

/// How many cells `find_path` asks about, on a huge map with plain steps.
fn cells_asked(is_wall: fn(Point) -> bool, from: (i32, i32), to: (i32, i32)) -> usize {
    struct Counting {
        is_wall: fn(Point) -> bool,
        asked: Cell<usize>,
    }

    impl GridMap for Counting {
        fn size(&self) -> Size {
            Size::new(4000, 4000)
        }

        fn is_opaque(&self, at: Point) -> bool {
            self.asked.set(self.asked.get() + 1);
            (self.is_wall)(at)
        }

        fn has_plain_steps(&self) -> bool {
            true
        }
    }

    let map = Counting { is_wall, asked: Cell::new(0) };
    find_path(&map, from, to);
    map.asked.get()
}

#[test]
fn an_end_that_is_shut_in_is_noticed_without_searching_the_map() {
    let room = |at: Point| at.steps_to((2000, 2000)) == 6;
    assert!(cells_asked(room, (2000, 2000), (2010, 2000)) < 10_000);
    assert!(cells_asked(room, (2010, 2000), (2000, 2000)) < 10_000);
}

#[test]
fn one_obstacle_is_passed_without_searching_the_map() {
    let wall = |at: Point| at.x == 20 && at.y.abs_diff(1000) < 12;
    assert!(cells_asked(wall, (18, 1000), (1995, 1500)) < 50_000);
}
