use crate::*;

fn block(ui: &mut Ui, glyph: char) {
    ui.drawing("", (2, 1), |canvas, _| canvas.fill(canvas.area(), glyph, Color::WHITE));
}

#[test]
fn fixed_content_and_shared_sizes_reflow() {
    let mut game = form((16, 1), (), |ui, _| {
        let lengths = [Length::Fixed(3), Length::Content, Length::Share(1), Length::Share(3)];
        ui.row(|ui| {
            lengths.into_iter().zip('a'..).for_each(|(length, glyph)| block(ui.width(length), glyph))
        });
    });
    assert_eq!(game.rows(), ["aaa bb cc dddddd"]);
    assert_eq!(game.resize((24, 1)).rows(), ["aaa bb cccc dddddddddddd"]);
}

#[test]
fn grids_padding_alignment_and_absolute_places() {
    let game = form((14, 6), (), |ui, _| {
        ui.gap(0).padding(1, 1).grid(&[Length::Content, Length::Share(1)], |ui| {
            ui.label("Gold");
            ui.align(Align::Right).label("7");
            ui.label("HP");
            ui.align(Align::Center).label("12");
        });
        ui.row(|ui| (ui.label("<"), ui.spring(), ui.label(">")));
        ui.at((6, 4)).label("here");
    });
    assert_eq!(game.rows(), ["", " Gold       7", " HP     12", "", "      here", "<            >"]);
    assert_eq!(
        form((10, 5), (), |ui, _| _ = ui.centered(|ui| (ui.label("wide"), ui.label("no")))).rows(),
        ["", "   wide", "", "    no", ""]
    );
}

#[test]
fn labels_wrap_and_are_never_markup() {
    let mut game = form((13, 5), (), |ui, _| {
        _ = ui.gap(0).panel("[c:b]", |ui| (ui.label("[c:r f:red]a 勇者 b"), ui.separator()))
    });
    assert_eq!(
        game.resize((16, 5)).rows(),
        ["╭ [c:b] ───────╮", "│ [c:r f:red]a │", "│ 勇者 b       │", "│ ──────────── │", "╰──────────────╯"]
    );
}

#[test]
fn a_scroll_area_follows_the_focus_the_wheel_and_its_bar() {
    let mut game = form((11, 4), (), |ui, _| {
        ui.plain().gap(0).scroll_area("Area", |ui| (0..9).for_each(|row| _ = ui.button(row.to_string())))
    });
    assert_eq!(game.rows(), [" › 0 ‹    ▲", "   1      █", "   2      │", "   3      ▼"]);
    assert_eq!(keys(&mut game, [Key::Down; 5]).rows()[3], " › 5 ‹    ▼");
    assert_eq!(game.scroll((3, 1), 1).rows()[0], "   5      ▲".replace("  5  ", "› 5 ‹"));
    assert_eq!(game.click((10, 0)).rows()[0], "   4      ▲");
    assert_eq!(game.click_on("0").rows()[0], " › 0 ‹    ▲");
    let mut story = form((8, 2), (), |ui, _| _ = ui.plain().scroll_area("Story", |ui| ui.label("a\nb\nc")));
    assert_eq!(story.press(Key::Down).rows(), [" b     │", " c     █"]);
}

#[test]
fn every_control_works_in_any_area() {
    #[derive(Default)]
    struct Values(bool, usize, Option<usize>, i32, String, Option<std::path::PathBuf>);
    let (mut random, words) = (Random::new(1), ["勇者勇者", "e\u{301}e\u{301}", ""]);
    for round in 0..1200 {
        let (width, height, items) =
            (random.range(0..13), random.range(0..6), &words[..random.range(0..4) as usize].to_vec());
        let (items, label) = (items.clone(), *random.pick(&words).unwrap());
        let mut game =
            form((16, 8), Values::default(), move |ui, Values(flag, index, row, number, text, path)| {
                let (mut color, mut glyph, mut open) = (Color::RED, Glyph::from('x'), true);
                ui.at((1, 1)).width(width).height(height);
                match round % 24 {
                    0 => _ = Button::new(label).framed().shadowed().show(ui),
                    1 => _ = ui.check_box(label, flag),
                    2 => _ = ui.toggle(label, flag),
                    3 => _ = ui.radio_group(label, index, &items),
                    4 => _ = ui.text_box(label, text),
                    5 => _ = TextBox::new(label, text).multiline().validate(|_| Err(label)).show(ui),
                    6 => _ = ui.number_box(label, number, i32::MIN..=i32::MAX),
                    7 => _ = ui.slider(label, number, 0..=items.len() as i32 - 1),
                    8 => _ = ui.list(label, row, &items),
                    9 => _ = ui.combo_box(label, index, &items),
                    10 => _ = ScrollBar::new(label, index, items.len(), 2).show(ui),
                    11 => _ = ui.progress(label, 0.4),
                    12 => _ = ui.panel(label, |ui| ui.label(label)),
                    13 => _ = ui.tabs(index, &items, |ui, _| ui.button(label)),
                    14 => {
                        _ = Table::new(label, items.len(), row)
                            .column(Column::new(label, |row| items[row]).sorted_by(|row| items[row]))
                            .row_height(2)
                            .show(ui)
                    }
                    15 => _ = ui.menu_bar(|ui| ui.menu(label, |ui| ui.menu(label, |ui| ui.menu_item(label)))),
                    16 => _ = ui.surface_viewer(label, &Surface::from_text(label), Bars::Always),
                    17 => _ = ui.log(label, &items.iter().map(|&item| item.into()).collect::<Vec<Text>>()),
                    18 => _ = ui.color_picker(label, &mut color),
                    19 => _ = ui.glyph_picker(label, &mut glyph, &[]),
                    20 => _ = FilePicker::new(label, &Embedded::new().with("a/b", &[]), path).show(ui),
                    21 => _ = ui.window(label, &mut open, |ui| ui.label(label)),
                    22 => _ = ui.ask(label, label, &mut open),
                    _ => _ = ui.scroll_area(label, |ui| ui.grid(&[], |ui| ui.button(label))),
                }
            });
        for _ in 0..25 {
            let [from, to] = [(); 2].map(|()| (random.range(-1..15), random.range(-1..8)));
            let key = *random
                .pick(&[
                    Key::Left,
                    Key::Right,
                    Key::Up,
                    Key::Down,
                    Key::Enter,
                    Key::Space,
                    Key::End,
                    Key::PageUp,
                    Key::Backspace,
                    Key::Tab,
                ])
                .unwrap();
            match random.range(0..6) {
                0 => game.drag(from, to),
                1 => game.click(from).scroll(to, 1),
                2 => game.type_text(random.pick(&words).unwrap()),
                _ => game.press(key),
            };
        }
        let is_outside = |at: &Point| !Rect::new(1, 1, width, height).contains(*at);
        let spills = game
            .screen()
            .area()
            .points()
            .filter(is_outside)
            .any(|at| game.screen().get(at) != Some(Cell::BLANK));
        assert!(
            !spills || [9, 15, 21, 22].contains(&(round % 24)),
            "control {} in {width}x{height}:\n{}",
            round % 24,
            game.screen()
        );
    }
}
