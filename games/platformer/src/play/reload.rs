//! Taking up a level again when its file is saved.

use runegrid::Result;
use runegrid::physics::Terrain;
use runegrid::prelude::*;

use super::{hero, objects};
use crate::campaign::Campaign;
use crate::progress::{LevelState, Progress};

/// A system. A level that cannot be read or played leaves the last good one.
pub fn watch(cx: &mut Context) {
    let Some((_, hero_body)) = hero::find(&cx.world) else { return };
    // The watcher is taken out while it runs, since it looks at the context that holds it.
    let Some(mut watcher) = Campaign::of(cx).watcher.take() else { return };
    let change = watcher(cx);
    Campaign::of(cx).watcher = Some(watcher);

    match change {
        Some(Ok(level)) => match check(&level) {
            Ok(()) => switch_to(cx, level, &hero_body),
            Err(error) => report(cx, &error.to_string()),
        },
        Some(Err(error)) => report(cx, &error),
        None => {}
    }
}

/// Tries, on a copy, whether the level's objects can be made and moved.
fn check(level: &Level) -> Result<()> {
    let mut level = level.clone();
    let mut world = World::new();
    level.populate(&objects::registry(), &mut world)?;
    Physics::default().step(&mut world, &level, 0.01)?;
    Ok(())
}

/// The hero stays in place, unless that is now in a wall.
fn switch_to(cx: &mut Context, level: Level, hero: &Body) {
    let feet = if level.blocks(hero.bounds()) { level.spawn() } else { hero.position };
    let campaign = Campaign::of(cx);
    let (_, watched_level) = &mut campaign.levels[0];
    *watched_level = level;
    campaign.error = None;
    Progress::of(cx).checkpoint = None;
    LevelState::of(cx).refill();
    cx.scenes.switch("level").with(feet);
}

fn report(cx: &mut Context, error: &str) {
    Campaign::of(cx).error = Some(format!("Not reloaded. {error}"));
}
