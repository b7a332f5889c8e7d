use runegrid_core::{Point, Random};
use runegrid_rogue::{Field, Sight, line_of_sight};

use crate::walls;

/// The rows of `map`, with a space for each cell that is not seen.
fn seen_rows(map: &Field<bool>, sight: &Sight) -> Vec<String> {
    let mut rows = vec![String::new(); map.size().height as usize];
    for (at, &is_wall) in map.iter() {
        let glyph = if is_wall { '#' } else { '.' };
        rows[at.y as usize].push(if sight.contains(at) { glyph } else { ' ' });
    }
    rows
}

/// A map of scattered walls, and the sight from each of its open cells.
struct Survey {
    map: Field<bool>,
    radius: i32,
    sights: Vec<(Point, Sight)>,
}

fn random_surveys() -> Vec<Survey> {
    let mut random = Random::new(21);
    let mut surveys = Vec::new();
    for _ in 0..60 {
        let density = random.fraction() * 0.4;
        let radius = random.range(3..20);
        let size = (random.range(1..15), random.range(1..15));
        let map = Field::from_fn(size, |_| random.chance(density));
        let open_cells = map.area().points().filter(|&at| !map[at]);
        let sights = open_cells.map(|at| (at, Sight::new(&map, at, radius))).collect();
        surveys.push(Survey { map, radius, sights });
    }
    surveys
}

#[test]
fn a_pillar_casts_a_shadow_on_floor_and_walls() {
    let map = walls(&["#########", "#.......#", "#..#....#", "#.......#", "#########"]);
    let sight = Sight::new(&map, (1, 2), 20);
    assert_eq!(seen_rows(&map, &sight), ["######## ", "#.....   ", "#..#     ", "#.....   ", "######## "]);
}

#[test]
fn open_ground_is_seen_in_a_circle_of_the_radius() {
    let map = Field::new((9, 9), false);
    for (radius, cells) in [(0, 1), (1, 9), (2, 21), (i32::MAX, 81)] {
        assert_eq!(Sight::new(&map, (4, 4), radius).iter().count(), cells, "radius {radius}");
    }
}

#[test]
fn nothing_is_seen_from_off_the_map() {
    let map = Field::new((9, 9), false);
    assert_eq!(Sight::new(&map, (i32::MIN, 0), 5).iter().count(), 0);
}

#[test]
fn neither_of_two_cells_sees_the_other_round_a_corner() {
    let map = walls(&["####.####", "####.####", ".........", "#########"]);
    assert!(!Sight::new(&map, (4, 1), 20).contains((0, 2)));
    assert!(!Sight::new(&map, (0, 2), 20).contains((4, 1)));
}

#[test]
fn sight_is_symmetric_on_random_maps() {
    for Survey { map, sights, .. } in random_surveys() {
        for (one, sight_of_one) in &sights {
            for (other, sight_of_other) in &sights {
                let sees = sight_of_one.contains(*other);
                let is_seen = sight_of_other.contains(*one);
                assert_eq!(sees, is_seen, "{one:?} and {other:?} in {map:?}");
            }
        }
    }
}

#[test]
fn there_is_a_line_exactly_where_there_is_sight_on_random_maps() {
    for Survey { map, radius, sights } in random_surveys() {
        for (from, sight) in &sights {
            for (to, _) in &sights {
                let is_surely_in_range = from.steps_to(*to) * 3 / 2 < radius;
                if is_surely_in_range {
                    let has_line = line_of_sight(&map, *from, *to).is_some();
                    assert_eq!(has_line, sight.contains(*to), "{from:?} to {to:?} in {map:?}");
                }
            }
        }
    }
}
