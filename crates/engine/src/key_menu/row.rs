//! A row of the menu: an action, or one direction of an axis.

use crate::input::{Axis, Binding, Input};
use crate::wording::capitalised;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Action,
    Negative,
    Positive,
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub(super) name: String,
    pub(super) part: Part,
    pub(super) label: String,
}

impl Row {
    pub(super) fn new(name: &str, part: Part, label: &str) -> Self {
        Self { name: name.to_owned(), part, label: label.to_owned() }
    }

    /// A row for each action and each direction that `input` has, labelled with its name.
    pub(super) fn all_of(input: &Input) -> Vec<Self> {
        let mut rows = Vec::new();
        for name in input.names_in_order() {
            let label = capitalised(name);
            if input.axis_binding(name).is_some() {
                rows.push(Self::new(name, Part::Negative, &format!("{label} -")));
                rows.push(Self::new(name, Part::Positive, &format!("{label} +")));
            } else {
                rows.push(Self::new(name, Part::Action, &label));
            }
        }
        rows
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        self.name == other.name && self.part == other.part
    }

    pub(super) fn bindings<'a>(&self, input: &'a Input) -> &'a [Binding] {
        match (self.part, input.axis_binding(&self.name)) {
            (Part::Action, _) => input.binding(&self.name),
            (Part::Negative, Some(axis)) => &axis.negative,
            (Part::Positive, Some(axis)) => &axis.positive,
            (_, None) => &[],
        }
    }

    pub(super) fn rebind(&self, input: &mut Input, mut bindings: Vec<Binding>) {
        bindings.sort_by_key(|binding| binding.is_pad());
        let axis = input.axis_binding(&self.name).cloned().unwrap_or_default();
        match self.part {
            Part::Action => input.rebind(&self.name, bindings),
            Part::Negative => input.rebind_axis(&self.name, Axis { negative: bindings, ..axis }),
            Part::Positive => input.rebind_axis(&self.name, Axis { positive: bindings, ..axis }),
        }
    }
}
