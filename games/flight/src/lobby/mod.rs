//! Choosing to fly alone, to host or to join; and what to do when that fails.

mod form;

use runegrid::net::ClientOptions;
use runegrid::prelude::*;
use runegrid::text::Printable;

use crate::garden::Garden;
use crate::hud;
use crate::plan::{Intent, Plan};
use crate::session::Session;
use crate::sounds;
use form::Form;

const BUTTON_WIDTH: i32 = 24;
const MENU_HEIGHT: i32 = 13;

/// The scene with the main menu. If it is opened with an [`Arrival`] as its data, it acts on that first.
#[derive(Default)]
pub struct Lobby {
    shows_host_window: bool,
    shows_join_window: bool,
    connecting: Option<Connecting>,
    error: Option<String>,
    /// Whether the effect for the present error has been played.
    is_error_announced: bool,
    view: View,
}

/// Why the player has come to the lobby.
#[derive(Clone)]
pub enum Arrival {
    /// The game has started with a plan to carry out.
    Planned(Plan),
    /// A flight has ended. The text tells the player why.
    Disconnected(String),
}

/// A session that the server has not accepted yet.
struct Connecting {
    session: Session,
    /// The server's address, with control characters replaced so that it is safe to show.
    address: String,
}

impl Lobby {
    fn carry_out(&mut self, plan: Plan) {
        let (result, address) = match &plan.intent {
            Intent::Host(address) => (Session::host(address, plan.options), address.as_str()),
            Intent::Join(address) => (Session::join(address, plan.options), address.as_str()),
            Intent::JoinInProcess(network) => (Session::join_in_process(network, plan.options), "the others"),
            Intent::FillInForm => return,
        };
        let address = Printable(address).to_string();
        match result {
            Ok(session) => self.connecting = Some(Connecting { session, address }),
            Err(error) => self.error = Some(format!("Hosting failed: {error}.")),
        }
    }

    /// Fills in `form` from `plan`, and then carries the plan out.
    fn adopt_plan(&mut self, plan: Plan, form: &mut Form) {
        form.name.clone_from(&plan.options.name);
        form.password.clone_from(&plan.options.password);
        form.neo3d = plan.options.neo3d;
        match &plan.intent {
            Intent::Host(address) | Intent::Join(address) => form.address.clone_from(address),
            Intent::JoinInProcess(network) => form.meeting = Some(network.clone()),
            Intent::FillInForm => {}
        }
        self.carry_out(plan);
    }

    fn menu(&mut self, ui: &mut Ui, cx: &mut Context) {
        let may_join = cx.may_use_network();
        // A browser page cannot listen for connections.
        let may_host = may_join && !cfg!(target_family = "wasm");

        let form = cx.services.get_or_default::<Form>();
        TextBox::new("Name", &mut form.name).limit(20).hint("Anyone").show(ui.width(BUTTON_WIDTH));
        if ui.width(BUTTON_WIDTH).default_focus().button("Fly alone").clicked() {
            cx.scenes.switch("flight");
        }
        if let Some(meeting) = &form.meeting
            && ui.width(BUTTON_WIDTH).button("Fly together").clicked()
        {
            let intent = Intent::JoinInProcess(meeting.clone());
            self.carry_out(Plan { intent, options: ClientOptions::named(&form.name) });
        }
        if ui.width(BUTTON_WIDTH).enabled(may_host).button("Host").clicked() {
            self.shows_host_window = true;
        }
        if ui.width(BUTTON_WIDTH).enabled(may_join).button("Join").clicked() {
            self.shows_join_window = true;
        }
        ui.width(BUTTON_WIDTH).row(|ui| {
            if ui.width(Length::Share(1)).button("Keys").clicked() {
                cx.scenes.push("keys");
            }
            if ui.width(Length::Share(1)).button("Quit").clicked() || ui.shortcut(Key::Escape) {
                cx.quit();
            }
        });
        // A button would be one more stop for Tab and the arrows, and so change the course of recorded games.
        ui.align(Align::Center).key_hints(&hud::sound_hint(cx));
    }

    fn poll_connection(&mut self, cx: &mut Context) {
        let Some(Connecting { mut session, address }) = self.connecting.take() else { return };
        session.client.wake_with(cx.waker());
        if let Some(reason) = session.receive(cx.time.seconds()) {
            self.error = Some(format!("Joining {address} failed: {reason}."));
        } else if session.client.me().is_some() {
            cx.services.insert(session);
            cx.scenes.switch("flight");
        } else {
            self.connecting = Some(Connecting { session, address });
        }
    }

    fn dialogs(&mut self, ui: &mut Ui) {
        if let Some(Connecting { address, .. }) = &self.connecting {
            let mut is_open = true;
            let dialog = Dialog::new("Connecting", format!("Waiting for {address}…"), &mut is_open);
            if dialog.buttons(&["Cancel"]).show(ui).is_some() {
                self.connecting = None;
            }
        }
        if let Some(error) = &self.error {
            let mut is_open = true;
            if ui.message("Not connected", error, &mut is_open) {
                self.error = None;
            }
        }
    }
}

impl Scene for Lobby {
    fn start(&mut self, cx: &mut Context) {
        self.view.eye = Eye::looking_at(vec3(5.0, 2.6, 9.0), vec3(-2.6, 1.6, 0.0));
        cx.sound.music(sounds::LOBBY_MUSIC);
        match cx.scenes.data::<Arrival>().cloned() {
            Some(Arrival::Planned(plan)) => self.adopt_plan(plan, cx.services.get_or_default()),
            Some(Arrival::Disconnected(message)) => self.error = Some(message),
            None => {}
        }
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        let corner = Point::new(cx.screen.width() / 12, (cx.screen.height() - MENU_HEIGHT) / 2);
        Window::new("Flight").at(corner).movable(false).show(ui, |ui| self.menu(ui, cx));

        let form = cx.services.get_or_default::<Form>();
        let to_host = form.host_window(ui, &mut self.shows_host_window);
        let to_join = form.join_window(ui, &mut self.shows_join_window);
        if let Some(plan) = to_host.or(to_join) {
            self.carry_out(plan);
        }
        self.dialogs(ui);
    }

    fn update(&mut self, cx: &mut Context) {
        cx.wait();
        if cx.input.pressed("sound") && self.connecting.is_none() {
            cx.scenes.push(sounds::MENU);
        }
        self.poll_connection(cx);
        if self.error.is_some() && !self.is_error_announced {
            cx.sound.play(sounds::FAILED);
        }
        self.is_error_announced = self.error.is_some();
    }

    fn draw(&self, cx: &mut DrawContext) {
        if let Some(garden) = cx.services.get::<Garden>() {
            self.view.draw(&garden.space, cx.canvas, cx.abilities);
        }
    }
}
