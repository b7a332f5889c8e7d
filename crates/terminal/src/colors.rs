//! How many colours a terminal shows. There is no query that all answer, so the environment must tell.

use runegrid_core::{Blocks, ColorDepth};

/// Terminals that take RGB whatever `COLORTERM` says, which SSH and `sudo` drop. tmux reduces colours by itself.
const TRUE_COLOR_NAMES: [&str; 9] =
    ["direct", "truecolor", "kitty", "alacritty", "foot", "wezterm", "ghostty", "contour", "tmux"];

/// The colour depth that these environment variables describe.
///
/// `RUNEGRID_COLOR` (`truecolor`, `256`, `16` or `none`) overrides all else; then comes `NO_COLOR`.
///
/// ```
/// # use runegrid_core::ColorDepth;
/// let depth = runegrid_terminal::color_depth(|name| (name == "TERM").then(|| "xterm-256color".to_owned()));
/// assert_eq!(depth, ColorDepth::Palette256);
/// ```
pub fn color_depth(variable: impl Fn(&str) -> Option<String>) -> ColorDepth {
    let value = |name| variable(name).unwrap_or_default().to_lowercase();
    let is_set = |name| !value(name).is_empty();
    let term = value("TERM");
    match value("RUNEGRID_COLOR").as_str() {
        "truecolor" => ColorDepth::TrueColor,
        "256" => ColorDepth::Palette256,
        "16" => ColorDepth::Palette16,
        "none" => ColorDepth::None,
        _ if is_set("NO_COLOR") || term.starts_with("vt") && !term.starts_with("vte") => ColorDepth::None,
        // GNU screen passes on the outer terminal's variables, but not its colours.
        _ if is_set("STY") && !term.contains("256") => ColorDepth::Palette16,
        _ if is_set("STY") => ColorDepth::Palette256,
        _ if matches!(value("COLORTERM").as_str(), "truecolor" | "24bit")
            || TRUE_COLOR_NAMES.iter().any(|name| term.contains(name))
            || ["TMUX", "WT_SESSION", "XTERM_VERSION"].into_iter().any(is_set)
            || (cfg!(windows) && term.is_empty()) =>
        {
            ColorDepth::TrueColor
        }
        _ if term.contains("256") || term == "xterm" => ColorDepth::Palette256,
        _ => ColorDepth::Palette16,
    }
}

/// The finest blocks that the terminal of these environment variables draws by itself, with no help from its font.
///
/// `RUNEGRID_BLOCKS` (`halves`, `sextants` or `octants`) overrides. Octants are too new to be sure of anywhere.
///
/// ```
/// # use runegrid_core::Blocks;
/// assert_eq!(runegrid_terminal::blocks(|name| (name == "TERM").then(|| "xterm-kitty".into())), Blocks::Sextants);
/// ```
pub fn blocks(variable: impl Fn(&str) -> Option<String>) -> Blocks {
    let draws_them =
        |term: String| ["kitty", "foot", "wezterm", "ghostty"].iter().any(|name| term.contains(name));
    match variable("RUNEGRID_BLOCKS").as_deref() {
        Some("halves") => Blocks::Halves,
        Some("sextants") => Blocks::Sextants,
        Some("octants") => Blocks::Octants,
        _ if variable("TERM").is_some_and(draws_them) => Blocks::Sextants,
        _ => Blocks::Halves,
    }
}
