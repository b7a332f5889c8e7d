//! What a GUI keeps between passes, and the passes themselves.
//!
//! A pass is one run of the game's GUI code. It gets one input at most, so that input acts in its true order, and it leaves
//! a record of each control, which is used to route the next input.

mod control;
mod drag;
mod focus;
mod gui;
mod host;
mod input;
mod layers;
mod navigation;
mod note;
mod options;
mod pointer;
mod popups;
mod response;
mod scope;
mod shape;
mod shortcuts;

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use runegrid_core::{Chord, ColorDepth, Key, Rect};

use crate::layout::LayoutRequest;
pub use control::{Control, Inside};
use drag::Drag;
pub use drag::Dropped;
use focus::Focus;
pub use gui::Gui;
pub use host::{GuiEnvironment, GuiHost, GuiRequests, OfferedEvent, Site, SiteArea, SiteHit, SiteKey};
use input::Input;
pub(crate) use layers::LayerKind;
use layers::Layers;
use note::Note;
use options::Options;
use pointer::Pointer;
use popups::Popup;
pub use response::Response;
use scope::Scope;
pub use shape::Shape;
use shortcuts::{Specificity, WantedChord};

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
    /// The arrow keys keep the focus within a group. A control in no group has its layer's id here.
    group: Id,
    /// The control's whole area, including any part that is clipped.
    area: Rect,
    /// The part within its caption and frame.
    body: Rect,
    /// The part that is not clipped or scrolled away.
    visible: Rect,
    blocks_mouse: bool,
    is_enabled: bool,
    is_focusable: bool,
    is_passive: bool,
    is_default_focus: bool,
    is_text_input: bool,
    /// Whether a click on the control leaves the focus where it is.
    leaves_focus: bool,
    wants_wheel: bool,
    is_drag_source: bool,
    /// Whether the control accepts the thing that is being dragged.
    accepts_drop: bool,
    pointed_row: Option<PointedRow>,
}

/// The row of a control that would be picked up, or dropped on.
#[derive(Clone, Copy, Debug)]
struct PointedRow {
    index: usize,
    /// The row's cells on the site.
    area: Rect,
}

impl Record {
    fn row(&self) -> Option<usize> {
        Some(self.pointed_row?.index)
    }

    /// The cells that show of the control itself, without its caption or frame.
    fn visible_body(&self) -> Rect {
        self.body.intersection(self.visible)
    }
}

/// A value that a control [keeps](Control::keep) from one pass to the next.
struct Kept {
    value: Box<dyn Any>,
    /// The pass in which it was last kept.
    pass: u64,
    /// The control's layer. The value is dropped when that layer closes.
    layer: Id,
}

/// The builder with which a scene describes its GUI. Each call adds a control to the innermost container, which at first is
/// a column that fills the screen.
///
/// A scene gets one in `Scene::ui`, and `with_ui` makes a scene of a closure. The values that the controls edit are the
/// scene's own. The GUI keeps only the focus, carets, scrolling and the places of windows.
///
/// | Methods | Examples |
/// |---|---|
/// | Controls, which give a [`Response`] | [`label`](Self::label), [`button`](Self::button), [`text_box`](Self::text_box), [`slider`](Self::slider), [`list`](Self::list) |
/// | Containers, which take a closure | [`row`](Self::row), [`column`](Self::column), [`grid`](Self::grid), [`panel`](Self::panel), [`window`](Self::window) |
/// | Options for the next control or container alone, which give the `Ui` back | [`width`](Self::width), [`align`](Self::align), [`enabled`](Self::enabled), [`tooltip`](Self::tooltip) |
///
/// ```
/// use runegrid::prelude::*;
///
/// let menu = with_ui(|ui, cx| {
///     ui.row(|ui| {
///         ui.enabled(false).button("Load");
///         if ui.width(10).button("Quit").clicked() {
///             cx.quit();
///         }
///     });
/// });
/// let mut game = Harness::with_size(menu, (20, 1));
/// assert_eq!(game.rows(), ["  Load   ›  Quit  ‹"]);
///
/// game.click_on("Quit");
/// assert!(game.game().is_over());
/// ```
///
/// # Traps
///
/// - The scene's `ui` runs several times a tick: once for each key or click, and again until the layout settles. Each click
///   is reported once, so act on responses there, and do all counting and moving in `update`.
/// - `cx.input` reports nothing inside `ui`. Use [`shortcut`](Self::shortcut) to check for a key.
/// - One control always has the focus, and takes keys such as Space and the arrows. Over a running game, make the
///   controls [`passive`](Self::passive).
/// - A control is known by its label. One whose label changes needs an [`id`](Self::id), or it loses its state.
pub struct Ui {
    /// The options for the next control.
    options: Options,
    /// The innermost container.
    scope: Scope,
    records: Vec<Record>,
    /// How often each id has been asked for in this pass.
    id_counts: HashMap<Id, u32>,
    /// The layout requests of each container's children in this pass.
    layout_requests: HashMap<Id, Vec<LayoutRequest>>,
    /// The layout requests of the previous pass, which decide where each container's children go in this one.
    previous_layout_requests: HashMap<Id, Vec<LayoutRequest>>,
    /// The values that controls keep between passes, keyed by control and type.
    kept: HashMap<(Id, TypeId), Kept>,
    layers: Layers,
    focus: Focus,
    pointer: Pointer,
    drag: Option<Drag>,
    note: Option<Note>,
    /// The open pop-ups, outermost first.
    popups: Vec<Popup>,
    /// This pass's input, until it is taken.
    input: Option<Input>,
    /// Synthetic key presses, which are handled after the player's key.
    queued_keys: Vec<Key>,
    /// The keys that controls have pressed in this pass, which the host is to offer to the GUIs and the game.
    pressed_keys: Vec<Chord>,
    has_shortcuts: bool,
    /// The chords that this pass has asked for.
    wanted_chords: Vec<WantedChord>,
    /// How closely the best of the wanted chords describes the key that is being offered.
    best_match: Specificity,
    /// Whether [`close`](Self::close) has been called in the window that is being shown.
    is_close_requested: bool,
    /// Whether something changed during this pass, so that another is needed.
    needs_another_pass: bool,
    /// The number of this pass.
    pass: u64,
    /// The game's clock.
    seconds: f64,
    colors: ColorDepth,
    receives_input: bool,
    /// Whether the player is working the GUI with a gamepad.
    uses_pad: bool,
    clipboard: Rc<str>,
    host_requests: GuiRequests,
}

impl Ui {
    fn new() -> Self {
        Self {
            options: Options::default(),
            scope: Scope::default(),
            records: Vec::new(),
            id_counts: HashMap::new(),
            layout_requests: HashMap::new(),
            previous_layout_requests: HashMap::new(),
            kept: HashMap::new(),
            layers: Layers::default(),
            focus: Focus::default(),
            pointer: Pointer::default(),
            drag: None,
            note: None,
            popups: Vec::new(),
            input: None,
            queued_keys: Vec::new(),
            pressed_keys: Vec::new(),
            has_shortcuts: false,
            wanted_chords: Vec::new(),
            best_match: Specificity::default(),
            is_close_requested: false,
            needs_another_pass: false,
            pass: 0,
            seconds: 0.0,
            colors: ColorDepth::TrueColor,
            receives_input: true,
            uses_pad: false,
            clipboard: "".into(),
            host_requests: GuiRequests::default(),
        }
    }

    /// An id made of `parts` that nothing else has in this pass.
    fn unique_id(&mut self, parts: impl Hash) -> Id {
        let id = id_of(parts);
        let count = self.id_counts.entry(id).or_default();
        *count += 1;
        if *count == 1 { id } else { id_of((id, *count)) }
    }

    fn record(&self, id: Id) -> Option<&Record> {
        self.records.iter().find(|record| record.id == id)
    }

    /// The search starts at the end, since the control has usually just been added.
    fn record_mut(&mut self, id: Id) -> Option<&mut Record> {
        self.records.iter_mut().rfind(|record| record.id == id)
    }

    fn records_in(&self, layer: Id) -> impl Iterator<Item = &Record> {
        self.records.iter().filter(move |record| record.layer == layer)
    }
}
