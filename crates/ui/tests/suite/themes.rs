use crate::*;

#[test]
fn every_combination_of_states_follows_the_priority() {
    let [disabled, mouse_down, mouse_over, focused, selected, normal] =
        [0, 1, 2, 3, 4, 5].map(|index| Style::from(Color::indexed(index)));
    let looks = StateStyles { disabled, mouse_down, mouse_over, focused, selected, normal };
    for bits in 0..32u8 {
        let [disabled, mouse_down, mouse_over, focused, selected] =
            [0, 1, 2, 3, 4].map(|bit| bits >> bit & 1 == 1);
        let first = Color::indexed((bits | 32).trailing_zeros() as u8);
        assert_eq!(looks.of(State { disabled, mouse_down, mouse_over, focused, selected }), first.into());

        // And as a real button comes to be in them. A press puts the mouse over it too.
        let mut game = form((12, 1), (), move |ui, _| {
            ui.row(|ui| {
                (
                    ui.button("A"),
                    Button::new("B")
                        .selected(selected)
                        .show(ui.enabled(!disabled).themed(|theme| theme.button = looks)),
                )
            });
        });
        game.send(focused.then(|| Event::key(Key::Tab, KeyState::Press)));
        game.send(mouse_over.then(|| Event::mouse(MouseAction::Move, (8, 0))));
        game.send(mouse_down.then(|| Event::mouse(MouseAction::Press(MouseButton::Right), (8, 0))));
        assert_eq!(game.screen().get((8, 0)).unwrap().foreground, first, "{bits:05b}");
    }
}

#[test]
fn the_focus_shows_with_sixteen_colours_and_with_none() {
    for (theme, colors) in [Theme::night(), Theme::paper(), Theme::classic()]
        .into_iter()
        .flat_map(|theme| [(theme, ColorDepth::Palette16), (theme, ColorDepth::None)])
    {
        let scene = with_ui(move |ui, cx| {
            cx.theme = theme;
            ui.gap(0).column(|ui| {
                ui.button("Button");
                ui.check_box("Check", &mut true);
                ui.toggle("Toggle", &mut true);
                ui.radio_group("Radio", &mut 0, &["a"]);
                ui.plain().text_box("Text", &mut String::new());
                ui.plain().slider("Slider", &mut 0, 0..=1);
                ui.plain().combo_box("Combo", &mut 0, &["a"]);
                ui.plain().list("List", &mut None, &["a"]);
                ui.plain().log("Log", &["a".into()]);
                ui.plain().surface_viewer("Viewer", &Surface::new((1, 1)), Bars::Never);
                ScrollBar::new("Bar", &mut 0, 1, 9).horizontal().show(ui);
                ui.tabs(&mut 0, &["a"], |_, _| ());
            });
        });
        let mut game = Harness::with(
            scene,
            Setup { abilities: Abilities { colors, ..Abilities::default() }, ..Setup::default() },
        );
        let colorless = |game: &Harness, at: Point| {
            game.screen().row(at.y).iter().map(|cell| (cell.glyph, cell.attributes)).collect::<Vec<_>>()
        };
        for _ in 0..12 {
            let label = game.focused().unwrap();
            let rows = |game: &Harness, at: Point| [-2, -1, 0].map(|up| colorless(game, at + (0, up)));
            let at = game.find(&label).unwrap();
            let before = rows(&game, at);
            (0..6).for_each(|_| _ = game.press(Key::Tab));
            assert_ne!(rows(&game, at), before, "{label}");
            (0..7).for_each(|_| _ = game.press(Key::Tab));
        }
    }
}

#[test]
fn a_theme_file_gives_what_differs_or_names_its_fault() {
    let load = |text: &str| {
        Theme::load(&Embedded::new().with("t", text.as_bytes().to_vec()), "t")
            .map_err(|error| error.to_string())
    };
    assert_eq!(load("\u{feff}{ base: 'classic', // as it is\r\n}"), Ok(Theme::classic()));
    assert_eq!(
        load(
            "{ base: ' Paper ', palette: { Accent: ' Gold ' }, button: { Focused: 'White ON Accent  Bold' } }"
        )
        .unwrap(),
        load("{ base: 'paper', palette: { accent: 'gold' }, button: { focused: 'white on gold bold' } }")
            .unwrap()
    );
    let theme = load(
        "{ lines: 'ascii', shade: '#0008', marks: { caps: '<>' }, styles: { error: 'Gold on #100 bold' } }",
    )
    .unwrap();
    assert_eq!(
        (theme.lines, theme.marks.caps[1], theme.error),
        (LineStyle::Ascii, '>'.into(), Color::GOLD.on(Color::hex(0x110000)).bold())
    );
    assert_eq!(load("{ base: 'dusk' }").unwrap_err(), "t: base: `dusk` is none of night, paper, classic");
    assert_eq!(
        load("{ item: { focused: 'on gould' } }").unwrap_err(),
        "t: item.focused: `gould` is not a colour: give a name, #rrggbb or r,g,b"
    );
    assert_eq!(load("{ marks: { dot: '勇' } }").unwrap_err(), "t: marks.dot: give 1 narrow characters");
    assert!(load("{ buton: {} }").unwrap_err().contains("unknown field `buton`"));
    assert!(load(&format!("{{ item: {}", "{ a: ".repeat(200_000))).unwrap_err().contains("expected"));
}
