//! Walks up and down every slope of some maps, and fails if the walker is stopped or leaves the ground:
//! `cargo run -p sample-tests --bin slopes -- MAP...`.

use runegrid::physics::Footing;
use runegrid::prelude::*;
use runegrid::{Error, Result};

/// How long the walker is given to fall and settle before it walks.
const SETTLING_TICKS: u32 = 30;
const WALKING_TICKS: u32 = 16;

/// The slope tiles that have room above them to walk.
fn slopes_of(level: &Level) -> Vec<Point> {
    let mut slopes = Vec::new();
    for at in level.bounds().covered().points() {
        let above = Bounds::UNIT.moved((at + Point::UP).to_vec2());
        if matches!(level.footing(at), Footing::Slope { .. }) && !level.blocks(above) {
            slopes.push(at);
        }
    }
    slopes
}

/// Drops a walker beside the slope tile `at`, and runs it across. `direction` is the value of the run control: -1 for left, 1
/// for right.
fn walk_across(level: &Level, at: Point, direction: f32) -> Result<()> {
    let mut world = World::new();
    let mut physics = Physics::default();
    let feet = at.to_vec2() + vec2(0.5 - direction, -1.5);
    let walker = world.spawn((Body::new(feet, vec2(0.7, 0.9)), Controller::default()));
    for _ in 0..SETTLING_TICKS {
        physics.step(&mut world, level, 1.0 / 60.0)?;
    }
    for _ in 0..WALKING_TICKS {
        world.query_one_mut::<&mut Controller>(walker)?.controls.run = direction;
        physics.step(&mut world, level, 1.0 / 60.0)?;
        let body = world.query_one_mut::<&Body>(walker)?;
        if !body.is_grounded() || body.velocity.x == 0.0 {
            return Err(Error::new(format!("the slope at {},{} is not walked: {body:?}", at.x, at.y)));
        }
    }
    Ok(())
}

fn main() -> Result<()> {
    for path in std::env::args().skip(1) {
        let level = Level::new(Map::load(&Folder::default(), &path)?)?;
        let slopes = slopes_of(&level);
        if slopes.is_empty() {
            return Err(Error::new(format!("{path} has no slopes")));
        }
        for &at in &slopes {
            for direction in [-1.0, 1.0] {
                walk_across(&level, at, direction).map_err(|error| Error::new(format!("{path}: {error}")))?;
            }
        }
        println!("{path}: {} slope tiles walked both ways", slopes.len());
    }
    Ok(())
}
