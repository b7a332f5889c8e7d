//! The games on the menu.

use runegrid::Result;
use runegrid::prelude::*;

pub struct Sample {
    pub name: &'static str,
    pub kind: &'static str,
    pub about: &'static str,
    make: fn() -> Result<Box<dyn Scene>>,
    /// The rows of its screen, above and below, that a preview leaves out.
    chrome: [i32; 2],
}

pub static SAMPLES: [Sample; 3] = [
    Sample {
        name: "Meadow Run",
        kind: "Platformer",
        about: "Run and jump through levels made in Tiled.",
        make: || {
            Ok(Box::new(runegrid_platformer::Platformer::new(runegrid_platformer::meadow()?, "Meadow")?))
        },
        chrome: [0, 1],
    },
    Sample {
        name: "Flight",
        kind: "3D",
        about: "Fly through a garden, ray traced on the CPU with shadows and mirrors.",
        make: || Ok(Box::new(runegrid_flight::Flight::new()?)),
        chrome: [1, 1],
    },
    Sample {
        name: "Gallery",
        kind: "Tour",
        about: "A page for each thing that there is to draw with, and every control.",
        make: || Ok(Box::new(runegrid_gallery::Gallery::default())),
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
        if let Ok(game) = (self.make)() {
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
