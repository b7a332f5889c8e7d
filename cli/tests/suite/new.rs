//! Making a project. `.ci/install` builds and runs some, and each template is an example with a test.

use crate::*;

fn text(shop: &Workshop, name: &str) -> String {
    String::from_utf8(shop.read(name)).unwrap()
}

#[test]
fn a_project_names_an_engine_that_is_there_and_the_features_of_its_template() {
    let shop = Workshop::new();
    assert_eq!(
        shop.output("new 3_Gems! --template 3d"),
        "made game-3-gems: `cargo run` in \"3_Gems!\" plays it\n"
    );
    let manifest = text(&shop, "3_Gems!/Cargo.toml");
    let (path, rest) = manifest.split_once("runegrid = { path = \"").unwrap().1.split_once('"').unwrap();
    assert!(
        fs::exists(format!("{path}/src/host.rs")).unwrap() && rest.starts_with(", features = [\"ray\"] }")
    );
    assert_eq!(text(&shop, "3_Gems!/src/main.rs"), include_str!("../../templates/3d.rs"));

    shop.output("new far --engine https://example.invalid/runegrid.git");
    assert!(
        text(&shop, "far/Cargo.toml")
            .contains("{ git = \"https://example.invalid/runegrid.git\", features = [] }")
    );
}

#[test]
fn no_file_is_replaced_and_a_refusal_writes_nothing() {
    let shop = Workshop::new();
    shop.write(".gitignore", "mine");
    shop.write("Cargo.toml", "mine");
    let (code, said) = shop.run("new .");
    assert!(
        code == 1 && said.ends_with("Cargo.toml: it is there already, so nothing was written\n"),
        "{said}"
    );
    fs::create_dir(shop.0.path().join("command")).unwrap();
    shop.write("command/Cargo.toml", include_str!("../../Cargo.toml"));
    for engine in ["nowhere", ".", "git@host:runegrid", "https://", "command"] {
        assert_eq!(shop.run(&format!("new src --engine {engine}")).0, 1);
    }
    assert!(!shop.0.path().join("src").exists() && text(&shop, "Cargo.toml") == "mine");

    fs::remove_file(shop.0.path().join("Cargo.toml")).unwrap();
    shop.output("new .");
    assert_eq!(text(&shop, ".gitignore"), "mine");
}

#[test]
fn the_command_gives_its_version_examples_and_completions() {
    let shop = Workshop::new();
    assert_eq!(shop.output("--version"), concat!("runegrid ", env!("CARGO_PKG_VERSION"), "\n"));
    for command in [
        "",
        "new",
        "demo",
        "play",
        "view",
        "info",
        "convert",
        "check",
        "print",
        "serve",
        "ssh",
        "web",
        "completions",
    ] {
        let help = shop.output(&format!("{command} --help"));
        assert!(help.split_once("Examples:\n").unwrap().1.contains(&format!("runegrid {command}")), "{help}");
    }
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(shop.output(&format!("completions {shell}")).contains("template"));
    }
}
