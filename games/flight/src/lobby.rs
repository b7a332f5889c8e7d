//! Choosing to fly alone, to host or to join; and what to do when that fails.

use runegrid::net::{ClientOptions, DEFAULT_ADDRESS, DEFAULT_PORT};
use runegrid::prelude::*;
use runegrid::text::Printable;

use crate::garden::Garden;
use crate::session::{Plan, Session};

const WIDTH: i32 = 24;

/// A service: what has been filled in, which outlives a flight.
struct Form {
    name: String,
    password: String,
    address: String,
    port: u16,
    /// Whether other computers may join: 0 or 1.
    reach: usize,
    neo3d: bool,
    /// How to join the other games of this process, if there are any.
    meeting: Option<Plan>,
}

impl Default for Form {
    fn default() -> Self {
        Self {
            name: String::new(),
            password: String::new(),
            address: DEFAULT_ADDRESS.to_owned(),
            port: DEFAULT_PORT,
            reach: 0,
            neo3d: false,
            meeting: None,
        }
    }
}

/// It may be opened with a [`Plan`] to carry out, or with why the last flight ended.
#[derive(Default)]
pub struct Lobby {
    is_hosting: bool,
    is_joining: bool,
    /// With the address.
    connecting: Option<(Session, String)>,
    fault: Option<String>,
    view: View,
}

impl Lobby {
    fn carry_out(&mut self, plan: Plan) {
        let address = Printable(&plan.address).to_string();
        match Session::begin(plan) {
            Ok(session) => self.connecting = Some((session, address)),
            Err(error) => self.fault = Some(format!("Hosting failed: {error}.")),
        }
    }

    fn forms(&mut self, ui: &mut Ui, form: &mut Form) -> Option<Plan> {
        let is_confirmed = |ui: &mut Ui, verb: &str, password: &mut String| {
            let is_entered =
                TextBox::new("Password", password).mask('•').limit(100).hint("None").show(ui).submitted();
            ui.hint("Nothing is encrypted, the password included.");
            ui.align(Align::Right).row(|ui| {
                let is_clicked = ui.button(verb).clicked();
                ui.button("Cancel").clicked().then(|| ui.close());
                is_clicked || is_entered
            })
        };
        let hosts = Window::new("Host").open(&mut self.is_hosting).modal().show(ui, |ui| {
            ui.radio_group("Open to", &mut form.reach, &["This computer only", "The whole network"]);
            ui.number_box("Port", &mut form.port, 0..=u16::MAX);
            is_confirmed(ui, "Start", &mut form.password)
        });
        let joins = Window::new("Join").open(&mut self.is_joining).modal().show(ui, |ui| {
            let is_entered = TextBox::new("Address", &mut form.address).limit(200).show(ui).submitted();
            ui.check_box("The host is Neo3dEngine", &mut form.neo3d);
            is_confirmed(ui, "Connect", &mut form.password) || is_entered
        });
        let hosts = (hosts == Some(true) || joins == Some(true)).then_some(hosts == Some(true))?;
        let address = if hosts {
            format!("{}:{}", ["127.0.0.1", "0.0.0.0"][form.reach], form.port)
        } else {
            form.address.clone()
        };
        Some(Plan {
            address,
            hosts,
            within: None,
            options: ClientOptions {
                password: form.password.clone(),
                neo3d: form.neo3d && !hosts,
                ..ClientOptions::named(&form.name)
            },
        })
    }
}

impl Scene for Lobby {
    fn start(&mut self, cx: &mut Context) {
        self.view.eye = Eye::looking_at(vec3(5.0, 2.6, 9.0), vec3(-2.6, 1.6, 0.0));
        self.fault = cx.scenes.data::<String>().cloned();
        if let Some(plan) = cx.scenes.data::<Plan>().cloned() {
            let ClientOptions { name, password, neo3d, .. } = plan.options.clone();
            let form = cx.services.get_or_default::<Form>();
            (form.name, form.password, form.neo3d) = (name, password, neo3d);
            form.meeting = plan.within.is_some().then(|| plan.clone());
            if !plan.address.is_empty() {
                form.address.clone_from(&plan.address);
                self.carry_out(plan);
            }
        }
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        let (may_connect, corner) =
            (cx.may_use_network(), (cx.screen.width() / 12, (cx.screen.height() - 13) / 2));
        Window::new("Flight").at(corner).movable(false).show(ui, |ui| {
            TextBox::new("Name", &mut cx.services.get_or_default::<Form>().name)
                .limit(20)
                .hint("Anyone")
                .show(ui.width(WIDTH));
            if ui.width(WIDTH).default_focus().button("Fly alone").clicked() {
                cx.scenes.switch("flight");
            }
            let Form { meeting, name, .. } = cx.services.get_or_default::<Form>();
            if let Some(plan) = meeting.clone().filter(|_| ui.width(WIDTH).button("Fly together").clicked()) {
                self.carry_out(Plan { options: ClientOptions::named(name), ..plan });
            }
            // A page cannot listen.
            self.is_hosting |= ui
                .width(WIDTH)
                .enabled(may_connect && !cfg!(target_family = "wasm"))
                .button("Host")
                .clicked();
            self.is_joining |= ui.width(WIDTH).enabled(may_connect).button("Join").clicked();
            if ui.width(WIDTH).button("Quit").clicked() || ui.shortcut(Key::Escape) {
                cx.quit();
            }
        });
        if let Some(plan) = self.forms(ui, cx.services.get_or_default()) {
            self.carry_out(plan);
        }
        if let Some((_, address)) = &self.connecting
            && Dialog::new("Connecting", format!("Waiting for {address}…"), &mut true)
                .buttons(&["Cancel"])
                .show(ui)
                .is_some()
        {
            self.connecting = None;
        }
        if let Some(fault) = &self.fault
            && ui.message("Not connected", fault, &mut true)
        {
            self.fault = None;
        }
    }

    fn update(&mut self, cx: &mut Context) {
        cx.wait();
        let Some((mut session, address)) = self.connecting.take() else { return };
        session.client.wake_with(cx.waker());
        if let Some(reason) = session.listen(cx.time.seconds()) {
            self.fault = Some(format!("Joining {address} failed: {reason}."));
        } else if session.client.me().is_some() {
            cx.services.insert(session);
            cx.scenes.switch("flight");
        } else {
            self.connecting = Some((session, address));
        }
    }

    fn draw(&self, cx: &mut DrawContext) {
        cx.services
            .get::<Garden>()
            .into_iter()
            .for_each(|garden| self.view.draw(&garden.space, cx.canvas, cx.abilities));
    }
}
