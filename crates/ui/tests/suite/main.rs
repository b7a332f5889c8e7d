//! Controls, used through the harness by keyboard and by mouse.

mod choices;
mod focus;
mod key_hints;
mod layout;
mod lists;
mod pickers;
mod themes;
mod typing;
mod windows;

use runegrid_core::*;
use runegrid_engine::*;
use runegrid_ui::*;

/// A scene whose GUI works on `state`, which [`state`] reads back.
fn form<T: 'static>(size: (i32, i32), state: T, body: impl Fn(&mut Ui, &mut T) + 'static) -> Harness {
    let mut first = Some(state);
    let scene = with_ui(move |ui, cx| {
        first.take().map(|state| cx.services.insert(state));
        body(ui, cx.services.get_mut().unwrap());
    });
    Harness::with_size(scene, size)
}

fn state<T: 'static>(game: &mut Harness) -> &mut T {
    game.context().services.get_mut().unwrap()
}

fn keys<const N: usize>(game: &mut Harness, keys: [Key; N]) -> &mut Harness {
    keys.into_iter().fold(game, Harness::press)
}
