//! Running the loaders whose files have been saved, each with the fields of its own scene.

use std::rc::Rc;

use runegrid_core::{Align, Canvas, Color, Rect, Text};

use super::Director;
use crate::context::{Context, SceneState};

/// The most rows that one error covers.
const MAX_ERROR_ROWS: i32 = 4;

impl Director {
    pub(super) fn reload(&mut self, cx: &mut Context) {
        let reloader = Rc::clone(&cx.host.reloader);
        let due = reloader.take_due(&cx.scenes);
        if due.is_empty() {
            return;
        }
        for loader in due {
            if let Some(index) = loader.scene.and_then(|scene| cx.scenes.position_of(scene)) {
                self.swap_in(index, cx);
                reloader.run(loader, cx);
            } else {
                let mut no_scene = SceneState::default();
                cx.swap_scene(&mut no_scene);
                reloader.run(loader, cx);
                cx.swap_scene(&mut no_scene);
            }
        }
        #[cfg(feature = "sound")]
        cx.restart_replaced_sounds();
        self.return_to_front(cx);
    }
}

/// Paints the errors of files that have not been reloaded across the top of the screen. They cover at most half of it.
pub(super) fn paint_errors(errors: &[String], canvas: &mut Canvas) {
    let style = Color::WHITE.on(Color::DARK_RED);
    let width = canvas.width();
    let bottom = (canvas.height() / 2).max(1);
    let mut top = 0;
    for error in errors {
        let text = Text::new(format!("Not reloaded. {error}"), style);
        let rows = (text.wrap(width - 2).len() as i32).min(MAX_ERROR_ROWS).min(bottom - top);
        canvas.fill(Rect::new(0, top, width, rows), ' ', style);
        canvas.print_wrapped(Rect::new(1, top, width - 2, rows), text, Align::Left);
        top += rows;
    }
}
