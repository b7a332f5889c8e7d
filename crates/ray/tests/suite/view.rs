use runegrid_core::*;
use runegrid_raster::GlyphMode;
use runegrid_ray::*;

fn lit_ball() -> Space {
    Space { solids: vec![Solid::sphere(1.0).made_of(Material::glowing(Color::WHITE))], ..Space::default() }
}

fn view() -> View {
    let mut view = View::new(Eye { field_of_view: 0.42, ..Eye::default() });
    view.glyphs = Some(GlyphMode::Ramp(" #"));
    view
}

#[test]
fn a_ball_is_round_in_cells_twice_as_high_as_wide_and_two_views_share_a_screen() {
    let (mut screen, space, mut far) = (Surface::new((22, 5)), lit_ball(), view());
    screen.fill(screen.area(), '.', Color::GRAY);
    far.eye.position = vec3(0.0, 1.0, 10.0);
    view().draw(&space, &mut screen.region((0, 0, 12, 5)), Abilities::default());
    far.draw(&space, &mut screen.region((12, 0, 10, 5)), Abilities::default());
    let inked: Vec<_> = screen.text_rows().iter().map(|row| row.replace(' ', ".")).collect();
    assert_eq!(
        inked,
        [
            "...######.............",
            "..########............",
            ".##########.....##....",
            "..########.....####...",
            "...######......####..."
        ]
    );
    assert_eq!(far.locate(Vec3::ZERO, (12, 0, 10, 5)), Some(Point::new(17, 3)));
    assert_eq!(
        [(17, 3), (17, 0), (5, 2)].map(|at| far.pick(&space, (12, 0, 10, 5), at).is_some()),
        [true, false, false]
    );
}

#[test]
fn a_still_scene_traces_nothing_even_if_it_is_made_anew() {
    let (mut screen, mut view) = (Surface::new((12, 5)), view());
    let mut frames = |view: &View, space| {
        view.draw(&space, &mut screen, Abilities::default());
        view.frames_traced()
    };
    assert_eq!([frames(&view, lit_ball()), frames(&view, lit_ball())], [1, 1]);
    view.eye.roll = 0.1;
    assert_eq!([frames(&view, lit_ball()), frames(&view, Space::default())], [2, 3]);
}
