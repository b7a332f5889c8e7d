//! Working out what a terminal can show from its environment variables. There is no query for this that all terminals answer.

use runegrid_core::{Blocks, ColorDepth};

/// Terminals that accept RGB colours even without `COLORTERM`, which SSH and `sudo` drop. tmux reduces colours by itself.
const TRUE_COLOR_TERMS: [&str; 9] =
    ["direct", "truecolor", "kitty", "alacritty", "foot", "wezterm", "ghostty", "contour", "tmux"];
/// Variables that identify tmux, Windows Terminal and xterm itself. All three accept RGB colours.
const TRUE_COLOR_VARIABLES: [&str; 3] = ["TMUX", "WT_SESSION", "XTERM_VERSION"];
/// Terminals that draw sextants by themselves.
const SEXTANT_TERMS: [&str; 4] = ["kitty", "foot", "wezterm", "ghostty"];

/// Works out how many colours a terminal shows from its environment variables, which `variable` looks up by name.
///
/// `RUNEGRID_COLOR` (`truecolor`, `256`, `16` or `none`) overrides all else; then comes `NO_COLOR`. For the process's own
/// terminal, pass `|name| std::env::var(name).ok()`.
///
/// ```
/// use runegrid::prelude::*;
/// use runegrid::host::color_depth;
///
/// let variable = |name: &str| match name {
///     "TERM" => Some("xterm-256color".to_owned()),
///     _ => None,
/// };
/// assert_eq!(color_depth(variable), ColorDepth::Palette256);
/// ```
pub fn color_depth(variable: impl Fn(&str) -> Option<String>) -> ColorDepth {
    let value = |name| variable(name).unwrap_or_default().to_lowercase();
    let is_set = |name| !value(name).is_empty();

    match value("RUNEGRID_COLOR").as_str() {
        "truecolor" => return ColorDepth::TrueColor,
        "256" => return ColorDepth::Palette256,
        "16" => return ColorDepth::Palette16,
        "none" => return ColorDepth::None,
        _ => {}
    }

    let term = value("TERM");
    // A VT100 or the like. VTE is GNOME's terminal.
    let is_monochrome = term.starts_with("vt") && !term.starts_with("vte");
    if is_set("NO_COLOR") || is_monochrome {
        return ColorDepth::None;
    }

    // A shell's profile often sets `COLORTERM` whatever the terminal.
    if is_linux_console(&variable) {
        return ColorDepth::Palette16;
    }

    // GNU screen passes on the outer terminal's variables, but not its colours.
    let is_in_gnu_screen = is_set("STY");
    if is_in_gnu_screen {
        return if term.contains("256") { ColorDepth::Palette256 } else { ColorDepth::Palette16 };
    }

    let has_true_color = matches!(value("COLORTERM").as_str(), "truecolor" | "24bit")
        || TRUE_COLOR_TERMS.iter().any(|name| term.contains(name))
        || TRUE_COLOR_VARIABLES.into_iter().any(is_set)
        || (cfg!(windows) && term.is_empty());
    if has_true_color {
        ColorDepth::TrueColor
    } else if term.contains("256") || term == "xterm" {
        ColorDepth::Palette256
    } else {
        ColorDepth::Palette16
    }
}

/// Whether the terminal is the Linux console, whose `TERM` is `linux` or a variant such as `linux-16color`.
pub(crate) fn is_linux_console(variable: impl Fn(&str) -> Option<String>) -> bool {
    variable("TERM").is_some_and(|term| term == "linux" || term.starts_with("linux-"))
}

/// Whether the player says that the terminal draws ambiguous-width characters wide, or `None` if it must be asked.
pub(crate) fn has_wide_ambiguous(variable: impl Fn(&str) -> Option<String>) -> Option<bool> {
    match variable("RUNEGRID_AMBIGUOUS").as_deref() {
        Some("wide") => Some(true),
        Some("narrow") => Some(false),
        _ => None,
    }
}

/// Works out the finest block characters that a terminal draws by itself, with no help from its font. `variable` looks
/// up the terminal's environment variables by name.
///
/// `RUNEGRID_BLOCKS` (`halves`, `sextants` or `octants`) overrides the result. Octants are never chosen otherwise,
/// since they are too new to rely on in any terminal.
///
/// ```
/// use runegrid::Blocks;
/// use runegrid::host::blocks;
///
/// let variable = |name: &str| match name {
///     "TERM" => Some("xterm-kitty".to_owned()),
///     _ => None,
/// };
/// assert_eq!(blocks(variable), Blocks::Sextants);
/// ```
pub fn blocks(variable: impl Fn(&str) -> Option<String>) -> Blocks {
    match variable("RUNEGRID_BLOCKS").as_deref() {
        Some("halves") => return Blocks::Halves,
        Some("sextants") => return Blocks::Sextants,
        Some("octants") => return Blocks::Octants,
        _ => {}
    }

    let term = variable("TERM").unwrap_or_default();
    let draws_sextants = SEXTANT_TERMS.iter().any(|name| term.contains(name));
    if draws_sextants { Blocks::Sextants } else { Blocks::Halves }
}
