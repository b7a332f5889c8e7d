//! Help, completions, exit codes and usage errors.

use crate::support::{TestDir, assert_contains};

const SUBCOMMANDS: [&str; 12] = [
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
];

/// The part of `help` that has the examples.
fn examples(help: &str) -> &str {
    let (_, examples) = help.split_once("Examples:\n").unwrap();
    examples
}

#[test]
fn the_command_prints_its_version() {
    assert_eq!(TestDir::empty().succeed("--version"), concat!("runegrid ", env!("CARGO_PKG_VERSION"), "\n"));
}

#[test]
fn the_main_help_has_an_example_of_each_subcommand() {
    let help = TestDir::empty().succeed("--help");
    for subcommand in SUBCOMMANDS {
        assert_contains(examples(&help), &format!("runegrid {subcommand}"));
    }
}

#[test]
fn the_help_of_each_subcommand_has_an_example() {
    let dir = TestDir::empty();
    for subcommand in SUBCOMMANDS {
        let help = dir.succeed(&format!("{subcommand} --help"));
        assert_contains(examples(&help), &format!("runegrid {subcommand}"));
    }
}

#[test]
fn each_shell_has_completions() {
    let dir = TestDir::empty();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert_contains(&dir.succeed(&format!("completions {shell}")), "template");
    }
}

#[test]
fn a_usage_error_exits_with_2() {
    let dir = TestDir::with_levels();
    let calls = [
        "fly",
        "--size 0x9",
        "--size 80",
        "--frames 0",
        "--screenshot a.doc",
        "convert meadow.tmx -o a.doc",
        "demo chess",
        "demo gallery --join 127.0.0.1:0",
    ];
    for call in calls {
        assert_eq!(dir.run(call).code, 2, "{call}");
    }
}

#[test]
fn bad_input_exits_with_1() {
    let dir = TestDir::with_levels();
    let calls = [
        "info gone.tmx",
        "play tiles.png",
        "play meadow.tmx --host headless --replay meadow.tmx",
        "play meadow.tmx --host headless --record no/such",
    ];
    for call in calls {
        assert_eq!(dir.run(call).code, 1, "{call}");
    }
}

#[test]
fn with_no_terminal_the_message_says_what_to_do() {
    let error = TestDir::empty().fail("");
    assert_contains(&error, "no terminal");
    assert_contains(&error, "--host headless");
}

#[test]
fn with_no_display_the_message_names_the_other_hosts() {
    let error = TestDir::empty().fail("--host window");
    assert_contains(&error, "--host terminal");
    assert_contains(&error, "--host headless");
}

#[cfg(unix)]
#[test]
fn a_usage_error_does_not_echo_control_characters() {
    use crate::support::{RUNEGRID, assert_lacks};

    let name_that_sets_the_title = "b\x1b]0;x\x07.ans";
    let output = std::process::Command::new(RUNEGRID)
        .args(["view", "a.ans", name_that_sets_the_title])
        .env("CLICOLOR_FORCE", "1")
        .env_remove("NO_COLOR")
        .output()
        .unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert_contains(&error, "unexpected argument");
    assert_lacks(&error, "\x1b]");
    assert_lacks(&error, "\x07");
}
