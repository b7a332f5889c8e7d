//! Compiles and runs the code in the README and the manual, each page when the features that it names are on.

macro_rules! pages {
    ($($module:ident $file:literal [$($feature:literal)*])*) => {
        $(
            #[cfg(all(doctest, $(feature = $feature),*))]
            #[doc = include_str!(concat!("../../../", $file))]
            mod $module {}
        )*

        #[test]
        fn every_page_with_code_is_compiled() {
            for page in std::fs::read_dir("../../docs").unwrap().map(Result::unwrap) {
                let text = std::fs::read_to_string(page.path()).unwrap_or_default();
                let name = format!("docs/{}", page.file_name().display());
                assert!(!text.contains("```rust") || [$($file),*].contains(&&*name), "{name}");
                assert!(!text.contains("```rs") || name == "docs/tutorial.md", "{name}");
            }
        }
    };
}

pages! {
    readme "README.md" []
    three_d "docs/3d.md" ["ray"]
    art "docs/art.md" ["art"]
    browser "docs/browser.md" []
    controls "docs/controls.md" []
    effects "docs/effects.md" []
    embedding "docs/embedding.md" []
    endings "docs/endings.md" ["flags"]
    games "docs/games.md" []
    gui "docs/gui.md" []
    input "docs/input.md" []
    maps "docs/maps.md" ["tiles"]
    markup "docs/markup.md" []
    network "docs/network.md" ["net"]
    physics "docs/physics.md" ["physics"]
    platformers "docs/platformers.md" ["tiles"]
    roguelikes "docs/roguelikes.md" []
    sadconsole "docs/sadconsole.md" []
    saves "docs/saves.md" ["saves"]
    scenes "docs/scenes.md" []
    sprites "docs/sprites.md" []
    ssh "docs/ssh.md" ["ssh"]
    stage "docs/stage.md" []
    surfaces "docs/surfaces.md" []
    systems "docs/systems.md" ["tiles"]
    testing "docs/testing.md" []
    text "docs/text.md" []
    themes "docs/themes.md" ["art"]
    time "docs/time.md" []
    tutorial "docs/tutorial.md" []
    window "docs/window.md" ["art"]
}

/// The tutorial's last steps change an earlier one, so they are no doctests: the example that they lead to is compiled.
#[test]
fn following_the_tutorial_gives_its_example() {
    let page = include_str!("../../../docs/tutorial.md");
    let between = |start, end| page.split(start).skip(1).map(move |rest| rest.split(end).next().unwrap());
    let rules = between("```rust,no_run", "fn main").last().unwrap();
    let changed = rules.replace("cx.quit();", between("put `", "`").next().unwrap());
    let followed = changed + &between("```rs", "```").collect::<String>();

    let example = include_str!("../examples/glowworm.rs").split_once('\n').unwrap().1;
    let without_layout =
        |code: &str| code.replace(|letter: char| letter.is_whitespace() || letter == ',', "");
    assert_eq!(without_layout(&followed), without_layout(example));
}
