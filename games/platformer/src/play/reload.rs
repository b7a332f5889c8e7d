//! Taking up a level again when its file is saved.

use runegrid::prelude::*;

use crate::campaign::Campaign;

const SECONDS_BETWEEN_LOOKS: f32 = 0.25;

/// A system. The player stays in place; a level that cannot be read leaves the last good one.
pub fn watch() -> impl FnMut(&mut Context) {
    let mut timer = Timer::every(SECONDS_BETWEEN_LOOKS);
    move |cx| {
        let hero =
            cx.world.query_mut::<&Body>().with::<&Player>().into_iter().next().map(|body| body.position);
        let Some((campaign, hero)) =
            cx.services.get_mut::<Campaign>().filter(|_| timer.advance(cx.time) > 0).zip(hero)
        else {
            return;
        };
        match campaign.watcher.as_mut().and_then(|watcher| watcher()) {
            Some(Ok(level)) => {
                (campaign.levels[0].1, campaign.fault) = (level, None);
                cx.scenes.switch("level").with(hero);
            }
            Some(Err(fault)) => campaign.fault = Some(fault),
            None => {}
        }
    }
}
