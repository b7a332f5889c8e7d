//! The pages, in the order of the list.

mod art;
mod controls;
mod dragging;
mod effects;
mod fonts;
mod forms;
mod input;
mod lists;
mod markup;
mod pickers;
mod scenes;
mod sound;
mod sprites;
mod stage;
mod surfaces;
mod text;
mod time;
mod windows;

use runegrid::prelude::*;

use crate::actions::Keys::{self, Fixed, Of};
use crate::actions::{DIAL, NEXT_FOCUS, OTHER_GLYPHS, WALK_DOWN, WALK_LEFT, WALK_RIGHT, WALK_UP};

pub const INPUT: &str = "Input";

pub struct Page {
    pub name: &'static str,
    pub about: &'static str,
    /// Each key with its meaning.
    pub keys: &'static [(Keys, &'static str)],
    /// Whether the player can type here, and so has something to lose.
    pub takes_text: bool,
    scene: fn() -> Box<dyn Scene>,
}

pub fn register(scenes: &mut Scenes) {
    for page in PAGES {
        scenes.register(page.name, page.scene);
    }
    scenes::register_others(scenes);
}

/// A page that sets its stage, and then leaves the rest to behaviours, effects and scripts.
fn staged(set_stage: fn(&mut Context) -> runegrid::Result<()>) -> Box<dyn Scene> {
    Box::new(with_start(move |cx| {
        set_stage(cx)?;
        Ok(Context::wait)
    }))
}

pub const PAGES: &[Page] = &[
    Page {
        name: "Surfaces",
        about: "Shapes, fills, borders and blending",
        keys: &[],
        takes_text: false,
        scene: || staged(surfaces::set_stage),
    },
    Page {
        name: "Text",
        about: "Wrapping, alignment, and a prompt to type at",
        keys: &[(Fixed("Enter"), "send"), (Fixed("↑↓"), "history"), (Fixed("Drag"), "the handle")],
        takes_text: true,
        scene: || staged(text::set_stage),
    },
    Page {
        name: "Markup",
        about: "Colour and style, written into the text",
        keys: &[(Fixed("Type"), "to edit the last line")],
        takes_text: true,
        scene: || staged(markup::set_stage),
    },
    Page {
        name: scenes::NAME,
        about: "Several at once, each with a life of its own",
        keys: &[],
        takes_text: false,
        scene: || Box::new(scenes::Orrery::default()),
    },
    Page {
        name: "Stage",
        about: "A tree of surfaces, with focus and the mouse",
        keys: &[(Fixed("Drag"), "windows"), (Of(&[NEXT_FOCUS]), "next focus"), (Fixed("←↑↓→"), "move")],
        takes_text: false,
        scene: || staged(stage::set_stage),
    },
    Page {
        name: "Effects",
        about: "Looks that change, over cells that do not",
        keys: &[(Fixed("Click"), "for a ripple")],
        takes_text: false,
        scene: || staged(effects::set_stage),
    },
    Page {
        name: "Time",
        about: "Easing, tweens and scripts",
        keys: &[],
        takes_text: false,
        scene: || staged(time::set_stage),
    },
    Page {
        name: "Sprites",
        about: "Entities on a scrolling map, and zones that notice them",
        keys: &[(Of(&[WALK_LEFT, WALK_UP, WALK_DOWN, WALK_RIGHT]), "walk")],
        takes_text: false,
        scene: || staged(sprites::set_stage),
    },
    Page {
        name: "Fonts",
        about: "A font for each surface, at any pixel",
        keys: &[],
        takes_text: false,
        scene: || staged(fonts::set_stage),
    },
    Page {
        name: "Art",
        about: "Pictures and letters from other tools' files",
        keys: &[(Of(&[DIAL]), "dial again"), (Of(&[OTHER_GLYPHS]), "other glyphs")],
        takes_text: false,
        scene: || staged(art::set_stage),
    },
    Page {
        name: "Controls",
        about: "Buttons, switches, sliders and bars",
        keys: &[(Fixed("Tab"), "focus"), (Fixed("Space"), "press"), (Fixed("F1"), "tip")],
        takes_text: false,
        scene: || Box::new(controls::Controls::default()),
    },
    Page {
        name: "Forms",
        about: "Text with selection, undo and rules; and layout",
        keys: &[(Fixed("^A"), "all"), (Fixed("^X"), "cut"), (Fixed("^V"), "paste"), (Fixed("^Z"), "undo")],
        takes_text: true,
        scene: || Box::new(forms::Forms::default()),
    },
    Page {
        name: "Lists",
        about: "Lists, tables, logs and viewers, of any length",
        keys: &[(Fixed("Tab"), "focus"), (Fixed("←→"), "tab or column"), (Fixed("Space"), "sort")],
        takes_text: true,
        scene: || Box::new(lists::Lists::default()),
    },
    Page {
        name: "Windows",
        about: "Menus, windows and dialogs",
        keys: &[(Fixed("Ctrl+←↑↓→"), "move"), (Fixed("Esc"), "close")],
        takes_text: true,
        scene: || Box::new(windows::Windows::default()),
    },
    Page {
        name: "Pickers",
        about: "Colours, glyphs and files",
        keys: &[(Fixed("Tab"), "focus"), (Fixed("Enter"), "choose")],
        takes_text: true,
        scene: || Box::new(pickers::Pickers::default()),
    },
    Page {
        name: "Dragging",
        about: "Drag and drop, by mouse, finger, keys or pad",
        keys: &[(Fixed("Space"), "lift or drop"), (Fixed("Tab"), "carry"), (Fixed("↑↓"), "row")],
        takes_text: false,
        scene: || Box::new(dragging::Dragging::default()),
    },
    Page {
        name: INPUT,
        about: "Held keys, chords, the keypad, the mouse and a gamepad",
        keys: &[(Fixed("Drag"), "the stars. In a window, a click locks the pointer")],
        takes_text: false,
        scene: || Box::new(input::Devices::default()),
    },
    Page {
        name: "Sound",
        about: "A synthesiser for effects, and the volumes",
        keys: &[(Fixed("Tab"), "focus"), (Fixed("←→"), "adjust"), (Fixed("P"), "play"), (Fixed("C"), "copy")],
        takes_text: false,
        scene: || Box::new(sound::Synthesiser::default()),
    },
];
