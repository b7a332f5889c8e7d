use runegrid_core::ColorDepth;
use runegrid_terminal::color_depth;

#[test]
fn the_environment_decides_the_colour_depth() {
    let cases = [
        ("TERM=xterm-256color COLORTERM=truecolor", ColorDepth::TrueColor),
        ("TERM=xterm-kitty", ColorDepth::TrueColor),
        ("TERM=xterm-256color NO_COLOR=", ColorDepth::Palette256),
        ("TERM=screen-256color STY=1 COLORTERM=truecolor", ColorDepth::Palette256),
        ("TERM=linux", ColorDepth::Palette16),
        ("TERM=vt100", ColorDepth::None),
        ("TERM=xterm-kitty NO_COLOR=1", ColorDepth::None),
        ("TERM=xterm-kitty NO_COLOR=1 RUNEGRID_COLOR=16", ColorDepth::Palette16),
    ];
    for (environment, depth) in cases {
        let variable = |name: &str| {
            environment
                .split(' ')
                .find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
                .map(str::to_owned)
        };
        assert_eq!(color_depth(variable), depth, "{environment}");
    }
}
