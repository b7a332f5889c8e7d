//! Counting players by their address.

use std::net::{IpAddr, Ipv6Addr};

/// Returns the address under which a visitor is counted against a limit.
///
/// An IPv6 address is reduced to its /64 network, since one subscriber can choose any address in that network.
///
/// ```
/// use runegrid::host::address_group;
///
/// assert_eq!(address_group("2001:db8::1".parse()?), address_group("2001:db8::2".parse()?));
/// assert_eq!(address_group("::ffff:127.0.0.1".parse()?).to_string(), "127.0.0.1");
/// # Ok::<(), std::net::AddrParseError>(())
/// ```
pub fn address_group(address: IpAddr) -> IpAddr {
    const NETWORK_BITS: u128 = u128::MAX << 64;
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() & NETWORK_BITS).into(),
        IpAddr::V4(address) => address.into(),
    }
}
