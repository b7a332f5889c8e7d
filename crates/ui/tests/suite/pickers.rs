use std::path::PathBuf;

use crate::*;

#[test]
fn a_colour_is_chosen_by_keys_mouse_and_name() {
    let mut game = form((40, 12), Color::RED.with_alpha(128), |ui, color| _ = ui.color_button("Ink", color));
    assert_eq!(
        keys(&mut game, [Key::Enter, Key::Down, Key::Tab, Key::PageUp]).rows()[0],
        "Ink   ██ #f2ca0080"
    );
    assert_eq!(game.drag((9, 3), (0, 0)).rows()[0], "Ink   ██ #ffffff80");
    assert!(game.shows(" 50 │"), "white keeps the hue");
    game.focus("Hex").press_with(Modifiers::CONTROL, 'a').type_text("teal\n");
    assert!(game.shows("›#008080"));
    assert_eq!(*state::<Color>(game.press(Key::Escape)), Color::TEAL);
}

#[test]
fn a_glyph_is_chosen_by_keys_and_mouse() {
    let choices = "ab勇def".chars().map(Glyph::from).collect::<Vec<_>>();
    let mut game =
        form((8, 2), Glyph::from('a'), move |ui, glyph| _ = ui.plain().glyph_picker("G", glyph, &choices));
    assert_eq!(keys(&mut game, [Key::Right, Key::Down]).rows(), [" a b 勇", " d e f"]);
    assert_eq!(*state::<Glyph>(&mut game), 'e'.into());
    assert_eq!(*state::<Glyph>(game.click((6, 0))), '勇'.into());
    let mut button = form((40, 12), Glyph::from('a'), |ui, glyph| _ = ui.glyph_button("G", glyph, &[]));
    assert_eq!(button.click_on("G").click_on("@").rows()[..2], ["G  › @ ‹", ""]);
}

#[test]
fn files_are_filtered_and_the_root_cannot_be_left() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(folder.path().join("maps/deep")).unwrap();
    ["secret.tmx", "maps/b.TMX", "maps/a.png", "maps/.c.tmx", "maps/deep/d.tmx"]
        .iter()
        .for_each(|name| std::fs::write(folder.path().join(name), "").unwrap());
    let assets = Folder::new(folder.path());
    type Values = (Option<PathBuf>, bool);
    let mut game = form(
        (12, 3),
        (Some("maps/../secret.tmx".into()), false),
        move |ui, (path, is_chosen): &mut Values| {
            *is_chosen |= FilePicker::new("F", &assets, path)
                .root("maps")
                .extensions(&["tmx"])
                .show(ui.plain())
                .submitted();
        },
    );
    assert_eq!(game.press(Key::Backspace).rows(), [" deep/", " b.TMX", " /"]);
    assert_eq!(keys(&mut game, [Key::Enter, Key::Down]).rows(), [" ../", "›d.tmx", " /deep"]);
    assert_eq!(*state::<Values>(&mut game), (Some("maps/deep/d.tmx".into()), false));
    assert_eq!(game.click((1, 0)).click((1, 0)).rows(), ["›deep/", " b.TMX", " /"]);
    assert_eq!(*state::<Values>(game.click_on("b.TMX").click_on("b.TMX")), (Some("maps/b.TMX".into()), true));
}
