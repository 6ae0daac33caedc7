"""Which addresses lie on the public internet, for calls to a URL that a user gave."""

import socket
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from aiohttp import ThreadedResolver
from aiohttp.abc import ResolveResult

from fieldnote.common.contracts.refusals import Refusal

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network

# Some versions of Python call these global.
_NOT_PUBLIC = (
    ip_network("192.0.0.0/24"),  # protocol assignments
    ip_network("192.88.99.0/24"),  # 6to4 relays
    ip_network("168.63.129.16/32"),  # Azure's host agent
    ip_network("224.0.0.0/4"),  # multicast
    ip_network("3fff::/20"),  # documentation
)
_GLOBAL_UNICAST = IPv6Network("2000::/3")
_NAT64 = IPv6Network("64:ff9b::/96")


def is_open(address: Address, allowed: Iterable[Network] = ()) -> bool:
    """Whether it is public, or lies in a network that the operator allows."""
    address = _destination(address)
    if any(address in network for network in allowed):
        return True
    if isinstance(address, IPv6Address) and address not in _GLOBAL_UNICAST:
        return False
    return address.is_global and not any(address in network for network in _NOT_PUBLIC)


def literal_address(host: str) -> Address | None:
    """The address that a host spells, also in the old forms such as `0x7f.1`. None for a name."""
    with suppress(ValueError):
        return ip_address(host)
    with suppress(OSError, ValueError):
        return IPv4Address(socket.inet_aton(host.removesuffix(".")))
    return None


def require_open(host: str, allowed: Iterable[Network]) -> None:
    """For a host that spells an address, which no resolver is asked about."""
    address = literal_address(host)
    if address and not is_open(address, allowed):
        raise _private(host)


class CheckingResolver(ThreadedResolver):
    """Connections go to the addresses that it returns, so a second look-up cannot change them."""

    def __init__(self, allowed: Iterable[Network]) -> None:
        super().__init__()
        self._allowed = tuple(allowed)

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_INET
    ) -> list[ResolveResult]:
        found = await super().resolve(host, port, family)
        if kept := [each for each in found if is_open(ip_address(each["host"]), self._allowed)]:
            return kept
        raise _private(host)


def _private(host: str) -> Refusal:
    return Refusal(
        f"{host} is a private address. An operator can allow it in FIELDNOTE_ALLOWED_NETWORKS."
    )


def _destination(address: Address) -> Address:
    """An IPv6 address that wraps an IPv4 one leads there."""
    if isinstance(address, IPv4Address):
        return address
    if address in _NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour or address
