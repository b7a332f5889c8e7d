//! The sprites of the hero, the enemies, the items and the machines.

use std::collections::BTreeMap;
use std::sync::Arc;

use runegrid::art::load_picture;
use runegrid::prelude::*;

use crate::campaign::assets;

/// Below this many pixels per tile the small sprite sheet is used, since the large art would blur when shrunk.
const MIN_PIXELS_FOR_LARGE_ART: f32 = 6.0;

/// A component: what an entity looks like. [`show_poses`] chooses the picture for it, to suit the host and the zoom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pose {
    Hero(Stance),
    PoweredHero(Stance),
    Coin,
    Beetle,
    SquashedBeetle,
    Urchin,
    Berry,
    LoweredFlag,
    RaisedFlag,
    Rubble,
    Spark,
    Lift,
    Press,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stance {
    Standing,
    Running,
    Jumping,
    Climbing,
    Fallen,
}

/// An image for an entity that has a [`Pose`]. It shows nothing until [`show_poses`] has run.
pub fn blank_image(size: Vec2) -> Image {
    Image::new(Color::TRANSPARENT, size)
}

/// A pose that is on the sprite sheets.
struct Figure {
    pose: Pose,
    frames: &'static [u16],
    frame_seconds: f32,
    /// The character that is shown instead on a terminal with no colour.
    letter: char,
}

const FIGURES: [Figure; 19] = [
    Figure { pose: Pose::Hero(Stance::Standing), frames: &[0], frame_seconds: 0.0, letter: '@' },
    Figure { pose: Pose::Hero(Stance::Running), frames: &[1, 2], frame_seconds: 0.09, letter: '@' },
    Figure { pose: Pose::Hero(Stance::Jumping), frames: &[3], frame_seconds: 0.0, letter: '@' },
    Figure { pose: Pose::Hero(Stance::Climbing), frames: &[4, 5], frame_seconds: 0.15, letter: '@' },
    Figure { pose: Pose::Hero(Stance::Fallen), frames: &[6], frame_seconds: 0.0, letter: 'x' },
    Figure { pose: Pose::PoweredHero(Stance::Standing), frames: &[7], frame_seconds: 0.0, letter: '&' },
    Figure { pose: Pose::PoweredHero(Stance::Running), frames: &[8, 9], frame_seconds: 0.09, letter: '&' },
    Figure { pose: Pose::PoweredHero(Stance::Jumping), frames: &[10], frame_seconds: 0.0, letter: '&' },
    Figure { pose: Pose::PoweredHero(Stance::Climbing), frames: &[11, 12], frame_seconds: 0.15, letter: '&' },
    Figure { pose: Pose::PoweredHero(Stance::Fallen), frames: &[13], frame_seconds: 0.0, letter: 'x' },
    Figure { pose: Pose::Coin, frames: &[14, 14, 14, 15], frame_seconds: 0.25, letter: '$' },
    Figure { pose: Pose::Beetle, frames: &[16, 17], frame_seconds: 0.2, letter: 'm' },
    Figure { pose: Pose::SquashedBeetle, frames: &[18], frame_seconds: 0.0, letter: '_' },
    Figure { pose: Pose::Urchin, frames: &[19, 20], frame_seconds: 0.2, letter: 'W' },
    Figure { pose: Pose::Berry, frames: &[21], frame_seconds: 0.0, letter: '♥' },
    Figure { pose: Pose::LoweredFlag, frames: &[22], frame_seconds: 0.0, letter: 'p' },
    Figure { pose: Pose::RaisedFlag, frames: &[23], frame_seconds: 0.0, letter: 'P' },
    Figure { pose: Pose::Rubble, frames: &[24], frame_seconds: 0.0, letter: '.' },
    Figure { pose: Pose::Spark, frames: &[25], frame_seconds: 0.0, letter: '*' },
];

impl Figure {
    /// Returns this figure's animation from `sheet`, which is one row of square frames.
    fn reel(&self, sheet: &Arc<Picture>) -> Reel {
        let side = sheet.size().height;
        Reel::from_sheet(sheet, (side, side), self.frames.iter().copied(), self.frame_seconds)
    }
}

/// The three versions of one pose's animation.
struct Reels {
    large: Reel,
    small: Reel,
    letter: Reel,
}

/// A service: the art for every pose, and the picture of the game's name.
pub struct Graphics {
    poses: BTreeMap<Pose, Reels>,
    pub title: Arc<Picture>,
}

impl Graphics {
    pub fn load() -> runegrid::Result<Self> {
        let assets = assets();
        let large_sheet = Arc::new(load_picture(&assets, "sprites.png")?);
        let small_sheet = Arc::new(load_picture(&assets, "sprites-small.png")?);
        let machines = Arc::new(load_picture(&assets, "machines.png")?);
        let title = Arc::new(load_picture(&assets, "title.png")?);

        let mut poses = BTreeMap::new();
        for figure in FIGURES {
            let large = figure.reel(&large_sheet);
            let small = figure.reel(&small_sheet);
            poses.insert(figure.pose, Reels { large, small, letter: letter_reel(figure.letter) });
        }
        poses.insert(Pose::Lift, machine_reels(Art::part(&machines, (0, 0, 24, 4)), '='));
        poses.insert(Pose::Press, machine_reels(Art::part(&machines, (0, 4, 16, 16)), '#'));
        Ok(Self { poses, title })
    }
}

/// Returns the reels of a machine. Its art is simple enough to shrink, so one picture serves as both large and small.
fn machine_reels(art: Art, letter: char) -> Reels {
    let reel = Reel::from(art);
    Reels { large: reel.clone(), small: reel, letter: letter_reel(letter) }
}

fn letter_reel(letter: char) -> Reel {
    Cell::new(letter, Color::DEFAULT.on(Color::DEFAULT).bold()).into()
}

/// A system: sets the [`Image`] of each entity that has a [`Pose`].
pub fn show_poses(cx: &mut Context) {
    let Some(graphics) = cx.services.get::<Graphics>() else { return };
    let Some(camera) = cx.resources.get::<Camera>() else { return };
    let pixels_per_tile = camera.scale.x * camera.pixels.x;
    for (pose, image) in cx.world.query_mut::<(&Pose, &mut Image)>() {
        let reels = &graphics.poses[pose];
        if cx.abilities.colors == ColorDepth::None {
            image.play(&reels.letter);
        } else if pixels_per_tile < MIN_PIXELS_FOR_LARGE_ART {
            image.play(&reels.small);
        } else {
            image.play(&reels.large);
        }
    }
}
