//! The games on the menu.

use runegrid::Result;
use runegrid::prelude::*;

type Maker = fn() -> Result<Box<dyn Scene>>;

pub struct Sample {
    pub name: &'static str,
    pub kind: &'static str,
    pub about: &'static str,
    make: Maker,
    /// What its preview shows, if not the game as it starts.
    scenery: Option<Maker>,
    /// The rows of its screen, above and below, that a preview leaves out.
    chrome: [i32; 2],
}

pub static SAMPLES: [Sample; 4] = [
    Sample {
        name: "Meadow Run",
        kind: "Platformer",
        about: "Three levels of beetles, bricks and lifts, made in Tiled.",
        make: || Ok(Box::new(runegrid_platformer::Platformer::new()?)),
        scenery: Some(|| {
            let (name, level) = runegrid_platformer::levels()?.swap_remove(0);
            Ok(Box::new(runegrid_platformer::Platformer::of_level(level, &name)))
        }),
        chrome: [0, 1],
    },
    Sample {
        name: "Ember Deep",
        kind: "Roguelike",
        about: "Five floors down, by torchlight, a dragon keeps the Ember.",
        make: || Ok(Box::new(runegrid_dungeon::game())),
        scenery: Some(|| Ok(Box::new(runegrid_dungeon::new_run()))),
        chrome: [0, 5],
    },
    Sample {
        name: "Flight",
        kind: "3D",
        about: "Fly through a ray-traced garden, alone or with others.",
        make: || Ok(Box::new(runegrid_flight::game(None))),
        scenery: Some(|| Ok(Box::new(runegrid_flight::alone()))),
        chrome: [1, 1],
    },
    Sample {
        name: "Gallery",
        kind: "Tour",
        about: "A page for each thing that there is to draw with, and every control.",
        make: || Ok(Box::new(runegrid_gallery::Gallery::default())),
        scenery: None,
        chrome: [0, 0],
    },
];

impl Sample {
    /// The game; or, if it cannot be made, a scene that ends with the reason.
    pub fn scene(&self) -> Box<dyn Scene> {
        (self.make)().unwrap_or_else(|error| Box::new(move |cx: &mut Context| cx.fail(error.to_string())))
    }

    /// The game's own first moments, on a screen of `size`.
    pub fn preview(&self, size: Size, abilities: Abilities) -> Surface {
        let ([above, below], mut picture) = (self.chrome, Surface::new(size));
        if let Ok(game) = self.scenery.unwrap_or(self.make)() {
            let setup = Setup {
                size: Size::new(size.width, size.height + above + below),
                abilities: Abilities { cell_size: None, ..abilities },
                ..Setup::default()
            };
            picture.copy_from(
                Harness::with(game, setup).advance(20).screen(),
                Rect::at((0, above), size),
                (0, 0),
            );
        }
        picture
    }
}
