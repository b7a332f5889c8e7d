//! Choosing which bodies meet.

use std::ops::{BitOr, BitOrAssign, Sub};

/// A set of collision layers, with a bit for each. `|` joins two sets, and `-` takes one from another.
///
/// A [`Body`](crate::Body) is on some `layers`, and has a `mask` of the layers that it meets. Two bodies meet only if each one's
/// mask includes a layer that the other is on. A body without [`TERRAIN`](Self::TERRAIN) in its mask falls through the ground.
///
/// ```
/// use runegrid::prelude::*;
///
/// const FOES: CollisionLayers = CollisionLayers::number(1);
///
/// // Foes walk through each other, and meet everything else.
/// let foe = Body::new(Vec2::ZERO, Vec2::ONE).on_layers(FOES, CollisionLayers::ALL - FOES);
/// assert!(!foe.mask.intersects(foe.layers));
/// assert!(foe.mask.intersects(CollisionLayers::TERRAIN));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CollisionLayers(pub u32);

impl CollisionLayers {
    /// Every layer, including the terrain's.
    pub const ALL: Self = Self(u32::MAX);
    /// The layer that tiles are on.
    pub const TERRAIN: Self = Self::number(31);

    /// The set of just one layer, numbered from 0 to 30. A new body is on layer 0.
    pub const fn number(number: u32) -> Self {
        Self(1u32.unbounded_shl(number))
    }

    /// Whether the two sets share a layer.
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for CollisionLayers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for CollisionLayers {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Sub for CollisionLayers {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
