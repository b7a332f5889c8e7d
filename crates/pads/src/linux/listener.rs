//! The thread that finds the pads, and sleeps until one of them, their folder or the game has something to say.

use std::fs;
use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use runegrid_core::Rumble;
use runegrid_core::text::Printable;
use rustix::event::{EventfdFlags, PollFd, PollFlags, eventfd, poll};
use rustix::fs::inotify::{self, CreateFlags, WatchFlags};
use rustix::io::retry_on_intr;

use super::decoder::{Decoded, Decoder};
use super::description::Description;
use super::layout;
use super::node::Node;
use super::sdl::SdlConfig;
use crate::reporter::Reporter;

pub(super) struct Folders {
    /// Where the devices are, as `event0`, `event1` and so on.
    pub(super) nodes: PathBuf,
    /// Where each is described, in a folder of the same name.
    pub(super) sysfs: PathBuf,
}

enum Command {
    Rumble(Rumble),
    Stop,
}

/// The game's end of the thread. Dropping it ends the thread, which closes the pads.
pub(super) struct ListenerHandle {
    commands: Sender<Command>,
    /// An eventfd, which wakes the thread.
    signal: Arc<OwnedFd>,
}

impl ListenerHandle {
    /// The thread does the work, because a driver can take seconds to accept an effect.
    pub(super) fn rumble(&self, rumble: Rumble) {
        self.send(Command::Rumble(rumble));
    }

    fn send(&self, command: Command) {
        // Sending fails only if the thread has failed, which it has logged. Writing fails only if it is already due to wake.
        _ = self.commands.send(command);
        _ = rustix::io::write(&self.signal, &1_u64.to_ne_bytes());
    }
}

impl Drop for ListenerHandle {
    fn drop(&mut self) {
        self.send(Command::Stop);
    }
}

pub(super) fn spawn<N: Node + 'static>(
    folders: Folders,
    config: SdlConfig,
    open: impl Fn(&Path) -> io::Result<N> + Send + 'static,
    reporter: Reporter,
) -> io::Result<ListenerHandle> {
    let signal = Arc::new(eventfd(0, EventfdFlags::CLOEXEC | EventfdFlags::NONBLOCK)?);
    let (sender, commands) = mpsc::channel();
    let handle = ListenerHandle { commands: sender, signal: Arc::clone(&signal) };
    thread::Builder::new().name("pads".into()).spawn(move || {
        let changes = open_inotify();
        let open = Box::new(open);
        let mut listener = Listener { folders, config, open, reporter, pads: Vec::new(), changes, signal };
        if let Err(error) = listener.run(&commands) {
            log::warn!(target: "pads", "the pads can no longer be read: {error}");
        }
    })?;
    Ok(handle)
}

/// A user has only so many inotify instances. Without one, the pads that are there already still work.
fn open_inotify() -> Option<OwnedFd> {
    match inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK) {
        Ok(changes) => Some(changes),
        Err(error) => {
            log::warn!(target: "pads", "a pad that is plugged in later will not be found: {error}");
            None
        }
    }
}

type Open<N> = Box<dyn Fn(&Path) -> io::Result<N>>;

struct Listener<N> {
    folders: Folders,
    config: SdlConfig,
    open: Open<N>,
    reporter: Reporter,
    pads: Vec<OpenPad<N>>,
    /// The inotify instance that watches the folder of nodes.
    changes: Option<OwnedFd>,
    signal: Arc<OwnedFd>,
}

struct OpenPad<N> {
    number: u8,
    /// The number in the node's name.
    node_index: u32,
    node: N,
    decoder: Decoder,
}

impl<N: Node> Listener<N> {
    fn run(&mut self, commands: &Receiver<Command>) -> io::Result<()> {
        self.scan();
        loop {
            self.wait()?;
            drain(&self.signal);
            for command in commands.try_iter() {
                match command {
                    Command::Rumble(rumble) => self.rumble(rumble),
                    Command::Stop => return Ok(()),
                }
            }

            let has_folder_changed = self.changes.as_ref().is_some_and(drain);
            let count = self.pads.len();
            self.read_pads();
            // A new pad may have taken the name of one that has just been found to be gone.
            if has_folder_changed || self.pads.len() < count {
                self.scan();
            }
        }
    }

    fn wait(&self) -> io::Result<()> {
        let mut sources = vec![PollFd::new(&self.signal, PollFlags::IN)];
        if let Some(changes) = &self.changes {
            sources.push(PollFd::new(changes, PollFlags::IN));
        }
        for pad in &self.pads {
            sources.push(PollFd::new(&pad.node, PollFlags::IN));
        }
        retry_on_intr(|| poll(&mut sources, None))?;
        Ok(())
    }

    fn rumble(&mut self, rumble: Rumble) {
        if let Some(pad) = self.pads.iter_mut().find(|pad| pad.number == rumble.pad)
            && let Err(error) = pad.node.rumble(rumble)
        {
            log::debug!(target: "pads", "pad {} did not rumble: {error}", pad.number);
        }
    }

    fn read_pads(&mut self) {
        self.pads.retain_mut(|pad| match pad.read(&mut self.reporter) {
            Ok(()) => true,
            Err(error) => {
                log::info!(target: "pads", "pad {} is gone: {error}", pad.number);
                self.reporter.disconnect(pad.number);
                false
            }
        });
    }

    /// Opens each pad that is not yet open.
    fn scan(&mut self) {
        self.watch();
        for index in node_indices(&self.folders.nodes) {
            if self.pads.iter().any(|pad| pad.node_index == index) {
                continue;
            }
            let name = format!("event{index}");
            // A device that sysfs does not describe might be a keyboard.
            let uevent = self.folders.sysfs.join(&name).join("device/uevent");
            let Ok(uevent) = fs::read(uevent) else { continue };
            let Some(description) = Description::from_uevent(&String::from_utf8_lossy(&uevent)) else {
                continue;
            };
            if !self.wants(&description) {
                continue;
            }
            let path = self.folders.nodes.join(name);
            if let Err(error) = self.connect(index, &path) {
                let pad = Printable(&description.name);
                log::info!(target: "pads", "{pad} at {} cannot be opened yet: {error}", path.display());
            }
        }
    }

    /// A node belongs to root when it appears, and udev lets the player at it a moment later, which changes its attributes.
    fn watch(&self) {
        let Some(changes) = &self.changes else { return };
        let folder = &self.folders.nodes;
        // The folder exists only while there is an input device, so its parent is watched for it.
        let parent = folder.parent().unwrap_or(folder);
        let events = WatchFlags::CREATE | WatchFlags::MOVED_TO;
        for (path, events) in [(parent, events), (folder, events | WatchFlags::ATTRIB)] {
            if let Err(error) = inotify::add_watch(changes, path, events)
                && error != rustix::io::Errno::NOENT
            {
                log::warn!(target: "pads", "{} cannot be watched for pads: {error}", path.display());
            }
        }
    }

    fn wants(&self, device: &Description) -> bool {
        device.is_gamepad() && !self.config.ignores(device.id)
    }

    fn connect(&mut self, node_index: u32, path: &Path) -> io::Result<()> {
        let node = (self.open)(path)?;
        // The name may have passed to another device since sysfs was read.
        let description = node.description();
        if !self.wants(&description) {
            return Ok(());
        }
        let snapshot = node.snapshot()?;
        let mapped = self.config.bindings(&description, &snapshot);
        let bindings = mapped.unwrap_or_else(|| layout::guess(&description));
        if let Some(number) = self.reporter.connect(&description.name) {
            log::info!(target: "pads", "pad {number} is {} at {}", Printable(&description.name), path.display());
            self.pads.push(OpenPad { number, node_index, node, decoder: Decoder::new(bindings, snapshot) });
        }
        Ok(())
    }
}

impl<N: Node> OpenPad<N> {
    fn read(&mut self, reporter: &mut Reporter) -> io::Result<()> {
        for event in self.node.read()? {
            match self.decoder.decode(event) {
                Decoded::Partial => {}
                Decoded::Report(state) => reporter.update(self.number, &state),
                Decoded::Overrun => {
                    let state = self.decoder.restore(self.node.snapshot()?);
                    reporter.update(self.number, &state);
                    break;
                }
            }
        }
        Ok(())
    }
}

/// The numbers of the nodes in `folder`, in the order in which they were most likely plugged in.
fn node_indices(folder: &Path) -> Vec<u32> {
    // A computer with no input devices has no such folder.
    let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
    let index_of = |entry: fs::DirEntry| entry.file_name().to_str()?.strip_prefix("event")?.parse().ok();
    let mut indices: Vec<u32> = entries.flatten().filter_map(index_of).collect();
    indices.sort_unstable();
    indices
}

/// Reads all that is waiting in an eventfd or an inotify instance, and returns whether there was anything.
fn drain(source: &OwnedFd) -> bool {
    let mut buffer = [0_u8; 1024];
    let mut has_read = false;
    while rustix::io::read(source, &mut buffer).is_ok() {
        has_read = true;
    }
    has_read
}
