//! What a GUI keeps between passes, and the passes themselves.
//!
//! A pass is one run of the author's code. It gets one input at most, so that input acts in its true order, and it
//! leaves a record of each control, by which the next input is aimed.

mod control;
mod focus;
mod gui;
mod input;
mod layers;
mod options;
mod pointer;
mod scope;
mod shape;

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use runegrid_core::{ColorDepth, Rect};

use crate::layout::Request;
pub use control::Control;
use focus::Focus;
pub use gui::{Environment, Gui, GuiHost, GuiRequests};
use input::Input;
pub(crate) use layers::Floating;
use layers::Layers;
pub use layers::Site;
use options::Options;
use pointer::Pointer;
pub use scope::Inside;
use scope::Scope;
pub use shape::{Response, Shape};

/// The pass in which it was kept, its layer, and what was kept.
type Memory = (u64, Id, Box<dyn Any>);

/// Names a control, a container or a layer from one pass to the next.
type Id = u64;

fn id_of(parts: impl Hash) -> Id {
    let mut hasher = DefaultHasher::new();
    parts.hash(&mut hasher);
    hasher.finish()
}

/// A control, as a pass left it.
#[derive(Debug)]
struct Record {
    id: Id,
    label: String,
    layer: Id,
    /// The arrows keep to a group. A control in none has its layer's id here.
    group: Id,
    /// All of it, shown or not; the part within its caption and frame; and the part that shows.
    area: Rect,
    body: Rect,
    shown: Rect,
    /// Whether the mouse stops at it.
    solid: bool,
    enabled: bool,
    focusable: bool,
    passive: bool,
    preferred: bool,
    types: bool,
    scrolls: bool,
}

/// A pop-up that is open.
#[derive(Clone, Copy, Debug)]
struct Popup {
    owner: Id,
    group: Id,
}

/// Where a scene says what its GUI has. Each call adds the next thing to the innermost container, which at first is a
/// column that fills the screen.
///
/// The methods that give the `Ui` back set an option for the next control or container alone:
///
/// ```
/// # use runegrid_ui::*;
/// # use runegrid_engine::*;
/// let mut game = Harness::with_size(with_ui(|ui, cx| {
///     ui.row(|ui| {
///         ui.enabled(false).button("Load");
///         if ui.width(10).button("Quit").clicked() {
///             cx.quit();
///         }
///     });
/// }), (20, 1));
/// assert_eq!(game.rows(), ["  Load   ›  Quit  ‹"]);
/// assert!(game.click_on("Quit").game().is_over());
/// ```
pub struct Ui {
    options: Options,
    scope: Scope,
    records: Vec<Record>,
    /// How often each id has been asked for in this pass.
    namesakes: HashMap<Id, u32>,
    /// What each container's content asked for: in the pass before, and in this one.
    plans: [HashMap<Id, Vec<Request>>; 2],
    memory: HashMap<(Id, TypeId), Memory>,
    layers: Layers,
    focus: Focus,
    pointer: Pointer,
    /// Outermost first.
    popups: Vec<Popup>,
    /// This pass's input, until it is taken.
    input: Option<Input>,
    /// Keys that the GUI presses for itself.
    echoes: Vec<runegrid_core::Key>,
    has_shortcuts: bool,
    is_closing: bool,
    /// Whether this pass has left something to be put right by another.
    again: bool,
    pass: u64,
    seconds: f64,
    colors: ColorDepth,
    hears: bool,
    clipboard: std::rc::Rc<str>,
    requests: GuiRequests,
}

impl Ui {
    fn new() -> Self {
        Self {
            options: Options::default(),
            scope: Scope::default(),
            records: Vec::new(),
            namesakes: HashMap::new(),
            plans: Default::default(),
            memory: HashMap::new(),
            layers: Layers::default(),
            focus: Focus::default(),
            pointer: Pointer::default(),
            popups: Vec::new(),
            input: None,
            echoes: Vec::new(),
            has_shortcuts: false,
            is_closing: false,
            again: false,
            pass: 0,
            seconds: 0.0,
            colors: ColorDepth::TrueColor,
            hears: true,
            clipboard: "".into(),
            requests: GuiRequests::default(),
        }
    }

    /// An id made of `parts` that nothing else has in this pass.
    fn unique(&mut self, parts: impl Hash) -> Id {
        let id = id_of(parts);
        let count = self.namesakes.entry(id).or_default();
        *count += 1;
        if *count == 1 { id } else { id_of((id, *count)) }
    }

    fn record(&self, id: Option<Id>) -> Option<&Record> {
        self.records.iter().find(|record| Some(record.id) == id)
    }
}
