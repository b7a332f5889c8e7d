//! The examples that `--help` ends with.

use clap::Command;

/// A call, and what it does. Each belongs to the command that it begins with, and that one's first is in the main help too.
const EXAMPLES: &[(&str, &str)] = &[
    ("new my-game", "Start a game of your own"),
    ("new cave --template roguelike", "Start a roguelike"),
    ("demo dungeon --host window", "Play the roguelike in a window"),
    ("demo flight --join 127.0.0.1:7777", "Fly with others"),
    ("play level.tmx", "Run and jump through a Tiled map"),
    ("play level.tmx --solid Rocks", "The same, on that layer"),
    ("view title.ans", "Look at ANSI art"),
    ("view ship.obj --glyphs braille", "Turn a model, drawn in dots"),
    ("info level.tmx --json", "Describe a map, for a script"),
    ("convert logo.png -o logo.xp", "Turn an image into cells"),
    ("check assets", "Find the faults in a folder"),
    ("print '[c:g f:red:gold:5]Hello'", "Try some markup"),
    ("serve", "Host a flight on this computer"),
    ("ssh dungeon --keys players.pub", "Let those players in over SSH, if built with `--features ssh`"),
    ("web -o site", "Build this game for a browser"),
    ("completions fish | source", "Let Tab complete this command"),
    ("completions bash > runegrid.bash", "For bash, a file to source in .bashrc"),
];

fn listed<'a>(examples: impl Iterator<Item = &'a (&'a str, &'a str)>) -> String {
    examples
        .fold("Examples:".to_owned(), |all, (call, what)| format!("{all}\n  runegrid {call:<33}  # {what}"))
}

fn examples_of(name: &str) -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    EXAMPLES.iter().filter(move |(call, _)| call.split(' ').next() == Some(name))
}

pub fn with_examples(command: Command) -> Command {
    let firsts = listed(command.get_subcommands().filter_map(|each| examples_of(each.get_name()).next()));
    command.after_help(firsts).mut_subcommands(|each| {
        let examples = listed(examples_of(each.get_name()));
        each.after_help(examples)
    })
}
