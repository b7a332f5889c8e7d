//! Choosing a colour, a glyph and a file, and drawing with the first two.

use std::path::PathBuf;

use runegrid::prelude::*;

use crate::theme::*;

pub struct Pickers {
    tab: usize,
    ink: Color,
    paper: Color,
    glyph: Glyph,
    file: Option<PathBuf>,
    /// Made up, so that the gallery shows nobody's real files.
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
        let files = names.into_iter().fold(Embedded::new(), |files, name| files.with(name, &[]));
        Self {
            tab: 0,
            ink: TEAL,
            paper: NIGHT,
            glyph: '♣'.into(),
            file: None,
            files,
            sketch: Surface::new((50, 14)),
        }
    }
}

impl Scene for Pickers {
    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        form(ui, cx, |ui, _| {
            ui.tabs_at(
                Side::Left,
                &mut self.tab,
                &["Colour", "Glyph", "File", "Sketch"],
                |ui, tab| match tab {
                    0 => _ = ui.color_picker("Ink", &mut self.ink),
                    1 => _ = ui.glyph_picker("Code page 437", &mut self.glyph, &[]),
                    2 => {
                        FilePicker::new("Open", &self.files, &mut self.file).highlight(&["tmx"]).show(ui);
                        ui.label(self.file.as_ref().map_or("No file is chosen.".into(), |file| {
                            format!("Chosen: {}", file.display())
                        }));
                    }
                    _ => {
                        ui.gap(3).row(|ui| {
                            (
                                ui.color_button("Paper", &mut self.paper),
                                ui.glyph_button("Brush", &mut self.glyph, &[]),
                            )
                        });
                        ui.drawing("Sketch", self.sketch.size(), |canvas, pen| {
                            pen.into_iter().for_each(|at| self.sketch.put(at, self.glyph, self.ink));
                            canvas.fill(canvas.area(), ' ', self.ink.on(self.paper));
                            canvas.blend_from(&self.sketch, self.sketch.area(), (0, 0));
                        });
                        ui.hint("Draw with the mouse.");
                    }
                },
            );
        });
    }
}
