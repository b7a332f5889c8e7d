//! The windows for hosting and joining, and what is filled in there.

use runegrid::net::{ClientOptions, DEFAULT_ADDRESS, DEFAULT_PORT, Memory};
use runegrid::prelude::*;

use crate::plan::{Intent, Plan};

/// Who may join a host.
const AUDIENCES: [&str; 2] = ["This computer only", "The whole network"];
const THIS_COMPUTER_ONLY: usize = 0;

/// A service: what the player has entered in the lobby. It is kept from one flight to the next.
pub struct Form {
    pub name: String,
    pub password: String,
    pub address: String,
    port: u16,
    /// An index into [`AUDIENCES`].
    audience: usize,
    pub neo3d: bool,
    /// The in-memory network on which the other games of this process meet, if there is one.
    pub meeting: Option<Memory>,
}

impl Default for Form {
    fn default() -> Self {
        Self {
            name: String::new(),
            password: String::new(),
            address: DEFAULT_ADDRESS.to_owned(),
            port: DEFAULT_PORT,
            audience: THIS_COMPUTER_ONLY,
            neo3d: false,
            meeting: None,
        }
    }
}

impl Form {
    /// Shows the "Host" window. Returns a plan once the player confirms.
    pub fn host_window(&mut self, ui: &mut Ui, is_open: &mut bool) -> Option<Plan> {
        let is_confirmed = Window::new("Host").open(is_open).modal().show(ui, |ui| {
            ui.radio_group("Open to", &mut self.audience, &AUDIENCES);
            ui.number_box("Port", &mut self.port, 0..=u16::MAX);
            self.password_and_buttons(ui, "Start")
        })?;
        if !is_confirmed {
            return None;
        }
        let interface = if self.audience == THIS_COMPUTER_ONLY { "127.0.0.1" } else { "0.0.0.0" };
        let address = format!("{interface}:{}", self.port);
        Some(Plan { intent: Intent::Host(address), options: self.client_options() })
    }

    /// Shows the "Join" window. Returns a plan once the player confirms.
    pub fn join_window(&mut self, ui: &mut Ui, is_open: &mut bool) -> Option<Plan> {
        let is_confirmed = Window::new("Join").open(is_open).modal().show(ui, |ui| {
            let address = TextBox::new("Address", &mut self.address).limit(200).show(ui);
            ui.check_box("The host is Neo3dEngine", &mut self.neo3d);
            let is_confirmed_below = self.password_and_buttons(ui, "Connect");
            address.submitted() || is_confirmed_below
        })?;
        if !is_confirmed {
            return None;
        }
        let options = ClientOptions { neo3d: self.neo3d, ..self.client_options() };
        Some(Plan { intent: Intent::Join(self.address.clone()), options })
    }

    /// Adds the password box and the buttons that both windows end with. Returns whether the player has confirmed.
    fn password_and_buttons(&mut self, ui: &mut Ui, confirm_label: &str) -> bool {
        let password =
            TextBox::new("Password", &mut self.password).mask('•').limit(100).hint("None").show(ui);
        ui.hint("Nothing is encrypted, the password included.");
        ui.align(Align::Right).row(|ui| {
            let confirm = ui.button(confirm_label);
            if ui.button("Cancel").clicked() {
                ui.close();
            }
            confirm.clicked() || password.submitted()
        })
    }

    fn client_options(&self) -> ClientOptions {
        ClientOptions { password: self.password.clone(), ..ClientOptions::named(&self.name) }
    }
}
