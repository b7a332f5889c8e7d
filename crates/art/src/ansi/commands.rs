//! What each control code and escape sequence does to the screen.

use runegrid_core::Point;

use super::screen::Screen;

const BACKSPACE: u8 = 0x08;
const TAB_WIDTH: i32 = 8;
/// `CSI ? 33 h` turns iCE colours on, and `CSI ? 33 l` off.
const ICE_COLORS_MODE: u16 = 33;

pub(super) struct Interpreter {
    pub(super) screen: Screen,
    /// Whether lines end in a carriage return alone.
    pub(super) has_mac_newlines: bool,
    saved_cursor: Point,
    /// Whether the parser is inside a sequence of ANSI music. Its notes are not drawn, and `♫` ends it.
    is_in_music: bool,
}

impl Interpreter {
    pub(super) fn new(screen: Screen) -> Self {
        Self { screen, has_mac_newlines: false, saved_cursor: Point::ZERO, is_in_music: false }
    }
}

impl vte::Perform for Interpreter {
    fn print(&mut self, character: char) {
        if self.is_in_music {
            self.is_in_music = matches!(character, ' '..='~');
        } else {
            self.screen.print(character);
        }
    }

    fn execute(&mut self, control_code: u8) {
        self.is_in_music = false;
        let screen = &mut self.screen;
        let Point { x, y } = screen.cursor;
        match control_code {
            b'\n' => screen.new_line(),
            b'\r' if self.has_mac_newlines => screen.new_line(),
            b'\r' => screen.cursor.x = 0,
            b'\t' if screen.acts_as_terminal => screen.advance(TAB_WIDTH - x % TAB_WIDTH),
            b'\t' => screen.advance(TAB_WIDTH),
            BACKSPACE => screen.move_to(x - 1, y),
            _ => {}
        }
    }

    fn esc_dispatch(&mut self, intermediates: &[u8], _ignore: bool, action: u8) {
        match (intermediates, action) {
            ([], b'7') => self.saved_cursor = self.screen.cursor,
            ([], b'8') => self.screen.cursor = self.saved_cursor,
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, parameters: &vte::Params, intermediates: &[u8], _ignore: bool, action: char) {
        let screen = &mut self.screen;
        let numbers = first_numbers(parameters);
        let [first, second, ..] = numbers;

        if intermediates == b"?" && first == ICE_COLORS_MODE && matches!(action, 'h' | 'l') {
            screen.pen.has_ice_colors = action == 'h';
        }
        if !intermediates.is_empty() {
            return;
        }

        // A count or a position starts at 1, which is also its default.
        let count = i32::from(first.max(1));
        let Point { x, y } = screen.cursor;
        match action {
            'm' => screen.pen.apply_sgr(parameters),
            't' if parameters.len() == 4 => screen.pen.apply_pablodraw_color(numbers),

            'A' => screen.move_to(x, y - count),
            'B' => screen.move_to(x, y + count),
            'C' if screen.is_dos() => screen.advance(count),
            'C' => screen.move_to(x + count, y),
            'D' => screen.move_to(x - count, y),
            'E' => screen.move_to(0, y + count),
            'F' => screen.move_to(0, y - count),
            'G' => screen.move_to(count - 1, y),
            'd' => screen.move_to(x, count - 1),
            'H' | 'f' => screen.move_to(i32::from(second.max(1)) - 1, count - 1),
            's' => self.saved_cursor = screen.cursor,
            'u' => screen.cursor = self.saved_cursor,

            'J' => screen.erase_in_display(first),
            'K' => screen.erase_in_line(first),
            'X' => screen.erase_columns(x..x + count),
            'b' => screen.repeat_last_glyph(count),
            'M' | 'N' if screen.is_dos() && first == 0 => self.is_in_music = true,
            _ => {}
        }
    }
}

/// The first four numbers of a sequence, with 0 for each that it lacks.
fn first_numbers(parameters: &vte::Params) -> [u16; 4] {
    let mut numbers = [0; 4];
    for (number, parameter) in numbers.iter_mut().zip(parameters) {
        *number = parameter[0];
    }
    numbers
}
