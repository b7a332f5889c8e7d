//! Tests of sight, paths and light.

use runegrid_core::*;
use runegrid_rogue::*;

fn walls(rows: &[&str]) -> Field<bool> {
    Field::from_fn((rows[0].len() as i32, rows.len() as i32), |at| {
        rows[at.y as usize].as_bytes()[at.x as usize] == b'#'
    })
}

/// A map whose steps cost what a function says.
struct Tolls<F>(Size, F);

impl<F: Fn(Point, Point) -> Option<u32>> GridMap for Tolls<F> {
    fn size(&self) -> Size {
        self.0
    }

    fn is_opaque(&self, _: Point) -> bool {
        false
    }

    fn cost(&self, from: Point, to: Point) -> Option<u32> {
        self.1(from, to)
    }
}

#[test]
fn a_pillar_casts_a_shadow_and_walls_are_seen() {
    let map = walls(&["#########", "#.......#", "#..#....#", "#.......#", "#########"]);
    let sight = Sight::new(&map, (1, 2), 20);
    let row = |y| {
        (0..9)
            .map(|x| {
                if !sight.contains((x, y)) {
                    ' '
                } else if map[(x, y)] {
                    '#'
                } else {
                    '.'
                }
            })
            .collect::<String>()
    };
    assert_eq!([0, 1, 2].map(row), ["######## ", "#.....   ", "#..#     "]);
    assert_eq!(
        [0, 1, 2, i32::MAX]
            .map(|radius| Sight::new(&Field::new((9, 9), false), (4, 4), radius).iter().count()),
        [1, 9, 21, 81]
    );
    assert_eq!(Sight::new(&map, (i32::MIN, 0), 5).iter().count(), 0);
}

#[test]
fn round_a_corner_each_sees_the_other_or_neither_does() {
    let map = walls(&["####.####", "####.####", ".........", "#########"]);
    assert_eq!(
        [Sight::new(&map, (4, 1), 20).contains((0, 2)), Sight::new(&map, (0, 2), 20).contains((4, 1))],
        [false; 2]
    );
}

#[test]
fn sight_is_symmetric_and_agrees_with_lines_on_random_maps() {
    let mut random = Random::new(21);
    for _ in 0..60 {
        let (density, radius) = (random.fraction() * 0.4, random.range(3..20));
        let map = Field::from_fn((random.range(1..15), random.range(1..15)), |_| random.chance(density));
        let sights: Vec<_> = map
            .iter()
            .filter(|(_, wall)| !**wall)
            .map(|(at, _)| (at, Sight::new(&map, at, radius)))
            .collect();
        for ((one, own), (other, theirs)) in
            sights.iter().flat_map(|one| sights.iter().map(move |other| (one, other)))
        {
            assert_eq!(own.contains(*other), theirs.contains(*one), "{one:?} {other:?} in {map:?}");
            if one.steps_to(*other) * 3 / 2 < radius {
                assert_eq!(
                    own.contains(*other),
                    line_of_sight(&map, *one, *other).is_some(),
                    "{one:?} {other:?} in {map:?}"
                );
            }
        }
    }
}

#[test]
fn two_cheap_steps_beat_one_dear_one() {
    let edge = |from: Point, to: Point| match (from.x + from.y, (to.x, to.y)) {
        (0, (1, 0)) | (1, (1, 1)) => Some(1),
        (0, (1, 1)) => Some(3),
        _ => None,
    };
    assert_eq!(
        find_path(&Tolls(Size::new(2, 2), edge), (0, 0), (1, 1)),
        Some(vec![Point::new(1, 0), Point::new(1, 1)])
    );
}

#[test]
fn distances_along_a_corridor_count_from_its_end() {
    let map = walls(&["....#."]);
    let all = |most| [0, 1, 2, 3, 5].map(|x| Distances::new(&map, [(0, 0)], most).get((x, 0)));
    assert_eq!(
        [all(u32::MAX), all(2)],
        [[Some(0), Some(1), Some(2), Some(3), None], [Some(0), Some(1), Some(2), None, None]]
    );
    assert_eq!([find_path(&map, (0, 0), (5, 0)), find_path(&map, (1, 0), (1, 0))], [None, Some(vec![])]);
    assert!(find_path(&Field::new((9, 5), false), (0, 2), (8, 2)).unwrap().iter().all(|at| at.y == 2));
}

#[test]
fn a_path_and_the_way_downhill_both_cost_the_distance() {
    let mut random = Random::new(19);
    for _ in 0..200 {
        let tolls = Field::from_fn((9, 7), |_| random.range(0..6) as u32);
        let map = Tolls(tolls.size(), |from: Point, to: Point| {
            Some(tolls[to] + tolls[from] / 5).filter(|_| tolls[to] > 0)
        });
        let (from, to) = (Point::new(0, random.range(0..7)), Point::new(8, random.range(0..7)));
        let cost = |path: Vec<Point>| {
            path.iter().fold((from, 0), |(at, all), &next| (next, all + map.cost(at, next).unwrap())).1
        };
        let distances = Distances::new(&map, [to], u32::MAX);
        let downhill =
            std::iter::successors(Some(from), |&at| distances.steps_from(&map, at).first().copied())
                .skip(1)
                .collect();
        assert_eq!(
            [find_path(&map, from, to).map(cost), Some(cost(downhill)).filter(|&cost| cost > 0)],
            [distances.get(from); 2]
        );
    }
}

#[test]
fn lights_add_fade_and_stop_at_walls() {
    let lamps =
        [(0, Color::RED), (2, Color::BLUE)].map(|(x, color)| Lamp { at: Point::new(x, 0), radius: 3, color });
    let light = light_up(&walls(&["...#."]), Color::hex(0x001000), lamps);
    assert_eq!([0, 1, 4].map(|x| light[(x, 0)]), [0xff10bf, 0xef10ef, 0x001000].map(Color::hex));
}
