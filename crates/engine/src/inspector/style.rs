//! How the inspector looks.

use runegrid_core::Color;

/// The width of the panel, in cells.
pub(super) const WIDTH: i32 = 44;

pub(super) const BACKGROUND: Color = Color::hex(0x10121f);
pub(super) const TEXT: Color = Color::hex(0xdde1f5);
pub(super) const MUTED: Color = Color::hex(0x8790bd);
pub(super) const ACCENT: Color = Color::hex(0xf5c463);
pub(super) const ERROR: Color = Color::hex(0xf2728c);
