//! The `rogue` suite: sight and paths on 256x256 maps, beside bracket-pathfinding and the jump points of `grid_pathfinding`.

use bracket_pathfinding::prelude as bracket;
use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use runegrid::prelude::*;
use runegrid::rogue::NEIGHBOURS;
use runegrid::{Error, Result};

use crate::report::Report;
use crate::timing::{consume, race};

const SIDE: i32 = 256;
/// Where sight and distances are measured from.
const MIDDLE: Point = Point::new(128, 128);
const PATH_START: Point = Point::new(20, 60);
const PATH_END: Point = Point::new(230, 180);

pub fn run(report: &Report) -> Result<()> {
    for (case, density) in [("open", 0.03), ("cave", 0.35)] {
        if report.wants(case) {
            measure(report, case, &random_walls(density))?;
        }
    }
    if report.wants("reach") {
        measure_reach(report)?;
    }
    Ok(())
}

/// Distances that are limited to a few steps should cost as much on a huge map as on a small one.
fn measure_reach(report: &Report) -> Result<()> {
    let huge = Field::from_fn((1000, 1000), |_| false);
    let small = Field::from_fn((32, 32), |_| false);
    let near = |walls: &Field<bool>| consume(Distances::new(walls, [Point::new(16, 16)], 5));
    let [on_huge, on_small] = race(200, [&mut || near(&huge), &mut || near(&small)]);
    report.row("reach", "distances_us", on_huge, &[("a 32x32 map", on_small)])?;
    Ok(())
}

/// Walls on this share of the cells, but none near the places that are measured from.
fn random_walls(density: f32) -> Field<bool> {
    let mut random = Random::new(5);
    Field::from_fn((SIDE, SIDE), |at| {
        let is_wall = random.chance(density);
        let is_kept_clear = [MIDDLE, PATH_START, PATH_END].iter().any(|place| place.steps_to(at) <= 3);
        is_wall && !is_kept_clear
    })
}

fn measure(report: &Report, case: &str, walls: &Field<bool>) -> Result<()> {
    let their_map = BracketMap { walls };

    let sight = || Sight::new(walls, MIDDLE, 30);
    let their_sight = || bracket::field_of_view_set(bracket::Point::new(MIDDLE.x, MIDDLE.y), 30, &their_map);
    let path = || find_path(walls, PATH_START, PATH_END).unwrap_or_default();
    let their_path = || bracket::a_star_search(to_index(PATH_START), to_index(PATH_END), &their_map).steps;
    let grid = pathing_grid(walls);
    let jump_path = || grid.get_path_single_goal(grid_point(PATH_START), grid_point(PATH_END), false);
    let distances = || Distances::new(walls, [MIDDLE], 999);
    let their_distances = || bracket::DijkstraMap::new(SIDE, SIDE, &[to_index(MIDDLE)], &their_map, 999.0);

    check_agreement(case, "cells in sight", sight().iter().count(), their_sight().len())?;
    // bracket's path includes its starting cell, and ours does not.
    check_agreement(case, "cells of the path", path().len() + 1, their_path().len())?;
    let jump_path_length = jump_path().map_or(0, |path| path.len());
    check_agreement(case, "cells of the path by jump points", path().len() + 1, jump_path_length)?;
    let shortest = Distances::new(walls, [PATH_START], 999).get(PATH_END);
    if shortest != Some(path().len() as u32) {
        return Err(Error::new(format!("our path on the {case} map is not the shortest")));
    }
    let distance = distances().get(PATH_END).unwrap_or(0);
    let their_distance = their_distances().map[to_index(PATH_END)];
    check_agreement(case, "distance", distance as usize, their_distance as usize)?;

    let [ours, theirs] = race(200, [&mut || consume(sight()), &mut || consume(their_sight())]);
    report.row(case, "sight_us", ours, &[("bracket", theirs)])?;
    let [ours, theirs, jumping] =
        race(51, [&mut || consume(path()), &mut || consume(their_path()), &mut || consume(jump_path())]);
    eprintln!("path_us on {case}: bracket {theirs:.1}, grid_pathfinding {jumping:.1}");
    report.row(case, "path_us", ours, &[("bracket", theirs), ("grid_pathfinding", jumping)])?;
    let [ours, theirs] = race(9, [&mut || consume(distances()), &mut || consume(their_distances())]);
    report.row(case, "distances_us", ours, &[("bracket", theirs)])?;
    Ok(())
}

/// Checks that both sides agree to within a factor of two. They cannot agree exactly: the two kinds of sight differ at the edges
/// of shadows, and their path is longer than the shortest.
fn check_agreement(case: &str, what: &str, ours: usize, theirs: usize) -> Result<()> {
    if ours == 0 || ours > 2 * theirs || theirs > 2 * ours {
        return Err(Error::new(format!(
            "the two sides disagree on the {what} of the {case} map: {ours} and {theirs}"
        )));
    }
    Ok(())
}

/// Our map with its jump points and components worked out, which is not timed.
fn pathing_grid(walls: &Field<bool>) -> PathingGrid {
    let mut grid = PathingGrid::new(SIDE as usize, SIDE as usize, false);
    for at in Rect::from(walls.size()).points() {
        grid.set(at.x, at.y, walls[at]);
    }
    grid.initialize();
    grid.generate_components();
    grid
}

fn grid_point(at: Point) -> grid_util::Point {
    grid_util::Point::new(at.x, at.y)
}

/// Our map in bracket's terms: the same walls, and the same eight steps, each at a cost of 1.
struct BracketMap<'a> {
    walls: &'a Field<bool>,
}

fn to_point(index: usize) -> Point {
    Point::new(index as i32 % SIDE, index as i32 / SIDE)
}

fn to_index(at: Point) -> usize {
    (at.y * SIDE + at.x) as usize
}

impl bracket::BaseMap for BracketMap<'_> {
    fn is_opaque(&self, index: usize) -> bool {
        self.walls[to_point(index)]
    }

    fn get_available_exits(&self, from: usize) -> bracket::SmallVec<[(usize, f32); 10]> {
        NEIGHBOURS
            .iter()
            .map(|&step| to_point(from) + step)
            .filter(|&at| self.walls.get(at) == Some(&false))
            .map(|at| (to_index(at), 1.0))
            .collect()
    }

    fn get_pathing_distance(&self, from: usize, to: usize) -> f32 {
        to_point(from).steps_to(to_point(to)) as f32
    }
}

impl bracket::Algorithm2D for BracketMap<'_> {
    fn dimensions(&self) -> bracket::Point {
        bracket::Point::new(SIDE, SIDE)
    }
}
