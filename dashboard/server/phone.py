"""The addresses that other devices should open, and a QR code for a phone."""

import socket
from ipaddress import ip_address

import psutil
import segno
from rich.console import Console

EVERYWHERE = ("0.0.0.0", "::")
# Of containers, virtual machines and tunnels, which a phone on the Wi-Fi can't reach.
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "vethernet")
WARNING = "Anyone with that link can use Warlab, and delete its runs, until you stop it."


def addresses_on_the_network(host: str) -> list[str]:
    """The likeliest first. They are read from this computer's own adapters."""
    if host not in EVERYWHERE:
        return [host]
    up = {name for name, adapter in psutil.net_if_stats().items() if adapter.isup}
    found = sorted(
        (name.lower().startswith(VIRTUAL), not address.is_private, str(address))
        for name, entries in psutil.net_if_addrs().items()
        for address in (ip_address(e.address) for e in entries if e.family == socket.AF_INET)
        if name in up and not (address.is_loopback or address.is_link_local)
    )
    return [address for *_, address in found]


def show_code(links: list[str]) -> None:
    """Black on white whatever the terminal's colours, since not every camera reads the reverse."""
    rows = [*segno.make_qr(links[0]).matrix_iter(border=4)]
    console = Console(highlight=False, markup=False, soft_wrap=True)
    for upper, lower in zip(rows[::2], [*rows[1::2], rows[0]], strict=True):
        line = "".join(" ▄▀█"[2 * above + below] for above, below in zip(upper, lower, strict=True))
        console.print(line, style="black on bright_white")
    console.print(f"On a phone on the same network, scan this or open {links[0]}")
    for link in links[1:]:
        console.print(f"If that doesn't answer, try {link}")
    console.print(WARNING)


def show_links(links: list[str]) -> None:
    print(*(f"From another device, open {link}" for link in links), WARNING, sep="\n", flush=True)
