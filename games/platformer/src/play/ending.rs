//! The pause after a level is won or a life is lost, and what follows it.

use runegrid::prelude::*;

use crate::campaign::Campaign;
use crate::progress::Progress;

const PAUSE_SECONDS: f32 = 1.2;

/// A resource: the level has ended. The next scene opens when the timer finishes.
pub struct Ending {
    pub kind: EndingKind,
    timer: Timer,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EndingKind {
    Won,
    Died,
}

pub fn begin(cx: &mut Context, kind: EndingKind) {
    cx.input.release_all();
    let jingle = match kind {
        EndingKind::Won => "level-clear",
        EndingKind::Died => "life-lost",
    };
    cx.sound.music(jingle).once();
    cx.resources.insert(Ending { kind, timer: Timer::once(PAUSE_SECONDS) });
}

/// A system: opens the next scene once an [`Ending`]'s timer has finished.
pub fn open_next_scene(cx: &mut Context) {
    let Some(ending) = cx.resources.get_mut::<Ending>() else { return };
    let times_fired = ending.timer.advance(cx.time);
    if times_fired == 0 {
        return;
    }
    let progress = *Progress::of(cx);
    if progress.lives == 0 {
        cx.scenes.push("game over");
    } else if progress.level == Campaign::of(cx).levels.len() {
        cx.scenes.push("won");
    } else {
        cx.scenes.switch("level").through(Transition::fade(0.5));
    }
}
