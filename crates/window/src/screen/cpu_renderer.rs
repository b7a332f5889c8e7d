//! Painting frames on the CPU, and keeping a window's buffers up to date with them.

use runegrid_core::{Rect, Size};
use runegrid_raster::{Composer, CpuPainter};

use super::stretch::{Layout, Stretcher};

/// The pixels of a window, as softbuffer lends them.
pub struct WindowBuffer<'a> {
    /// Row by row, each as `0x00RRGGBB`.
    pub pixels: &'a mut [u32],
    /// The size of the window.
    pub size: Size,
    /// How many showings ago these pixels were written, or 0 if what they hold is not known.
    pub age: u8,
}

/// Draws frames on the CPU, and writes to a window's buffer only the rows that it lacks.
#[derive(Default)]
pub struct CpuRenderer {
    painter: CpuPainter,
    stretcher: Stretcher,
    /// For each row of the picture, how many showings in a row have had it as it is now.
    row_ages: Vec<u8>,
    /// How many showings in a row have had the stretcher's layout.
    layout_age: u8,
}

impl CpuRenderer {
    /// Paints the last frame of `composer`, off screen.
    pub fn draw(&mut self, composer: &Composer) {
        self.painter.paint(composer);
        self.row_ages.resize(self.painter.picture().size().height as usize, 0);
        for area in self.painter.changed_areas() {
            self.row_ages[area.y as usize..area.bottom() as usize].fill(0);
        }
    }

    /// Makes `buffer` black, with the last frame stretched over its `area`.
    pub fn show(&mut self, buffer: WindowBuffer, area: Rect) {
        let WindowBuffer { pixels, size, age } = buffer;
        let picture = self.painter.picture();
        let layout = Layout { picture: picture.size(), window: size, area };
        if layout != self.stretcher.layout() {
            self.stretcher = Stretcher::new(layout);
            self.layout_age = 0;
        }

        let has_same_layout = age != 0 && age <= self.layout_age;
        if has_same_layout {
            self.stretcher.stretch(picture, pixels, |y| self.row_ages[y] < age);
        } else {
            self.stretcher.clear_margins(pixels);
            self.stretcher.stretch(picture, pixels, |_| true);
        }

        self.layout_age = self.layout_age.saturating_add(1);
        for row_age in &mut self.row_ages {
            *row_age = row_age.saturating_add(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use runegrid_core::{Color, Random, Surface};
    use runegrid_raster::{Frame, LayerId, Placement};

    use super::*;

    const GRID: Size = Size::new(4, 12);
    const WINDOW: Size = Size::new(40, 200);
    /// The grid at its own size, and shrunk.
    const AREAS: [Rect; 2] = [Rect::new(4, 4, 32, 192), Rect::new(8, 30, 23, 139)];

    fn shown_afresh(composer: &Composer, area: Rect) -> Vec<u32> {
        let mut pixels = vec![0; WINDOW.area() as usize];
        let mut renderer = CpuRenderer::default();
        renderer.draw(composer);
        renderer.show(WindowBuffer { pixels: &mut pixels, size: WINDOW, age: 0 }, area);
        pixels
    }

    #[test]
    fn buffers_that_take_turns_each_show_the_whole_of_the_last_frame() {
        for buffer_count in 1..=3 {
            let mut buffers = vec![vec![0xdead; WINDOW.area() as usize]; buffer_count];
            let mut random = Random::new(1);
            let mut cells = Surface::new(GRID);
            let mut frame = Frame::default();
            let mut composer = Composer::default();
            let mut renderer = CpuRenderer::default();

            for showing in 0..40 {
                // A window may draw more than one frame before it is asked to show any.
                for _ in 0..=showing % 2 {
                    let at = (random.range(0..GRID.width), random.range(0..GRID.height));
                    cells.put(at, '█', Color::hex(random.bits() as u32));
                    frame.begin(GRID);
                    frame.add_cells(
                        LayerId { group: 0, index: 0 },
                        Placement::default(),
                        &cells,
                        cells.area(),
                    );
                    composer.compose(&frame, 1);
                    renderer.draw(&composer);
                }

                let area = AREAS[showing / 10 % AREAS.len()];
                let pixels = &mut buffers[showing % buffer_count];
                let age = if showing < buffer_count { 0 } else { buffer_count as u8 };
                renderer.show(WindowBuffer { pixels, size: WINDOW, age }, area);
                assert_eq!(
                    *pixels,
                    shown_afresh(&composer, area),
                    "showing {showing} of {buffer_count} buffers"
                );
            }
        }
    }
}
