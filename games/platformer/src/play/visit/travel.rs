//! Going from one level of a world to its neighbour.

use runegrid::platforming::Crossing;
use runegrid::prelude::*;

use super::Visit;
use super::file::{Approach, LevelFile, OpenLevel};
use crate::campaign::Campaign;
use crate::play::hero::{self, Entry};
use crate::progress::{LevelState, Progress};

/// A resource: the hero has come from another level, and has not yet stood in this one.
pub struct Newcomer;

/// A system: takes the hero to the next level, if it is leaving this one where there is a way into that.
pub fn leave_level(cx: &mut Context) {
    let Some(crossing) = crossing_of(cx) else {
        // The neighbour's file may have been mended by the time that the hero tries again.
        if let Some(visit) = Visit::of(cx) {
            visit.refused = None;
        }
        return;
    };
    if !open_neighbour(cx, crossing.level()) {
        return;
    }
    let Some(visit) = Visit::of(cx) else { return };
    let Some(neighbour) = &visit.neighbour else { return };
    let Some(body) = crossing.body_in(&neighbour.loaded().level) else { return };
    cross(cx);
    cx.scenes.switch("level").with(Entry {
        feet: body.position,
        velocity: body.velocity,
        is_from_neighbour: true,
    });
}

fn crossing_of(cx: &Context) -> Option<Crossing> {
    let current = &cx.services.get::<Visit>()?.current;
    Crossing::find(cx, &current.loaded().world, current.file.index)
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
    let level = &visit.current.loaded().level;
    let is_ground = |name: &String| level.ground_layers().any(|layer| layer.name == *name);
    let scenery =
        level.map().layers.iter().map(|layer| layer.name.clone()).filter(|name| !is_ground(name)).collect();
    let opened = OpenLevel::open(cx, file, Approach::FromNeighbour { scenery });
    if let Err(error) = &opened {
        Campaign::of(cx).error = Some(format!("The next level cannot be played. {error}"));
    }
    let Some(visit) = Visit::of(cx) else { return false };
    visit.refused = opened.is_err().then_some(index);
    visit.neighbour = opened.ok();
    visit.neighbour.is_some()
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
