//! Choosing a colour, a glyph and a file, and drawing with the first two.

use std::path::PathBuf;

use runegrid::prelude::*;

use crate::theme::{NIGHT, TEAL, form};

pub struct Pickers {
    tab: usize,
    foreground: Color,
    background: Color,
    glyph: Glyph,
    file: Option<PathBuf>,
    /// An invented list of files, so that the gallery shows nobody's real ones.
    files: Embedded,
    sketch: Surface,
}

impl Default for Pickers {
    fn default() -> Self {
        let names = [
            "art/hero.png",
            "art/tiles.png",
            "maps/caves/deep.tmx",
            "maps/meadow.tmx",
            "credits.txt",
            "title.tmx",
        ];
        let mut files = Embedded::new();
        for name in names {
            files = files.with(name, &[]);
        }
        Self {
            tab: 0,
            foreground: TEAL,
            background: NIGHT,
            glyph: '♣'.into(),
            file: None,
            files,
            sketch: Surface::new((50, 14)),
        }
    }
}

impl Scene for Pickers {
    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        const TABS: [&str; 4] = ["Colour", "Glyph", "File", "Sketch"];
        // The index is copied, so that the closure can borrow all of `self`.
        let mut tab = self.tab;
        form(ui, cx, |ui, _| {
            ui.tabs_at(Side::Left, &mut tab, &TABS, |ui, tab| match TABS[tab] {
                "Colour" => {
                    ui.color_picker("Ink", &mut self.foreground);
                }
                "Glyph" => {
                    ui.glyph_picker("Code page 437", &mut self.glyph, &[]);
                }
                "File" => self.file_tab(ui),
                _ => self.sketch_tab(ui),
            });
        });
        self.tab = tab;
    }
}

impl Pickers {
    fn file_tab(&mut self, ui: &mut Ui) {
        FilePicker::new("Open", &self.files, &mut self.file).highlight(&["tmx"]).show(ui);
        match &self.file {
            Some(file) => ui.label(format!("Chosen: {}", file.display())),
            None => ui.label("No file is chosen."),
        };
    }

    fn sketch_tab(&mut self, ui: &mut Ui) {
        ui.gap(3).row(|ui| {
            ui.color_button("Paper", &mut self.background);
            ui.glyph_button("Brush", &mut self.glyph, &[]);
        });
        ui.drawing("Sketch", self.sketch.size(), |canvas, pen| {
            if let Some(at) = pen {
                self.sketch.put(at, self.glyph, self.foreground);
            }
            canvas.fill(canvas.area(), ' ', self.foreground.on(self.background));
            canvas.blend_from(&self.sketch, self.sketch.area(), (0, 0));
        });
        ui.hint("Draw with the mouse.");
    }
}
