//! Sliders, number boxes and progress bars.

use runegrid::prelude::*;

use crate::support::{cell_at, form, gui, press_all, value};

fn slider() -> Harness {
    form((18, 1), 0.0_f32, |ui, number| Slider::new("V", number, 0.0..=1.0).step(0.1).show(ui))
}

#[test]
fn keys_step_a_slider() {
    let mut game = slider();
    press_all(&mut game, &[Key::Right; 3]);
    assert_eq!(game.rows(), ["V  ━━━█─────── 0.3"]);
}

#[test]
fn steps_of_a_tenth_add_up_exactly() {
    let mut game = slider();
    press_all(&mut game, &[Key::Right; 3]);
    assert_eq!(*value::<f32>(&mut game), 0.3);
}

#[test]
fn a_drag_moves_a_slider() {
    assert_eq!(slider().drag((4, 0), (11, 0)).rows(), ["V  ━━━━━━━━█── 0.8"]);
}

#[test]
fn a_click_on_its_caption_does_not_move_a_slider() {
    let mut game = slider();
    game.press(Key::End).click((0, 0));
    assert_eq!(*value::<f32>(&mut game), 1.0);
}

#[test]
fn a_slider_stops_at_its_end() {
    let mut game = slider();
    game.drag((4, 0), (99, 0)).press(Key::Right);
    assert_eq!(game.rows(), ["V  ━━━━━━━━━━█ 1.0"]);
}

#[test]
fn a_slider_shows_the_decimals_of_its_start() {
    let game = gui((10, 1), |ui| Slider::new("", &mut 0.5, 0.5..=5.5).step(1.0).show(ui));
    assert_eq!(game.rows(), ["█───── 0.5"]);
}

/// A box for -20 to 20 that holds 5, above a button that Tab can move the focus to.
fn number_box() -> Harness {
    form((14, 3), 5_i8, |ui, number| {
        NumberBox::new("", number, -20..=20).default(1).show(ui);
        ui.button("Next");
    })
}

#[test]
fn a_key_steps_the_number_that_has_been_typed() {
    let mut game = number_box();
    game.type_text("-12").press(Key::Up);
    assert_eq!(*value::<i8>(&mut game), -11);
}

#[test]
fn the_buttons_of_a_number_box_step_it() {
    let minus = (7, 0);
    let plus = (10, 0);
    let mut game = number_box();
    game.click(plus).click(plus).click(minus);
    assert_eq!(*value::<i8>(&mut game), 6);
}

#[test]
fn text_that_is_out_of_range_stays_until_the_box_is_left() {
    let mut game = number_box();
    assert_eq!(game.type_text("999").rows()[0], "›999 ‹ -  +");
    assert_eq!(game.press(Key::Tab).rows()[0], " 20    -  +");
}

#[test]
fn the_value_stays_in_its_range_while_it_is_typed() {
    let mut game = form((20, 1), 50, |ui, number| ui.number_box("", number, 10..=99));
    game.type_text("123");
    assert_eq!(*value::<i32>(&mut game), 99);
}

#[test]
fn an_emptied_number_box_takes_its_default() {
    let mut game = number_box();
    press_all(&mut game, &[Key::Delete, Key::Enter]);
    assert_eq!(*value::<i8>(&mut game), 1);
}

#[test]
fn a_step_keeps_the_decimals_that_were_typed() {
    let mut game =
        form((14, 1), 0.0_f64, |ui, number| NumberBox::new("", number, 0.0..=9.0).step(0.1).show(ui));
    game.type_text("0.25").press(Key::Up);
    assert_eq!(*value::<f64>(&mut game), 0.35);
}

#[test]
fn a_number_with_more_decimals_than_fit_is_rounded() {
    let game = gui((20, 1), |ui| ui.number_box("", &mut (1.0_f32 / 3.0), 0.0..=1.0));
    assert_eq!(game.rows(), ["›0.33   ‹ -  +"]);
}

/// A half-full progress bar that fills a screen of `size`, with `#` for each filled cell and `.` for each other.
fn half_full(from: Side, size: (i32, i32)) -> String {
    let game =
        gui(size, move |ui| ProgressBar::new("", 0.5).from(from).text("").show(ui.width(Length::Share(1))));
    let is_filled = |at: Point| cell_at(&game, at).attributes.contains(Attributes::REVERSE);
    game.screen().area().points().map(|at| if is_filled(at) { '#' } else { '.' }).collect()
}

#[test]
fn a_progress_bar_fills_from_any_side() {
    assert_eq!(half_full(Side::Left, (4, 1)), "##..");
    assert_eq!(half_full(Side::Right, (4, 1)), "..##");
    assert_eq!(half_full(Side::Top, (1, 4)), "##..");
    assert_eq!(half_full(Side::Bottom, (1, 4)), "..##");
}

#[test]
fn a_progress_bar_fills_a_part_of_a_cell() {
    assert_eq!(gui((14, 1), |ui| ui.progress("HP", 0.15)).rows(), ["HP   ▌ 15%"]);
}

#[test]
fn a_progress_bar_of_nan_is_empty() {
    assert_eq!(gui((14, 1), |ui| ui.progress("HP", f32::NAN)).rows(), ["HP      0%"]);
}
