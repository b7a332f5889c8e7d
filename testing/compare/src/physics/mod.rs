//! The `physics` suite: bodies that walk and jump on a tile map, beside rapier2d's kinematic character controller.

mod contenders;
mod workload;

use runegrid::prelude::*;
use runegrid::{Error, Result};

use crate::report::Report;
use crate::timing::race;
use contenders::{Ours, Rapier, Simulation};
use workload::Building;

/// How much the distances that bodies travel in the two simulations may differ, as a fraction of ours.
const MAX_DISAGREEMENT: f32 = 0.15;

pub fn run(report: &Report) -> Result<()> {
    for (case, body_count) in [("bodies-1k", 1000), ("bodies-10k", 10_000)] {
        if report.wants(case) {
            measure_bodies(report, case, body_count)?;
        }
    }
    if report.wants("map-4096") {
        let [large, small] = race(101, [&mut map_drawer(4096), &mut map_drawer(64)]);
        report.row("map-4096", "draw_us", large, &[("a 64x64 map", small)])?;
    }
    Ok(())
}

fn measure_bodies(report: &Report, case: &str, body_count: i32) -> Result<()> {
    let building = Building::new(body_count);
    let mut ours = Ours::new(&building)?;
    let mut theirs = Rapier::new(&building);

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
