use runegrid_core::*;
use runegrid_terminal::Steadier;

fn frame(level: u8, text: &str) -> Surface {
    let mut cells = Surface::filled((4, 1), Cell::new('▄', Color::rgb(level, 0, 0).on(Color::BLUE)));
    cells.print((0, 0), text, Color::WHITE.on(Color::WHITE));
    cells
}

#[test]
fn small_changes_wait_until_they_add_up_but_text_never_does() {
    let mut steadier = Steadier::default();
    let mut shown = |level, text| {
        let cells = frame(level, text);
        let shown = steadier.steady(&cells, true);
        (shown.row(0)[3].foreground.to_rgba()[0], shown.row(0)[0].glyph.to_char())
    };
    assert_eq!(
        [shown(100, "a"), shown(104, "b"), shown(110, "c"), shown(140, "d")],
        [(100, 'a'), (100, 'b'), (100, 'c'), (140, 'd')]
    );
}

#[test]
fn a_picture_at_rest_becomes_exact() {
    let (mut steadier, last) = (Steadier::default(), frame(104, ""));
    for settle in [
        |steadier: &mut Steadier, last: &Surface| steadier.steady(last, false).clone(),
        |steadier: &mut Steadier, last: &Surface| {
            (0..15).map(|_| steadier.steady(last, true).clone()).last().unwrap()
        },
    ] {
        steadier.steady(&frame(100, ""), true);
        assert!(*steadier.steady(&last, true) != last && !steadier.is_exact());
        assert!(settle(&mut steadier, &last) == last && steadier.is_exact());
    }
}
