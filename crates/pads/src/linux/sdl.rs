//! The settings of SDL that players and Steam put in the environment: mappings for odd pads, and pads to leave alone.

use std::env;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use evdev::{AbsInfo, AbsoluteAxisCode, KeyCode};
use runegrid_core::text::Printable;
use runegrid_core::{Pad, PadAxis};

use super::binding::{Binding, Source, Span, Target};
use super::description::{Description, Id, Snapshot};

/// The community's whole database has 0.6 MB.
const MAX_FILE_BYTES: u64 = 8 << 20;
/// The pad that Steam Input shows a game, in place of the real ones that it tells the game to ignore.
const STEAM_VIRTUAL_PAD: Model = Model { vendor: 0x28de, product: 0x11ff };

#[derive(Default)]
pub(super) struct SdlConfig {
    /// A mapping a line: `GUID,name,a:b0,leftx:a0,dpup:h0.1,…`.
    pub(super) mappings: String,
    /// Models that are not opened: `0x054c/0x0ce6,0x045e/0x028e`.
    pub(super) ignored: String,
    /// If this lists any models, only they are opened.
    pub(super) allowed: String,
}

#[derive(Clone, Copy, PartialEq)]
struct Model {
    vendor: u16,
    product: u16,
}

impl SdlConfig {
    pub(super) fn from_environment() -> Self {
        let variable = |name| env::var_os(name).unwrap_or_default().to_string_lossy().into_owned();
        let mut mappings = String::new();
        if let Some(path) = env::var_os("SDL_GAMECONTROLLERCONFIG_FILE")
            && !path.is_empty()
        {
            match read_mappings(path.as_ref()) {
                Ok(text) => mappings = text + "\n",
                Err(error) => {
                    log::warn!(target: "pads", "{} cannot be read: {error}", Printable(path.display()));
                }
            }
        }
        mappings += &variable("SDL_GAMECONTROLLERCONFIG");
        Self {
            mappings,
            ignored: variable("SDL_GAMECONTROLLER_IGNORE_DEVICES"),
            allowed: variable("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT"),
        }
    }

    pub(super) fn ignores(&self, id: Id) -> bool {
        let model = Model { vendor: id.vendor, product: id.product };
        let allowed = parse_models(&self.allowed);
        if allowed.is_empty() {
            parse_models(&self.ignored).contains(&model)
        } else {
            !allowed.contains(&model) && model != STEAM_VIRTUAL_PAD
        }
    }

    /// The bindings of the last mapping that is for this pad, if there is one.
    pub(super) fn bindings(&self, pad: &Description, snapshot: &Snapshot) -> Option<Vec<Binding>> {
        let line = self.mappings.lines().rfind(|line| is_for(line, pad.id))?;
        let numbering = Numbering::new(pad, snapshot);
        let mut bindings = Vec::new();
        for field in line.split(',').skip(2) {
            let Some((name, control)) = field.trim().split_once(':') else { continue };
            // The others are settings, and buttons that have no standard name, such as `guide`.
            let Some(target) = parse_target(name) else { continue };
            match numbering.source(control) {
                Some(source) => bindings.push(Binding { source, target }),
                None if control.is_empty() => {}
                None => {
                    let name = Printable(&pad.name);
                    log::warn!(target: "pads", "the mapping of {name} has `{}`, which it lacks", Printable(field));
                }
            }
        }
        if bindings.is_empty() { None } else { Some(bindings) }
    }
}

pub(super) fn read_mappings(path: &Path) -> io::Result<String> {
    // A pipe would block.
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() || metadata.len() > MAX_FILE_BYTES {
        return Err(io::Error::other(format!("it is not a file of at most {} MB", MAX_FILE_BYTES >> 20)));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    Ok(text.into_owned())
}

fn parse_models(list: &str) -> Vec<Model> {
    let number = |text: &str| u16::from_str_radix(text.trim().strip_prefix("0x")?, 16).ok();
    let model = |entry: &str| {
        let (vendor, product) = entry.split_once('/')?;
        Some(Model { vendor: number(vendor)?, product: number(product)? })
    };
    list.split(',').filter_map(model).collect()
}

/// Whether a line is a mapping for this pad on Linux. Another version of a pad often has another driver, and so other numbers,
/// but the version 0 stands for any.
fn is_for(line: &str, pad: Id) -> bool {
    let mut fields = line.split(',').map(str::trim);
    let Some(id) = fields.next().and_then(parse_guid) else { return false };
    if id != pad && id != (Id { version: 0, ..pad }) {
        return false;
    }
    fields.all(|field| match field.split_once(':') {
        Some(("platform", platform)) => platform == "Linux",
        // Such a mapping goes by the letters on Nintendo's buttons, and has a twin that goes by their places.
        Some(("hint", hint)) => !hint.starts_with("SDL_GAMECONTROLLER_USE_BUTTON_LABELS"),
        _ => true,
    })
}

/// Reads eight little-endian words: the bus, a checksum of the name, the vendor, 0, the product, 0, the version and the driver.
fn parse_guid(text: &str) -> Option<Id> {
    let word = |index: usize| {
        let digits = text.get(index * 4..index * 4 + 4)?;
        Some(u16::from_str_radix(digits, 16).ok()?.swap_bytes())
    };
    // SDL's own drivers number the controls differently from evdev, which is the driver 0.
    if text.len() != 32 || word(7)? != 0 {
        return None;
    }
    Some(Id { bus: word(0)?, vendor: word(2)?, product: word(4)?, version: word(6)? })
}

/// Takes the `+` or `-` off the front of a name.
fn split_span(text: &str) -> (Span, &str) {
    match text.split_at_checked(1) {
        Some(("+", rest)) => (Span::Positive, rest),
        Some(("-", rest)) => (Span::Negative, rest),
        _ => (Span::Whole, text),
    }
}

fn parse_target(text: &str) -> Option<Target> {
    let (span, name) = split_span(text);
    Some(match name {
        "a" => Target::Button(Pad::South),
        "b" => Target::Button(Pad::East),
        "x" => Target::Button(Pad::West),
        "y" => Target::Button(Pad::North),
        "dpup" => Target::Button(Pad::Up),
        "dpdown" => Target::Button(Pad::Down),
        "dpleft" => Target::Button(Pad::Left),
        "dpright" => Target::Button(Pad::Right),
        "leftshoulder" => Target::Button(Pad::LeftBumper),
        "rightshoulder" => Target::Button(Pad::RightBumper),
        "back" => Target::Button(Pad::Select),
        "start" => Target::Button(Pad::Start),
        "leftstick" => Target::Button(Pad::LeftStick),
        "rightstick" => Target::Button(Pad::RightStick),
        "leftx" => Target::Axis(PadAxis::LeftX, span),
        "lefty" => Target::Axis(PadAxis::LeftY, span),
        "rightx" => Target::Axis(PadAxis::RightX, span),
        "righty" => Target::Axis(PadAxis::RightY, span),
        "lefttrigger" => Target::Axis(PadAxis::LeftTrigger, Span::Positive),
        "righttrigger" => Target::Axis(PadAxis::RightTrigger, Span::Positive),
        _ => return None,
    })
}

/// The controls of a device, in the order in which SDL numbers them.
struct Numbering {
    buttons: Vec<KeyCode>,
    axes: Vec<AbsoluteAxisCode>,
    hats: Vec<Hat>,
}

#[derive(Clone, Copy)]
struct Hat {
    x: AbsoluteAxisCode,
    y: AbsoluteAxisCode,
}

impl Numbering {
    fn new(pad: &Description, snapshot: &Snapshot) -> Self {
        let mut buttons: Vec<KeyCode> = pad.keys.range(KeyCode::BTN_TRIGGER..).copied().collect();
        buttons.extend(pad.keys.range(..KeyCode::BTN_TRIGGER));

        let mut axes: Vec<AbsoluteAxisCode> = pad.axes.iter().copied().collect();
        axes.sort_by_key(|axis| axis.0);
        let mut hats = Vec::new();
        for code in (AbsoluteAxisCode::ABS_HAT0X.0..=AbsoluteAxisCode::ABS_HAT3X.0).step_by(2) {
            let hat = Hat { x: AbsoluteAxisCode(code), y: AbsoluteAxisCode(code + 1) };
            if hat.is_digital(snapshot) {
                hats.push(hat);
                axes.retain(|&axis| axis != hat.x && axis != hat.y);
            }
        }
        Self { buttons, axes, hats }
    }

    /// Reads `b3`, `a2`, `+a2`, `a2~` or `h0.4`.
    fn source(&self, text: &str) -> Option<Source> {
        let (span, text) = split_span(text);
        let index = |digits: &str| digits.parse::<usize>().ok();
        match text.split_at_checked(1)? {
            ("b", number) => Some(Source::Key(*self.buttons.get(index(number)?)?)),
            ("a", number) => match number.strip_suffix('~') {
                Some(number) => Some(Source::InvertedAxis(*self.axes.get(index(number)?)?, span)),
                None => Some(Source::Axis(*self.axes.get(index(number)?)?, span)),
            },
            ("h", rest) => {
                let (number, direction) = rest.split_once('.')?;
                self.hats.get(index(number)?)?.source(direction)
            }
            _ => None,
        }
    }
}

impl Hat {
    /// Some drivers use a hat's codes for analogue controls, which SDL then counts among the axes.
    fn is_digital(self, snapshot: &Snapshot) -> bool {
        let axes: Vec<&AbsInfo> =
            [self.x, self.y].iter().filter_map(|axis| snapshot.axes.get(axis)).collect();
        let has_three_values = axes.iter().all(|axis| axis.minimum() == -1 && axis.maximum() == 1);
        let is_exact = axes.iter().all(|axis| axis.fuzz() == 0 && axis.flat() == 0 && axis.resolution() == 0);
        !axes.is_empty() && (has_three_values || is_exact)
    }

    fn source(self, direction: &str) -> Option<Source> {
        match direction {
            "1" => Some(Source::Axis(self.y, Span::Negative)),
            "2" => Some(Source::Axis(self.x, Span::Positive)),
            "4" => Some(Source::Axis(self.y, Span::Positive)),
            "8" => Some(Source::Axis(self.x, Span::Negative)),
            _ => None,
        }
    }
}
