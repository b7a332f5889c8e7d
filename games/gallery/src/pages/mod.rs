//! The pages, in the order of the list.

mod art;
mod controls;
mod effects;
mod fonts;
mod forms;
mod lists;
mod markup;
mod pickers;
mod scenes;
mod sprites;
mod stage;
mod surfaces;
mod text;
mod time;
mod windows;

use runegrid::prelude::*;

pub struct Page {
    pub name: &'static str,
    pub about: &'static str,
    /// Each key with its meaning.
    pub keys: &'static [(&'static str, &'static str)],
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
        scene: || staged(surfaces::set_stage),
    },
    Page {
        name: "Text",
        about: "Wrapping, alignment, and a prompt to type at",
        keys: &[("Enter", "send"), ("↑↓", "history"), ("Drag", "the handle")],
        scene: || staged(text::set_stage),
    },
    Page {
        name: "Markup",
        about: "Colour and style, written into the text",
        keys: &[("Type", "to edit the last line")],
        scene: || staged(markup::set_stage),
    },
    Page {
        name: scenes::NAME,
        about: "Several at once, each with a life of its own",
        keys: &[],
        scene: || Box::new(scenes::Orrery::default()),
    },
    Page {
        name: "Stage",
        about: "A tree of surfaces, with focus and the mouse",
        keys: &[("Drag", "windows"), ("Space", "next focus"), ("Arrows", "move")],
        scene: || staged(stage::set_stage),
    },
    Page {
        name: "Effects",
        about: "Looks that change, over cells that do not",
        keys: &[("Click", "for a ripple")],
        scene: || staged(effects::set_stage),
    },
    Page { name: "Time", about: "Easing, tweens and scripts", keys: &[], scene: || staged(time::set_stage) },
    Page {
        name: "Sprites",
        about: "Entities on a scrolling map, and zones that notice them",
        keys: &[("Arrows", "walk")],
        scene: || staged(sprites::set_stage),
    },
    Page {
        name: "Fonts",
        about: "A font for each surface, at any pixel",
        keys: &[],
        scene: || staged(fonts::set_stage),
    },
    Page {
        name: "Art",
        about: "Pictures and letters from other tools' files",
        keys: &[("Space", "dial again"), ("G", "other glyphs")],
        scene: || staged(art::set_stage),
    },
    Page {
        name: "Controls",
        about: "Buttons, switches, sliders and bars",
        keys: &[("Tab", "focus"), ("Space", "press"), ("F1", "tip")],
        scene: || Box::new(controls::Controls::default()),
    },
    Page {
        name: "Forms",
        about: "Text with selection, undo and rules; and layout",
        keys: &[("^A", "all"), ("^X", "cut"), ("^V", "paste"), ("^Z", "undo")],
        scene: || Box::new(forms::Forms::default()),
    },
    Page {
        name: "Lists",
        about: "Lists, tables, logs and viewers, of any length",
        keys: &[("Ctrl+PgDn", "next tab"), ("Space", "sort")],
        scene: || Box::new(lists::Lists::default()),
    },
    Page {
        name: "Windows",
        about: "Menus, windows and dialogs",
        keys: &[("Alt+Arrows", "move"), ("Esc", "close")],
        scene: || Box::new(windows::Windows::default()),
    },
    Page {
        name: "Pickers",
        about: "Colours, glyphs and files",
        keys: &[("Tab", "focus"), ("Enter", "choose")],
        scene: || Box::new(pickers::Pickers::default()),
    },
];
