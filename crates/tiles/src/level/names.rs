//! What the words in a stranger's names suggest. These are only evidence; `conventions` has the words that are rules.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::object::Object;
use crate::properties::Properties;

/// What a word suggests about the layer, object or tile that has it in its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sense {
    /// It is there for collisions alone.
    Collision,
    Ground,
    /// It is something solid that is not the ground itself.
    Block,
    /// It may be in the way, or may be scenery.
    Obstacle,
    Platform,
    /// It is where the ground often is, though it may be other things.
    Front,
    Scenery,
    Ladder,
    Danger,
    Creature,
    Item,
    /// It is a door, a trigger or some other part of a level's machinery.
    Fixture,
    /// It is a stretch of the level.
    Area,
    /// It is the player, in the manual's own words.
    Player,
    /// It is the player, in other words.
    Character,
    Start,
    Spawn,
    Entrance,
    /// The word turns the others round, as in "Non Solid".
    Negation,
    /// The word says nothing.
    Filler,
    Unknown,
}

/// Each word is in the singular. Besides English, there are the commonest words of the languages that Tiled is used in.
const WORDS: &[(Sense, &str)] = &[
    (
        Sense::Collision,
        "coll col solid hitbox physics blocked blocker blocking impassable solido sólido solide 碰撞 衝突 충돌",
    ),
    (
        Sense::Ground,
        "ground terrain wall floor land earth dirt ceiling suelo piso chao chão sol boden terreno terra tierra pared parede \
         muro mur wand zemin ziemia земля стена стены пол 地面 地形 墙 壁 床 땅 바닥",
    ),
    (
        Sense::Block,
        "block brick pipe crate box bridge ledge slope ramp question obstacle breakable destructible bloque bloco bloc ladrillo tijolo \
         brique obstaculo obstáculo",
    ),
    (Sense::Obstacle, "rock stone boulder stair step barrel pillar column tube girder log island ice"),
    (
        Sense::Platform,
        "platform oneway semisolid jumpthrough plataforma plateforme plattform piattaforma платформы 平台",
    ),
    (
        Sense::Front,
        "foreground fg fore front middle mid middleground midground mg vordergrund boundary bound",
    ),
    (
        Sense::Scenery,
        "background bg bkg back backdrop behind backwall sky cloud sun moon mountain hill decor decoration decorative deco \
         detail prop ornament embellishment scenery tree bush plant flower foliage vegetation shadow shade light lighting \
         overlay effect fx fog parallax far distant water waterfall cosmetic visual fondo fundo fond \
         cielo ceu céu ciel nube decoracion decoración decoracao decoração décor hintergrund himmel sfondo фон небо 背景 배경",
    ),
    (Sense::Ladder, "ladder climbable escalera escada echelle échelle leiter"),
    (
        Sense::Danger,
        "hazard kill killer spike lava deadly death dead die danger damage hurt harm trap pit acid saw bomb touch \
         pincho espinho muerte morte trampa",
    ),
    (
        Sense::Creature,
        "enemy monster mob npc boss foe baddie villain creature critter snail slime bat bee fly spider snake rat crab frog \
         worm bug beetle zombie skeleton ghost goblin orc goomba koopa turtle turret enemigo inimigo ennemi gegner враги",
    ),
    (
        Sense::Item,
        "item coin gem star key heart diamond gold treasure chest loot ring pickup collectible collectable powerup power bonus \
         health life potion medkit ammo weapon gun sword shield bullet fruit apple cherry banana berry carrot melon orange \
         mushroom food egg candy crystal orb jewel money token cash rupee moneda moeda pièce münze монеты",
    ),
    (
        Sense::Fixture,
        "door gate portal teleport teleporter warp exit goal end finish win flag checkpoint respawn trigger sensor event \
         switch lever button spring camera limit stop constraint path waypoint route patrol target sign text label sound \
         music moving puerta porta porte",
    ),
    (Sense::Area, "zone area region room range fall void reset out"),
    (Sense::Player, "player hero"),
    (
        Sense::Character,
        "character char avatar protagonist heroine plr jugador jogador joueur spieler giocatore gracz personaje personagem \
         heroe héroe heroi herói игрок 玩家 主角 プレイヤー mario sonic",
    ),
    (Sense::Start, "start"),
    (Sense::Negation, "no non not un without nocollide nocollision passable"),
    (Sense::Spawn, "spawn spawnpoint"),
    // These are listed so that a word such as "bluegem" can be split.
    (Sense::Unknown, "red green blue yellow purple white black silver big small"),
    (
        Sense::Entrance,
        "entrance entry enter begin starting initial inicio início depart départ debut début entrada старт",
    ),
    (
        Sense::Filler,
        "layer tile tileset point position pos location marker level main map world default the of and de a p is has one way \
         object obj entity sprite static capa camada calque ebene",
    ),
];

/// "Collision" is spelt and misspelt in too many ways to list.
const COLLISION_STEMS: &[&str] = &["collis", "collid", "colis", "colid", "kollis", "koliz", "коллиз"];
/// The words with which the manual says to mark the start.
pub(super) const PLAYER_AND_SPAWN: &[Sense] = &[Sense::Player, Sense::Start, Sense::Spawn];
/// Games that give their tiles and objects no class say what they are in a property with one of these names.
const KIND_PROPERTIES: &[&str] = &["type", "kind", "entity", "class", "name", "tag"];

/// A word that is two run together, as in "playerspawn", is split only where each part has at least this many bytes.
const MIN_PART_BYTES: usize = 3;
/// No two known words are longer than this together.
const MAX_WORD_BYTES: usize = 32;

static DICTIONARY: LazyLock<HashMap<&str, Sense>> = LazyLock::new(|| {
    let mut dictionary = HashMap::new();
    for &(sense, words) in WORDS {
        dictionary.extend(words.split_whitespace().map(|word| (word, sense)));
    }
    dictionary
});

/// The senses of the words of a name, without the fillers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Senses {
    /// A bit for each [`Sense`].
    bits: u32,
}

impl Senses {
    pub(super) const NONE: Self = Self { bits: 0 };

    pub(super) fn of(name: &str) -> Self {
        let mut senses = Self::NONE;
        for word in split_into_words(name) {
            if let Some(sense) = look_up(&word) {
                senses.add(sense);
            } else if let Some((first, second)) = look_up_compound(&word) {
                senses.add(first);
                senses.add(second);
            } else {
                senses.add(Sense::Unknown);
            }
        }
        senses
    }

    pub(super) fn of_object(object: &Object) -> Self {
        Self::of(&object.name).and(Self::of_kind(&object.class, &object.properties))
    }

    /// The senses of a class. If that is empty, those of what the properties say instead, as `type = "player"` and
    /// `isPlayer = true` do.
    pub(super) fn of_kind(class: &str, properties: &Properties) -> Self {
        let mut kind = Self::of(class);
        if !class.is_empty() {
            return kind;
        }
        for name in properties.names() {
            if KIND_PROPERTIES.iter().any(|known| known.eq_ignore_ascii_case(name)) {
                kind = kind.and(Self::of(properties.text(name).unwrap_or_default()));
            } else if properties.flag(name) == Some(true) && Self::of(name).are_only(PLAYER_AND_SPAWN) {
                kind = kind.and(Self::of(name));
            }
        }
        kind
    }

    fn add(&mut self, sense: Sense) {
        if sense != Sense::Filler {
            self.bits |= bits_of(&[sense]);
        }
    }

    pub(super) fn and(self, more: Self) -> Self {
        Self { bits: self.bits | more.bits }
    }

    pub(super) fn is_empty(self) -> bool {
        self.bits == 0
    }

    pub(super) fn has(self, sense: Sense) -> bool {
        self.has_any(&[sense])
    }

    pub(super) fn has_any(self, senses: &[Sense]) -> bool {
        self.bits & bits_of(senses) != 0
    }

    /// Whether the name says something, and nothing but `senses`.
    pub(super) fn are_only(self, senses: &[Sense]) -> bool {
        !self.is_empty() && self.bits & !bits_of(senses) == 0
    }

    /// Whether the name is that of something which the player meets, and does not stand on.
    pub(super) fn is_thing(self) -> bool {
        self.has_any(&[Sense::Danger, Sense::Creature, Sense::Item, Sense::Fixture, Sense::Ladder])
    }

    /// Whether the name is that of things, and of nothing else: "Coins" and "Death Zones" are, and "Crystal Cave" is not.
    pub(super) fn is_only_things(self) -> bool {
        let is_danger =
            self.has(Sense::Danger) && self.are_only(&[Sense::Danger, Sense::Area, Sense::Player]);
        is_danger || self.are_only(&[Sense::Danger, Sense::Creature, Sense::Item])
    }

    pub(super) fn suggests_ground(self) -> bool {
        self.has_any(&[Sense::Collision, Sense::Ground, Sense::Block, Sense::Platform])
    }
}

fn bits_of(senses: &[Sense]) -> u32 {
    senses.iter().fold(0, |bits, &sense| bits | 1 << sense as u32)
}

fn look_up(word: &str) -> Option<Sense> {
    if let Some(&sense) = DICTIONARY.get(word) {
        return Some(sense);
    }
    if COLLISION_STEMS.iter().any(|stem| word.starts_with(stem)) {
        return Some(Sense::Collision);
    }
    for (plural, singular) in [("s", ""), ("es", ""), ("ies", "y")] {
        if let Some(stem) = word.strip_suffix(plural)
            && let Some(&sense) = DICTIONARY.get(format!("{stem}{singular}").as_str())
        {
            return Some(sense);
        }
    }
    None
}

fn look_up_compound(word: &str) -> Option<(Sense, Sense)> {
    if word.len() > MAX_WORD_BYTES {
        return None;
    }
    for at in MIN_PART_BYTES..=word.len().saturating_sub(MIN_PART_BYTES) {
        if let Some((first, second)) = word.split_at_checked(at)
            && let Some(first) = look_up(first)
            && let Some(second) = look_up(second)
        {
            return Some((first, second));
        }
    }
    None
}

/// The runs of letters in `name`, in lower case. A capital after a small letter begins a new word.
pub(super) fn split_into_words(name: &str) -> Vec<String> {
    let mut words = Vec::<String>::new();
    let mut previous = ' ';
    for character in name.chars() {
        if character.is_alphabetic() {
            let begins_word =
                !previous.is_alphabetic() || (previous.is_lowercase() && character.is_uppercase());
            match words.last_mut() {
                Some(word) if !begins_word => word.extend(character.to_lowercase()),
                _ => words.push(character.to_lowercase().collect()),
            }
        }
        previous = character;
    }
    words
}
