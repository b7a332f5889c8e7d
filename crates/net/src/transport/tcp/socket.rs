//! What both ends of a TCP connection do.

use std::io;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};

use mio::net::TcpStream;

use crate::transport::DEFAULT_PORT;

/// What the system holds for a slow reader is beyond replacing, so it is kept small.
const SEND_BUFFER: usize = 64 << 10;

pub(super) fn resolve(address: &str) -> io::Result<Vec<SocketAddr>> {
    let address = address.trim();
    let has_port = address.parse::<IpAddr>().is_err() && address.contains(':') && !address.ends_with(']');
    if has_port {
        address.to_socket_addrs()
    } else {
        (address.trim_matches(['[', ']']), DEFAULT_PORT).to_socket_addrs()
    }
    .map(Iterator::collect)
}

pub(super) fn tune(stream: &TcpStream) -> io::Result<()> {
    stream.set_nodelay(true)?;
    socket2::SockRef::from(stream).set_send_buffer_size(SEND_BUFFER)
}
