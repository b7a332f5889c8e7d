//! Which bodies meet, and which stop others.

use crate::layers::CollisionLayers;

/// All that decides whether two bodies meet, and whether one stops the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kind {
    pub(crate) layers: CollisionLayers,
    pub(crate) mask: CollisionLayers,
    pub(crate) is_sensor: bool,
    pub(crate) is_driven: bool,
}

impl Kind {
    /// Whether the layers and masks of the two let them meet.
    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        self.mask.intersects(other.layers) && other.mask.intersects(self.layers)
    }

    #[inline]
    pub(crate) fn can_be_stopped_by(self, other: Self) -> bool {
        self.meets(other) && !other.is_sensor && (other.is_driven || !self.is_sensor)
    }
}
