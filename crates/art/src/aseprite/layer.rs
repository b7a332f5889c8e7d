//! Layers and groups, and which of them show.

use super::blend::BlendMode;
use super::fields::take_name;
use super::header::Header;
use crate::bytes::{take, take_u8, take_u16, take_u32};
use crate::error::ArtErrorKind;
use crate::limits::MAX_GROUP_DEPTH;

/// A cel names its layer in 16 bits.
const MAX_LAYERS: usize = 1 << 16;

const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;

const TILEMAP_KIND: u16 = 2;

pub(super) struct Layer {
    pub(super) name: String,
    is_visible: bool,
    pub(super) is_background: bool,
    /// Whether the layer is a picture to trace over, which is no part of the sprite.
    pub(super) is_reference: bool,
    /// The indices of the groups that the layer is within, from the outermost.
    pub(super) groups: Vec<u16>,
    /// How many layers of the same group are below this one.
    pub(super) place_in_group: i32,
    pub(super) blend_mode: BlendMode,
    pub(super) opacity: u8,
    /// The id of the tileset, if the layer is a tilemap.
    pub(super) tileset: Option<u32>,
}

impl Layer {
    /// Reads the layer that follows the `earlier` ones. They go from the bottom up, with each group before its layers.
    pub(super) fn parse(bytes: &mut &[u8], header: &Header, earlier: &[Self]) -> Result<Self, ArtErrorKind> {
        let flags = take_u16(bytes)?;
        let kind = take_u16(bytes)?;
        let depth = usize::from(take_u16(bytes)?);
        let _unused_size = take(bytes, 4)?;
        let blend_number = take_u16(bytes)?;
        let opacity = take_u8(bytes)?;
        let _reserved = take(bytes, 3)?;
        let name = take_name(bytes)?;
        let tileset = if kind == TILEMAP_KIND { Some(take_u32(bytes)?) } else { None };

        if earlier.len() == MAX_LAYERS {
            return Err(ArtErrorKind::Other(format!("there are more than the limit of {MAX_LAYERS} layers")));
        }
        if depth > MAX_GROUP_DEPTH {
            let message =
                format!("the layer \"{name}\" is in {depth} groups, and the limit is {MAX_GROUP_DEPTH}");
            return Err(ArtErrorKind::Other(message));
        }
        let Some(blend_mode) = BlendMode::from_number(blend_number) else {
            let message = format!("the layer \"{name}\" has the unknown blend mode {blend_number}");
            return Err(ArtErrorKind::Other(message));
        };

        // The path to the layer before holds this one's groups, and then the layer below it in the innermost of those.
        let mut groups = Vec::new();
        if let Some(previous) = earlier.last() {
            groups.clone_from(&previous.groups);
            groups.push((earlier.len() - 1) as u16);
        }
        let place_in_group =
            groups.get(depth).map_or(0, |&below| earlier[usize::from(below)].place_in_group + 1);
        groups.truncate(depth);

        let is_background = flags & BACKGROUND != 0;
        Ok(Self {
            name,
            is_visible: flags & VISIBLE != 0,
            is_background,
            is_reference: flags & REFERENCE != 0,
            groups,
            place_in_group,
            blend_mode: if is_background { BlendMode::Normal } else { blend_mode },
            opacity: if header.layers_have_opacity && !is_background { opacity } else { u8::MAX },
            tileset,
        })
    }

    /// Whether `path` is the layer's name, with or without groups before it, as in "Body/Arm".
    fn is_called(&self, path: &str, layers: &[Self]) -> bool {
        let Some(mut rest) = path.strip_suffix(&self.name) else { return false };
        for &group in self.groups.iter().rev() {
            let group_name = &layers[usize::from(group)].name;
            match rest.strip_suffix('/').and_then(|rest| rest.strip_suffix(group_name)) {
                Some(before_group) => rest = before_group,
                None => break,
            }
        }
        rest.is_empty()
    }
}

/// Whether each of `layers` is drawn.
///
/// With no choice, those that are visible in the editor are. A `chosen` layer is drawn even if it is hidden, and a chosen
/// group brings its visible layers. A reference layer is never drawn.
pub(super) fn shown(layers: &[Layer], chosen: Option<&[String]>) -> Result<Vec<bool>, ArtErrorKind> {
    let paths = chosen.unwrap_or_default();
    let choosable = || layers.iter().filter(|layer| !layer.is_reference);
    for path in paths {
        if !choosable().any(|layer| layer.is_called(path, layers)) {
            return Err(ArtErrorKind::unknown_name(
                "layer",
                path,
                choosable().map(|layer| layer.name.as_str()),
            ));
        }
    }

    let mut shown = Vec::with_capacity(layers.len());
    for layer in layers {
        let is_group_shown = match layer.groups.last() {
            Some(&group) => shown[usize::from(group)],
            None => chosen.is_none(),
        };
        let is_chosen = paths.iter().any(|path| layer.is_called(path, layers));
        shown.push(!layer.is_reference && (is_chosen || (is_group_shown && layer.is_visible)));
    }
    Ok(shown)
}
