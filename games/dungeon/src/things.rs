//! The hero, the monsters, the items and the lights, and their components.

use runegrid::entities_at;
use runegrid::prelude::*;
use serde::{Deserialize, Serialize};

/// A component: what an entity is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "`description` describes them")]
pub enum Kind {
    Hero,
    Rat,
    Goblin,
    Archer,
    Orc,
    Troll,
    Dragon,
    Potion,
    Scroll,
    Whetstone,
    Shield,
    Ember,
    Brazier,
    Crystal,
}

/// How a [`Kind`] is shown to the player.
pub(crate) struct Description {
    pub name: &'static str,
    pub glyph: char,
    pub color: Color,
    pub about: &'static str,
}

/// A component: the hero or a monster. A fighter can attack and be attacked, and blocks the cell that it stands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fighter {
    /// Hit points. The fighter dies at 0.
    pub health: i32,
    /// The limit to which `health` can be healed.
    #[serde(rename = "most")] // Existing saves use this name.
    pub max_health: i32,
    /// The maximum damage of one hit, before armour.
    pub attack: i32,
    /// The amount by which the damage of each hit on this fighter is reduced.
    pub armour: i32,
}

impl Fighter {
    pub(crate) fn heal(&mut self, amount: i32) {
        self.health = (self.health + amount).min(self.max_health);
    }
}

/// A component: a monster that has seen the hero, and heads for the cell where it last did.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Hunting {
    pub last_seen: Point,
}

/// A component: the item is in the pack of the entity named here. A carried item has no `Position`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Carried(pub Entity);

/// Returns a registry of the game's own components, so that they are saved along with the engine's.
pub(crate) fn registry() -> Registry {
    let mut registry = Registry::default();
    registry.component::<Kind>("kind", &[]);
    registry.component::<Fighter>("fighter", &[]);
    registry.component::<Hunting>("hunting", &[]);
    registry.component::<Carried>("carried", &[]);
    registry
}

impl Kind {
    pub(crate) fn description(self) -> Description {
        let (name, glyph, color, about) = match self {
            Self::Hero => ("you", '@', 0xfff4d0, "A long way from home."),
            Self::Rat => ("rat", 'r', 0xd8b090, "More teeth than sense."),
            Self::Goblin => ("goblin", 'g', 0x8fe070, "Small, and cross about it."),
            Self::Archer => ("archer", 'a', 0x70d8e0, "Shoots from up to five steps away."),
            Self::Orc => ("orc", 'o', 0xf0a050, "Wears a little armour."),
            Self::Troll => ("troll", 'T', 0xc090ff, "Heals as it fights."),
            Self::Dragon => ("dragon", 'D', 0xff5860, "Guards the Ember, and breathes fire."),
            Self::Potion => ("potion", '!', 0xff80b0, "Heals half of your health."),
            Self::Scroll => ("scroll", '?', 0xf0e8b0, "Lightning strikes every foe in sight."),
            Self::Whetstone => ("whetstone", '/', 0xc0d8f0, "Adds 1 to your attack."),
            Self::Shield => ("shield", '[', 0x80b0ff, "Adds 1 to your armour."),
            Self::Ember => ("Ember", '*', 0xffd050, "What you came for."),
            Self::Brazier => ("brazier", '☼', 0xffa040, "Somebody keeps it lit."),
            Self::Crystal => ("crystal", '♦', 0x60c8ff, "It hums."),
        };
        Description { name, glyph, color: Color::hex(color), about }
    }

    /// Returns the kind's name, in its colour.
    pub(crate) fn label(self) -> Text {
        let Description { name, color, .. } = self.description();
        Text::new(name, color)
    }

    pub(crate) fn fighter(self) -> Option<Fighter> {
        let (health, attack, armour) = match self {
            Self::Hero => (30, 5, 0),
            Self::Rat => (4, 2, 0),
            Self::Goblin => (8, 5, 0),
            Self::Archer => (9, 7, 0),
            Self::Orc => (18, 11, 1),
            Self::Troll => (30, 15, 1),
            Self::Dragon => (70, 19, 2),
            _ => return None,
        };
        Some(Fighter { health, max_health: health, attack, armour })
    }

    pub(crate) fn is_item(self) -> bool {
        matches!(self, Self::Potion | Self::Scroll | Self::Whetstone | Self::Shield | Self::Ember)
    }

    /// Returns the light that a thing of this kind casts from the cell `at`, if it shines.
    pub(crate) fn lamp(self, at: Point) -> Option<Lamp> {
        let (radius, color) = match self {
            Self::Hero => (8, 0xc8b088),
            Self::Brazier => (6, 0xe07828),
            Self::Crystal => (6, 0x2888e8),
            Self::Ember | Self::Dragon => (5, 0xe03818),
            _ => return None,
        };
        Some(Lamp { at, radius, color: Color::hex(color) })
    }
}

/// Puts a new thing of this `kind` in the world.
pub fn spawn(world: &mut World, kind: Kind, at: Point) -> Entity {
    let Description { glyph, color, .. } = kind.description();
    let look = Look::new(glyph, color);
    match kind.fighter() {
        // A fighter shows in front of whatever it stands on.
        Some(fighter) => world.spawn((kind, Position::at(at), look.z(1), fighter)),
        None => world.spawn((kind, Position::at(at), look)),
    }
}

/// The fighter that stands on a cell, if any does.
pub(crate) fn fighter_at(world: &World, at: Point) -> Option<Entity> {
    entities_at(world, at).into_iter().find(|&entity| world.satisfies::<&Fighter>(entity))
}
