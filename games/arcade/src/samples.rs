//! The games on the menu.

use runegrid::Result;
use runegrid::prelude::*;

type Factory = fn() -> Result<Box<dyn Scene>>;

pub struct Sample {
    pub name: &'static str,
    pub genre: &'static str,
    pub about: &'static str,
    pub game: Factory,
    /// The scene that the preview shows, or `None` to show the game's first scene.
    preview_scene: Option<Factory>,
    /// How many rows at the top of the game's screen the preview leaves out.
    crop_top: i32,
    /// How many rows at the bottom of the game's screen the preview leaves out.
    crop_bottom: i32,
}

pub static SAMPLES: [Sample; 4] = [
    Sample {
        name: "Meadow Run",
        genre: "Platformer",
        about: "Three levels of beetles, bricks and lifts, made in Tiled.",
        game: || Ok(Box::new(runegrid_platformer::Platformer::new()?)),
        preview_scene: Some(|| {
            let (name, level) = runegrid_platformer::levels()?.swap_remove(0);
            Ok(Box::new(runegrid_platformer::Platformer::of_level(level, &name)))
        }),
        crop_top: 0,
        crop_bottom: 1,
    },
    Sample {
        name: "Ember Deep",
        genre: "Roguelike",
        about: "Five floors down, by torchlight, a dragon keeps the Ember.",
        game: || Ok(Box::new(runegrid_dungeon::game())),
        preview_scene: Some(|| Ok(Box::new(runegrid_dungeon::new_run()))),
        crop_top: 0,
        crop_bottom: 5,
    },
    Sample {
        name: "Flight",
        genre: "3D",
        about: "Fly through a ray-traced garden, alone or with others.",
        game: || Ok(Box::new(runegrid_flight::game(None))),
        preview_scene: Some(|| Ok(Box::new(runegrid_flight::alone()))),
        crop_top: 1,
        crop_bottom: 1,
    },
    Sample {
        name: "Gallery",
        genre: "Tour",
        about: "A page for each thing that there is to draw with, and every control.",
        game: || Ok(Box::new(runegrid_gallery::Gallery::default())),
        preview_scene: None,
        crop_top: 0,
        crop_bottom: 0,
    },
];

impl Sample {
    /// Runs the game for a moment on a screen of `size`, and returns a picture of it.
    pub fn preview(&self, size: Size, abilities: Abilities) -> Surface {
        let mut picture = Surface::new(size);
        let make_scene = self.preview_scene.unwrap_or(self.game);
        // The preview of a game that cannot be made is blank. The player is told why on choosing it.
        let Ok(scene) = make_scene() else { return picture };

        let setup = Setup {
            size: Size::new(size.width, size.height + self.crop_top + self.crop_bottom),
            abilities: Abilities { cell_size: None, touch: false, ..abilities },
            ..Setup::default()
        };
        let mut game = Harness::with(scene, setup);
        game.advance(20);
        picture.copy_from(game.screen(), Rect::at((0, self.crop_top), size), (0, 0));
        picture
    }
}
