//! A game that logs each event as a line: on standard output, or in a browser's console. `.ci/window.py` and
//! `.ci/browser_input.py` play it.

use runegrid::input::TouchPhase;
use runegrid::prelude::*;
use runegrid::{KeyEvent, MouseEvent};

/// The cell at which text is typed.
const CARET: Point = Point::new(10, 3);

/// The game under test. F2 begins and ends typing, and so does a finger on the top row. F3 locks and unlocks the pointer. F4
/// copies some text, F7 opens and closes a form, and F8 fills the display.
#[derive(Default)]
struct Logger {
    is_typing: bool,
    wants_lock: bool,
    form: Option<Form>,
}

/// A plain box and a masked one.
#[derive(Default)]
struct Form {
    name: String,
    password: String,
}

impl Logger {
    fn act_on(&mut self, event: &Event, cx: &mut Context) {
        match event {
            Event::Key(KeyEvent { key: Key::Function(number), state: KeyState::Press, .. }) => match number {
                2 => self.is_typing = !self.is_typing,
                3 => self.wants_lock = !self.wants_lock,
                4 => cx.copy("copied text"),
                7 if self.form.is_some() => self.form = None,
                7 => self.form = Some(Form::default()),
                8 => cx.window.full_screen = !cx.window.full_screen,
                _ => {}
            },
            Event::Touch(touch) if touch.phase == TouchPhase::Start && touch.position.y == 0 => {
                self.is_typing = !self.is_typing;
            }
            _ => {}
        }
    }
}

impl Scene for Logger {
    fn start(&mut self, cx: &mut Context) {
        cx.set_title("Events");
        log(&format!("Start touch={}", cx.abilities.touch));
    }

    fn update(&mut self, cx: &mut Context) {
        for event in cx.input.events().to_vec() {
            log(&describe(&event));
            self.act_on(&event, cx);
        }
        if self.is_typing {
            cx.accept_text(CARET);
        }
        if self.wants_lock {
            cx.lock_pointer();
        }
        cx.screen.print((0, CARET.y), if self.is_typing { "Typing:  " } else { "Playing  " }, Color::WHITE);
        cx.wait();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut Context) {
        let Some(form) = &mut self.form else { return };
        ui.text_box("Name", &mut form.name);
        if TextBox::new("Password", &mut form.password).mask('*').show(ui).submitted() {
            log(&format!("Form {:?} {:?}", form.name, form.password));
        }
    }
}

fn describe(event: &Event) -> String {
    match *event {
        Event::Key(KeyEvent { key, state, modifiers, physical }) => {
            let place = physical.map_or(String::new(), |physical| format!(" at {physical:?}"));
            format!("{state:?} {}{key:?}{place}", prefix(modifiers))
        }
        Event::Mouse(MouseEvent { action: MouseAction::Scroll(notches), .. }) => {
            format!("Scroll {},{}", notches.x, notches.y)
        }
        Event::Mouse(MouseEvent { action, position, modifiers, .. }) => {
            format!("Mouse {}{action:?} {},{}", prefix(modifiers), position.x, position.y)
        }
        Event::Touch(touch) => {
            format!("Touch {:?} {},{} by {}", touch.phase, touch.position.x, touch.position.y, touch.finger)
        }
        Event::Motion(pixels) => format!("Motion {},{}", pixels.x, pixels.y),
        Event::Resize(size) => format!("Resize {size}"),
        _ => format!("{event:?}"),
    }
}

/// The names of `modifiers`, each with a plus after it.
fn prefix(modifiers: Modifiers) -> String {
    let names: Vec<_> = modifiers.iter_names().map(|(name, _)| format!("{name}+")).collect();
    names.concat()
}

fn log(line: &str) {
    #[cfg(target_family = "wasm")]
    web_sys::console::log_1(&line.into());
    #[cfg(not(target_family = "wasm"))]
    println!("{line}");
}

fn main() -> runegrid::Result<()> {
    runegrid::run_with_args(Logger::default())
}
