//! The art of all that moves.

use std::sync::Arc;

use runegrid::art::decode_image;
use runegrid::prelude::*;

/// A component: what an entity shows. Which picture that is depends on the host and the zoom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pose {
    Hero(Stance, bool),
    Coin,
    Beetle,
    Squashed,
    Urchin,
    Berry,
    Flag(bool),
    Rubble,
    Spark,
    Lift,
    Press,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    Standing,
    Running,
    Jumping,
    Climbing,
    Fallen,
}

/// For each pose in order: its frames on the sheets, the seconds of each, and the letter that stands in without colour.
const POSES: [(&[u16], f32, char); 19] = [
    (&[0], 0.0, '@'),
    (&[1, 2], 0.09, '@'),
    (&[3], 0.0, '@'),
    (&[4, 5], 0.15, '@'),
    (&[6], 0.0, 'x'),
    (&[7], 0.0, '&'),
    (&[8, 9], 0.09, '&'),
    (&[10], 0.0, '&'),
    (&[11, 12], 0.15, '&'),
    (&[13], 0.0, 'x'),
    (&[14, 14, 14, 15], 0.25, '$'),
    (&[16, 17], 0.2, 'm'),
    (&[18], 0.0, '_'),
    (&[19, 20], 0.2, 'W'),
    (&[21], 0.0, '♥'),
    (&[22], 0.0, 'p'),
    (&[23], 0.0, 'P'),
    (&[24], 0.0, '.'),
    (&[25], 0.0, '*'),
];

impl Pose {
    fn index(self) -> usize {
        match self {
            Self::Hero(stance, powered) => stance as usize + 5 * usize::from(powered),
            Self::Coin => 10,
            Self::Beetle => 11,
            Self::Squashed => 12,
            Self::Urchin => 13,
            Self::Berry => 14,
            Self::Flag(raised) => 15 + usize::from(raised),
            Self::Rubble => 17,
            Self::Spark => 18,
            Self::Lift => 19,
            Self::Press => 20,
        }
    }

    /// This pose, and an image of `size` for it to be shown on.
    pub fn sized(self, size: Vec2) -> (Self, Image) {
        (self, Image::new(Color::TRANSPARENT, size))
    }
}

/// A service.
pub struct Looks {
    /// Each pose at 8 pixels; at 4, since a shrunk figure would be a smudge; and as a letter.
    reels: [Vec<Reel>; 3],
    pub title: Arc<Picture>,
}

impl Looks {
    pub fn load() -> runegrid::Result<Self> {
        let picture = |bytes: &[u8]| decode_image(bytes).map(Arc::new);
        let machines = picture(include_bytes!("../assets/machines.png"))?;
        let cut = |sheet: Arc<Picture>| {
            let (side, parts) = (sheet.size().height, [(0, 0, 24, 4), (0, 4, 16, 16)]);
            let figures = POSES.map(|(frames, seconds, _)| {
                Reel::from_sheet(&sheet, (side, side), frames.iter().copied(), seconds)
            });
            figures.into_iter().chain(parts.map(|part| Art::part(&machines, part).into())).collect()
        };
        let letters = POSES
            .iter()
            .map(|(.., letter)| *letter)
            .chain(['=', '#'])
            .map(|letter| Cell::new(letter, Color::DEFAULT.on(Color::DEFAULT).bold()).into());
        Ok(Self {
            reels: [
                cut(picture(include_bytes!("../assets/sprites.png"))?),
                cut(picture(include_bytes!("../assets/sprites-small.png"))?),
                letters.collect(),
            ],
            title: picture(include_bytes!("../assets/title.png"))?,
        })
    }
}

/// A system: gives each posed entity its picture.
pub fn dress(cx: &mut Context) {
    let (Some(looks), Some(camera)) = (cx.services.get::<Looks>(), cx.resources.get::<Camera>()) else {
        return;
    };
    let kind = if cx.abilities.colors == ColorDepth::None {
        2
    } else {
        usize::from(camera.scale.x * camera.pixels.x < 6.0)
    };
    cx.world
        .query_mut::<(&Pose, &mut Image)>()
        .into_iter()
        .for_each(|(pose, image)| image.play(&looks.reels[kind][pose.index()]));
}
