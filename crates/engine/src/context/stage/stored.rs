//! A stage as plain data. Saves hold it, so the names here and in [`Node`] are a file format.

use std::collections::{BTreeSet, HashMap};

use runegrid_core::Size;
use runegrid_raster::Fonts;
use serde::{Deserialize, Serialize};

use super::{Node, Stage};

#[derive(Serialize, Deserialize)]
struct Entry<N> {
    /// Its place in the list. Only the first has none.
    parent: Option<usize>,
    font: Option<(String, Size)>,
    node: N,
}

/// It is flat, so that no tree is too deep. It borrows its nodes to be written, and owns those that are read.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredStage<N> {
    /// In the order of drawing.
    nodes: Vec<Entry<N>>,
    focus: Vec<usize>,
}

impl Stage {
    pub(crate) fn stored(&self, fonts: &Fonts) -> StoredStage<&Node> {
        let mut placed = Vec::new();
        self.place(|_| true, &mut placed);
        let places: HashMap<_, _> =
            placed.iter().enumerate().map(|(place, placed)| (placed.id, place)).collect();
        let entry = |placed: &super::Placed| {
            let node = &self[placed.id];
            Entry {
                parent: placed.parent,
                font: node.font.map(|font| (fonts.name_of(font).to_owned(), font.cell)),
                node,
            }
        };
        StoredStage {
            nodes: placed.iter().map(entry).collect(),
            focus: self.focus.iter().filter_map(|id| places.get(id).copied()).collect(),
        }
    }

    /// With the names of the fonts that are not among `fonts`.
    pub(crate) fn from_stored(stored: StoredStage<Node>, fonts: &mut Fonts) -> Option<(Self, Vec<String>)> {
        let (mut stage, mut ids, mut unknown) = (Self::default(), Vec::new(), BTreeSet::new());
        for Entry { parent, font, mut node } in stored.nodes {
            if let Some((name, _)) = font.as_ref().filter(|(name, _)| !fonts.contains(name)) {
                // The screen's font goes by that name too, so that the next save still has it.
                fonts.add(name, fonts.get(fonts.screen()).clone());
                unknown.insert(name.clone());
            }
            node.font = font.and_then(|(name, cell)| Some(fonts.find(&name)?.with_cell(cell)));
            if ids.is_empty() {
                let root = *ids.push_mut(stage.root);
                stage[root] = node;
            } else {
                ids.push(stage.insert(*ids.get(parent?)?, node));
            }
        }
        stage.focus = stored.focus.iter().map(|&place| ids.get(place).copied()).collect::<Option<_>>()?;
        Some((stage, unknown.into_iter().collect()))
    }
}
