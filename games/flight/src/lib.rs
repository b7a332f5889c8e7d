//! Flying through a ray-traced garden, alone or together.

mod chat;
mod flying;
mod garden;
mod hud;
mod lobby;
mod meeting;
mod pilot;
mod session;
mod shapes;

use runegrid::prelude::*;

use flying::Flight;
pub use meeting::Meeting;
pub use session::{Plan, protocol};

/// The game, from its lobby; or with a `plan`, straight into that. A plan with no address only fills in the lobby.
pub fn game(plan: Option<Plan>) -> impl Scene {
    starting_in("lobby", plan)
}

/// The game, already in the air.
pub fn alone() -> impl Scene {
    starting_in("flight", None)
}

fn starting_in(first_scene: &'static str, plan: Option<Plan>) -> impl Scene {
    with_start(move |cx| {
        cx.set_title("Runegrid flight");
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
