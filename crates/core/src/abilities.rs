//! What a host can do.

use glam::Vec2;

use crate::geometry::Size;

/// How many colours a host shows. Games draw in full colour, and the host picks the nearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum ColorDepth {
    /// The terminal's own two colours.
    None,
    /// The sixteen system colours.
    Palette16,
    /// The 256-colour palette.
    Palette256,
    /// Any RGB colour.
    TrueColor,
}

/// The finest [block characters](crate::blocks) that a host surely draws, whatever its font.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Blocks {
    /// `▀` and `▄`, which every terminal has.
    Halves,
    /// Two by three.
    Sextants,
    /// Two by four.
    Octants,
}

/// What the host can do. The engine adapts by itself; a game may look too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Abilities {
    /// How many colours it shows.
    pub colors: ColorDepth,
    /// Whether it says when a key is let go. Most terminals do not.
    pub key_releases: bool,
    /// The finest blocks that it surely draws.
    pub blocks: Blocks,
    /// The pixels of a cell of the screen, if it draws pixels and fonts of the game's own.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub cell_size: Option<Size>,
    /// Whether saves outlast this run. If not, as for an SSH visitor with no key, tell the player.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Clone::clone"))]
    pub keeps_saves: bool,
}

impl Abilities {
    /// How finely pictures are placed in a cell: by its pixels, or in a terminal by half blocks.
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
        }
    }
}
