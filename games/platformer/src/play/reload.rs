//! Taking up a level again when its file is saved.

use runegrid::physics::Terrain;
use runegrid::prelude::*;

use crate::campaign::{Campaign, LevelSoFar, Progress};

/// The level, if its objects can be made and moved.
fn tried(level: Level) -> Result<Level, String> {
    let (mut trial, mut world) = (level.clone(), World::new());
    trial.populate(&super::things::registry(), &mut world).map_err(|error| error.to_string())?;
    Physics::default().step(&mut world, &trial, 0.01).map_err(|error| error.to_string())?;
    Ok(level)
}

/// A system. The player stays in place, unless that is now in a wall; a level that cannot be read leaves the last good one.
pub fn watch(cx: &mut Context) {
    let Some(hero) = cx.world.query_mut::<&Body>().with::<&Player>().into_iter().next().copied() else {
        return;
    };
    let Some(mut watcher) = cx.services.get_mut::<Campaign>().and_then(|campaign| campaign.watcher.take())
    else {
        return;
    };
    let news = watcher(cx);
    let Some(campaign) = cx.services.get_mut::<Campaign>() else { return };
    campaign.watcher = Some(watcher);
    match news.map(|level| level.and_then(tried)) {
        Some(Ok(level)) => {
            let feet = if level.blocks(hero.bounds()) { level.spawn() } else { hero.position };
            campaign.levels[0].1 = level;
            campaign.fault = None;
            Progress::of(cx).checkpoint = None;
            LevelSoFar::of(cx).refill();
            cx.scenes.switch("level").with(feet);
        }
        Some(Err(fault)) => campaign.fault = Some(format!("Not reloaded. {fault}")),
        None => {}
    }
}
