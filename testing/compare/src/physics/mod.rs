//! The `physics` suite: bodies that walk and jump on a tile map, beside rapier2d's kinematic character controller.

mod contenders;
mod workload;

use runegrid::physics::Footing;
use runegrid::prelude::*;
use runegrid::{Error, Result};

use crate::report::Report;
use crate::timing::race;
use contenders::{Ours, Rapier, Simulation};
use workload::{BODY_SIZE, Building, Cast, TICK_SECONDS};

/// How much the distances that bodies travel in the two simulations may differ, as a fraction of ours.
const MAX_DISAGREEMENT: f32 = 0.15;

const CASES: [(&str, i32, Cast); 4] = [
    ("bodies-1k", 1000, Cast::Ghosts),
    ("bodies-10k", 10_000, Cast::Ghosts),
    ("characters-1k", 1000, Cast::Characters),
    ("characters-10k", 10_000, Cast::Characters),
];

pub fn run(report: &Report) -> Result<()> {
    for (case, body_count, cast) in CASES {
        if report.wants(case) {
            measure_bodies(report, case, body_count, cast)?;
        }
    }
    if report.wants("pile-4k") {
        let [many, few] = race(21, [&mut pile_stepper(4000), &mut pile_stepper(1000)]);
        report.row("pile-4k", "step_us", many, &[("1,000 enemies", few)])?;
    }
    if report.wants("map-4096") {
        let [large, small] = race(101, [&mut map_drawer(4096), &mut map_drawer(64)]);
        report.row("map-4096", "draw_us", large, &[("a 64x64 map", small)])?;
    }
    Ok(())
}

fn measure_bodies(report: &Report, case: &str, body_count: i32, cast: Cast) -> Result<()> {
    let building = Building::new(body_count);
    let mut ours = Ours::new(&building, cast)?;
    let mut theirs = Rapier::new(&building, cast);

    let our_travel = mean_travel(&mut ours);
    let their_travel = mean_travel(&mut theirs);
    let disagreement = (our_travel - their_travel).abs() / our_travel;
    if disagreement.max_element() > MAX_DISAGREEMENT {
        return Err(Error::new(format!(
            "the two sides' bodies did not go as far: {our_travel} and {their_travel}"
        )));
    }

    let [ours, theirs] = race(21, [&mut || ours.step(), &mut || theirs.step()]);
    report.row(case, "step_us", ours, &[("rapier2d", theirs)])?;
    Ok(())
}

/// The mean distance that a body travels along each axis in two seconds, in tiles.
fn mean_travel(simulation: &mut impl Simulation) -> Vec2 {
    simulation.step();
    let mut feet_before = simulation.feet();
    let mut travel = Vec2::ZERO;
    for _ in 0..120 {
        simulation.step();
        let feet = simulation.feet();
        let moves = feet.iter().zip(&feet_before).map(|(&now, &before)| (now - before).abs());
        travel += moves.sum::<Vec2>() / feet.len() as f32;
        feet_before = feet;
    }
    travel
}

/// Returns a closure that steps a hero and `count` enemies who all stand at one place, and whose layers keep them apart.
fn pile_stepper(count: usize) -> impl FnMut() {
    const ENEMIES: CollisionLayers = CollisionLayers::number(1);
    let floor = |tile: Point| if tile.y >= 0 { Footing::BLOCK } else { Footing::Open };
    let mut world = World::new();
    world.spawn((Body::new(vec2(2.0, 0.0), BODY_SIZE),));
    for _ in 0..count {
        world.spawn((Body::new(Vec2::ZERO, BODY_SIZE).on_layers(ENEMIES, CollisionLayers::ALL - ENEMIES),));
    }

    let mut physics = Physics::default();
    move || physics.step(&mut world, &floor, TICK_SECONDS).expect("the time and the bodies are valid")
}

/// Returns a closure that draws one screenful from the middle of a square map with `side` tiles along it.
fn map_drawer(side: usize) -> impl FnMut() {
    let row = "#".repeat(side) + "\n";
    let map = Map::from_text(&row.repeat(side), [Legend::tile('#', "", Color::GRAY)]);
    let mut camera = map.camera_at_zoom(Size::new(240, 67), 4);
    camera.center = map.extent().center();

    let mut sprites = Vec::new();
    move || {
        sprites.clear();
        map.draw(&camera, 0.0, &mut sprites);
    }
}
