//! The collision layers, which decide what collides with what.

use runegrid::prelude::*;

pub const HERO: CollisionLayers = CollisionLayers::number(0);
pub const ENEMIES: CollisionLayers = CollisionLayers::number(1);
pub const ITEMS: CollisionLayers = CollisionLayers::number(2);
pub const MACHINES: CollisionLayers = CollisionLayers::number(3);
