//! Spaces on a canvas.

use runegrid_core::{Abilities, Cell, Color, Point, Rect, Surface, vec2};
use runegrid_raster::GlyphMode;
use runegrid_ray::{Eye, Material, Solid, Space, Vec3, View, vec3};

const LEFT: Rect = Rect::new(0, 0, 12, 5);
const RIGHT: Rect = Rect::new(12, 0, 10, 5);

fn glowing_ball() -> Space {
    Space { solids: vec![Solid::sphere(1.0).made_of(Material::glowing(Color::WHITE))], ..Space::default() }
}

/// A view whose height the ball just fills.
fn near_view() -> View {
    let mut view = View::new(Eye { field_of_view: 0.42, ..Eye::default() });
    view.glyphs = Some(GlyphMode::Ramp(" #"));
    view
}

/// A view in which the ball is small, and below the middle.
fn far_view() -> View {
    let mut view = near_view();
    view.eye.position = vec3(0.0, 1.0, 10.0);
    view
}

/// Draws the ball through each view on its area of a dotted screen, and returns the rows with dots for spaces.
fn draw(width: i32, views: &[(View, Rect)]) -> Vec<String> {
    let mut screen = Surface::filled((width, 5), Cell::new('.', Color::GRAY));
    for (view, area) in views {
        view.draw(&glowing_ball(), &mut screen.region(*area), Abilities::default());
    }
    screen.text_rows().iter().map(|row| row.replace(' ', ".")).collect()
}

#[test]
fn a_ball_is_round_in_cells_twice_as_high_as_wide() {
    #[rustfmt::skip]
    let expected = [
        "...######...",
        "..########..",
        ".##########.",
        "..########..",
        "...######...",
    ];
    assert_eq!(draw(12, &[(near_view(), LEFT)]), expected);
}

#[test]
fn two_views_share_a_screen() {
    assert_eq!(
        draw(22, &[(near_view(), LEFT), (far_view(), RIGHT)]),
        [
            "...######.............",
            "..########............",
            ".##########.....##....",
            "..########.....####...",
            "...######......####..."
        ]
    );
}

#[test]
fn the_default_eye_has_the_origin_in_the_middle() {
    assert_eq!(Eye::default().project(Vec3::ZERO, 2.0), Some(vec2(0.5, 0.5)));
}

#[test]
fn a_point_is_located_in_the_cell_that_shows_it() {
    assert_eq!(far_view().locate(Vec3::ZERO, RIGHT), Some(Point::new(17, 3)));
}

#[test]
fn a_cell_that_shows_a_solid_picks_it() {
    assert_eq!(far_view().pick(&glowing_ball(), RIGHT, (17, 3)).map(|hit| hit.solid), Some(0));
}

#[test]
fn a_cell_of_sky_picks_nothing() {
    assert_eq!(far_view().pick(&glowing_ball(), RIGHT, (17, 0)), None);
}

#[test]
fn a_cell_outside_the_view_picks_nothing() {
    // Every ray hits a ball that is round the eye.
    let space = Space { solids: vec![Solid::sphere(99.0)], ..Space::default() };
    assert_eq!(far_view().pick(&space, RIGHT, (5, 2)), None);
}

fn draw_once(view: &View, space: &Space) {
    view.draw(space, &mut Surface::new(LEFT.size()), Abilities::default());
}

#[test]
fn a_still_space_is_not_traced_again_even_if_it_is_made_anew() {
    let view = near_view();
    draw_once(&view, &glowing_ball());
    draw_once(&view, &glowing_ball());
    assert_eq!(view.frames_traced(), 1);
}

#[test]
fn a_view_traces_again_when_its_eye_turns() {
    let mut view = near_view();
    draw_once(&view, &glowing_ball());
    view.eye.roll = 0.1;
    draw_once(&view, &glowing_ball());
    assert_eq!(view.frames_traced(), 2);
}

#[test]
fn a_view_traces_again_when_the_space_changes() {
    let view = near_view();
    draw_once(&view, &glowing_ball());
    draw_once(&view, &Space::default());
    assert_eq!(view.frames_traced(), 2);
}
