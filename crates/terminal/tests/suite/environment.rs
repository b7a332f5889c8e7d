//! What environment variables say of a terminal.

use runegrid_core::{Blocks, ColorDepth};
use runegrid_terminal::{blocks, color_depth};

/// Looks `name` up in `environment`, which is written as for a shell: `A=1 B=2`.
fn look_up(environment: &str, name: &str) -> Option<String> {
    let mut variables = environment.split(' ').filter_map(|assignment| assignment.split_once('='));
    let (_, value) = variables.find(|&(key, _)| key == name)?;
    Some(value.to_owned())
}

#[test]
fn the_environment_decides_the_colour_depth() {
    let cases = [
        ("TERM=xterm-256color COLORTERM=truecolor", ColorDepth::TrueColor),
        ("TERM=xterm-kitty", ColorDepth::TrueColor),
        ("TERM=xterm-256color NO_COLOR=", ColorDepth::Palette256),
        ("TERM=screen-256color STY=1 COLORTERM=truecolor", ColorDepth::Palette256),
        ("TERM=screen STY=1 COLORTERM=truecolor", ColorDepth::Palette16),
        ("TERM=linux", ColorDepth::Palette16),
        ("TERM=vt100", ColorDepth::None),
        ("TERM=xterm-kitty NO_COLOR=1", ColorDepth::None),
        ("TERM=xterm-kitty NO_COLOR=1 RUNEGRID_COLOR=16", ColorDepth::Palette16),
    ];
    for (environment, expected) in cases {
        assert_eq!(color_depth(|name| look_up(environment, name)), expected, "{environment}");
    }
}

#[test]
fn the_environment_decides_the_block_characters() {
    let cases = [
        ("", Blocks::Halves),
        ("TERM=xterm-256color", Blocks::Halves),
        ("TERM=foot", Blocks::Sextants),
        ("TERM=foot RUNEGRID_BLOCKS=octants", Blocks::Octants),
    ];
    for (environment, expected) in cases {
        assert_eq!(blocks(|name| look_up(environment, name)), expected, "{environment}");
    }
}
