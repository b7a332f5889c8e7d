//! Reloading a level when its file is saved.

use runegrid::Result;
use runegrid::physics::Terrain;
use runegrid::prelude::*;

use super::{hero, objects};
use crate::campaign::Campaign;
use crate::progress::{LevelState, Progress};

/// A system: reloads the level if its file has changed. If the new level cannot be read or played, the old one stays.
pub fn watch(cx: &mut Context) {
    let Some((_, hero_body)) = hero::find(&cx.world) else { return };
    // The watcher borrows the context that owns it, so it is taken out while it runs.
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

/// Checks, on a copy of `level`, that its objects can be spawned and can survive a step of physics.
fn check(level: &Level) -> Result<()> {
    let mut level = level.clone();
    let mut world = World::new();
    level.populate(&objects::registry(), &mut world)?;
    Physics::default().step(&mut world, &level, 0.01)?;
    Ok(())
}

/// Restarts play in `level`. The hero keeps its position, unless that is now inside a wall.
fn switch_to(cx: &mut Context, level: Level, hero: &Body) {
    let feet = if level.blocks(hero.bounds()) { level.spawn() } else { hero.position };
    let campaign = Campaign::of(cx);
    let (_, watched_level) = &mut campaign.levels[0];
    *watched_level = level;
    campaign.error = None;
    Progress::of(cx).checkpoint = None;
    LevelState::of(cx).reset();
    cx.scenes.switch("level").with(feet);
}

fn report(cx: &mut Context, error: &str) {
    Campaign::of(cx).error = Some(format!("Not reloaded. {error}"));
}
