//! Going on in a level that has changed under the hero.

use runegrid::physics::Terrain;
use runegrid::prelude::*;

use super::Visit;
use crate::play::hero::{self, Entry};
use crate::progress::{LevelState, Progress};

/// A system: restarts the level once its file has been saved, or other ground has been chosen for it. The hero keeps its
/// position, unless that is now inside a wall.
pub fn follow_file(cx: &mut Context) {
    let Some((_, hero)) = hero::find(&cx.world) else { return };
    let Some(visit) = Visit::of(cx) else { return };
    let was_saved = visit.current.live.take_change().is_some();
    let has_other_ground = std::mem::take(&mut visit.has_other_ground);
    if !was_saved && !has_other_ground {
        return;
    }

    let level = &visit.current.loaded().level;
    // Where the hero stood on the wrong ground says nothing about the right one.
    let must_move = has_other_ground || level.blocks(hero.bounds());
    let feet = if must_move { level.spawn() } else { hero.position };
    Visit::use_current_level(cx);
    Progress::of(cx).checkpoint = None;
    LevelState::of(cx).reset();
    cx.scenes.switch("level").with(Entry::at_rest(feet));
}
