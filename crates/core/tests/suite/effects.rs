use runegrid_core::*;

const CELL: Cell = Cell { foreground: Color::WHITE, background: Color::BLACK, ..Cell::EMPTY };

/// The glyph of an `a` under `effect`, each tenth of a second.
fn film(effect: Effect, frames: usize) -> String {
    let mut surface = Surface::from_text("a");
    surface.add_effect(surface.area(), effect);
    let frame = |_| {
        let shown = surface.shown((0, 0)).unwrap().glyph.to_char();
        (0..6).for_each(|_| surface.advance_effects(1.0 / 60.0));
        shown
    };
    (0..frames).map(frame).collect()
}

fn show(glyph: char, seconds: f32) -> Effect {
    Effect::custom(seconds, move |cell, _| cell.glyph = glyph.into())
}

#[test]
fn effects_compose_with_no_time_lost() {
    assert_eq!(film(Effect::blink(0.2), 7), "aa  aa ");
    assert_eq!(film(Effect::blink_glyph('b', 0.1).times(2).after(0.2), 8), "aaababaa");
    assert_eq!(film(Effect::blink_glyph('b', 0.1).reversed().lasting(0.3), 5), "babaa");
    assert_eq!(
        film(Effect::sequence([show('1', 0.15), Effect::delay(0.1), show('2', 0.15)]).forever(), 9),
        "11a211a21"
    );
    assert_eq!(film(Effect::parallel([show('1', 0.3), show('2', 0.1)]), 4), "211a");
    assert_eq!(film(show('1', 0.1).then(show('2', 0.2)).there_and_back(), 7), "122221a");
    assert_eq!(film(show('1', 0.1).then(show('2', 0.1)).held(), 4), "1222");
    assert_eq!(film(Effect::none().forever(), 2) + &film(Effect::sequence([]).times(9), 1), "aaa");
}

#[test]
fn a_fade_can_start_or_end_at_the_cells_own_colour() {
    let reds = |effect: Effect| {
        [0.0, 1.0, 2.0, 3.0]
            .map(|age| effect.clone().held().apply(CELL, age, Point::ZERO).background.to_rgba()[0])
    };
    let stops = || Gradient::new([Color::rgb(200, 0, 0), Color::rgb(100, 0, 0)]).behind();
    assert_eq!(reds(Effect::fade(stops(), 2.0)), [200, 150, 100, 100]);
    assert_eq!(reds(Effect::fade_to(stops(), 2.0)), [0, 200, 100, 100]);
    assert_eq!(reds(Effect::fade_from(stops(), 2.0)), [200, 100, 0, 0]);
    assert_eq!(reds(Effect::fade(stops(), 2.0).eased(Ease::In(Curve::Quad)))[1], 175);
}

fn marked(surface: &Surface) -> Vec<String> {
    let row = |y| (0..surface.width()).map(|x| surface.shown((x, y)).unwrap().glyph.to_char()).collect();
    (0..surface.height()).map(row).collect()
}

#[test]
fn effects_follow_their_cells_and_removing_them_restores_those() {
    let mut surface = Surface::from_text("abc\ndef\nghi");
    surface.add_effect((1, 1, 1, 2), show('*', 9.0));
    surface.shift(surface.area(), (0, -1));
    assert_eq!(marked(&surface), ["d*f", "g*i", "   "]);
    surface.shift_wrapping(surface.area(), (2, -1));
    surface.resize((4, 3));
    assert_eq!(marked(&surface.clone()), ["*ig ", "    ", "*fd "]);
    surface.bake_effects((0, 0, 4, 1));
    surface.remove_effects(surface.area());
    assert_eq!(marked(&surface), ["*ig ", "    ", "efd "]);
}

#[test]
fn a_blink_changes_its_row_only_when_it_toggles() {
    let mut surface = Surface::from_text(markup!("a\n[c:b :0.5]b"));
    let before = surface.revision();
    surface.advance_effects(0.25);
    assert_eq!((surface.revision(), surface.next_effect_change()), (before, 0.25));
    surface.advance_effects(0.25);
    assert_eq!(surface.changed_rows(before).collect::<Vec<_>>(), [1]);
    surface.clear();
    assert_eq!(surface.next_effect_change(), f64::INFINITY);
}

#[test]
fn each_ease_runs_from_0_to_1() {
    use Curve::*;
    for curve in [Sine, Quad, Cubic, Circle, Expo, Back, Elastic, Bounce] {
        for ease in [Ease::In, Ease::Out, Ease::InOut, Ease::OutIn].map(|mode| mode(curve)) {
            assert_eq!([-1.0, 0.0, 1.0, 2.0].map(|progress| ease.at(progress)), [0.0, 0.0, 1.0, 1.0]);
            assert!(ease.at(0.0001).abs() < 0.02 && (ease.at(0.9999) - 1.0).abs() < 0.02, "{ease:?}");
        }
        assert_eq!([Ease::InOut(curve).at(0.5), Ease::OutIn(curve).at(0.5)], [0.5; 2]);
    }
}

#[test]
fn an_animation_plays_stops_steps_and_reports() {
    let mut animation = Animation::from_sheet(&Surface::from_text("ab\ncd"), (1, 1), 0.4).once();
    let mut play = |seconds| {
        animation.advance(seconds);
        (animation.frame().to_string(), animation.just_changed(), animation.just_ended())
    };
    assert_eq!(play(0.05), ("a\n".into(), false, false));
    assert_eq!(play(0.15), ("c\n".into(), true, false));
    assert_eq!(play(9.0), ("d\n".into(), true, true));
    assert_eq!(play(9.0), ("d\n".into(), false, false));
    animation.step();
    assert_eq!((animation.index(), animation.playing), (0, false));
    assert_eq!(Animation::noise((3, 2), 5, 1.0, &mut Random::new(1)).frames().len(), 5);
    assert_eq!(Animation::new([], f32::NAN).frame().size(), Size::default());
}
