//! Building effects, and how they live on a surface.

use runegrid_core::{Cell, Color, Curve, Ease, Effect, Gradient, Point, Shades, Surface, markup};

/// Asserts what an `a` shows under `effect`: a character of `expected` for each tenth of a second.
///
/// Time passes in sixtieths, as in a game, so that rounding errors would add up.
#[track_caller]
fn assert_plays(effect: Effect, expected: &str) {
    let mut surface = Surface::from_text("a");
    surface.add_effect(surface.area(), effect);

    let mut shown = String::new();
    for _ in expected.chars() {
        shown.push(surface.shown((0, 0)).unwrap().glyph.to_char());
        for _ in 0..6 {
            surface.advance_effects(1.0 / 60.0);
        }
    }
    assert_eq!(shown, expected);
}

/// An effect that replaces a cell's glyph with `glyph` for `seconds`.
fn show(glyph: char, seconds: f32) -> Effect {
    Effect::custom(seconds, move |cell, _| cell.glyph = glyph.into())
}

#[test]
fn a_blink_shows_and_then_hides() {
    assert_plays(Effect::blink(0.2), "aa  aa ");
}

#[test]
fn a_blink_can_start_late_and_stop_after_some_rounds() {
    assert_plays(Effect::blink_glyph('b', 0.1).times(2).after(0.2), "aaababaa");
}

#[test]
fn a_reversed_blink_starts_with_its_other_look() {
    assert_plays(Effect::blink_glyph('b', 0.1).reversed(), "babab");
}

#[test]
fn lasting_cuts_an_effect_short() {
    assert_plays(Effect::blink_glyph('b', 0.1).reversed().lasting(0.3), "babaa");
}

#[test]
fn a_repeated_sequence_loses_no_time_between_its_steps() {
    let steps = [show('1', 0.15), Effect::delay(0.1), show('2', 0.15)];
    assert_plays(Effect::sequence(steps).forever(), "11a211a21");
}

#[test]
fn of_parallel_effects_the_last_that_is_running_shows() {
    assert_plays(Effect::parallel([show('1', 0.3), show('2', 0.1)]), "211a");
}

#[test]
fn there_and_back_plays_the_steps_again_backwards() {
    assert_plays(show('1', 0.1).then(show('2', 0.2)).there_and_back(), "122221a");
}

#[test]
fn a_held_effect_stays_as_it_ends() {
    assert_plays(show('1', 0.1).then(show('2', 0.1)).held(), "1222");
}

#[test]
fn repeating_an_effect_of_no_length_shows_nothing() {
    assert_plays(Effect::none().forever(), "aa");
    assert_plays(Effect::sequence([]).times(9), "aa");
}

fn two_red_backgrounds() -> Shades {
    Gradient::new([Color::rgb(200, 0, 0), Color::rgb(100, 0, 0)]).behind()
}

/// The red channel of a black background under `effect` after 0, 1, 2 and 3 seconds. The effect is held at its end.
fn reds_each_second(effect: Effect) -> [u8; 4] {
    let effect = effect.held();
    let cell = Cell::new(' ', Color::WHITE.on(Color::BLACK));
    [0.0, 1.0, 2.0, 3.0].map(|age| {
        let [red, ..] = effect.apply(cell, age, Point::ZERO).background.to_rgba();
        red
    })
}

#[test]
fn a_fade_runs_through_its_gradient() {
    assert_eq!(reds_each_second(Effect::fade(two_red_backgrounds(), 2.0)), [200, 150, 100, 100]);
}

#[test]
fn fade_to_starts_at_the_cells_own_colour() {
    assert_eq!(reds_each_second(Effect::fade_to(two_red_backgrounds(), 2.0)), [0, 200, 100, 100]);
}

#[test]
fn fade_from_ends_at_the_cells_own_colour() {
    assert_eq!(reds_each_second(Effect::fade_from(two_red_backgrounds(), 2.0)), [200, 100, 0, 0]);
}

#[test]
fn an_eased_fade_has_another_pace() {
    let fade = Effect::fade(two_red_backgrounds(), 2.0).eased(Ease::In(Curve::Quad));
    assert_eq!(reds_each_second(fade), [200, 175, 100, 100]);
}

/// Three rows of letters, in which an effect shows the `e` and the `h` as stars.
fn starred_letters() -> Surface {
    let mut surface = Surface::from_text("abc\ndef\nghi");
    surface.add_effect((1, 1, 1, 2), show('*', 9.0));
    surface
}

fn shown_rows(surface: &Surface) -> Vec<String> {
    let mut rows = Vec::new();
    for y in 0..surface.height() {
        let cells = (0..surface.width()).map(|x| surface.shown((x, y)).unwrap());
        rows.push(cells.map(|cell| cell.glyph.to_char()).collect());
    }
    rows
}

#[test]
fn effects_follow_cells_that_are_shifted() {
    let mut surface = starred_letters();
    surface.shift(surface.area(), (0, -1));
    assert_eq!(shown_rows(&surface), ["d*f", "g*i", "   "]);
}

#[test]
fn effects_follow_cells_that_wrap_round() {
    let mut surface = starred_letters();
    surface.shift_wrapping(surface.area(), (2, -1));
    assert_eq!(shown_rows(&surface), ["*fd", "*ig", "bca"]);
}

#[test]
fn effects_outlast_a_resize() {
    let mut surface = starred_letters();
    surface.resize((4, 3));
    assert_eq!(shown_rows(&surface), ["abc ", "d*f ", "g*i "]);
}

#[test]
fn a_clone_has_the_effects_too() {
    let surface = starred_letters();
    assert_eq!(shown_rows(&surface.clone()), ["abc", "d*f", "g*i"]);
}

#[test]
fn removing_effects_shows_the_cells_as_they_are() {
    let mut surface = starred_letters();
    surface.remove_effects(surface.area());
    assert_eq!(shown_rows(&surface), ["abc", "def", "ghi"]);
}

#[test]
fn baking_writes_the_look_of_an_effect_into_the_cells() {
    let mut surface = starred_letters();
    surface.bake_effects((0, 1, 3, 1));
    assert_eq!(surface.text_rows(), ["abc", "d*f", "ghi"]);
}

/// A surface of two rows, of which the second blinks every half second.
fn blinking_second_row() -> Surface {
    Surface::from_text(markup!("a\n[c:b :0.5]b"))
}

#[test]
fn a_blink_changes_no_row_between_its_toggles() {
    let mut surface = blinking_second_row();
    let before = surface.revision();
    surface.advance_effects(0.25);
    assert_eq!(surface.revision(), before);
}

#[test]
fn a_blink_changes_its_own_row_when_it_toggles() {
    let mut surface = blinking_second_row();
    let before = surface.revision();
    surface.advance_effects(0.25);
    surface.advance_effects(0.25);
    assert_eq!(surface.changed_rows(before).collect::<Vec<_>>(), [1]);
}

#[test]
fn a_surface_knows_when_its_blink_toggles_next() {
    let mut surface = blinking_second_row();
    surface.advance_effects(0.125);
    assert_eq!(surface.next_effect_change(), 0.375);
}

#[test]
fn a_cleared_surface_has_no_change_to_wake_for() {
    let mut surface = blinking_second_row();
    surface.clear();
    assert_eq!(surface.next_effect_change(), f64::INFINITY);
}
