//! The `rogue` suite: sight and paths on 256x256 maps, beside bracket-pathfinding.

use std::hint::black_box;

use bracket_pathfinding::prelude as bracket;
use runegrid::prelude::*;
use runegrid::rogue::NEIGHBOURS;
use runegrid::{Error, Result};

use crate::report::{Report, race};

const SIDE: i32 = 256;

/// The same walls, and the same eight steps at a cost of 1.
struct Theirs<'a>(&'a Field<bool>);

fn point(index: usize) -> Point {
    Point::new(index as i32 % SIDE, index as i32 / SIDE)
}

fn index(at: Point) -> usize {
    (at.y * SIDE + at.x) as usize
}

impl bracket::BaseMap for Theirs<'_> {
    fn is_opaque(&self, index: usize) -> bool {
        self.0[point(index)]
    }

    fn get_available_exits(&self, from: usize) -> bracket::SmallVec<[(usize, f32); 10]> {
        NEIGHBOURS
            .iter()
            .map(|&step| point(from) + step)
            .filter(|&at| self.0.get(at) == Some(&false))
            .map(|at| (index(at), 1.0))
            .collect()
    }

    fn get_pathing_distance(&self, from: usize, to: usize) -> f32 {
        point(from).steps_to(point(to)) as f32
    }
}

impl bracket::Algorithm2D for Theirs<'_> {
    fn dimensions(&self) -> bracket::Point {
        bracket::Point::new(SIDE, SIDE)
    }
}

pub fn run(report: &mut Report) -> Result<()> {
    for (case, density) in [("open", 0.03), ("cave", 0.35)] {
        let (mut random, middle, from, to) =
            (Random::new(5), Point::new(128, 128), Point::new(20, 60), Point::new(230, 180));
        let walls = Field::from_fn((SIDE, SIDE), |at| {
            random.chance(density) && [middle, from, to].iter().all(|clear| clear.steps_to(at) > 3)
        });
        let theirs = Theirs(&walls);
        let (sight, their_sight) = (
            || Sight::new(&walls, middle, 30),
            || bracket::field_of_view_set(bracket::Point::new(middle.x, middle.y), 30, &theirs),
        );
        let (path, their_path) = (
            || find_path(&walls, from, to).unwrap_or_default(),
            || bracket::a_star_search(index(from), index(to), &theirs).steps,
        );
        let (distances, their_distances) = (
            || Distances::new(&walls, [middle], 999),
            || bracket::DijkstraMap::new(SIDE, SIDE, &[index(middle)], &theirs, 999.0),
        );

        // The two kinds of sight differ at the edges of shadows, and their path is longer than the shortest.
        let found = [
            [sight().iter().count(), their_sight().len()],
            [path().len() + 1, their_path().len()],
            [distances().get(to).unwrap_or(0) as usize, their_distances().map[index(to)] as usize],
        ];
        if found.iter().any(|&[ours, theirs]| ours == 0 || ours > 2 * theirs || theirs > 2 * ours) {
            return Err(Error::new(format!("the two sides disagree on the {case} map: {found:?}")));
        }
        let times = [
            ("sight_us", race(200, [&mut || _ = black_box(sight()), &mut || _ = black_box(their_sight())])),
            ("path_us", race(5, [&mut || _ = black_box(path()), &mut || _ = black_box(their_path())])),
            (
                "distances_us",
                race(9, [&mut || _ = black_box(distances()), &mut || _ = black_box(their_distances())]),
            ),
        ];
        for (metric, [ours, theirs]) in times.into_iter().filter(|_| report.wants(case)).collect::<Vec<_>>() {
            report.row(case, metric, ours, &[("bracket", theirs)])?;
        }
    }
    Ok(())
}
