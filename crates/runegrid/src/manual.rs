//! Compiles and runs the code in the README and the manual. Each page is tested only when its listed features are on.

macro_rules! pages {
    ($($module:ident $file:literal [$($feature:literal)*])*) => {
        $(
            #[cfg(all(doctest, $(feature = $feature),*))]
            #[doc = include_str!(concat!("../../../", $file))]
            mod $module {}
        )*

        #[cfg(test)]
        const COMPILED_PAGES: &[&str] = &[$($file),*];
    };
}

pages! {
    readme "README.md" []
    three_d "docs/3d.md" ["ray"]
    art "docs/art.md" ["art"]
    assets "docs/assets.md" ["sound" "tiles"]
    bindings "docs/bindings.md" ["saves"]
    browser "docs/browser.md" []
    controls "docs/controls.md" []
    effects "docs/effects.md" []
    embedding "docs/embedding.md" []
    endings "docs/endings.md" ["flags"]
    games "docs/games.md" []
    gui "docs/gui.md" []
    input "docs/input.md" []
    ldtk "docs/ldtk.md" ["tiles"]
    levels "docs/levels.md" ["tiles"]
    maps "docs/maps.md" ["tiles"]
    markup "docs/markup.md" []
    network "docs/network.md" ["net"]
    pads "docs/pads.md" []
    physics "docs/physics.md" ["physics"]
    platformers "docs/platformers.md" ["tiles"]
    roguelikes "docs/roguelikes.md" []
    sadconsole "docs/sadconsole.md" []
    saves "docs/saves.md" ["saves"]
    scenes "docs/scenes.md" []
    sheets "docs/sheets.md" ["art"]
    sound "docs/sound.md" ["ray" "saves" "sound"]
    sprites "docs/sprites.md" []
    ssh "docs/ssh.md" ["ssh"]
    stage "docs/stage.md" []
    surfaces "docs/surfaces.md" []
    systems "docs/systems.md" ["tiles"]
    testing "docs/testing.md" []
    text "docs/text.md" []
    themes "docs/themes.md" ["art"]
    time "docs/time.md" []
    tunes "docs/tunes.md" ["sound"]
    tutorial "docs/tutorial.md" []
    window "docs/window.md" ["art"]
}

#[test]
fn every_page_with_code_is_compiled() {
    for entry in std::fs::read_dir("../../docs").unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "md") {
            continue;
        }
        let name = format!("docs/{}", path.file_name().unwrap().display());
        let text = std::fs::read_to_string(&path).unwrap();
        if text.contains("```rust") {
            assert!(COMPILED_PAGES.contains(&name.as_str()), "{name} is not in the list of pages");
        }
        // Rustdoc skips blocks that are marked `rs`. Only the tutorial may have them, and the next test checks those.
        if text.contains("```rs") {
            assert_eq!(name, "docs/tutorial.md");
        }
    }
}

/// The tutorial's last steps edit the program of an earlier step, so they cannot be doctests. This test applies them, and
/// compares the result with the example, which is compiled.
#[test]
fn following_the_tutorial_gives_its_example() {
    /// Each part of the tutorial that lies between `start` and the next `end`.
    fn parts_between(start: &str, end: &str) -> Vec<&'static str> {
        let page = include_str!("../../../docs/tutorial.md");
        page.split(start).skip(1).map(|rest| rest.split(end).next().unwrap()).collect()
    }

    fn without_layout(code: &str) -> String {
        code.replace(|letter: char| letter.is_whitespace() || letter == ',', "")
    }

    let last_whole_program = parts_between("```rust,no_run", "fn main").pop().unwrap();
    let in_place_of_quit = parts_between("put `", "`")[0];
    let additions = parts_between("```rs", "```").concat();
    let followed = last_whole_program.replace("cx.quit();", in_place_of_quit) + &additions;

    let (_first_line, example) = include_str!("../examples/glowworm.rs").split_once('\n').unwrap();
    assert_eq!(without_layout(&followed), without_layout(example));
}
