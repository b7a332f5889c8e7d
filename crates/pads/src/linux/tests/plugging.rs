//! The thread, on folders of the test's own. A socket stands in for each device.

use std::collections::HashMap;
use std::ffi::c_ulong;
use std::fs::{self, Permissions};
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use evdev::{EventType, InputEvent, KeyCode, SynchronizationCode};
use runegrid_core::{Pad, PadAction, PadEvent, Rumble, Waker};
use tempfile::TempDir;

use super::devices::{self, Device, key, report};
use crate::linux::description::{Description, Id, Snapshot};
use crate::linux::listener::{self, Folders, ListenerHandle};
use crate::linux::node::Node;
use crate::linux::sdl::SdlConfig;
use crate::reporter::Reporter;

const TIMEOUT: Duration = Duration::from_secs(30);

/// What the thread does to a device.
#[derive(Debug, PartialEq)]
enum Call {
    Refused(u32),
    Opened(u32),
    Rumbled(u32, Rumble),
    Closed(u32),
}

/// A device that is plugged in.
struct Port {
    index: u32,
    device: Device,
    events: Vec<InputEvent>,
    /// A byte is written here when there are events. Dropping it hangs up, as unplugging does.
    kernel_end: UnixStream,
    node_end: UnixStream,
}

type Ports = Arc<Mutex<HashMap<PathBuf, Port>>>;

struct FakeNode {
    index: u32,
    path: PathBuf,
    description: Description,
    socket: UnixStream,
    ports: Ports,
    calls: Sender<Call>,
}

impl FakeNode {
    fn open(path: &Path, ports: &Ports, calls: &Sender<Call>) -> io::Result<Self> {
        let plugged = ports.lock().unwrap();
        let port = plugged.get(path).ok_or(io::ErrorKind::NotFound)?;
        // Tests may run as root, whom the kernel would not refuse.
        if fs::metadata(path)?.permissions().readonly() {
            calls.send(Call::Refused(port.index)).unwrap();
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        calls.send(Call::Opened(port.index)).unwrap();
        Ok(Self {
            index: port.index,
            path: path.to_owned(),
            description: port.device.description.clone(),
            socket: port.node_end.try_clone()?,
            ports: Arc::clone(ports),
            calls: calls.clone(),
        })
    }
}

impl AsFd for FakeNode {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }
}

impl Node for FakeNode {
    fn description(&self) -> Description {
        self.description.clone()
    }

    fn snapshot(&self) -> io::Result<Snapshot> {
        Ok(self.ports.lock().unwrap()[&self.path].device.snapshot.clone())
    }

    fn read(&mut self) -> io::Result<Vec<InputEvent>> {
        let mut ports = self.ports.lock().unwrap();
        match self.socket.read(&mut [0; 64]) {
            Ok(0) => Err(io::ErrorKind::NotConnected.into()),
            Ok(_) => Ok(std::mem::take(&mut ports.get_mut(&self.path).unwrap().events)),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(Vec::new()),
            Err(error) => Err(error),
        }
    }

    fn rumble(&mut self, rumble: Rumble) -> io::Result<()> {
        self.calls.send(Call::Rumbled(self.index, rumble)).map_err(io::Error::other)
    }
}

impl Drop for FakeNode {
    fn drop(&mut self) {
        // The test may be over.
        _ = self.calls.send(Call::Closed(self.index));
    }
}

/// A computer with a /dev and a /sys of its own.
struct Computer {
    root: TempDir,
    ports: Ports,
}

/// A game that listens to a computer's pads.
struct Game {
    handle: ListenerHandle,
    events: Receiver<PadEvent>,
    calls: Receiver<Call>,
}

impl Computer {
    fn new() -> Self {
        let root = TempDir::new().unwrap();
        fs::create_dir(root.path().join("dev")).unwrap();
        Self { root, ports: Ports::default() }
    }

    fn with(devices: &[Device]) -> Self {
        let computer = Self::new();
        for (index, device) in (0..).zip(devices) {
            computer.plug(index, device);
        }
        computer
    }

    fn node(&self, index: u32) -> PathBuf {
        self.root.path().join(format!("dev/input/event{index}"))
    }

    fn plug(&self, index: u32, device: &Device) {
        self.plug_with_mode(index, device, 0o660);
    }

    fn plug_with_mode(&self, index: u32, device: &Device, mode: u32) {
        let sysfs = self.root.path().join(format!("sys/event{index}/device"));
        fs::create_dir_all(&sysfs).unwrap();
        fs::write(sysfs.join("uevent"), uevent(&device.description)).unwrap();

        let (kernel_end, node_end) = UnixStream::pair().unwrap();
        node_end.set_nonblocking(true).unwrap();
        let port = Port { index, device: device.clone(), events: Vec::new(), kernel_end, node_end };
        self.ports.lock().unwrap().insert(self.node(index), port);

        // The node appears with its mode, and in one step.
        let node = self.root.path().join("node");
        fs::write(&node, "").unwrap();
        fs::set_permissions(&node, Permissions::from_mode(mode)).unwrap();
        fs::create_dir_all(self.root.path().join("dev/input")).unwrap();
        fs::rename(node, self.node(index)).unwrap();
    }

    fn unplug(&self, index: u32) {
        fs::remove_file(self.node(index)).unwrap();
        self.ports.lock().unwrap().remove(&self.node(index));
    }

    fn change(&self, index: u32, change: impl FnOnce(&mut Port)) {
        change(self.ports.lock().unwrap().get_mut(&self.node(index)).unwrap());
    }

    fn send(&self, index: u32, events: &[InputEvent]) {
        self.change(index, |port| {
            port.events.extend(events);
            port.kernel_end.write_all(&[0]).unwrap();
        });
    }

    fn start(&self) -> Game {
        self.start_with(SdlConfig::default())
    }

    fn start_with(&self, config: SdlConfig) -> Game {
        let folders =
            Folders { nodes: self.root.path().join("dev/input"), sysfs: self.root.path().join("sys") };
        let (event_sender, events) = mpsc::channel();
        let (call_sender, calls) = mpsc::channel();
        let ports = Arc::clone(&self.ports);
        let open = move |path: &Path| FakeNode::open(path, &ports, &call_sender);
        let handle = listener::spawn(folders, config, open, Reporter::new(event_sender, Waker::default()));
        Game { handle: handle.unwrap(), events, calls }
    }
}

impl Game {
    fn hear<const COUNT: usize>(&self) -> [PadEvent; COUNT] {
        std::array::from_fn(|_| self.events.recv_timeout(TIMEOUT).unwrap())
    }

    fn calls<const COUNT: usize>(&self) -> [Call; COUNT] {
        std::array::from_fn(|_| self.calls.recv_timeout(TIMEOUT).unwrap())
    }
}

fn uevent(device: &Description) -> String {
    let Id { bus, vendor, product, version } = device.id;
    let keys = bitmap(device.keys.iter().map(|key| key.0));
    let axes = bitmap(device.axes.iter().map(|axis| axis.0));
    format!("PRODUCT={bus:x}/{vendor:x}/{product:x}/{version:x}\nKEY={keys}\nABS={axes}\n")
}

fn bitmap(codes: impl Iterator<Item = u16>) -> String {
    let mut words: [c_ulong; 24] = [0; 24];
    for code in codes.map(u32::from) {
        words[(code / c_ulong::BITS) as usize] |= 1 << (code % c_ulong::BITS);
    }
    let words: Vec<String> = words.iter().rev().map(|word| format!("{word:x}")).collect();
    words.join(" ")
}

fn connect(pad: u8, device: &Device) -> PadEvent {
    PadEvent { pad, action: PadAction::Connect(device.description.name.clone()) }
}

fn keyboard() -> Device {
    Device::new("Keyboard", Id::default()).numbered_keys(KeyCode::KEY_ESC, 83)
}

#[test]
fn pads_that_are_there_at_the_start_are_numbered_in_the_order_of_their_nodes() {
    let computer = Computer::new();
    computer.plug(10, &devices::dualsense());
    computer.plug(9, &devices::xbox_360());
    assert_eq!(
        computer.start().hear(),
        [connect(0, &devices::xbox_360()), connect(1, &devices::dualsense())]
    );
}

#[test]
fn a_keyboard_is_never_opened() {
    let computer = Computer::with(&[keyboard(), devices::xbox_360()]);
    assert_eq!(computer.start().calls(), [Call::Opened(1)]);
}

#[test]
fn a_device_that_sysfs_does_not_describe_is_never_opened() {
    let computer = Computer::with(&[devices::dualsense(), devices::xbox_360()]);
    fs::remove_dir_all(computer.root.path().join("sys/event0")).unwrap();
    assert_eq!(computer.start().calls(), [Call::Opened(1)]);
}

#[test]
fn a_keyboard_that_has_just_taken_the_node_of_a_pad_is_closed_at_once() {
    let computer = Computer::with(&[devices::xbox_360()]);
    computer.change(0, |port| port.device = keyboard());
    assert_eq!(computer.start().calls(), [Call::Opened(0), Call::Closed(0)]);
}

#[test]
fn a_pad_that_steam_has_taken_is_never_opened() {
    let computer = Computer::with(&[devices::dualsense(), devices::xbox_360()]);
    let config = SdlConfig { ignored: "0x054c/0x0ce6".into(), ..SdlConfig::default() };
    assert_eq!(computer.start_with(config).calls(), [Call::Opened(1)]);
}

#[test]
fn a_pad_is_found_in_a_folder_that_did_not_exist() {
    let computer = Computer::new();
    let game = computer.start();
    // The test is stronger if the thread has gone to sleep, but is right either way.
    std::thread::sleep(Duration::from_millis(100));
    computer.plug(0, &devices::dualsense());
    assert_eq!(game.hear(), [connect(0, &devices::dualsense())]);
}

#[test]
fn a_pad_is_opened_once_udev_allows_it() {
    let computer = Computer::with(&[devices::xbox_360()]);
    let game = computer.start();
    game.hear::<1>();
    computer.plug_with_mode(1, &devices::dualsense(), 0o000);
    assert_eq!(game.calls(), [Call::Opened(0), Call::Refused(1)]);
    fs::set_permissions(computer.node(1), Permissions::from_mode(0o660)).unwrap();
    assert_eq!(game.hear(), [connect(1, &devices::dualsense())]);
}

#[test]
fn a_new_pad_takes_the_node_and_the_number_of_one_that_was_unplugged() {
    let computer = Computer::with(&[devices::xbox_360(), devices::switch_pro()]);
    let game = computer.start();
    game.hear::<2>();
    computer.unplug(0);
    computer.plug(0, &devices::dualsense());
    assert_eq!(
        game.hear(),
        [PadEvent { pad: 0, action: PadAction::Disconnect }, connect(0, &devices::dualsense())]
    );
}

#[test]
fn a_tap_within_one_read_is_heard_from_its_own_pad() {
    let computer = Computer::with(&[devices::xbox_360(), devices::dualsense()]);
    let game = computer.start();
    game.hear::<2>();
    computer.send(1, &[key(KeyCode::BTN_WEST, 1), report(), key(KeyCode::BTN_WEST, 0), report()]);
    let actions = [PadAction::Press(Pad::West), PadAction::Release(Pad::West)];
    assert_eq!(game.hear(), actions.map(|action| PadEvent { pad: 1, action }));
}

#[test]
fn a_mapping_replaces_the_guess() {
    let computer = Computer::with(&[devices::generic()]);
    let mappings = "030000006d04000016c2000010010000,Pad,start:b0".into();
    let game = computer.start_with(SdlConfig { mappings, ..SdlConfig::default() });
    game.hear::<1>();
    computer.send(0, &[key(KeyCode::BTN_TRIGGER, 1), report()]);
    assert_eq!(game.hear(), [PadEvent { pad: 0, action: PadAction::Press(Pad::Start) }]);
}

#[test]
fn after_an_overrun_the_pad_is_asked_what_is_down() {
    let computer = Computer::with(&[devices::xbox_360()]);
    let game = computer.start();
    game.hear::<1>();
    computer.change(0, |port| port.device.snapshot.held = [KeyCode::BTN_EAST].into());
    let dropped = InputEvent::new(EventType::SYNCHRONIZATION.0, SynchronizationCode::SYN_DROPPED.0, 0);
    computer.send(0, &[key(KeyCode::BTN_SOUTH, 1), report(), dropped, key(KeyCode::BTN_START, 1), report()]);
    let heard = game.hear::<3>().map(|event| event.action);
    computer.unplug(0);
    assert_eq!(
        heard,
        [PadAction::Press(Pad::South), PadAction::Release(Pad::South), PadAction::Press(Pad::East)]
    );
    assert_eq!(game.hear(), [PadEvent { pad: 0, action: PadAction::Disconnect }]);
}

#[test]
fn a_rumble_goes_to_the_pad_of_its_number() {
    let computer = Computer::with(&[keyboard(), devices::xbox_360(), devices::dualsense()]);
    let game = computer.start();
    game.calls::<2>();
    let rumble = Rumble { pad: 1, strong: 100, weak: 200, duration: Duration::from_secs(1) };
    game.handle.rumble(Rumble { pad: 7, ..rumble });
    game.handle.rumble(rumble);
    assert_eq!(game.calls(), [Call::Rumbled(2, rumble)]);
}

#[test]
fn the_pads_are_closed_when_the_game_ends() {
    let computer = Computer::with(&[devices::xbox_360()]);
    let game = computer.start();
    game.calls::<1>();
    drop(game.handle);
    assert_eq!(game.calls.recv_timeout(TIMEOUT), Ok(Call::Closed(0)));
}
