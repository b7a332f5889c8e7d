//! Walks up and down every slope of some maps, and fails if the walker is stopped or leaves the ground:
//! `cargo run -p sample-tests --bin slopes -- MAP...`.

use runegrid::physics::Footing;
use runegrid::prelude::*;
use runegrid::{Error, Result};

fn main() -> Result<()> {
    for path in std::env::args().skip(1) {
        let level = Level::new(Map::load(&Folder::default(), &path)?)?;
        let is_slope = |at: Point| matches!(level.footing(at), Footing::Slope { .. });
        let slopes: Vec<_> = level
            .bounds()
            .covered()
            .points()
            .filter(|&at| is_slope(at) && !level.blocks(Bounds::UNIT.moved((at - (0, 1)).to_vec2())))
            .collect();
        for (at, run) in slopes.iter().flat_map(|&at| [(at, -1.0), (at, 1.0)]) {
            let (mut world, mut physics) = (World::new(), Physics::default());
            let walker = world.spawn((
                Body::new(at.to_vec2() + vec2(0.5 - run, -1.5), vec2(0.7, 0.9)),
                Controller::default(),
            ));
            for tick in 0..46 {
                world.query_one_mut::<&mut Controller>(walker)?.controls.run =
                    if tick < 30 { 0.0 } else { run };
                physics.step(&mut world, &level, 1.0 / 60.0)?;
                let body = world.query_one_mut::<&Body>(walker)?;
                if tick >= 30 && (!body.is_grounded() || body.velocity.x == 0.0) {
                    return Err(Error::new(format!(
                        "{path}: the slope at {},{} is not walked: {body:?}",
                        at.x, at.y
                    )));
                }
            }
        }
        if slopes.is_empty() {
            return Err(Error::new(format!("{path} has no slopes")));
        }
        println!("{path}: {} slope tiles walked both ways", slopes.len());
    }
    Ok(())
}
