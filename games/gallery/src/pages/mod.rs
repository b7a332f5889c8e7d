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
    pub keys: &'static str,
    pub register: fn(&mut Scenes, &str),
}

/// A page that sets its stage and then leaves the rest to behaviours, effects and scripts.
struct Staged(fn(&mut Context) -> runegrid::Result<()>);

impl Scene for Staged {
    fn start(&mut self, cx: &mut Context) {
        if let Err(error) = self.0(cx) {
            cx.fail(error);
        }
    }

    fn update(&mut self, cx: &mut Context) {
        cx.wait();
    }
}

pub const PAGES: &[Page] = &[
    Page {
        name: "Surfaces",
        about: "Shapes, fills, borders and blending",
        keys: "",
        register: |scenes, name| scenes.register(name, || Staged(surfaces::set)),
    },
    Page {
        name: "Text",
        about: "Wrapping, alignment, and a prompt to type at",
        keys: "Enter send  ↑↓ history  Drag the handle",
        register: |scenes, name| scenes.register(name, || Staged(text::set)),
    },
    Page {
        name: "Markup",
        about: "Colour and style, written into the text",
        keys: "Type to edit the last line",
        register: |scenes, name| scenes.register(name, || Staged(markup::set)),
    },
    Page {
        name: "Scenes",
        about: "Several at once, each with a life of its own",
        keys: "",
        register: scenes::register,
    },
    Page {
        name: "Stage",
        about: "A tree of surfaces, with focus and the mouse",
        keys: "Drag windows  Space next focus  Arrows move",
        register: |scenes, name| scenes.register(name, || Staged(stage::set)),
    },
    Page {
        name: "Effects",
        about: "StateStyles that change, over cells that do not",
        keys: "Click for a ripple",
        register: |scenes, name| scenes.register(name, || Staged(effects::set)),
    },
    Page {
        name: "Time",
        about: "Easing, tweens and scripts",
        keys: "",
        register: |scenes, name| scenes.register(name, || Staged(time::set)),
    },
    Page {
        name: "Sprites",
        about: "Entities on a scrolling map, and zones that notice them",
        keys: "Arrows walk",
        register: |scenes, name| scenes.register(name, || Staged(sprites::set)),
    },
    Page {
        name: "Fonts",
        about: "A font for each surface, at any pixel",
        keys: "",
        register: |scenes, name| scenes.register(name, || Staged(fonts::set)),
    },
    Page {
        name: "Art",
        about: "Pictures and letters from other tools' files",
        keys: "Space dial again  G other glyphs",
        register: |scenes, name| scenes.register(name, || Staged(art::set)),
    },
    Page {
        name: "Controls",
        about: "Buttons, switches, sliders and bars",
        keys: "Tab focus  Space press  F1 tip",
        register: |scenes, name| scenes.register(name, controls::Controls::default),
    },
    Page {
        name: "Forms",
        about: "Text with selection, undo and rules; and layout",
        keys: "^A all  ^X cut  ^V paste  ^Z undo",
        register: |scenes, name| scenes.register(name, forms::Forms::default),
    },
    Page {
        name: "Lists",
        about: "Lists, tables, logs and viewers, of any length",
        keys: "Ctrl+PgDn next tab  Space sort",
        register: |scenes, name| scenes.register(name, lists::Lists::default),
    },
    Page {
        name: "Windows",
        about: "Menus, windows and dialogs",
        keys: "Alt+Arrows move  Esc close",
        register: |scenes, name| scenes.register(name, windows::Windows::default),
    },
    Page {
        name: "Pickers",
        about: "Colours, glyphs and files",
        keys: "Tab focus  Enter choose",
        register: |scenes, name| scenes.register(name, pickers::Pickers::default),
    },
];
