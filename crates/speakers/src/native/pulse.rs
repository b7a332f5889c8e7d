//! Playing through a PulseAudio server, or PipeWire, which speaks the same protocol.

use std::ffi::CString;
use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs};

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{
    self, AuthParams, AuthReply, ChannelMap, Command, CommandReply, CreatePlaybackStreamReply,
    PlaybackStreamParams, Prop, Props, ProtocolError, SampleFormat, SampleSpec, SetClientNameReply,
};
use runegrid_audio::{SAMPLE_RATE, Stereo};
use socket2::{Domain, SockAddr, Socket, Type};

use super::output::{Output, Room, TIMEOUT};

const SAMPLE_BYTES: usize = size_of::<Stereo>();
const SAMPLE_FORMAT: SampleFormat =
    if cfg!(target_endian = "little") { SampleFormat::Float32Le } else { SampleFormat::Float32Be };
/// The server asks for more sound this many times in the length of its buffer.
const REQUESTS_PER_BUFFER: u32 = 6;
/// The most samples that are written at once, whatever the server asks for.
const MAX_WRITE: usize = 4096;
/// The socket of a server that runs for the whole system.
const SYSTEM_SOCKET: &str = "/run/pulse/native";

pub(super) struct Pulse {
    socket: BufReader<UnixStream>,
    version: u16,
    channel: u32,
    /// The bytes that the server has asked for and not yet had.
    wanted_bytes: usize,
    message: Vec<u8>,
}

impl Pulse {
    /// The error is of the kind `NotFound` if no server is running.
    pub(super) fn open(latency: Duration) -> io::Result<Self> {
        let socket = connect(&socket_paths(|name| env::var(name).ok()))?;
        let mut pulse = Self {
            socket: BufReader::new(socket),
            version: protocol::MAX_VERSION,
            channel: 0,
            wanted_bytes: 0,
            message: Vec::new(),
        };
        pulse.start_stream(latency).map_err(describe)?;
        Ok(pulse)
    }

    fn start_stream(&mut self, latency: Duration) -> Result<(), ProtocolError> {
        // A server of the same user needs no cookie.
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| fs::read(path).ok());
        let auth = AuthParams {
            version: self.version,
            supports_shm: false,
            supports_memfd: false,
            cookie: cookie.unwrap_or_else(|| vec![0; 256]),
        };
        let reply: AuthReply = self.ask(&Command::Auth(auth))?;
        self.version = self.version.min(reply.version);

        let mut client = Props::new();
        client.set(Prop::ApplicationName, program_name());
        let _: SetClientNameReply = self.ask(&Command::SetClientName(client))?;

        let stream: CreatePlaybackStreamReply =
            self.ask(&Command::CreatePlaybackStream(stream_params(latency)))?;
        self.channel = stream.channel;
        self.wanted_bytes = stream.requested_bytes as usize;
        Ok(())
    }

    fn ask<Reply: CommandReply>(&mut self, command: &Command) -> Result<Reply, ProtocolError> {
        // One question is asked at a time, so they need no numbers.
        protocol::write_command_message(self.socket.get_mut(), 0, command, self.version)?;
        self.read_message()?;
        let (_, reply) = protocol::read_reply_message(&mut self.message.as_slice(), self.version)?;
        Ok(reply)
    }

    /// Reads a whole message, so that one with fields that we do not know cannot put the stream out of step.
    fn read_message(&mut self) -> Result<(), ProtocolError> {
        let descriptor = protocol::read_descriptor(&mut self.socket)?;
        self.message.clear();
        protocol::write_descriptor(&mut self.message, &descriptor)?;
        self.socket.by_ref().take(descriptor.length.into()).read_to_end(&mut self.message)?;
        Ok(())
    }
}

impl Output for Pulse {
    fn sample_rate(&self) -> u32 {
        SAMPLE_RATE
    }

    fn wait(&mut self) -> io::Result<Room> {
        let mut has_run_dry = false;
        while self.wanted_bytes < SAMPLE_BYTES {
            self.read_message().map_err(describe)?;
            match protocol::read_command_message(&mut self.message.as_slice(), self.version) {
                Ok((_, Command::Request(request))) => self.wanted_bytes += request.length as usize,
                Ok((_, Command::Underflow(_))) => has_run_dry = true,
                Ok((_, Command::PlaybackStreamKilled(_))) => {
                    return Err(io::Error::other("the sound server has closed the game's stream"));
                }
                // The server tells of much else, such as a move to another device. None of it needs an answer.
                Ok(_) | Err(_) => {}
            }
        }
        Ok(Room { samples: (self.wanted_bytes / SAMPLE_BYTES).min(MAX_WRITE), has_run_dry })
    }

    fn write(&mut self, samples: &[Stereo]) -> io::Result<()> {
        let bytes: &[u8] = bytemuck::cast_slice(samples);
        self.wanted_bytes -= bytes.len();
        self.message.clear();
        protocol::write_memblock(&mut self.message, self.channel, bytes, 0).map_err(describe)?;
        self.socket.get_mut().write_all(&self.message).map_err(|error| describe(error.into()))
    }
}

/// Connects to the first of `paths` on which a server listens.
fn connect(paths: &[PathBuf]) -> io::Result<UnixStream> {
    for path in paths {
        let socket = Socket::new(Domain::UNIX, Type::STREAM, None)?;
        socket.set_read_timeout(Some(TIMEOUT))?;
        // This bounds connecting too, which blocks once a frozen server's queue is full.
        socket.set_write_timeout(Some(TIMEOUT))?;
        match SockAddr::unix(path).and_then(|address| socket.connect(&address)) {
            Ok(()) => return Ok(OwnedFd::from(socket).into()),
            Err(error) if error.kind() == ErrorKind::WouldBlock => return Err(describe(error.into())),
            Err(_) => {}
        }
    }
    Err(io::Error::new(ErrorKind::NotFound, "no PulseAudio or PipeWire server is running"))
}

fn stream_params(latency: Duration) -> PlaybackStreamParams {
    let buffer_bytes = (latency.as_secs_f32() * SAMPLE_RATE as f32) as u32 * SAMPLE_BYTES as u32;
    let mut props = Props::new();
    props.set(Prop::MediaName, c"Game");
    props.set(Prop::MediaRole, c"game");
    PlaybackStreamParams {
        sample_spec: SampleSpec { format: SAMPLE_FORMAT, channels: 2, sample_rate: SAMPLE_RATE },
        channel_map: ChannelMap::stereo(),
        // Unless it is told otherwise, the server buffers two seconds.
        buffer_attr: BufferAttr {
            target_length: buffer_bytes,
            minimum_request_length: buffer_bytes / REQUESTS_PER_BUFFER,
            ..BufferAttr::default()
        },
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        props,
        ..PlaybackStreamParams::default()
    }
}

/// The name under which the system's mixer shows the game.
fn program_name() -> CString {
    let name =
        env::current_exe().ok().and_then(|path| CString::new(path.file_stem()?.as_encoded_bytes()).ok());
    name.unwrap_or_else(|| c"Runegrid".into())
}

/// Where a server may listen, in the order in which PulseAudio's own clients try. `variable` reads the environment.
///
/// The crate's own search gives up at the first path that is missing, and at a `PULSE_SERVER` with no `unix:`.
pub(super) fn socket_paths(variable: impl Fn(&str) -> Option<String>) -> Vec<PathBuf> {
    let variable = |name| variable(name).filter(|value| !value.is_empty());
    let mut paths = Vec::new();
    if let Some(servers) = variable("PULSE_SERVER") {
        for server in servers.split_whitespace() {
            // An entry may begin with a machine's name in braces. One that is not a path is a server on the network.
            let address = server.split_once('}').map_or(server, |(_, address)| address);
            let path = address.strip_prefix("unix:").unwrap_or(address);
            if path.starts_with('/') {
                paths.push(path.into());
            }
        }
        return paths;
    }
    if let Some(folder) = variable("PULSE_RUNTIME_PATH") {
        paths.push(PathBuf::from(folder).join("native"));
    }
    let runtime_folder = variable("XDG_RUNTIME_DIR")
        .unwrap_or_else(|| format!("/run/user/{}", rustix::process::getuid().as_raw()));
    paths.push(PathBuf::from(runtime_folder).join("pulse/native"));
    paths.push(SYSTEM_SOCKET.into());
    paths
}

fn describe(error: ProtocolError) -> io::Error {
    match error {
        ProtocolError::Io(cause) if matches!(cause.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {
            io::Error::other("the sound server does not answer")
        }
        ProtocolError::Io(_) => io::Error::other("the sound server has gone"),
        other => io::Error::other(format!("the sound server refuses the game: {other}")),
    }
}
