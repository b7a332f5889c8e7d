//! Playing an author's own file: following it as it is saved, going from level to level, and choosing what is solid.

mod file;
mod ground_menu;
mod ground_view;
mod overlay;
mod reload;
mod travel;

use std::collections::HashMap;

use runegrid::prelude::*;

use super::BEFORE_PHYSICS;
use super::hero::{self, Entry};
use crate::campaign::Campaign;
use crate::keys;
use crate::progress::LevelState;
pub use file::LevelFile;
use file::{Approach, OpenLevel};
pub use ground_view::Notice;

/// This order puts a draw system after the level's foreground.
const OVER_FOREGROUND: i32 = 2;

/// A service, which exists only while an author's file is played.
pub struct Visit {
    current: OpenLevel,
    /// The level that the hero last left, or last came up against.
    neighbour: Option<OpenLevel>,
    /// The index of a neighbour that could not be opened, so that it is not tried in every tick.
    refused: Option<usize>,
    /// What has been taken and broken in the levels that the hero has left, by their indices.
    states: HashMap<usize, LevelState>,
    /// Whether what is solid is shown during play too.
    shows_ground: bool,
    /// Whether the menu of layers is open. It shows what is solid by itself.
    is_choosing_ground: bool,
    /// Whether other layers have been chosen as the ground, and the level has not yet restarted with them.
    has_other_ground: bool,
    /// What was asked for when the visit began.
    first: LevelFile,
}

impl Visit {
    /// Starts a visit at the level of `file`, and makes that the level to play.
    pub fn begin(cx: &mut Context, file: LevelFile) -> runegrid::Result<()> {
        let first = OpenLevel::open(cx, file, Approach::Directly)?;
        cx.services.insert(Self {
            first: first.file.clone(),
            current: first,
            neighbour: None,
            refused: None,
            states: HashMap::new(),
            shows_ground: false,
            is_choosing_ground: false,
            has_other_ground: false,
        });
        Self::use_current_level(cx);
        keys::bind_for_visit(cx);
        cx.scenes.register("ground", ground_menu::GroundMenu::default);
        Ok(())
    }

    /// Goes back to the visit's first level, with nothing taken from any. Does nothing if there is no visit.
    pub fn start_over(cx: &mut Context) {
        let Some(visit) = Self::of(cx) else { return };
        visit.states.clear();
        let file = LevelFile { index: visit.first.index, ..visit.current.file.clone() };
        let Ok(first) = OpenLevel::open(cx, file, Approach::Directly) else {
            // The first level's file has been broken since, so the game starts again in this one.
            return;
        };
        if let Some(visit) = Self::of(cx) {
            visit.current = first;
            visit.neighbour = None;
        }
        Self::use_current_level(cx);
    }

    fn of(cx: &mut Context) -> Option<&mut Self> {
        cx.services.get_mut()
    }

    pub fn is_under_way(cx: &Context) -> bool {
        cx.services.get::<Self>().is_some()
    }

    /// Makes the current level the one that is played when the scene "level" next opens.
    fn use_current_level(cx: &mut Context) {
        let Some(visit) = Self::of(cx) else { return };
        visit.refused = None;
        let named_level = (visit.current.name(), visit.current.loaded().level.clone());
        let campaign = Campaign::of(cx);
        campaign.levels = vec![named_level];
        campaign.error = None;
    }
}

/// Adds a visit's systems to a level that is starting.
pub fn install(cx: &mut Context, entry: Entry) {
    if entry.is_from_neighbour {
        cx.resources.insert(travel::Newcomer);
    } else {
        ground_view::add_notice(cx);
    }

    let systems = &mut cx.systems;
    systems.add("spare the idle", hero::spare_until_first_move);
    systems.update.set_order("spare the idle", BEFORE_PHYSICS);
    systems.add("leave", travel::leave_level);
    systems.add("settle", travel::settle);
    systems.add("reload", reload::follow_file);
    systems.add("ground", ground_view::update);
    systems.add_draw("ground", ground_view::draw);
    systems.draw.set_order("ground", OVER_FOREGROUND);
}
