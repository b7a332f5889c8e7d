//! How a player leaves one level of a world, and comes into the next.

use runegrid_core::{Vec2, vec2};
use runegrid_engine::Context;
use runegrid_physics::{Body, Controller, Terrain};
use runegrid_tiles::{Arrival, Level, MapWorld};

use crate::Player;

/// A player who is this near the level's side, in tiles, is up against it.
const TOUCHING: f32 = 0.02;
/// How far inside the next level a player is put, beyond its own half width or height.
const MARGIN: f32 = 0.05;
/// The least speed with which a player comes up into a level, in tiles a second. It is enough to reach the floor there.
const MIN_RISING_SPEED: f32 = 18.0;

/// A player who is leaving a level for its neighbour.
///
/// [`install_world`](crate::install_world) uses this. A game needs it only to change levels in a way of its own, such as with a
/// scene for each.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    arrival: Arrival,
    body: Body,
}

impl Crossing {
    /// Finds the first [`Player`] who is leaving the `Level` in `cx.resources`, which is the one of `world` with this index.
    ///
    /// A player leaves by passing the top or the bottom, or by pushing against a side, where another level lies there.
    pub fn find(cx: &Context, world: &MapWorld, index: usize) -> Option<Self> {
        let edges = cx.resources.get::<Level>()?.bounds();
        for (&body, controller) in &mut cx.world.query::<(&Body, &Controller)>().with::<&Player>() {
            let bounds = body.bounds();
            let middle = bounds.center();
            let run = controller.controls.run;
            // The sides of a level are walls, so no body gets past them.
            let pushed = if run < 0.0 && bounds.min.x < edges.min.x + TOUCHING {
                vec2(edges.min.x - MARGIN, middle.y)
            } else if run > 0.0 && bounds.max.x > edges.max.x - TOUCHING {
                vec2(edges.max.x + MARGIN, middle.y)
            } else {
                middle
            };
            if let Some(arrival) = world.arrival(index, middle).or_else(|| world.arrival(index, pushed)) {
                return Some(Self { arrival, body });
            }
        }
        None
    }

    /// The index of the level that the player is going to.
    pub fn level(&self) -> usize {
        self.arrival.level
    }

    /// The player's body as it comes into `level`, or `None` if that has a wall there. One who jumps up into a level is given
    /// enough speed to reach its floor.
    pub fn body_in(&self, level: &Level) -> Option<Body> {
        let edges = level.bounds();
        let middle = self.arrival.position;
        let half = self.body.size / 2.0;
        let inside = middle.min(edges.max - half - MARGIN).max(edges.min + half + MARGIN);
        let comes_from_the_side = (inside.x - middle.x).abs() > (inside.y - middle.y).abs();

        // A player who walks in must stay on the floor, however near the bottom that is.
        let level_feet = vec2(inside.x, middle.y + half.y);
        let inside_feet = vec2(inside.x, inside.y + half.y);
        let choices = if comes_from_the_side { [level_feet, inside_feet] } else { [inside_feet, level_feet] };
        let is_open = |&feet: &Vec2| !level.blocks(Body::new(feet, self.body.size).bounds());

        let mut body = self.body;
        body.position = choices.into_iter().find(is_open)?;
        let comes_from_below = !comes_from_the_side && middle.y > edges.center().y;
        if comes_from_below {
            body.velocity.y = body.velocity.y.min(-MIN_RISING_SPEED);
        }
        Some(body)
    }
}
