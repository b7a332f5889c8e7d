//! What a host can do.

use glam::Vec2;

use crate::geometry::Size;

/// How many colours a host shows. Games draw in full colour, and the host picks the nearest.
///
/// The depths are in order, from the fewest colours to the most.
///
/// ```
/// use runegrid::prelude::*;
///
/// let abilities = Abilities { colors: ColorDepth::Palette16, ..Abilities::default() };
/// let has_smooth_gradients = abilities.colors >= ColorDepth::Palette256;
/// assert!(!has_smooth_gradients);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum ColorDepth {
    /// The host shows only the terminal's own two colours.
    None,
    /// The host shows the sixteen system colours.
    Palette16,
    /// The host shows the 256-colour palette.
    Palette256,
    /// The host shows any RGB colour.
    TrueColor,
}

/// The finest [block characters](crate::blocks) that a host is certain to draw, whatever its font.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Blocks {
    /// The half blocks `▀` and `▄`, which every terminal has.
    Halves,
    /// Blocks that divide a cell into two columns and three rows.
    Sextants,
    /// Blocks that divide a cell into two columns and four rows.
    Octants,
}

/// What the host can do. A game finds this in `cx.abilities`.
///
/// The engine adapts by itself, so most games never need this. A host may find out more after the game has started, so
/// read `cx.abilities` in each tick, and do not keep a copy. The default describes a terminal that has true colour and
/// reports key releases.
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut game = Harness::new(|cx: &mut Context| {
///     if !cx.abilities.keeps_saves {
///         cx.screen.print((0, 0), "Your progress will not be kept", Color::ORANGE);
///     }
/// });
/// game.send([Event::Abilities(Abilities { keeps_saves: false, ..Abilities::default() })]);
/// assert!(game.shows("will not be kept"));
/// ```
#[doc(alias = "Capabilities")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Abilities {
    /// How many colours the host shows.
    pub colors: ColorDepth,
    /// Whether the host reports when a key is released. Most terminals do not.
    pub key_releases: bool,
    /// The finest block characters that the host is certain to draw.
    pub blocks: Blocks,
    /// The size of a cell of the screen in pixels, if the host draws pixels and the game's own fonts.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub cell_size: Option<Size>,
    /// Whether saves outlast this run. If they do not, as for an SSH visitor with no key, the game should tell the player.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_true"))]
    pub keeps_saves: bool,
    /// Whether the player's main way to point is a finger, as on a phone. The game's actions then have buttons on the screen
    /// from the start, and not only after the first touch.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "std::ops::Not::not"))]
    pub touch: bool,
}

#[cfg(feature = "serde")]
#[expect(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
fn is_true(value: &bool) -> bool {
    *value
}

impl Abilities {
    /// Returns how many pixels a cell has, across and down. In a terminal they are half blocks, one across and two down.
    pub fn pixels_per_cell(self) -> Vec2 {
        self.cell_size.unwrap_or(Size::new(1, 2)).to_vec2()
    }
}

impl Default for Abilities {
    fn default() -> Self {
        Self {
            colors: ColorDepth::TrueColor,
            key_releases: true,
            blocks: Blocks::Halves,
            cell_size: None,
            keeps_saves: true,
            touch: false,
        }
    }
}
