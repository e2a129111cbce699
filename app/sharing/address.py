"""Where the server listens, and by which addresses a phone can find it."""

import errno
import os
import re
import socket
from ipaddress import ip_address
from typing import NamedTuple

import ifaddr

from rules.refusal import Refusal

EVERYWHERE = "0.0.0.0"
DEFAULT_PORT = 8642
_HIGHEST_PORT = 65535
_WRITTEN = re.compile(r"(?:(?:\[(?P<six>.+)\]|(?P<four>[^:]*)):)?(?P<port>[0-9]{1,9})")


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse(text: str) -> Address:
    """`HOST:PORT`, or a port alone for every network. A host is never looked up."""
    written = _WRITTEN.fullmatch(text)
    if not written:
        raise Refusal(f"'{text}' is not an address; write HOST:PORT, such as 192.168.1.20:{DEFAULT_PORT}")
    host, port = written["six"] or written["four"] or EVERYWHERE, int(written["port"])
    if port > _HIGHEST_PORT:
        raise Refusal(f"a port runs from 0 to {_HIGHEST_PORT}, not {port}")
    try:
        return Address("127.0.0.1" if host.lower() == "localhost" else str(ip_address(host)), port)
    except ValueError:
        raise Refusal(f"'{host}' is not an IP address; leave it out to share on every network") from None


def listen(address: Address) -> socket.socket:
    try:
        return socket.create_server(
            address, family=socket.AF_INET6 if ":" in address.host else socket.AF_INET
        )
    except OSError as fault:
        other = address._replace(port=DEFAULT_PORT + 1 if address.port == DEFAULT_PORT else DEFAULT_PORT)
        reasons: dict[int | None, str] = {
            errno.EADDRINUSE: f"port {address.port} is in use by another program; try share {other}",
            errno.EADDRNOTAVAIL: f"{address.host} is not an address of this computer",
            errno.EACCES: f"port {address.port} is kept for the system; try share {other}",
        }
        unexpected = f"cannot share at {address}: {os.strerror(fault.errno or 0)}"
        raise Refusal(reasons.get(fault.errno, unexpected)) from None


def reachable_at(address: Address) -> list[Address]:
    """The likeliest first: a home network, before those of containers and tunnels. Nothing is sent."""
    if not ip_address(address.host).is_unspecified:
        return [address]
    six = ":" in address.host
    written = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if each.is_IPv6 == six)
    own = {ip_address(each if isinstance(each, str) else each[0]) for each in written}
    hosts = [str(each) for each in own if not each.is_loopback and not each.is_link_local]
    hosts.sort(key=lambda host: (not host.startswith("192.168."), not host.startswith("10."), host))
    return [address._replace(host=host) for host in hosts or ["::1" if six else "127.0.0.1"]]
