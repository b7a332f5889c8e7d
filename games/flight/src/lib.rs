//! Flying through a ray-traced garden, alone or together.

mod chat;
mod flying;
mod garden;
mod hud;
mod keys;
mod lobby;
mod meeting;
mod pilot;
mod plan;
mod session;
mod shapes;
mod sounds;

use runegrid::prelude::*;
use runegrid::sound::VolumeMenu;

use flying::Flight;
pub use meeting::Meeting;
pub use plan::{Intent, Plan};
pub use session::protocol;

/// The name under which the player's keys and volumes are kept.
const GAME: &str = "runegrid-flight";

/// Creates the game, starting in its lobby. If there is a `plan`, the lobby carries it out at once.
pub fn game(plan: Option<Plan>) -> impl Scene {
    starting_in("lobby", plan)
}

/// Creates a single-player game that skips the lobby.
pub fn alone() -> impl Scene {
    starting_in("flight", None)
}

fn starting_in(first_scene: &'static str, plan: Option<Plan>) -> impl Scene {
    with_start(move |cx| {
        cx.set_title("Runegrid flight");
        keys::bind(cx);
        cx.remember_bindings(GAME);
        sounds::add(cx)?;
        cx.remember_volumes(GAME);
        cx.scenes.register(sounds::MENU, || VolumeMenu);
        cx.scenes.register("keys", keys::menu);
        cx.scenes.register("lobby", lobby::Lobby::default);
        cx.scenes.register("flight", Flight::default);
        cx.services.insert(garden::Garden::new()?);
        let change = cx.scenes.replace(first_scene);
        if let Some(plan) = plan {
            change.with(lobby::Arrival::Planned(plan));
        }
        Ok(())
    })
}
