//! A stage as plain data. Saves hold it, so the names of the fields here and in [`Node`] are part of the save format.

use std::collections::{BTreeSet, HashMap};

use runegrid_core::{Size, Typeface};
use runegrid_raster::Fonts;
use serde::{Deserialize, Serialize};

use super::Stage;
use super::node::Node;

/// A stage as it is saved. The nodes are in a flat list, so that a deep tree cannot overflow the stack. `N` is `&Node` for
/// writing, and `Node` for reading.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredStage<N> {
    /// The nodes, in drawing order.
    nodes: Vec<Entry<N>>,
    /// The focus stack, as indices of `nodes`.
    focus: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
struct Entry<N> {
    /// The index of its parent. Only the first entry has none.
    parent: Option<usize>,
    font: Option<StoredFont>,
    node: N,
}

/// The name of a font, and the size of its cells.
#[derive(Serialize, Deserialize)]
struct StoredFont(String, Size);

/// A stage that has come out of a save.
pub(crate) struct LoadedStage {
    pub(crate) stage: Stage,
    /// The names of the fonts that its nodes use but the game lacks.
    pub(crate) unknown_fonts: Vec<String>,
}

impl StoredFont {
    /// Looks the font up. If the game has no such font, its name is added to `unknown`, and the screen's font stands in.
    fn load(self, fonts: &mut Fonts, unknown: &mut BTreeSet<String>) -> Option<Typeface> {
        let Self(name, cell_size) = self;
        if !fonts.contains(&name) {
            // The stand-in is added under the missing name, so that the next save keeps that name.
            fonts.add(&name, fonts.get(fonts.screen()).clone());
            unknown.insert(name.clone());
        }
        fonts.find(&name).map(|font| font.with_cell(cell_size))
    }
}

impl Stage {
    pub(crate) fn to_stored(&self, fonts: &Fonts) -> StoredStage<&Node> {
        let mut layout = Vec::new();
        self.place(|_| true, &mut layout);

        let mut nodes = Vec::with_capacity(layout.len());
        let mut indices = HashMap::with_capacity(layout.len());
        for (index, placed) in layout.iter().enumerate() {
            let node = &self[placed.id];
            let font = node.font.map(|font| StoredFont(fonts.name_of(font).to_owned(), font.cell));
            nodes.push(Entry { parent: placed.parent_index, font, node });
            indices.insert(placed.id, index);
        }
        let focus = self.focus_stack.iter().filter_map(|id| indices.get(id).copied()).collect();
        StoredStage { nodes, focus }
    }
}

impl StoredStage<Node> {
    /// Rebuilds the stage. Returns `None` if an index is invalid, as when a parent does not come before its child.
    pub(crate) fn load(self, fonts: &mut Fonts) -> Option<LoadedStage> {
        let mut stage = Stage::default();
        let mut ids = Vec::new();
        let mut unknown_fonts = BTreeSet::new();
        for Entry { parent, font, mut node } in self.nodes {
            node.font = font.and_then(|font| font.load(fonts, &mut unknown_fonts));
            if ids.is_empty() {
                let root = stage.root;
                stage[root] = node;
                ids.push(root);
            } else {
                let parent = *ids.get(parent?)?;
                let id = stage.insert(parent, node);
                ids.push(id);
            }
        }
        for index in self.focus {
            stage.focus_stack.push(*ids.get(index)?);
        }
        Some(LoadedStage { stage, unknown_fonts: unknown_fonts.into_iter().collect() })
    }
}
