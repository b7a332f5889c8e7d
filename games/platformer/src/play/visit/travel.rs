//! Going from one level of a world to its neighbour.

use runegrid::physics::Terrain;
use runegrid::prelude::*;
use runegrid::tiles::Arrival;

use super::Visit;
use super::file::{LevelFile, OpenLevel};
use crate::campaign::Campaign;
use crate::play::hero::{self, Entry};
use crate::progress::{LevelState, Progress};

/// A hero who is this near the level's side, in tiles, is up against it.
const TOUCHING: f32 = 0.02;
/// How far inside the next level the hero is put, beyond its own half width or height.
const MARGIN: f32 = 0.05;
/// The least speed with which the hero comes up into a level, in tiles a second. It is enough to reach the floor there.
const MIN_RISING_SPEED: f32 = 18.0;

/// A resource: the hero has come from another level, and has not yet stood in this one.
pub struct Newcomer;

/// A system: takes the hero to the next level, if it is leaving this one where there is a way into that.
pub fn leave_level(cx: &mut Context) {
    let Some((_, hero)) = hero::find(&cx.world) else { return };
    let Some(arrival) = arrival_of(cx, &hero) else { return };
    if !open_neighbour(cx, arrival.level) {
        return;
    }
    let Some(visit) = Visit::of(cx) else { return };
    let Some(neighbour) = &visit.neighbour else { return };
    let Some(entry) = entry_into(&neighbour.loaded().level, arrival.position, &hero) else { return };
    cross(cx);
    cx.scenes.switch("level").with(entry);
}

/// Where the hero's middle comes into another level, if it is leaving this one.
fn arrival_of(cx: &Context, hero: &Body) -> Option<Arrival> {
    let edges = cx.resources.get::<Level>()?.bounds();
    let bounds = hero.bounds();
    let run = cx.input.axis("run");

    // The sides of a level are walls, so the hero leaves there by pushing against one.
    let middle = bounds.center();
    let pushed = if run < 0.0 && bounds.min.x < edges.min.x + TOUCHING {
        vec2(edges.min.x - MARGIN, middle.y)
    } else if run > 0.0 && bounds.max.x > edges.max.x - TOUCHING {
        vec2(edges.max.x + MARGIN, middle.y)
    } else {
        middle
    };
    let current = &cx.services.get::<Visit>()?.current;
    let world = &current.loaded().world;
    world.arrival(current.file.index, middle).or_else(|| world.arrival(current.file.index, pushed))
}

/// Makes the level with this index the visit's neighbour. Returns `false`, and shows why, if it cannot be played.
fn open_neighbour(cx: &mut Context, index: usize) -> bool {
    let Some(visit) = Visit::of(cx) else { return false };
    if visit.refused == Some(index) {
        return false;
    }
    if visit.neighbour.as_ref().is_some_and(|neighbour| neighbour.file.index == index) {
        return true;
    }

    let file = LevelFile { index, ..visit.current.file.clone() };
    let opened = OpenLevel::open(cx, file);
    if let Err(error) = &opened {
        Campaign::of(cx).error = Some(format!("The next level cannot be played. {error}"));
    }
    let Some(visit) = Visit::of(cx) else { return false };
    visit.refused = opened.is_err().then_some(index);
    visit.neighbour = opened.ok();
    visit.neighbour.is_some()
}

/// How the hero comes into `level` with its middle at about `middle`, or `None` if there is a wall there.
fn entry_into(level: &Level, middle: Vec2, hero: &Body) -> Option<Entry> {
    let edges = level.bounds();
    let half = hero.size / 2.0;
    let inside = middle.min(edges.max - half - MARGIN).max(edges.min + half + MARGIN);
    // A hero who walks in must stay on the floor, however near the bottom that is.
    let level_feet = vec2(inside.x, middle.y + half.y);
    let inside_feet = vec2(inside.x, inside.y + half.y);
    let comes_from_the_side = inside.x != middle.x;
    let choices = if comes_from_the_side { [level_feet, inside_feet] } else { [inside_feet, level_feet] };
    let feet = choices.into_iter().find(|&feet| !level.blocks(Body::new(feet, hero.size).bounds()))?;

    let mut velocity = hero.velocity;
    let comes_from_below = !comes_from_the_side && middle.y > edges.center().y;
    if comes_from_below {
        velocity.y = velocity.y.min(-MIN_RISING_SPEED);
    }
    Some(Entry { feet, velocity, is_from_neighbour: true })
}

/// Swaps the current level with the neighbour, and keeps what has been taken in each.
fn cross(cx: &mut Context) {
    let progress = Progress::of(cx);
    progress.checkpoint = None;
    let untouched = LevelState::untouched(*progress);
    let left_behind = LevelState::of(cx).clone();

    let Some(visit) = Visit::of(cx) else { return };
    let Some(neighbour) = &mut visit.neighbour else { return };
    std::mem::swap(&mut visit.current, neighbour);
    visit.states.insert(neighbour.file.index, left_behind);
    // The level is about to start from its latest version, so a save since it was opened is no news.
    visit.current.live.take_change();
    let state = match visit.states.remove(&visit.current.file.index) {
        Some(state) => LevelState { entry: untouched.entry, ..state },
        None => untouched,
    };
    cx.services.insert(state);
    Visit::use_current_level(cx);
}

/// A system: the first safe ground that a newcomer stands on is where its next life starts.
pub fn settle(cx: &mut Context) {
    let Some((_, hero)) = hero::find(&cx.world) else { return };
    let stands_on_tile = matches!(hero.anchor(), Some(Party::Tile(_)));
    if stands_on_tile && cx.resources.remove::<Newcomer>().is_some() {
        Progress::of(cx).checkpoint = Some(hero.position);
    }
}
