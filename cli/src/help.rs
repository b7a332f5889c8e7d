//! The examples that `--help` ends with.

use clap::Command;

struct Example {
    /// What follows `runegrid`. Its first word is the subcommand that the example belongs to.
    arguments: &'static str,
    purpose: &'static str,
}

impl Example {
    const fn new(arguments: &'static str, purpose: &'static str) -> Self {
        Self { arguments, purpose }
    }
}

/// The first example of each subcommand is in the main help too.
const EXAMPLES: &[Example] = &[
    Example::new("new my-game", "Start a game of your own"),
    Example::new("new cave --template roguelike", "Start a roguelike"),
    Example::new("demo dungeon --host window", "Play the roguelike in a window"),
    Example::new("demo flight --join 127.0.0.1:7777", "Fly with others"),
    Example::new("play level.tmx", "Run and jump through a Tiled map"),
    Example::new("play level.tmx --solid Rocks", "Play it with that layer as the ground"),
    Example::new("play world.ldtk --level Cave", "Play an LDtk project, from that level"),
    Example::new("view title.ans", "Look at ANSI art"),
    Example::new("view ship.obj --glyphs braille", "Turn a model, drawn in dots"),
    Example::new("view hero.aseprite --tag run", "Watch one animation of a sprite"),
    Example::new("view theme.ogg", "Play a sound, under its waveform"),
    Example::new("info level.tmx --json", "Describe a map, for a script"),
    Example::new("convert logo.png -o logo.xp", "Turn an image into cells"),
    Example::new("convert run.gif --frame 3 -o 3.png", "Take one frame of an animation"),
    Example::new("check assets", "Find the faults in a folder"),
    Example::new("print '[c:g f:red:gold:5]Hello'", "Try some markup"),
    Example::new("print Hello --banner slant.flf", "Write in a FIGlet font"),
    Example::new("serve", "Host a flight on this computer"),
    Example::new(
        "ssh dungeon --keys players.pub",
        "Let those players in over SSH, if built with `--features ssh`",
    ),
    Example::new("web -o site", "Build this game for a browser"),
    Example::new("completions fish | source", "Let Tab complete this command"),
    Example::new("completions bash > runegrid.bash", "For bash, a file to source in .bashrc"),
];

pub fn with_examples(command: Command) -> Command {
    let first_of_each = command.get_subcommands().filter_map(|subcommand| examples_of(subcommand).next());
    let main_section = section(first_of_each);
    command.after_help(main_section).mut_subcommands(|subcommand| {
        let own_section = section(examples_of(&subcommand));
        subcommand.after_help(own_section)
    })
}

fn examples_of(subcommand: &Command) -> impl Iterator<Item = &'static Example> {
    let name = subcommand.get_name();
    EXAMPLES.iter().filter(move |example| example.arguments.split(' ').next() == Some(name))
}

fn section(examples: impl Iterator<Item = &'static Example>) -> String {
    let mut lines = vec!["Examples:".to_owned()];
    for Example { arguments, purpose } in examples {
        lines.push(format!("  runegrid {arguments:<34}  # {purpose}"));
    }
    lines.join("\n")
}
