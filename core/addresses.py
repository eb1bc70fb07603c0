"""The address at which other people's phones can reach the site, for links and QR codes that are handed to them."""

import os
from collections.abc import Iterable, Sequence
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

EVERY_ADDRESS = ("0.0.0.0", "::")
# `serve` puts its --host here, where every worker that it starts can read it.
LISTENING_VARIABLE = "PAPERWORLDS_LISTENING_ON"
# Words in the names of adapters that lead to containers, virtual machines and VPNs, and not to the room.
VIRTUAL = (
    "docker",
    "br-",
    "bridge",
    "veth",
    "virbr",
    "vmnet",
    "vmware",
    "virtualbox",
    "vbox",
    "tun",
    "tailscale",
    "wg",
)
# The ranges that routers hand out, likeliest first.
HOME_RANGES = ("192.168.", "10.", "172.")


class Origin(NamedTuple):
    """The scheme, host and port that begin a link."""

    url: str
    # False if only the computer that runs the site can open it.
    reachable: bool = True
    # When the address had to be guessed, this computer's other addresses.
    others: Sequence[str] = ()


def shared_origin(request: HttpRequest) -> Origin:
    asked = f"{request.scheme}://{request.get_host()}"
    everywhere = os.environ.get(LISTENING_VARIABLE) in EVERY_ADDRESS
    return choose_origin(asked, settings.PUBLIC_URL, network_addresses() if everywhere else [])


def choose_origin(asked: str, public_url: str, listening_on: Sequence[str]) -> Origin:
    """`asked` is where the browser found the site, and `listening_on` its addresses on the network, best first."""
    if public_url:
        return Origin(public_url, not _is_own_computer(urlsplit(public_url).hostname or ""))
    parts = urlsplit(asked)
    host = parts.hostname or ""
    if listening_on and (_is_own_computer(host) or _is_nickname(host)):
        port = f":{parts.port}" if parts.port else ""
        best, *others = (f"http://{address}{port}" for address in listening_on)
        return Origin(best, others=others)
    return Origin(asked, not _is_own_computer(host))


def network_addresses() -> list[str]:
    """Read afresh each time, because a laptop may join the hall's network after the site has started."""
    adapters = ifaddr.get_adapters()
    return rank_addresses((each.nice_name, ip.ip) for each in adapters for ip in each.ips if isinstance(ip.ip, str))


def rank_addresses(found: Iterable[tuple[str, str]]) -> list[str]:
    """From pairs of an adapter's name and its IPv4 address, those that a phone might reach, likeliest first."""
    usable = [(adapter, address) for adapter, address in found if not address.startswith(("127.", "169.254."))]
    return [address for _, address in sorted(usable, key=lambda pair: _unlikeliness(*pair))]


def _unlikeliness(adapter: str, address: str) -> tuple[bool, int]:
    virtual = any(word in adapter.lower() for word in VIRTUAL)
    ranges = (place for place, start in enumerate(HOME_RANGES) if address.startswith(start))
    return virtual, next(ranges, len(HOME_RANGES))


def _is_own_computer(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def _is_nickname(host: str) -> bool:
    """A name such as `laptop` or `laptop.local`, which many phones cannot look up."""
    return host.endswith(".local") or not ("." in host or ":" in host)
