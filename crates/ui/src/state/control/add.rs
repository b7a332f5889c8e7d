//! Adding a control: its id, its place, its state, and its caption or frame.

use std::rc::Rc;

use runegrid_core::{ColorDepth, Rect, Style, text};

use super::Control;
use crate::axis::PerAxis;
use crate::layout::{LayoutRequest, Slot};
use crate::state::options::Options;
use crate::state::response::Response;
use crate::state::shape::{Decoration, Shape};
use crate::state::{Id, Record, Ui};
use crate::theme::State;

/// The columns between a caption and its control.
const CAPTION_GAP: i32 = 2;

impl Ui {
    /// Adds a [`Control`] of any kind, with the options that have been set. The built-in controls are made with this too.
    pub fn control(&mut self, mut shape: Shape) -> Control<'_> {
        let mut options = std::mem::take(&mut self.options);
        let id = match options.id {
            Some(id) => self.unique_id((self.scope.namespace, id)),
            None => self.unique_id((self.scope.namespace, shape.label)),
        };
        if options.is_plain || (shape.decoration == Decoration::Caption && shape.label.is_empty()) {
            shape.decoration = Decoration::None;
        }

        let slot = self.scope.next_slot(id);
        let request = self.layout_request(id, &shape, &options);
        self.scope.requests.push(request);

        options.align.x = options.align.x.or(self.scope.align);
        options.is_passive |= self.scope.is_passive;
        options.is_disabled |= !self.scope.is_enabled;
        let record = self.new_record(id, &shape, &options, slot);
        let state = self.state_of(&record);
        if options.takes_focus && record.is_focusable {
            self.focus.requested = Some(id);
        }
        if state.focused {
            self.focus.area = Some(record.area);
        }
        let response = Response {
            id,
            hovered: state.mouse_over,
            focused: state.focused,
            area: record.body,
            ..Response::default()
        };
        self.records.push(record);

        let theme = options.theme.take().unwrap_or_else(|| Rc::clone(&self.scope.theme));
        let tooltip = options.tooltip.take();
        let mut control = Control {
            record_index: self.records.len() - 1,
            request_index: self.scope.requests.len() - 1,
            ui: self,
            id,
            options,
            theme,
            state,
            has_focus_within: state.focused,
            response,
            frame_width: frame_width(&shape),
        };
        control.request_size(shape.tracks);
        control.note_clicks();
        control.decorate(&shape, slot);
        if let Some(text) = tooltip {
            control.offer_tooltip(&text);
        }
        control
    }

    fn layout_request(&self, id: Id, shape: &Shape, options: &Options) -> LayoutRequest {
        let is_in_flow = options.at.is_none();
        let mut align = options.align;
        if is_in_flow {
            align.x = align.x.or(self.scope.align);
        }
        let fills = PerAxis::from_fn(|axis| {
            shape.fills && is_in_flow && align[axis].is_none() && options.lengths[axis].is_none()
        });
        let caption_width = match shape.decoration {
            Decoration::Caption => text::width(shape.label).saturating_add(CAPTION_GAP),
            Decoration::None | Decoration::Frame => 0,
        };
        LayoutRequest {
            id,
            tracks: shape.tracks,
            align: align.map(Option::unwrap_or_default),
            fills,
            caption_width,
            at: options.at,
        }
    }

    fn new_record(&self, id: Id, shape: &Shape, options: &Options, slot: Slot) -> Record {
        let area = slot.area;
        let beside_caption = Rect {
            x: area.x.saturating_add(slot.caption_width),
            width: area.width - slot.caption_width,
            ..area
        };
        let is_enabled = !options.is_disabled;
        Record {
            id,
            label: shape.label.to_owned(),
            layer: self.layer().id,
            group: self.scope.group,
            area,
            body: beside_caption.inset(frame_width(shape)),
            visible: area.intersection(self.scope.clip),
            blocks_mouse: shape.blocks_mouse || options.tooltip.is_some(),
            is_enabled,
            is_focusable: shape.is_focusable && is_enabled,
            is_passive: options.is_passive,
            is_default_focus: options.is_default_focus,
            is_text_input: shape.is_text_input,
            leaves_focus: shape.leaves_focus,
            wants_wheel: false,
            is_drag_source: false,
            accepts_drop: false,
            pointed_row: None,
        }
    }

    fn state_of(&self, record: &Record) -> State {
        let mouse_over = self.receives_input && self.pointer.hovered == Some(record.id);
        State {
            disabled: !record.is_enabled,
            mouse_down: mouse_over && self.pointer.grab.is_some_and(|grab| grab.control == record.id),
            mouse_over,
            focused: self.receives_input && record.is_enabled && self.focus.current == Some(record.id),
            selected: false,
        }
    }
}

fn frame_width(shape: &Shape) -> i32 {
    match shape.decoration {
        Decoration::Frame => 1,
        Decoration::None | Decoration::Caption => 0,
    }
}

impl Control<'_> {
    /// Draws the control's background, and its caption or frame.
    fn decorate(&mut self, shape: &Shape, slot: Slot) {
        if let Some(background) = shape.background {
            let style = background(&self.theme);
            self.ui.paint(slot.area, |canvas| canvas.fill(canvas.area(), ' ', style));
        }
        match shape.decoration {
            Decoration::None => {}
            Decoration::Caption => self.paint_caption(shape.label, slot),
            Decoration::Frame => self.paint_frame(shape.label, slot.area),
        }
    }

    fn label_style(&self) -> Style {
        if self.state.focused {
            self.theme.accent
        } else if self.state.disabled {
            self.theme.item.disabled
        } else {
            self.theme.muted
        }
    }

    fn paint_caption(&mut self, label: &str, slot: Slot) {
        let style = self.label_style();
        // A caption that is cut short still leaves a column before its control.
        let area = Rect { width: slot.caption_width - 1, ..slot.area };
        self.ui.paint(area, |canvas| {
            canvas.print((0, 0), label, style);
        });
    }

    fn paint_frame(&mut self, title: &str, area: Rect) {
        // With few colours, the accent alone may not show the focus.
        let title_style = if self.state.focused && self.ui.colors <= ColorDepth::Palette16 {
            self.theme.item.focused
        } else {
            self.label_style()
        };
        self.ui.paint(area, |canvas| {
            canvas.border(canvas.area(), self.theme.lines, self.theme.frame_style(self.state.focused));
            if !title.is_empty() {
                let mut between_corners = canvas.region((1, 0, area.width - 2, 1));
                between_corners.print((0, 0), format!(" {title} "), title_style);
            }
        });
    }
}
