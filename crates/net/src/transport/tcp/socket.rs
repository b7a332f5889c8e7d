//! What both ends of a TCP connection do.

use std::io;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};

use mio::net::TcpStream;

use crate::transport::DEFAULT_PORT;

/// A state that the system holds for a slow reader can no longer be replaced by a newer one, so the system's send buffer is
/// kept small.
const SEND_BUFFER_SIZE: usize = 64 << 10;

/// Looks up a host name or IP address, with or without a port. It may block.
pub(super) fn resolve(address: &str) -> io::Result<Vec<SocketAddr>> {
    let address = address.trim();
    // The colons of `::1` and of `[::1]` do not introduce a port.
    let is_bare_ip = address.parse::<IpAddr>().is_ok() || address.ends_with(']');
    let found = if address.contains(':') && !is_bare_ip {
        address.to_socket_addrs()?
    } else {
        let host = address.trim_matches(['[', ']']);
        (host, DEFAULT_PORT).to_socket_addrs()?
    };
    Ok(found.collect())
}

pub(super) fn configure(stream: &TcpStream) -> io::Result<()> {
    stream.set_nodelay(true)?;
    socket2::SockRef::from(stream).set_send_buffer_size(SEND_BUFFER_SIZE)
}
