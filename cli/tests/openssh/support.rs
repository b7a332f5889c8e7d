//! Keys, servers and OpenSSH clients.

use std::fs;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use pty_tests::Session;
use runegrid::ssh::{Access, Limits, Server, ServerOptions};
use tempfile::TempDir;

use crate::probe::Probe;

const TIMEOUT: Duration = Duration::from_secs(30);

/// These options stop `ssh` from reading or changing the configuration, keys and known hosts of whoever runs the tests.
const CLIENT_OPTIONS: [&str; 8] = [
    "-F",
    "none",
    "-oBatchMode=yes",
    "-oIdentitiesOnly=yes",
    "-oIdentityAgent=none",
    "-oStrictHostKeyChecking=no",
    "-oUserKnownHostsFile=/dev/null",
    "-oLogLevel=INFO",
];

/// A temporary folder with keys for Ada, Bo and Eve. Only Ada and Bo are authorised.
pub struct Fixture {
    folder: TempDir,
    /// The port of the server that was started last.
    port: u16,
}

impl Fixture {
    pub fn new() -> Self {
        let fixture = Self { folder: tempfile::tempdir().unwrap(), port: 0 };
        let ada = fixture.generate_key("ada", "ed25519");
        let bo = fixture.generate_key("bo", "rsa");
        fixture.generate_key("eve", "ecdsa");

        // The file has a byte order mark and CRLF line endings, as an editor on Windows would save it.
        let authorised = format!("\u{feff}# friends\n\n{ada}{bo}").replace('\n', "\r\n");
        fs::write(fixture.path("keys"), authorised).unwrap();
        fixture
    }

    /// Generates a key pair in the folder, and returns the public key.
    fn generate_key(&self, name: &str, kind: &str) -> String {
        let path = self.path(name);
        let status =
            Command::new("ssh-keygen").args(["-q", "-N", "", "-t", kind, "-f", &path]).status().unwrap();
        assert!(status.success(), "ssh-keygen: {status}");
        fs::read_to_string(format!("{path}.pub")).unwrap()
    }

    pub fn path(&self, name: &str) -> String {
        self.folder.path().join(name).to_string_lossy().into_owned()
    }

    pub fn address(&self) -> String {
        format!("127.0.0.1:{}", self.port)
    }

    /// Runs `runegrid ssh` for Ada and Bo, until the session is dropped.
    pub fn serve(&mut self, sample: &str) -> Session {
        self.start_command(sample, &["--keys", &self.path("keys")])
    }

    /// Runs `runegrid ssh --anyone`, until the session is dropped.
    pub fn serve_to_anyone(&mut self, sample: &str) -> Session {
        self.start_command(sample, &["--anyone"])
    }

    fn start_command(&mut self, sample: &str, access_flags: &[&str]) -> Session {
        let folder = self.path("server");
        let mut arguments = vec!["ssh", sample, "--listen", "127.0.0.1:0", "--folder", &folder];
        arguments.extend(access_flags);
        let mut server = Session::start(env!("CARGO_BIN_EXE_runegrid"), &arguments);

        let text = server.wait_for("host key SHA256:").text();
        let first_line = text.lines().next().unwrap();
        self.port = first_line.strip_prefix("listening on 127.0.0.1:").unwrap().trim().parse().unwrap();
        server
    }

    /// Serves [`Probe`] to Ada and Bo, in this process.
    pub fn serve_probe(&mut self, limits: Limits) -> Endings {
        let options = ServerOptions {
            listen: "127.0.0.1:0".into(),
            folder: Some(self.path("server").into()),
            limits,
            ..ServerOptions::new(Access::Keys(self.path("keys").into()))
        };
        let server = Server::bind(options).unwrap();
        self.port = server.address().port();

        let (on_end, names) = mpsc::channel();
        std::thread::spawn(move || {
            server.serve(move |visitor| Probe { player: visitor.name.clone(), on_end: on_end.clone() })
        });
        Endings { names }
    }

    fn client_arguments(&self, player: &str) -> Vec<String> {
        let mut arguments = Vec::from(CLIENT_OPTIONS.map(str::to_owned));
        arguments.push(format!("-i{}", self.path(player)));
        arguments.push(format!("-p{}", self.port));
        arguments.push(format!("{player}@127.0.0.1"));
        arguments
    }

    /// Starts an `ssh` client for `player` in a pseudo-terminal.
    pub fn connect(&self, player: &str) -> Session {
        self.connect_with(player, &[])
    }

    /// Starts an `ssh` client for `player` in a pseudo-terminal, with these `flags` as well.
    pub fn connect_with(&self, player: &str, flags: &[&str]) -> Session {
        let usual = self.client_arguments(player);
        let mut arguments = flags.to_vec();
        arguments.extend(usual.iter().map(String::as_str));
        Session::start_answering("ssh", &arguments)
    }

    /// Checks that a client with these `flags` and this remote `command` fails, gets no output, and says `reason`.
    #[track_caller]
    pub fn assert_refused(&self, player: &str, flags: &[&str], command: &[&str], reason: &str) {
        let output = Command::new("ssh")
            .args(flags)
            .args(self.client_arguments(player))
            .args(command)
            .stdin(Stdio::null())
            .output()
            .unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success(), "{stderr}");
        assert_eq!(output.stdout, b"");
        assert!(stderr.contains(reason), "{stderr}");
    }
}

/// Receives the name of each player whose [`Probe`] game ends.
pub struct Endings {
    names: mpsc::Receiver<String>,
}

impl Endings {
    pub fn wait_for_next(&self) -> String {
        self.names.recv_timeout(TIMEOUT).unwrap()
    }
}
