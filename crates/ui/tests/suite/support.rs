//! What the tests share.

use runegrid::prelude::*;

/// A game of `size` whose GUI is what `body` adds.
pub fn gui<R>(size: (i32, i32), body: impl Fn(&mut Ui) -> R + 'static) -> Harness {
    form(size, (), move |ui, ()| body(ui))
}

/// A game of `size` whose GUI works on a value, which [`value`] returns.
pub fn form<T: 'static, R>(
    size: (i32, i32),
    initial: T,
    body: impl Fn(&mut Ui, &mut T) -> R + 'static,
) -> Harness {
    let mut initial = Some(initial);
    let scene = with_ui(move |ui, cx| {
        if let Some(value) = initial.take() {
            cx.services.insert(value);
        }
        body(ui, cx.services.get_mut().unwrap());
    });
    Harness::with_size(scene, size)
}

/// The value that a [`form`] works on.
pub fn value<T: 'static>(game: &mut Harness) -> &mut T {
    game.context().services.get_mut().unwrap()
}

pub fn press_all(game: &mut Harness, keys: &[Key]) {
    for &key in keys {
        game.press(key);
    }
}

pub fn double_click(game: &mut Harness, at: (i32, i32)) {
    game.click(at).click(at);
}

pub fn cell_at(game: &Harness, at: impl Into<Point>) -> Cell {
    game.screen().get(at).unwrap()
}

#[track_caller]
pub fn assert_shows(game: &Harness, text: &str) {
    assert!(game.shows(text), "`{text}` is not on the screen:\n{}", game.screen());
}

#[track_caller]
pub fn assert_hides(game: &Harness, text: &str) {
    assert!(!game.shows(text), "`{text}` is on the screen:\n{}", game.screen());
}
